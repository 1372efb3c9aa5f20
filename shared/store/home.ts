import { chmodSync, mkdirSync, statSync } from "node:fs";
import { isAbsolute, join, resolve } from "node:path";

const STICKY = 0o1000;

export function userHome(env: NodeJS.ProcessEnv): string {
  return (process.platform === "win32" ? env.USERPROFILE : env.HOME) || process.getBuiltinModule("node:os").homedir();
}

function configFolder(env: NodeJS.ProcessEnv): string {
  if (process.platform === "win32") return env.APPDATA || join(userHome(env), "AppData", "Roaming");
  if (process.platform === "darwin") return join(userHome(env), "Library", "Application Support");
  // The XDG specification says to ignore a relative path.
  return env.XDG_CONFIG_HOME && isAbsolute(env.XDG_CONFIG_HOME) ? env.XDG_CONFIG_HOME : join(userHome(env), ".config");
}

/** The absolute path of the folder that holds everything Gatehouse stores. */
export function gatehouseHome(env: NodeJS.ProcessEnv = process.env): string {
  return resolve(env.GATEHOUSE_HOME || join(configFolder(env), "gatehouse"));
}

/** Creates the home, or closes an existing one to other users. */
export function ensureHome(home: string): void {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const { mode } = statSync(home);
  // A sticky folder such as /tmp is everybody's, and closing it would break the machine.
  if (process.platform !== "win32" && mode & 0o077 && !(mode & STICKY)) chmodSync(home, mode & 0o700);
}
