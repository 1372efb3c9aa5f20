import { existsSync } from "node:fs";
import path from "node:path";

/** The full path of a program on PATH, if it is there. */
export function findProgram(name) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return folders.map((folder) => path.join(folder, name)).find((file) => existsSync(file));
}
