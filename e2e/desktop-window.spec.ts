import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "./fixtures.ts";
import { answer, goTo, requestDialog } from "./screens.ts";

const INSTALL = "npm install left-pad";

test.describe("the app's window", { tag: "@desktop" }, () => {
  test("closed, leaves the gate in the tray, and a notification leads back", async ({ desktop, sandbox }) => {
    await desktop.closeWindow();
    const call = sandbox.hook({ command: INSTALL });
    await expect.poll(() => desktop.toolTip()).toBe("Gatehouse: 1 request is waiting");
    await expect
      .poll(() => desktop.notifications())
      .toEqual([{ title: "A request needs your answer", body: `Claude Code in storefront: ${INSTALL}` }]);

    await desktop.app.evaluate(() => spy.notifications[0]?.emit("click"));
    await answer(await desktop.findWindow(), INSTALL, "Approve");
    expect(await call).toEqual({ decision: "allow" });
    await expect.poll(() => desktop.toolTip()).toBe("Gatehouse: Nothing is waiting");
  });

  test("comes back from a crash with the request still waiting", async ({ desktop, sandbox }) => {
    const call = sandbox.hook({ command: INSTALL });
    await expect(requestDialog(desktop.page)).toContainText(INSTALL);

    await desktop.crashPage();
    await answer(await desktop.findWindow(), INSTALL, "Approve");
    expect(await call).toEqual({ decision: "allow" });
  });

  test("has no Node, runs no inline script, and goes nowhere else", async ({ desktop: { page, app } }) => {
    const seen = await page.evaluate(async () => {
      const script = Object.assign(document.createElement("script"), { textContent: "window.ranInline = true" });
      document.body.append(script);
      return {
        leaked: ["require", "process", "Buffer", "ranInline"].filter((name) => name in window),
        opened: window.open("about:blank"),
        notifications: await Notification.requestPermission(),
      };
    });
    expect(seen).toEqual({ leaked: [], opened: null, notifications: "denied" });

    const prevented = await app.evaluate(({ BrowserWindow }) => {
      const { webContents } = BrowserWindow.getAllWindows()[0]!;
      void webContents.executeJavaScript(`location.href = "app://elsewhere/"`);
      return new Promise((resolve) => webContents.once("will-navigate", (event) => resolve(event.defaultPrevented)));
    });
    expect(prevented).toBe(true);
  });

  test("is the only one that the gate listens to", async ({ desktop }) => {
    const reply = await desktop.app.evaluate(async ({ app, BrowserWindow }) => {
      const preload = `${app.getAppPath()}/dist/electron/preload.cjs`;
      const other = new BrowserWindow({ show: false, webPreferences: { preload, sandbox: true } });
      await other.loadURL("app://gatehouse/");
      return other.webContents.executeJavaScript(`gatehouse.call("updateSettings", { mode: "approve-all" })`);
    });
    expect(reply).toEqual({ ok: false, message: "Only the console may call the gate." });
  });

  test("saves an export as a file", async ({ desktop, sandbox }) => {
    await sandbox.hook({ command: "git status" });
    const file = path.join(sandbox.root, "export.jsonl");
    // This stands for the person's choice in the save dialog.
    const saved = desktop.app.evaluate(
      ({ session }, savePath) =>
        new Promise((resolve) =>
          session.defaultSession.once("will-download", (event, item) => {
            if (event.defaultPrevented) return resolve("refused");
            item.setSavePath(savePath);
            item.once("done", (_event, state) => resolve(state));
          }),
        ),
      file,
    );
    await goTo(desktop.page, "Activity");
    await desktop.page.getByRole("button", { name: /^Export/ }).click();
    expect(await saved).toBe("completed");
    expect(JSON.parse(readFileSync(file, "utf8")).request.command).toBe("git status");
  });
});
