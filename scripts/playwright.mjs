// Runs Playwright, under a virtual display and a session bus of its own where Linux has no display.
import { fileURLToPath } from "node:url";
import { findProgram } from "./find-program.mjs";
import { runOrExit } from "./prepare-checkout.mjs";

const command = [process.execPath, fileURLToPath(import.meta.resolve("@playwright/test/cli")), "test"];

if (process.platform === "linux" && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
  if (findProgram("dbus-run-session")) command.unshift("dbus-run-session", "--");
  if (findProgram("xvfb-run")) command.unshift("xvfb-run", "--auto-servernum", "--server-args=-screen 0 1440x900x24");
}

const [program, ...args] = command;
runOrExit(program, [...args, ...process.argv.slice(2)]);
