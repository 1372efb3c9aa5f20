import { homedir } from "node:os";
import { isAbsolute, resolve, sep } from "node:path";
import { unreadable } from "./payload.ts";

/** Joins without folding `..`, which after a link does not lead where it seems to. */
export function under(folder: string, path: string): string {
  const expanded = path.replace(/^~(?=$|[\\/])/, homedir);
  return isAbsolute(expanded) ? expanded : `${folder.replace(/[\\/]$/, "")}${sep}${expanded}`;
}

/**
 * Every file that a tool may take `path` to mean; nearly always one. Some tools trim a path and fold its `..`
 * before they open it, and others hand it to the system as it is.
 */
export function readingsOf(path: string, cwd: string): string[] {
  if (path.trim() === "") throw unreadable("its path is empty");
  const tidied = resolve(under(cwd, path.trim()));
  const mayDiffer = path !== path.trim() || /(^|[\\/])\.\.($|[\\/])/.test(path.replace(/^(\.\.?[\\/])+/, ""));
  return mayDiffer ? [tidied, under(cwd, path)] : [tidied];
}
