import { type ChildProcess, spawn, type SpawnOptions } from "node:child_process";
import { existsSync } from "node:fs";
import { constants } from "node:os";
import type { ShellDialect } from "../shared/contract/request.ts";

export const DEFAULT_SHELL: ShellDialect = process.platform === "win32" ? "powershell" : "bash";

/** Each of these would make the shell run or resolve something other than what the gate read. The last is Gatehouse's own. */
const DROPPED_VARIABLE = /^(BASH_ENV|BASH_FUNC_.*|BASHOPTS|SHELLOPTS|CDPATH|GLOBIGNORE|ELECTRON_RUN_AS_NODE)$/;

function argvOf(command: string, shell: ShellDialect): [string, string[]] {
  if (shell === "powershell") {
    // Encoded, since Windows would quote the text a second time on its way.
    const encoded = Buffer.from(command, "utf16le").toString("base64");
    const flags = ["-NoProfile", "-NonInteractive", "-OutputFormat", "Text", "-EncodedCommand", encoded];
    return [process.platform === "win32" ? "powershell.exe" : "pwsh", flags];
  }
  // The system's own first: under npm, a project's programs stand at the head of PATH.
  const program = existsSync(`/bin/${shell}`) ? `/bin/${shell}` : shell;
  return [program, [shell === "zsh" ? "--no-rcs" : "--norc", "-c", "--", command]];
}

/** Starts exactly the text that was judged, in the shell that it was judged for, with no start-up files. */
export function startShell(command: string, shell: ShellDialect, options: SpawnOptions): ChildProcess {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !DROPPED_VARIABLE.test(name)));
  return spawn(...argvOf(command, shell), { ...options, env, windowsHide: true });
}

/** As a shell reports it: 128 and the number of the signal, for a command that one ended. */
export function exitStatusOf(child: ChildProcess): Promise<number> {
  return new Promise((resolve, reject) => {
    child.on("error", reject);
    child.on("exit", (status, signal) => resolve(status ?? 128 + (signal ? constants.signals[signal] : 0)));
  });
}
