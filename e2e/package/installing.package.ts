import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { APP_LAUNCH } from "../../shared/contract/app-launch.ts";
import { pingGate } from "../../shared/transport/socket-client.ts";
import { expect } from "../fixtures.ts";
import { answer } from "../screens.ts";
import { CONSOLE_URL, launchBrowser } from "../support/browser-host.ts";
import { WITHOUT_SANDBOX } from "../support/requirements.ts";
import type { Running, Sandbox } from "../support/sandbox.ts";
import { npm, NPM, npmEnvironment, test } from "./clone.ts";

const READY = new RegExp(APP_LAUNCH.readyLine);
const INSTALL = "npm install left-pad";
const CLIENT_PROGRAM = `
  import { createClient } from "gatehouse";
  const { decision } = await createClient().ask({ kind: "exec", command: "git status", cwd: process.cwd() });
  console.log(decision);
`;

test("`npm start` on a fresh clone installs, builds and opens the app; the next time it does not install", async ({
  clone,
  sandbox,
}) => {
  for (const installs of [true, false]) {
    const start = sandbox.start(process.execPath, [NPM, "start", "--prefix", clone], {
      ...npmEnvironment(),
      ...WITHOUT_SANDBOX,
      GATEHOUSE_HOME: sandbox.home,
      XDG_CONFIG_HOME: path.join(sandbox.userHome, ".config"),
    });
    await start.printed(READY);
    process.kill((await pingGate(sandbox.home))!.pid);
    expect(/added \d+ packages/.test((await start.finished).stdout)).toBe(installs);
  }
});

/** Installs the package into an empty project, and tries each way in which it is used. */
async function expectWorkingInstall(sandbox: Sandbox, specifier: string): Promise<void> {
  const folder = path.join(sandbox.root, "with space");
  mkdirSync(folder);
  writeFileSync(path.join(folder, "package.json"), "{}");
  await npm(folder, "install", "--no-audit", "--no-fund", specifier);
  // Everything but Electron is bundled.
  expect(readdirSync(path.join(folder, "node_modules"))).not.toContain("commander");

  // npm's link to the command, or on Windows, where that is a batch file, what it runs.
  const command = process.platform === "win32" ? "gatehouse/dist/gatehouse.cjs" : ".bin/gatehouse";
  const { ELECTRON_OVERRIDE_DIST_PATH } = npmEnvironment();
  const gatehouse = (...args: string[]): Running =>
    sandbox.start(process.execPath, [path.join(folder, "node_modules", command), ...args], {
      ...WITHOUT_SANDBOX,
      ELECTRON_OVERRIDE_DIST_PATH,
    });

  await test.step("check", async () => {
    expect((await gatehouse("check", "--", "git status").finished).code).toBe(0);
    expect((await gatehouse("check", "--", "git push").finished).code).toBe(3);
  });

  await test.step("the installed hook, with no gate running", async () => {
    expect((await gatehouse("install", "claude").finished).code).toBe(0);
    expect(await sandbox.hook({ command: "git status" }, sandbox.startInstalledHook())).toEqual({ decision: "allow" });
  });

  await test.step("the client", async () => {
    const program = path.join(folder, "agent.mjs");
    writeFileSync(program, CLIENT_PROGRAM);
    expect(await sandbox.start(process.execPath, [program]).finished).toMatchObject({ stdout: "allow\n" });
  });

  await test.step("the browser console", async () => {
    const server = gatehouse("serve");
    const browser = await launchBrowser();
    const page = await browser.newPage();
    await page.goto(await server.printed(CONSOLE_URL));
    const call = sandbox.hook({ command: INSTALL }, sandbox.startInstalledHook());
    await answer(page, INSTALL, "Approve").finally(() => browser.close());
    expect(await call).toEqual({ decision: "allow" });
    await server.stop();
  });

  await test.step("the desktop app", async () => {
    await gatehouse().printed(READY);
    await expect.poll(async () => (await pingGate(sandbox.home))?.pid).toBeDefined();
    await gatehouse("config", "set", "mode", "deny").finished;
    const { result } = await sandbox.hook({ command: INSTALL }, sandbox.startInstalledHook());
    expect(result).toMatchObject({ type: "auto_deny", cause: "unapproved" });
  });
}

test("the tarball of `npm pack` gives a working gatehouse", async ({ clone, sandbox }) => {
  await npm(clone, "install", "--ignore-scripts", "--no-audit", "--no-fund");
  await npm(clone, "pack", "--pack-destination", sandbox.root);
  const tarball = readdirSync(sandbox.root).find((name) => name.endsWith(".tgz"));
  await expectWorkingInstall(sandbox, path.join(sandbox.root, tarball!));
});

test("a git URL gives a working gatehouse", async ({ clone, sandbox }) => {
  await expectWorkingInstall(sandbox, `git+${pathToFileURL(clone)}`);
});
