import type { ReviewCase } from "../../shared/contract/review-case.ts";
import type { ReviewSettings } from "../../shared/contract/settings.ts";

/** An undecided command in a session. `request` changes fields of the request. */
export function reviewCaseOf(
  settings: ReviewSettings,
  request: object = {},
  rest: Partial<ReviewCase> = {},
): ReviewCase {
  return {
    settings,
    request: { kind: "exec", command: "cloc src", cwd: "/project", agent: "claude", session: "one", ...request },
    workspace: "/project",
    parts: [{ text: "cloc src", outcome: "undecided", effects: [{ kind: "run", target: "cloc" }], rules: [] }],
    userPrompts: ["Count the lines of code."],
    scripts: [],
    ...rest,
  };
}
