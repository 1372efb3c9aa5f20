// Runs sandboxed: it is bundled into one CommonJS file, and can require nothing but "electron".
import { contextBridge, ipcRenderer } from "electron";
import type { ConsoleBridge, ConsoleEvent } from "../shared/contract/console-api.ts";
import { CALL_CHANNEL, EVENT_CHANNEL } from "./channels.ts";

const listeners = new Set<(event: ConsoleEvent) => void>();

/** The tray can ask for a screen before the page has subscribed. */
let missedShow: ConsoleEvent | undefined;

ipcRenderer.on(EVENT_CHANNEL, (_ipcEvent, event: ConsoleEvent) => {
  if (listeners.size === 0 && event.type === "show") missedShow = event;
  for (const listener of listeners) listener(event);
});

const bridge: ConsoleBridge = {
  call: (method, input) => ipcRenderer.invoke(CALL_CHANNEL, method, input),
  subscribe(listener) {
    listeners.add(listener);
    if (missedShow) listener(missedShow);
    missedShow = undefined;
    return () => void listeners.delete(listener);
  },
};

contextBridge.exposeInMainWorld("gatehouse", bridge);
