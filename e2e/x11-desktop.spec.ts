// What only a real window manager and a real tray can show.
import { expect, test as base } from "./fixtures.ts";
import { requestDialog } from "./screens.ts";
import { startX11Desktop } from "./support/x11-desktop.ts";
import type { Xdotool } from "./support/x11-desktop.ts";

const test = base.extend<{ xdotool: Xdotool }>({
  xdotool: [async ({ sandbox }, provide) => provide(await startX11Desktop(sandbox)), { auto: true }],
});

test.describe("on an X11 desktop", { tag: "@desktop" }, () => {
  test.skip(process.platform !== "linux", "It needs Linux.");

  test("a click in the tray's real menu turns never-ask on", async ({ desktop, sandbox, xdotool }) => {
    const call = sandbox.hook({ command: "npm install left-pad" });
    await expect.poll(() => desktop.toolTip()).toContain("1 request");

    const windowBelowTray = (): Promise<string> => xdotool("mousemove", "60", "40", "getmouselocation");
    const desktopWindow = await windowBelowTray();
    // Repeated until the icon is docked.
    await expect(async () => {
      await xdotool("mousemove", "16", "16", "click", "3");
      await expect.poll(windowBelowTray, { timeout: 5000 }).not.toBe(desktopWindow);
    }).toPass();
    await xdotool("key", "--delay", "200", "Down", "Down", "Return");
    expect((await call).result).toMatchObject({ type: "auto_deny", cause: "unapproved" });
  });

  test("neither a request nor a crash takes the keyboard", async ({ desktop, sandbox, xdotool }) => {
    await desktop.closeWindow();
    // Any other window will do for the user's editor.
    await desktop.app.evaluate(({ BaseWindow }) => void new BaseWindow({ title: "Editor" }));
    const activeWindow = (): Promise<string> => xdotool("getactivewindow", "getwindowname");
    await expect.poll(activeWindow).toBe("Editor");

    // As on a desktop that shows no notifications, where the app falls back on its window.
    await desktop.app.evaluate(({ Notification }) => void (Notification.isSupported = () => false));
    void sandbox.hook({ command: "npm install left-pad" });
    await expect(requestDialog(await desktop.findWindow())).toBeVisible();
    expect(await activeWindow()).toBe("Editor");

    await desktop.crashPage();
    await expect(requestDialog(await desktop.findWindow())).toBeVisible();
    expect(await activeWindow()).toBe("Editor");
  });
});
