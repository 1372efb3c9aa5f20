import { BrowserWindow, nativeTheme } from "electron";
import type { Rectangle, WebContents } from "electron";
import type { ConsoleEvent, ConsoleScreen } from "../shared/contract/console-api.ts";
import { APP_ICON_FILE, PRELOAD_FILE } from "./built-files.ts";
import { EVENT_CHANNEL } from "./channels.ts";
import { PAGE_URL } from "./page-server.ts";

/** A page that crashes more often than this is closed, not reloaded for ever. */
const CRASH_LIMIT = { count: 3, withinMs: 30_000 };

/**
 * The console's window. It holds no state: requests wait in the gate. So closing it destroys it, and
 * a night in the tray costs no renderer process.
 */
export class ConsoleWindow {
  #window: BrowserWindow | undefined;
  #loaded: Promise<void> = Promise.resolve();
  #bounds: Partial<Rectangle> = { width: 1120, height: 760 };
  #crashTimes: number[] = [];

  get page(): WebContents | undefined {
    return this.#window?.webContents;
  }

  get isFocused(): boolean {
    return this.#window?.isFocused() ?? false;
  }

  /** Takes the keyboard, so only an action of the user may call it. */
  open(screen?: ConsoleScreen): void {
    const window = this.#window ?? this.#create();
    if (window.isMinimized()) window.restore();
    window.show();
    window.focus();
    if (screen) this.#showScreen(screen);
  }

  /** Puts the inbox on the screen and leaves the keyboard where it is. Wayland cannot do that. */
  revealInbox(): void {
    if (this.#window || (process.platform === "linux" && process.env.WAYLAND_DISPLAY)) return;
    this.#create().showInactive();
    this.#showScreen("inbox");
  }

  send(event: ConsoleEvent): void {
    const { page } = this;
    if (page && !page.isDestroyed() && !page.isCrashed()) page.send(EVENT_CHANNEL, event);
  }

  #showScreen(screen: ConsoleScreen): void {
    void this.#loaded.then(() => this.send({ type: "show", screen }));
  }

  #create(): BrowserWindow {
    const window = new BrowserWindow({
      ...this.#bounds,
      minWidth: 420,
      minHeight: 520,
      show: false,
      title: "Gatehouse",
      icon: APP_ICON_FILE,
      autoHideMenuBar: true,
      backgroundColor: nativeTheme.shouldUseDarkColors ? "#131417" : "#ffffff",
      webPreferences: { preload: PRELOAD_FILE, sandbox: true, contextIsolation: true, spellcheck: false },
    });
    this.#window = window;

    window.on("close", () => (this.#bounds = window.getNormalBounds()));
    window.on("closed", () => (this.#window = undefined));
    window.webContents.on("preload-error", (_event, _file, error) => console.error("The preload failed:", error));
    window.webContents.on("render-process-gone", (_event, { reason }) => this.#recover(window, reason));
    this.#load(window);
    return window;
  }

  #load(window: BrowserWindow): void {
    this.#loaded = window.loadURL(PAGE_URL).catch((error: unknown) => {
      if (!window.isDestroyed()) console.error("The console did not load:", error);
    });
  }

  #recover(window: BrowserWindow, reason: string): void {
    console.error(`The console's window stopped (${reason}). Waiting requests are kept.`);
    const now = performance.now();
    this.#crashTimes = [...this.#crashTimes.filter((time) => now - time < CRASH_LIMIT.withinMs), now];
    // Chromium is still tearing the old page down while it reports the crash.
    setImmediate(() => {
      if (window.isDestroyed()) return;
      if (this.#crashTimes.length > CRASH_LIMIT.count) window.destroy();
      else this.#load(window);
    });
  }
}
