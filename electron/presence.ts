import type { GateStatus } from "../shared/contract/console-api.ts";
import type { ConsoleService } from "../shared/gate/gate-api.ts";
import { typedCalls } from "./console-client.ts";
import { keepAwake } from "./keep-awake.ts";
import { Notifier } from "./notifier.ts";
import { createTrayActions } from "./tray-actions.ts";
import { GateTray } from "./tray.ts";
import type { ConsoleWindow } from "./window.ts";

/** A queue that drains changes once for each request, and the tray need only show the end of it. */
const REDRAW_DELAY_MS = 50;

/** Keeps the window, the tray, notifications and the machine's sleep in step with the gate. Returns the way to stop. */
export async function followGate(service: ConsoleService, window: ConsoleWindow): Promise<() => void> {
  const call = typedCalls(service);
  const notifier = new Notifier(window, () => call("listWaiting"));
  const tray = new GateTray(createTrayActions(call, window, redrawSoon));
  let shown: GateStatus | undefined;
  let timer: NodeJS.Timeout | undefined;

  async function redraw(): Promise<void> {
    const status = await call("getStatus");
    tray.show(status);
    keepAwake(status.away !== undefined);
    if (status.finishedAway && !shown?.finishedAway && !window.isFocused) notifier.offerReport();
    shown = status;
  }

  function redrawSoon(): void {
    timer ??= setTimeout(() => {
      timer = undefined;
      redraw().catch(console.error);
    }, REDRAW_DELAY_MS);
  }

  const unsubscribe = service.subscribe((event) => {
    window.send(event);
    if (event.type !== "changed") return;
    if (event.topic === "queue") notifier.queueChanged();
    if (event.topic === "queue" || event.topic === "status") redrawSoon();
  });
  // A request may have come in between the socket's opening and now.
  notifier.queueChanged();
  await redraw();

  return () => {
    unsubscribe();
    clearTimeout(timer);
  };
}
