import { existsSync, mkdirSync, renameSync, symlinkSync } from "node:fs";
import path from "node:path";
import { chromium } from "@playwright/test";
import { findProgram } from "../../scripts/find-program.mjs";
import { APP_LAUNCH } from "../../shared/contract/app-launch.ts";
import { expect } from "../fixtures.ts";
import { answer, button } from "../screens.ts";
import { WITHOUT_SANDBOX } from "../support/requirements.ts";
import { npm, test } from "./clone.ts";

const ARCH = process.arch === "x64" ? "" : `-${process.arch}`;

const LAYOUTS: Partial<Record<NodeJS.Platform, { folder: string; binary: string; command?: string }>> = {
  linux: { folder: `linux${ARCH}-unpacked`, binary: "gatehouse-desktop", command: "resources/bin/gatehouse" },
  darwin: {
    folder: `mac${ARCH}`,
    binary: "Gatehouse.app/Contents/MacOS/Gatehouse",
    command: "Gatehouse.app/Contents/Resources/bin/gatehouse",
  },
  win32: { folder: `win${ARCH}-unpacked`, binary: "Gatehouse.exe" },
};

test("the packaged app connects an agent and gates it, on a machine with no Node", async ({ clone, sandbox }) => {
  const layout = LAYOUTS[process.platform]!;
  await npm(clone, "run", "package", "--", "--dir");
  const installed = path.join(sandbox.root, "Program Files");
  renameSync(path.join(clone, "release", layout.folder), installed);
  expect(existsSync(path.join(installed, "resources", "app", "node_modules"))).toBe(false);

  // All that is on PATH is what the launcher script needs.
  const tools = path.join(sandbox.root, "tools");
  mkdirSync(tools);
  if (layout.command) {
    for (const name of ["dirname", "readlink"]) symlinkSync(findProgram(name)!, path.join(tools, name));
    symlinkSync(path.join(installed, layout.command), path.join(tools, "gatehouse"));
  }
  for (const name of Object.keys(sandbox.env)) if (/^(PATH$|ELECTRON_)/i.test(name)) delete sandbox.env[name];
  Object.assign(sandbox.env, WITHOUT_SANDBOX, { PATH: tools });
  mkdirSync(path.join(sandbox.userHome, ".claude"));

  // Its fuses keep Node's inspector out, and so Playwright's Electron driver. The page can still be driven.
  const app = sandbox.start(path.join(installed, layout.binary), ["--remote-debugging-port=0"]);
  await app.printed(new RegExp(APP_LAUNCH.readyLine));
  const browser = await chromium.connectOverCDP(await app.printed(/ws:\/\/\S+(?=\s)/));
  const page = browser.contexts()[0]!.pages()[0] ?? (await browser.contexts()[0]!.waitForEvent("page"));

  await button(page, "Connect Claude Code").click();
  await expect(button(page, "Disconnect Claude Code")).toBeVisible();
  const call = sandbox.hook({ command: "npm install left-pad" }, sandbox.startInstalledHook());
  await answer(page, "left-pad", "Approve");
  expect(await call).toEqual({ decision: "allow" });
  await app.stop();

  await test.step("with the app closed, the hook decides alone", async () => {
    const hookProcess = sandbox.startInstalledHook({ GATEHOUSE_PERMISSION: "deny" });
    expect((await sandbox.hook({ command: "git push" }, hookProcess)).result).toMatchObject({ cause: "danger" });
  });

  if (!layout.command) return;
  await test.step("its gatehouse command works through a link", async () => {
    const gatehouse = (...args: string[]) => sandbox.start(path.join(tools, "gatehouse"), args);
    expect((await gatehouse("check", "--", "git push").finished).code).toBe(3);
    expect(await gatehouse("doctor").finished).toMatchObject({ code: 0 });
    await gatehouse().printed(new RegExp(APP_LAUNCH.readyLine));
  });
});
