import { Notification } from "electron";
import type { ConsoleScreen } from "../shared/contract/console-api.ts";
import type { WaitingRequest } from "../shared/contract/queue.ts";
import { APP_ICON_FILE } from "./built-files.ts";
import { waitingNotice } from "./notice.ts";
import type { Notice } from "./notice.ts";
import type { ConsoleWindow } from "./window.ts";

/** The calls of one model reply arrive together, and should make one notification. */
const GATHER_MS = 300;
/** The least time between two notifications. */
const QUIET_MS = 5_000;

type NotifiedWindow = Pick<ConsoleWindow, "isFocused" | "open" | "revealInbox">;

/** A notification only points to the window: nothing is approved from one, and none takes the keyboard. */
export class Notifier {
  readonly #window: NotifiedWindow;
  readonly #listWaiting: () => Promise<WaitingRequest[]>;
  /** One for each screen. Held, since a collected notification loses its click. */
  readonly #live = new Map<ConsoleScreen, Notification>();
  #announced = new Set<string>();
  #quietUntil = 0;
  #gathering = false;

  constructor(window: NotifiedWindow, listWaiting: () => Promise<WaitingRequest[]>) {
    this.#window = window;
    this.#listWaiting = listWaiting;
  }

  queueChanged(): void {
    if (this.#gathering) return;
    this.#gathering = true;
    const delay = Math.max(GATHER_MS, this.#quietUntil - performance.now());
    setTimeout(() => {
      this.#gathering = false;
      this.#listWaiting().then((waiting) => this.#announce(waiting), console.error);
    }, delay);
  }

  offerReport(): void {
    const notice = { title: "Away has ended", body: "See what your agents did, and what was stopped." };
    this.#show(notice, "report");
  }

  #announce(waiting: WaitingRequest[]): void {
    // A request under review may never need a person.
    const needingPerson = waiting.filter(({ underReview }) => !underReview);
    const newest = needingPerson.findLast(({ id }) => !this.#announced.has(id));
    this.#announced = new Set(needingPerson.map(({ id }) => id));

    if (needingPerson.length === 0) this.#withdraw("inbox");
    if (!newest || this.#window.isFocused) return;
    this.#quietUntil = performance.now() + QUIET_MS;
    // An unsigned app on macOS gets no notifications, and a request must not wait unseen.
    this.#show(waitingNotice(newest, needingPerson.length), "inbox", () => this.#window.revealInbox());
  }

  #show(notice: Notice, screen: ConsoleScreen, instead?: () => void): void {
    this.#withdraw(screen);
    if (!Notification.isSupported()) return instead?.();
    // macOS and Windows add the app's icon themselves.
    const notification = new Notification(process.platform === "linux" ? { ...notice, icon: APP_ICON_FILE } : notice);
    notification.on("click", () => this.#window.open(screen));
    notification.on("failed", () => instead?.());
    this.#live.set(screen, notification);
    notification.show();
  }

  #withdraw(screen: ConsoleScreen): void {
    this.#live.get(screen)?.close();
    this.#live.delete(screen);
  }
}
