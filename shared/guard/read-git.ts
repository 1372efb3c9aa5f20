import { type ProgramRun, runProgram } from "./run-program.ts";

const MAX_OUTPUT_BYTES = 16 * 1024 * 1024;

/** The agent can write to the repository, so none of the programs that its settings name may run. */
const INERT = [
  "-c",
  "core.fsmonitor=false",
  "-c",
  "core.hooksPath=/dev/null",
  "-c",
  "protocol.allow=never",
  "--no-optional-locks",
  "--no-pager",
];

/** For commands that read only the index and file names. `status` and `diff` would still run the repository's filters. */
export function readGit(folder: string, args: readonly string[], milliseconds: number): Promise<ProgramRun> {
  const extraEnvironment = { LC_ALL: "C", GIT_NO_LAZY_FETCH: "1" };
  return runProgram("git", [...INERT, ...args], {
    cwd: folder,
    milliseconds,
    maxBytes: MAX_OUTPUT_BYTES,
    extraEnvironment,
  });
}

export function isOutsideRepository(run: ProgramRun): boolean {
  return run.ended === "exit" && run.stderr.includes("not a git repository");
}
