import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { addressFile } from "../shared/transport/socket-address.ts";
import { expect, test } from "./fixtures.ts";
import { goTo, NEVER_ASK, requestDialog, toggle } from "./screens.ts";

const INSTALL = "npm install left-pad";

test.describe("the app", { tag: "@desktop" }, () => {
  test("takes approve-all from the tray only after a confirmation", async ({ desktop, sandbox }) => {
    const chooseApproveAll = async (reply: string): Promise<void> => {
      const asked = desktop.app.evaluate(
        ({ dialog }, label) =>
          new Promise<void>((resolve) => {
            dialog.showMessageBox = (async (_parent: unknown, { buttons }: { buttons: string[] }) => {
              resolve();
              return { response: buttons.indexOf(label) };
            }) as never;
          }),
        reply,
      );
      await desktop.clickTray("Approve everything…");
      await asked;
    };

    await chooseApproveAll("Cancel");
    await expect.poll(() => desktop.tickedTrayItems()).toEqual(["Ask"]);
    expect(await sandbox.setting("mode")).toBe("ask");

    await chooseApproveAll("Approve everything");
    await expect.poll(() => desktop.toolTip()).toContain("Approving everything");
    expect(await sandbox.hook({ command: INSTALL })).toEqual({ decision: "allow" });
  });

  test("takes --permission and --god for one run, and stores neither", async ({ desktop, sandbox }) => {
    await desktop.restart("--permission", "deny");
    expect((await sandbox.hook({ command: INSTALL })).result).toMatchObject({ type: "auto_deny" });
    await desktop.restart("--god");
    expect(await sandbox.hook({ command: INSTALL })).toEqual({ decision: "allow" });
    expect(await sandbox.setting("mode")).toBe("ask");
  });

  test("answers a waiting request with a retryable error when it quits", async ({ desktop, sandbox }) => {
    const call = sandbox.hook({ command: INSTALL });
    await expect(requestDialog(desktop.page)).toBeVisible();
    await desktop.restart("--hidden");
    expect(await call).toMatchObject({ decision: "deny", result: { status: "error", retryable: true } });
    expect((await sandbox.cli("log", "--json")).stdout).toContain(INSTALL);
  });

  test("gives up its socket before it shows a fatal error, so that no hook waits on the box", async ({
    desktop,
    sandbox,
  }) => {
    const socketAtBox = desktop.app.evaluate(
      ({ app, dialog }, socket) =>
        new Promise((resolve) => {
          const { exit } = app;
          app.exit = () => void (app.exit = exit);
          dialog.showErrorBox = () => resolve(process.getBuiltinModule("node:fs").existsSync(socket));
          process.emit("uncaughtException", new Error("A fault"));
        }),
      addressFile(sandbox.home),
    );
    expect(await socketAtBox).toBe(false);
  });

  test("denies a request whose deadline passed in sleep", async ({ desktop, sandbox }) => {
    await sandbox.configure({ promptTimeoutSeconds: 600 });
    const call = sandbox.hook({ command: INSTALL });
    await expect(requestDialog(desktop.page)).toBeVisible();
    await desktop.sleepFor(3_600_000);
    expect((await call).result).toMatchObject({ type: "auto_deny", cause: "timeout" });
  });

  test("keeps settings private, loses no key of a later release, and puts no Chromium file beside them", async ({
    desktop,
    sandbox,
  }) => {
    const file = path.join(sandbox.home, "settings.json");
    writeFileSync(file, `\uFEFF{\r\n"version": 1, "mode": "deny", "later.key": { "a": 1 }\r\n}\r\n`);
    await desktop.restart();
    await desktop.clickTray(NEVER_ASK);
    await expect.poll(() => sandbox.setting("alwaysDenyUnapprovedCommands")).toBe(true);

    expect(JSON.parse(readFileSync(file, "utf8"))).toMatchObject({ mode: "deny", "later.key": { a: 1 } });
    if (process.platform !== "win32") expect(statSync(file).mode & 0o777).toBe(0o600);
    expect(readdirSync(sandbox.home).filter((name) => /^[A-Z]/.test(name))).toEqual([]);
  });

  test("starts with unreadable settings, says so, and leaves the file alone", async ({ desktop, sandbox }) => {
    const file = path.join(sandbox.home, "settings.json");
    writeFileSync(file, '{ "mode": ');
    await desktop.restart();
    await expect.poll(() => desktop.toolTip()).toContain("unreadable");
    expect((await sandbox.hook({ command: "ls" })).result).toMatchObject({ type: "config_error" });
    expect(readFileSync(file, "utf8")).toBe('{ "mode": ');
  });

  test("starts at login through an XDG entry", async ({ desktop: { page }, sandbox }) => {
    test.skip(process.platform !== "linux", "Elsewhere it would change the real user's login items.");
    const entry = path.join(sandbox.userHome, ".config", "autostart", "gatehouse.desktop");
    await goTo(page, "Settings");
    await toggle(page, "Start at login").click();
    await expect(toggle(page, "Start at login")).toBeChecked();
    expect(readFileSync(entry, "utf8")).toMatch(
      new RegExp(`^Exec=.*"GATEHOUSE_HOME=${sandbox.home}".*"--hidden"$`, "m"),
    );
    await toggle(page, "Start at login").click();
    await expect.poll(() => existsSync(entry)).toBe(false);
  });
});
