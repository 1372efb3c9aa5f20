// Packages the app for this system into release/. Arguments go to electron-builder: `--dir` makes no installer.
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { installAndBuild, ROOT, runOrExit } from "./prepare-checkout.mjs";

installAndBuild();
const { drawAppIcon } = await import("./icons/drawings.mjs");
const { renderPng } = await import("./icons/write-icons.mjs");

// The app gets a manifest of its own. Ours depends on electron, for those who install with npm, and
// electron-builder refuses that.
const release = path.join(ROOT, "release");
const { name, productName, desktopName, version, description, type, main } = JSON.parse(
  readFileSync(path.join(ROOT, "package.json"), "utf8"),
);
rmSync(path.join(release, "app"), { recursive: true, force: true });
cpSync(path.join(ROOT, "dist"), path.join(release, "app", "dist"), { recursive: true });
writeFileSync(
  path.join(release, "app", "package.json"),
  JSON.stringify({ name, productName, desktopName, version, description, type, main }, null, 2),
);
writeFileSync(path.join(release, "icon.png"), renderPng(drawAppIcon(), 1024));

const localRuntime = process.env.ELECTRON_OVERRIDE_DIST_PATH;
runOrExit(process.execPath, [
  fileURLToPath(import.meta.resolve("electron-builder/cli.js")),
  "--publish=never",
  ...(localRuntime ? [`--config.electronDist=${localRuntime}`] : []),
  ...process.argv.slice(2),
]);
