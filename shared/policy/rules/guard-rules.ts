import type { Rule } from "../../contract/rule.ts";

/** What the built-in guard blocks beyond D1's findings and forced pushes. It takes git to tell. */
export const GUARD_RULES = {
  trackedFolder: {
    id: "D1.tracked-folder",
    reason: "It deletes a folder that holds files which git tracks.",
    safer: { advice: "Commit or stash first, then delete the files by name.", command: "git stash" },
    examples: { of: "guarded commands", match: ["rm -rf src", "find src -delete"], noMatch: ["rm -rf node_modules"] },
  },
  olderFiles: {
    id: "D1.older-files",
    reason: "It deletes a folder whose files were there before this session, and git cannot bring them back.",
    safer: { advice: "Delete only the files that you made, by name.", command: "rm scratch/try.py" },
    examples: { of: "guarded commands", match: ["rm -rf scratch"], noMatch: ["rm -rf dist"] },
  },
} as const satisfies Record<string, Rule>;
