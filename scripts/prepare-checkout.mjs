// Runs on a fresh clone, so it imports nothing but Node.
import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

/** Runs a program in the checkout, and ends this process if it fails. */
export function runOrExit(program, args) {
  const { status, error } = spawnSync(program, args, { cwd: ROOT, stdio: "inherit" });
  if (error) console.error(error.message);
  if (status !== 0) process.exit(status ?? 1);
}

/** Through npm's own script, since on Windows `npm` is a batch file that needs a shell. */
export function npmOrExit(...args) {
  runOrExit(process.execPath, [process.env.npm_execpath, ...args]);
}

/** The packages of the lock file that are missing or at another version. Optional ones are for other systems. */
function findStalePackages(root) {
  return Object.entries(readJson(path.join(root, "package-lock.json")).packages)
    .filter(([folder, { optional, version }]) => {
      if (folder === "" || optional) return false;
      const manifest = path.join(root, folder, "package.json");
      return !existsSync(manifest) || readJson(manifest).version !== version;
    })
    .map(([folder]) => folder);
}

export function installAndBuild() {
  const stale = findStalePackages(ROOT);
  if (stale.length > 0) {
    if (lstatSync(path.join(ROOT, "node_modules"), { throwIfNoEntry: false })?.isSymbolicLink()) {
      console.error(
        `${stale[0]} is out of date, and node_modules is a link. Run "npm ci" in the checkout that owns it.`,
      );
      process.exit(1);
    }
    // No package here needs its install script, and ours would only build twice.
    npmOrExit("ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error");
  }
  runOrExit(process.execPath, ["scripts/build.mjs"]);
}
