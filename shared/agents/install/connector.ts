import type { DoctorCheck } from "../../contract/agent.ts";
import type { HookTarget } from "./hook-line.ts";

/** A hook as it stands in an agent's settings. */
export interface InstalledHook {
  /** Absent if the hook was edited past recognition. */
  target?: HookTarget;
  /** Starts it as the agent would. */
  argv: string[];
  env?: Record<string, string>;
}

/** Edits the text of the file that holds the hook. `undefined` stands for no file. */
export interface HookFile {
  add(text: string | undefined, target: HookTarget, file: string): string;
  remove(text: string, file: string): string | undefined;
  find(text: string, file: string): InstalledHook | undefined;
}

export interface Surroundings {
  env: NodeJS.ProcessEnv;
  /** The folder whose project-level settings count too. */
  project?: string;
  /** The agent's own program, if it is on PATH. */
  program?: string;
}

/** The half of an agent's adapter that installs and checks its hook. */
export interface Connector {
  programs: string[];
  hookFile: HookFile;
  /** What the user should know after `install`. */
  notes: string[];
  /** What the agent would send for this shell command. */
  shellPayload(command: string, cwd: string): object;
  /** What in the file's text would make the agent skip it, although Gatehouse can read it. */
  textProblem?(text: string): string | undefined;
  /** Whether the agent's other settings let the hook run. */
  checks(surroundings: Surroundings): DoctorCheck[] | Promise<DoctorCheck[]>;
}
