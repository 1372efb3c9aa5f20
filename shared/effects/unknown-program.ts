import { readNamedPaths } from "./apply-row.ts";
import type { Call } from "./call.ts";
import { isAmong } from "./table.ts";
import type { Argument } from "./words.ts";

/** Names that are hardly ever a subcommand which means something else, as `env`, `kill` and `mount` are. */
const TELLING_PROGRAMS =
  "git gh npm npx pnpm yarn cargo go pip docker kubectl helm terraform aws gcloud psql curl sudo sh bash find cat";

/** The command that a wrapper with no row of its own seems to start: `rtk git push`, `tool run -- rm -r x`. */
function wrappedCommand(words: readonly Argument[]): readonly Argument[] {
  const dashesAt = words.findIndex(({ text }) => text === "--");
  const leading = words.slice(isAmong(words[0]?.text, "run exec proxy") ? 1 : 0);
  const [first, second] = leading;
  if (isAmong(first?.text, TELLING_PROGRAMS) || (first?.text === "rm" && second?.text.startsWith("-"))) return leading;
  return dashesAt >= 0 && /^[a-z][\w-]*$/.test(words[dashesAt + 1]?.text ?? "") ? words.slice(dashesAt + 1) : [];
}

/** Nothing approves a program without a row, but what its arguments name is still searched for findings. */
export function runUnknownProgram(call: Call, words: readonly Argument[]): void {
  readNamedPaths(call, words);
  call.runWords(wrappedCommand(words), { source: `the arguments of ${call.program}`, origin: "script" });
}
