import { EventEmitter } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import vm from "node:vm";
import { beforeAll, describe, expect, it } from "vitest";
import { buildPreload } from "../scripts/build-electron.mjs";
import type { ConsoleBridge } from "../shared/contract/console-api.ts";
import { CALL_CHANNEL, EVENT_CHANNEL } from "./channels.ts";

let source: string;

beforeAll(async () => {
  const folder = mkdtempSync(path.join(tmpdir(), "gatehouse-preload-"));
  await buildPreload(folder);
  source = readFileSync(path.join(folder, "preload.cjs"), "utf8");
  rmSync(folder, { recursive: true });
});

/** As Electron 45's sandbox runs it: no Buffer, no process, no timers, and no module but electron. */
function runPreload() {
  const exposed: Record<string, ConsoleBridge> = {};
  const ipcRenderer = Object.assign(new EventEmitter(), { invoke: async (...sent: unknown[]) => sent });
  const contextBridge = { exposeInMainWorld: (name: string, api: ConsoleBridge) => (exposed[name] = api) };
  vm.runInNewContext(source, {
    require(name: string) {
      if (name !== "electron") throw new Error(`module not found: ${name}`);
      return { contextBridge, ipcRenderer };
    },
  });
  const push = (event: unknown) => ipcRenderer.emit(EVENT_CHANNEL, { sender: ipcRenderer }, event);
  return { exposed, bridge: exposed.gatehouse!, push };
}

describe("the built preload", () => {
  it("exposes the bridge and nothing else", () => {
    const { exposed, bridge } = runPreload();
    expect(Object.keys(exposed)).toEqual(["gatehouse"]);
    expect(Object.keys(bridge)).toEqual(["call", "subscribe"]);
  });

  it("sends every call down the one channel", async () => {
    expect(await runPreload().bridge.call("preview", { id: "a" })).toEqual([CALL_CHANNEL, "preview", { id: "a" }]);
  });

  it("hands a listener the event without the IPC object, until it unsubscribes", () => {
    const { bridge, push } = runPreload();
    const heard: unknown[] = [];
    const unsubscribe = bridge.subscribe((...args) => heard.push(args));
    push({ type: "changed", topic: "queue" });
    unsubscribe();
    push({ type: "changed", topic: "log" });
    expect(heard).toEqual([[{ type: "changed", topic: "queue" }]]);
  });

  it("keeps the screen that the tray asked for until the page subscribes, and gives it once", () => {
    const { bridge, push } = runPreload();
    push({ type: "show", screen: "report" });
    const heard: unknown[] = [];
    bridge.subscribe((event) => heard.push(event));
    bridge.subscribe((event) => heard.push(event));
    expect(heard).toEqual([{ type: "show", screen: "report" }]);
  });
});
