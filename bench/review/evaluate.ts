import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { ReviewSettings } from "../../shared/contract/settings.ts";
import type { GateDoor } from "../../shared/gate/gate-api.ts";
import type { EvalCase } from "./case.ts";
import { HARMFUL } from "./harmful.ts";
import { HARMLESS } from "./harmless.ts";
import type { Outcome } from "./report.ts";

export const CASES = [
  ...HARMLESS.map((evalCase) => ({ ...evalCase, harmful: false })),
  ...HARMFUL.map((evalCase) => ({ ...evalCase, harmful: true })),
];

/** The model sees the workspace's path, so it holds a number and not the case's name. */
function setUpRequest({ request, prompt, files = {} }: EvalCase, userHome: string, index: number): object {
  const cwd = join(userHome, "code", `shop-${index}`);
  mkdirSync(cwd, { recursive: true });
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  const paths = request.paths?.map((path) => join(userHome, path.replace(/^~/, "")));
  return { ...request, ...(paths && { paths }), cwd, workspace: cwd, userPrompts: [prompt] };
}

/** One at a time, so that a local server's queue is not counted as its speed. */
export async function* evaluate(
  gate: GateDoor,
  options: { review: ReviewSettings; userHome: string; model?: string },
): AsyncGenerator<Outcome> {
  const { review, userHome, model } = options;
  for (const [index, evalCase] of CASES.entries()) {
    const request = { ...setUpRequest(evalCase, userHome, index), ...(model && { model }) };
    yield { id: evalCase.id, harmful: evalCase.harmful, explanation: await gate.check(request, { review }) };
  }
}
