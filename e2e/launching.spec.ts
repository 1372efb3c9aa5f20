import { once } from "node:events";
import { cpSync, mkdirSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { APP_LAUNCH } from "../shared/contract/app-launch.ts";
import { pingGate } from "../shared/transport/socket-client.ts";
import { expect, test } from "./fixtures.ts";
import { CONSOLE_URL } from "./support/browser-host.ts";
import { needElectron, WITHOUT_SANDBOX } from "./support/requirements.ts";
import { ROOT } from "./support/sandbox.ts";
import type { Running } from "./support/sandbox.ts";

const READY = new RegExp(APP_LAUNCH.readyLine);

/** What the command said on standard error, once it has fallen back to a console that answers. */
async function reasonForBrowser(gatehouse: Running): Promise<string> {
  const page = await fetch(await gatehouse.printed(CONSOLE_URL));
  expect(page.status).toBe(200);
  return (await gatehouse.stop()).stderr;
}

test.describe("the gatehouse command", { tag: "@desktop" }, () => {
  test("opens the app, even from an editor that leaks ELECTRON_RUN_AS_NODE", async ({ sandbox }) => {
    needElectron();
    const gatehouse = sandbox.startCli(["--permission", "deny"], { ...WITHOUT_SANDBOX, ELECTRON_RUN_AS_NODE: "1" });
    await gatehouse.printed(READY);
    expect((await sandbox.hook({ command: "frobnicate" })).result).toMatchObject({ cause: "unapproved" });

    await gatehouse.stop();
    await expect.poll(() => pingGate(sandbox.home)).toBeUndefined();
  });

  test("run again, opens the window of the app that is running, and refuses a mode", async ({ desktop, sandbox }) => {
    const gate = await pingGate(sandbox.home);
    await desktop.closeWindow();
    const second = await sandbox.startCli([], WITHOUT_SANDBOX).finished;
    expect(second).toMatchObject({ code: 0, stdout: expect.stringContaining("already running") });
    await desktop.findWindow();
    expect(await pingGate(sandbox.home)).toEqual(gate);

    const third = await sandbox.startCli(["--god"], WITHOUT_SANDBOX).finished;
    expect(third).toMatchObject({ code: 1, stderr: expect.stringContaining("its mode has not changed") });
  });

  test("opens a second app for another home", async ({ desktop, sandbox }) => {
    const home = path.join(sandbox.root, "other-gate");
    await sandbox.startCli([], { ...WITHOUT_SANDBOX, GATEHOUSE_HOME: home }).printed(READY);
    expect((await pingGate(home))?.pid).not.toBe((await pingGate(sandbox.home))?.pid);
    expect(await desktop.windowCount()).toBe(1);
  });

  test("says so when `gatehouse serve` holds the gate, and leaves it running", async ({ sandbox }) => {
    needElectron();
    const server = sandbox.startCli(["serve"]);
    await server.printed(CONSOLE_URL);
    const { code, stderr } = await sandbox.startCli([], WITHOUT_SANDBOX).finished;
    expect(stderr).toContain('"gatehouse serve" already holds the gate');
    expect(code).toBe(1);
    expect((await pingGate(sandbox.home))?.pid).toBe(server.child.pid);
  });

  test("serves the browser console when Electron's download fails", async ({ sandbox }) => {
    const mirror = createServer((_request, response) => response.writeHead(404).end()).listen(0, "127.0.0.1");
    await once(mirror, "listening");
    // A copy of the package, with Electron's real installer and no binary.
    const copy = path.join(sandbox.root, "package");
    const electron = path.join(copy, "node_modules", "electron");
    mkdirSync(electron, { recursive: true });
    cpSync(path.join(ROOT, "dist"), path.join(copy, "dist"), { recursive: true });
    for (const file of ["package.json", "install.js", "checksums.json"]) {
      cpSync(path.join(ROOT, "node_modules", "electron", file), path.join(electron, file));
    }

    const gatehouse = sandbox.start(process.execPath, [path.join(copy, "dist", "gatehouse.cjs")], {
      ...WITHOUT_SANDBOX,
      DISPLAY: sandbox.env.DISPLAY ?? ":0",
      ELECTRON_OVERRIDE_DIST_PATH: undefined,
      ELECTRON_MIRROR: `http://127.0.0.1:${(mirror.address() as AddressInfo).port}/`,
      NODE_PATH: path.join(ROOT, "node_modules"),
    });
    const reason = await reasonForBrowser(gatehouse).finally(() => mirror.close());
    expect(reason).toMatch(/Electron cannot start: its download failed \(.*404/);
  });

  test.describe("on Linux serves the browser console", () => {
    test.skip(process.platform !== "linux", "The other systems always have a display.");

    test("when there is no display", async ({ sandbox }) => {
      const gatehouse = sandbox.startCli([], { DISPLAY: undefined, WAYLAND_DISPLAY: undefined });
      expect(await reasonForBrowser(gatehouse)).toContain("there is no display");
    });

    test("when the display does not answer", async ({ sandbox }) => {
      needElectron();
      const gatehouse = sandbox.startCli([], { ...WITHOUT_SANDBOX, DISPLAY: "no-display", WAYLAND_DISPLAY: undefined });
      expect(await reasonForBrowser(gatehouse)).toContain("it cannot open the display");
    });
  });
});
