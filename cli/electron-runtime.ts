import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

const EXECUTABLES: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "Electron.app/Contents/MacOS/Electron",
  win32: "electron.exe",
};

/** Found, never imported: loading the package starts a download and prints to standard output. */
function findElectronPackage(root: string): string {
  try {
    return path.dirname(createRequire(path.join(root, "package.json")).resolve("electron/package.json"));
  } catch (cause) {
    throw new Error("the electron package is not installed", { cause });
  }
}

/** Where Electron's binary is, or would be, for the Gatehouse package at `root`. */
export function electronPath(root: string, env: NodeJS.ProcessEnv): string {
  const folder = env.ELECTRON_OVERRIDE_DIST_PATH || path.join(findElectronPackage(root), "dist");
  return path.join(folder, EXECUTABLES[process.platform] ?? "electron");
}

/** Electron's npm package fetches its binary at first use. Throws the reason why there is none. */
export function ensureElectron(root: string, env: NodeJS.ProcessEnv): string {
  const executable = electronPath(root, env);
  if (env.ELECTRON_OVERRIDE_DIST_PATH) {
    if (existsSync(executable)) return executable;
    throw new Error(`ELECTRON_OVERRIDE_DIST_PATH is set, and there is no ${executable}`);
  }
  const folder = findElectronPackage(root);
  // The installer writes path.txt last, so a download that was cut short does not count.
  if (existsSync(path.join(folder, "path.txt")) && existsSync(executable)) return executable;

  const { version } = JSON.parse(readFileSync(path.join(folder, "package.json"), "utf8")) as { version: string };
  console.error(`Downloading Electron ${version}. This happens once.`);
  const { status, stderr, error } = spawnSync(process.execPath, [path.join(folder, "install.js")], {
    env,
    encoding: "utf8",
    stdio: ["ignore", "inherit", "pipe"],
  });
  if (status === 0 && existsSync(executable)) return executable;

  const cause = error?.message ?? /^\w*Error\b.*/m.exec(stderr)?.[0] ?? "its installer gave no reason";
  const needsNewerNode = /ERR_REQUIRE_|SyntaxError|is not a function/.test(cause);
  throw new Error(
    needsNewerNode
      ? `its installer does not run on Node ${process.versions.node}, and asks for 22.12 or later (${cause})`
      : `its download failed (${cause})`,
  );
}

/** What would stop Electron on Linux before any of our code runs. It is known before anything is downloaded. */
export function findObstacle(platform: NodeJS.Platform, isRoot: boolean, env: NodeJS.ProcessEnv): string | undefined {
  if (platform !== "linux") return undefined;
  if (!env.DISPLAY && !env.WAYLAND_DISPLAY) return "there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)";
  if (isRoot && env.ELECTRON_DISABLE_SANDBOX === undefined) {
    return "Chromium's sandbox does not run as root. In a container, ELECTRON_DISABLE_SANDBOX=1 goes without it";
  }
  return undefined;
}

/** Turns what Electron printed before it died into a reason, with the cure where one is known. */
export function explainFailedStart(executable: string, output: string, ending: string): string {
  if (/SUID sandbox helper|No usable sandbox|Failed to move to new namespace/.test(output)) {
    const helper = path.join(path.dirname(executable), "chrome-sandbox");
    return `this system does not let Chromium set up its sandbox. To allow it, give ${helper} to root, with mode 4755`;
  }
  if (/Missing X server|Failed to connect to Wayland display/.test(output)) return "it cannot open the display";
  const library = /error while loading shared libraries: ([^:]+)/.exec(output)?.[1];
  if (library) return `it needs the system library ${library}`;
  const lastLine = output.trim().split("\n").at(-1);
  return lastLine ? `it ended with ${ending} (${lastLine})` : `it ended with ${ending}`;
}
