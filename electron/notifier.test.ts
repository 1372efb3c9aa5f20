import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import type { WaitingRequest } from "../shared/contract/queue.ts";
import { Notification } from "../tests/support/fake-electron.ts";
import { waitingCommand } from "../tests/support/gate-status.ts";
import { Notifier } from "./notifier.ts";

// The pacing needs a clock that the test moves. The end-to-end specs raise real notifications.
vi.mock("electron", () => import("../tests/support/fake-electron.ts"));

beforeEach(() => {
  vi.useFakeTimers();
  Notification.shown = [];
});
afterEach(() => void vi.useRealTimers());

function startNotifier(isFocused = false) {
  let queue: WaitingRequest[] = [];
  const notifier = new Notifier({ isFocused, open() {}, revealInbox() {} }, async () => queue);
  return async (waiting: WaitingRequest[], thenWaitMs = 10_000) => {
    queue = waiting;
    notifier.queueChanged();
    await vi.advanceTimersByTimeAsync(thenWaitMs);
  };
}

const many = (count: number) => Array.from({ length: count }, (_, index) => waitingCommand(`job-${index}`));
const titles = () => Notification.shown.map(({ options }) => options.title);

describe("notifications", () => {
  it("gather a burst, and replace the one before", async () => {
    const setQueue = startNotifier();
    for (let count = 1; count <= 40; count++) await setQueue(many(count), 100);
    await vi.runAllTimersAsync();
    expect(titles()).toEqual(["3 requests need your answer", "40 requests need your answer"]);
    expect(Notification.shown.map(({ closed }) => closed)).toEqual([true, false]);
  });

  it("are not repeated as the queue shrinks, and go when it is empty", async () => {
    const setQueue = startNotifier();
    await setQueue(many(2));
    await setQueue(many(1));
    await setQueue([]);
    expect(Notification.shown).toMatchObject([{ closed: true }]);
  });

  it("wait until a reviewing model has passed the request on", async () => {
    const setQueue = startNotifier();
    await setQueue([{ ...waitingCommand("job"), underReview: true }]);
    expect(titles()).toEqual([]);
    await setQueue([waitingCommand("job")]);
    expect(titles()).toEqual(["A request needs your answer"]);
  });

  it("are left out while the user is in the console", async () => {
    await startNotifier(true)(many(1));
    expect(titles()).toEqual([]);
  });
});
