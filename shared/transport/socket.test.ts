import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { addressFile } from "./socket-address.ts";
import { askRunningGate, checkWithRunningGate, connectToGate, pingGate } from "./socket-client.ts";
import { GateAlreadyRunningError, listenForAgents } from "./socket-server.ts";
import { VERSION } from "./version.ts";

const onWindows = process.platform === "win32";
const request = { kind: "exec", command: "ls", cwd: "/" };
let home;

beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), "gh-"));
});

afterEach(() => {
  vi.useRealTimers();
  rmSync(home, { recursive: true });
});

async function listen(door, at = home) {
  const listener = await listenForAgents(door, at);
  onTestFinished(() => listener.close());
  return listener;
}

/** A door whose requests wait until the test answers them. */
function holdingDoor() {
  const held = [];
  const submit = (request, options) => new Promise((answer) => held.push({ request, ...options, answer }));
  return { held, submit };
}

const allowingDoor = { submit: async () => ({ decision: "allow" }) };

describe("a call", () => {
  test("finds no gate where none has run", async () => {
    expect(await askRunningGate(home, request)).toBeUndefined();
  });

  test("carries the request and brings back the answer", async () => {
    const door = holdingDoor();
    await listen(door);
    const asked = askRunningGate(home, request, { agentCanAsk: true });
    await expect.poll(() => door.held, { timeout: 30_000 }).toMatchObject([{ request, agentCanAsk: true }]);
    door.held[0].answer({ decision: "ask", reason: "why" });
    expect(await asked).toEqual({ decision: "ask", reason: "why" });
  });

  test("learns the gate's version and process from a ping", async () => {
    await listen({});
    expect(await pingGate(home)).toEqual({ version: VERSION, pid: process.pid });
  });

  test("is withdrawn when its caller gives up", async () => {
    const door = holdingDoor();
    await listen(door);
    const caller = new AbortController();
    const asked = askRunningGate(home, request, { signal: caller.signal });
    await expect.poll(() => door.held.length, { timeout: 30_000 }).toBe(1);
    caller.abort();
    await expect(asked).rejects.toThrow(/withdrawn/);
    await expect.poll(() => door.held[0].signal.aborted, { timeout: 30_000 }).toBe(true);
  });

  test("keeps waiting for as long as the gate's heart beats", async () => {
    const door = holdingDoor();
    await listen(door);
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
    const asked = askRunningGate(home, request);
    while (door.held.length === 0) await new Promise(setImmediate);
    for (let second = 0; second < 60; second++) {
      vi.advanceTimersByTime(1000);
      await new Promise((resolve) => setTimeout(resolve, 2));
    }
    door.held[0].answer({ decision: "allow" });
    expect(await asked).toEqual({ decision: "allow" });
  });

  test("ends when a live gate lets the deadline pass", async () => {
    await listen(holdingDoor());
    await expect(askRunningGate(home, request, { deadline: Date.now() })).rejects.toThrow(/in time/);
  });

  test("shares a connection with others, and gets its own reply by id", async () => {
    const door = holdingDoor();
    await listen(door);
    const socket = await connectToGate(home);
    socket.write('{"v":1,"id":"slow","type":"ask"}\n{"v":1,"id":2,"type":"ping"}\n');
    const ids = [];
    for await (const line of createInterface(socket)) {
      const { id, type } = JSON.parse(line);
      if (type !== "heartbeat" && ids.push(id) === 2) break;
      door.held[0].answer({ decision: "allow" });
    }
    expect(ids).toEqual([2, "slow"]);
  });

  test("cannot lay settings over a dry run", async () => {
    const check = vi.fn<() => Promise<object>>(async () => ({ decision: "ask" }));
    await listen({ check });
    const socket = await connectToGate(home);
    socket.write(`${JSON.stringify({ v: 1, type: "check", request, settings: { dcgPath: "/x" } })}\n`);
    await once(socket, "data");
    expect(await checkWithRunningGate(home, request)).toEqual({ decision: "ask" });
    expect(check.mock.calls).toEqual([[request], [request]]);
  });

  test
    .skipIf(onWindows)
    .each([
      "allow",
      "null",
      '{"v":1}',
      '{"v":1,"type":"answer"}',
      '{"v":1,"type":"answer","answer":{"decision":"ALLOW"}}',
      '{"v":1,"type":"answer","answer":{"decision":"deny"}}',
      '{"v":1,"type":"refused"}',
      '{"v":2,"type":"answer","answer":{"decision":"allow"}}',
    ])("fails on the reply %s", async (reply) => {
    const server = createServer((socket) => socket.once("data", () => socket.end(`${reply}\n`)));
    await once(server.listen(addressFile(home)), "listening");
    onTestFinished(() => void server.close());
    await expect(askRunningGate(home, request)).rejects.toMatchObject({ type: "gate_error" });
  });
});

describe("the listener", () => {
  test("gives way to a live gate, and leaves its socket alone", async () => {
    await listen(allowingDoor);
    await expect(listenForAgents({}, home)).rejects.toThrow(GateAlreadyRunningError);
    expect(await askRunningGate(home, request)).toEqual({ decision: "allow" });
  });

  test.skipIf(onWindows)("replaces whatever is left at its path, for its owner alone", async () => {
    writeFileSync(addressFile(home), "");
    await listen(allowingDoor);
    expect(statSync(addressFile(home)).mode & 0o777).toBe(0o600);
    expect(await askRunningGate(home, request)).toEqual({ decision: "allow" });
  });

  test.each(["short", "long".repeat(40)])("listens in a home named %s, and leaves nothing behind", async (name) => {
    const at = join(home, name);
    const listener = await listen(allowingDoor, at);
    expect(existsSync(addressFile(at))).toBe(true);
    expect(await askRunningGate(at, request)).toEqual({ decision: "allow" });
    await listener.close();
    expect(existsSync(addressFile(at))).toBe(false);
  });
});
