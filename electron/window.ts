import { BrowserWindow, dialog, nativeTheme } from "electron";
import type { MessageBoxOptions, Rectangle, WebContents } from "electron";
import type { ConsoleEvent, ConsoleScreen } from "../shared/contract/console-api.ts";
import { APP_ICON_FILE, PRELOAD_FILE } from "./built-files.ts";
import { EVENT_CHANNEL } from "./channels.ts";
import { PAGE_URL } from "./page-server.ts";

/** A page that crashes more often than this is left closed, not opened again for ever. */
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
  open(screen?: ConsoleScreen): BrowserWindow {
    const window = this.#window ?? this.#create();
    if (window.isMinimized()) window.restore();
    window.show();
    window.focus();
    window.webContents.focus();
    if (screen) this.#showScreen(screen);
    return window;
  }

  /** Gives the index of the chosen button. Without a parent, macOS would stop the gate for as long as the box is open. */
  async showMessage(options: MessageBoxOptions): Promise<number> {
    return (await dialog.showMessageBox(this.open(), { title: "Gatehouse", ...options })).response;
  }

  /** Draws the eye to the inbox, and leaves the keyboard where it is. */
  revealInbox(): void {
    if (this.#window) return this.#window.flashFrame(true);
    // On Wayland a new window always takes the keyboard.
    if (process.platform === "linux" && process.env.WAYLAND_DISPLAY) return;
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
      webPreferences: {
        preload: PRELOAD_FILE,
        sandbox: true,
        contextIsolation: true,
        spellcheck: false,
        // Or loading the page would take the keyboard.
        focusOnNavigation: false,
      },
    });
    this.#window = window;

    window.on("focus", () => {
      window.flashFrame(false);
      window.webContents.focus();
    });
    window.on("close", () => (this.#bounds = window.getNormalBounds()));
    window.on("closed", () => {
      if (this.#window === window) this.#window = undefined;
    });
    window.webContents.on("preload-error", (_event, _file, error) => console.error("The preload failed:", error));
    // Chromium is still tearing the page down while it reports the crash.
    window.webContents.on("render-process-gone", (_event, { reason }) => {
      setImmediate(() => this.#recover(window, reason));
    });
    this.#loaded = window.loadURL(PAGE_URL).catch((error: unknown) => {
      if (!window.isDestroyed()) console.error("The console did not load:", error);
    });
    return window;
  }

  /** With a new window, since Chromium gives the keyboard to one that is reloaded after a crash. */
  #recover(window: BrowserWindow, reason: string): void {
    if (window.isDestroyed()) return;
    console.error(`The console's window stopped (${reason}). Waiting requests are kept.`);
    const now = performance.now();
    this.#crashTimes = [...this.#crashTimes.filter((time) => now - time < CRASH_LIMIT.withinMs), now];
    const [wasFocused, wasMinimized] = [window.isFocused(), window.isMinimized()];
    this.#bounds = window.getNormalBounds();
    this.#window = undefined;
    window.destroy();

    if (wasMinimized || this.#crashTimes.length > CRASH_LIMIT.count) return;
    if (wasFocused) this.open("inbox");
    else this.revealInbox();
  }
}
