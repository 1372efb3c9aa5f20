import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { electronPath, ensureElectron, explainFailedStart, findObstacle } from "./electron-runtime.ts";

/** A package whose `electron` has the given installer. */
function packageWith(installer?: string): string {
  const root = mkdtempSync(path.join(tmpdir(), "gatehouse-runtime-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  if (installer === undefined) return root;
  const folder = path.join(root, "node_modules", "electron");
  mkdirSync(folder, { recursive: true });
  writeFileSync(path.join(folder, "package.json"), '{ "version": "45.0.0" }');
  writeFileSync(path.join(folder, "install.js"), installer);
  return root;
}

describe("finding Electron's binary", () => {
  it("runs the installer once, and after a download that was cut short", () => {
    const root = packageWith(`require("fs").writeFileSync(__dirname + "/path.txt", "", { flag: "wx" })`);
    const executable = electronPath(root, {});
    cpSync(import.meta.filename, executable);
    expect(ensureElectron(root, {})).toBe(executable);
    expect(existsSync(path.join(root, "node_modules", "electron", "path.txt"))).toBe(true);
    expect(ensureElectron(root, {})).toBe(executable);
  });

  it("gives the installer's reason when the download fails", () => {
    const root = packageWith(`console.error(new TypeError("fetch failed").stack); process.exit(1)`);
    expect(() => ensureElectron(root, {})).toThrow("its download failed (TypeError: fetch failed)");
  });

  it("blames Node when the installer does not load", () => {
    expect(() => ensureElectron(packageWith("future syntax"), {})).toThrow(/does not run on Node .* 22\.12 or later/);
  });

  it("names an override that points at nothing", () => {
    const root = packageWith();
    expect(() => ensureElectron(root, { ELECTRON_OVERRIDE_DIST_PATH: root })).toThrow(/OVERRIDE_DIST_PATH is set/);
  });
});

describe("what keeps Electron from starting", () => {
  it.each([
    ["linux", false, {}, /no display/],
    ["linux", true, { DISPLAY: ":0" }, /as root/],
  ] as const)("on %s, root %s, with %j", (platform, isRoot, env, reason) => {
    expect(findObstacle(platform, isRoot, env)).toMatch(reason);
  });

  it.each([
    ["linux", false, { WAYLAND_DISPLAY: "wayland-0" }],
    ["linux", true, { DISPLAY: ":0", ELECTRON_DISABLE_SANDBOX: "1" }],
    ["darwin", true, {}],
    ["win32", false, {}],
  ] as const)("is nothing on %s, root %s, with %j", (platform, isRoot, env) => {
    expect(findObstacle(platform, isRoot, env)).toBeUndefined();
  });

  it.each([
    ["[1:FATAL:x.cc:166] The SUID sandbox helper binary was found, but is not configured", /chrome-sandbox.*4755/],
    ["[1:ERROR:x.cc:249] Missing X server or $DISPLAY", /cannot open the display/],
    ["electron: error while loading shared libraries: libnss3.so: cannot open", /system library libnss3\.so$/],
    ["first\nlast words\n", /SIGTRAP \(last words\)/],
  ])("is read from %j", (output, reason) => {
    expect(explainFailedStart("/opt/electron", output, "SIGTRAP")).toMatch(reason);
  });
});
