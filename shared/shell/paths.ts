import type { Machine } from "../contract/machine.ts";

type Platform = Machine["platform"];

/** The engine writes every path with forward slashes, on Windows too: `C:/Users/dev`. */
export function withForwardSlashes(path: string, platform: Platform): string {
  return platform === "win32" ? path.replaceAll("\\", "/") : path;
}

export function isAbsolutePath(path: string, platform: Platform): boolean {
  return path.startsWith("/") || (platform === "win32" && /^(?:[a-z]:[\\/]|\\)/i.test(path));
}

/** Makes a path absolute without folding `..`, which only means something once links are resolved. */
export function absolutePath(path: string, cwd: string | undefined, platform: Platform): string | undefined {
  const slashed = withForwardSlashes(path, platform);
  if (isAbsolutePath(slashed, platform)) {
    // Git Bash spells C:/Users as /c/Users.
    return platform === "win32" ? slashed.replace(/^\/([a-z])(?:\/|$)/i, "$1:/") : slashed;
  }
  if (cwd === undefined) return undefined;
  return cwd.endsWith("/") ? cwd + slashed : `${cwd}/${slashed}`;
}

/** Whether `path` is `folder` or lies below it. Both are normalised already. */
export function isWithin(path: string, folder: string): boolean {
  if (!path.startsWith(folder)) return false;
  return path.length === folder.length || folder.endsWith("/") || path[folder.length] === "/";
}
