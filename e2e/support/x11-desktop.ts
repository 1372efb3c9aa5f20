import { expect } from "@playwright/test";
import { findProgram } from "../../scripts/find-program.mjs";
import { need } from "./requirements.ts";
import type { Sandbox } from "./sandbox.ts";

const PROGRAMS = ["Xvfb", "dbus-daemon", "openbox", "trayer", "xdotool"];

export type Xdotool = (...args: string[]) => Promise<string>;

/** Gives the sandbox a display of its own, with a window manager, and a tray in the top left corner. */
export async function startX11Desktop(sandbox: Sandbox): Promise<Xdotool> {
  const missing = PROGRAMS.filter((name) => !findProgram(name));
  need(missing.length === 0, `A real tray needs ${missing.join(", ")}.`);

  const display = sandbox.start("Xvfb", [
    "-displayfd",
    "1",
    "-screen",
    "0",
    "1440x900x24",
    "-nolisten",
    "tcp",
    "-noreset",
  ]);
  sandbox.env.DISPLAY = `:${await display.printed(/^\d+(?=\n)/)}`;
  delete sandbox.env.WAYLAND_DISPLAY;
  // On the user's own bus the icon would go to the user's own tray.
  const bus = sandbox.start("dbus-daemon", ["--session", "--nofork", "--print-address"]);
  sandbox.env.DBUS_SESSION_BUS_ADDRESS = await bus.printed(/^unix:.*(?=\n)/);

  const xdotool: Xdotool = async (...args) => (await sandbox.start("xdotool", args).finished).stdout.trim();
  await sandbox.start("openbox", ["--startup", "echo managing"]).printed(/managing/);
  sandbox.start("trayer", [
    "--edge",
    "top",
    "--align",
    "left",
    "--widthtype",
    "pixel",
    "--width",
    "32",
    "--height",
    "32",
  ]);
  await expect.poll(() => xdotool("search", "--onlyvisible", "--class", "trayer")).not.toBe("");
  return xdotool;
}
