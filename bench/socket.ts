import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { encodeMessage } from "../shared/transport/protocol.ts";
import { findAddress } from "../shared/transport/socket-address.ts";
import { BIN, type TestHome } from "../tests/support/gatehouse.ts";
import { against, count, megabytes, milliseconds, table, timed } from "./figures.ts";
import type { BenchOptions } from "./run.ts";
import { withUser } from "./setup.ts";

const CLIENTS = 50;
const TURNS = 10;
const ECHOES_A_TURN = 50_000;
const IDLE_SECONDS = 10;
/** V8 tidies its heap for a while after work. That is not the gate's doing. */
const SETTLE_SECONDS = 15;

interface Usage {
  cpuMilliseconds: number;
  peakBytes: number;
  heapBytes: number;
}

/** A headless gate and an echo server take turns under the same clients. Every request is decided and logged. */
export function measureSocket({ requests }: BenchOptions): Promise<string> {
  return withUser(async (user) => {
    const echoAddress = join(process.platform === "win32" ? "\\\\.\\pipe" : "", user.root, "echo.sock");
    const gate = startMeasured(user, BIN, ["serve", "--headless"]);
    const echo = startMeasured(user, join(import.meta.dirname, "echo-server.cjs"), [echoAddress]);
    try {
      await Promise.all([gate, echo].map((child) => once(child.stdout!, "data")));
      await sleep(SETTLE_SECONDS * 1000);
      const idle = await measureIdle(gate);

      let gateTime = 0;
      let echoTime = 0;
      const heaps: number[] = [];
      for (let turn = 0; turn < TURNS; turn++) {
        echoTime += await timed(() => load(user, echoAddress, ECHOES_A_TURN, '"type":"ask"'));
        gateTime += await timed(() => load(user, findAddress(user.home)!, requests / TURNS, '"decision":"allow"'));
        heaps.push((await usageOf(gate, "collect")).heapBytes);
      }
      const { peakBytes } = await usageOf(gate);
      const gateRate = (1000 * requests) / gateTime;
      const echoRate = (1000 * TURNS * ECHOES_A_TURN) / echoTime;
      return table(
        [`The headless gate, ${CLIENTS} clients`, "Figure", "Target"],
        [
          ["Requests a second, decided and logged", count(gateRate), ""],
          ["Requests a second, bare echo server", count(echoRate), ""],
          ["Gate over echo", (gateRate / echoRate).toFixed(3), against("at least", 0.1, gateRate / echoRate)],
          ["Peak resident memory", megabytes(peakBytes), against("under", 150, peakBytes / 1e6, " MB")],
          [`Live heap after ${count(requests / TURNS)} requests`, `${(heaps[0]! / 1e6).toFixed(1)} MB`, ""],
          [`Live heap after ${count(requests)} requests`, `${(heaps.at(-1)! / 1e6).toFixed(1)} MB`, "no growth"],
          [`Processor time in ${IDLE_SECONDS} idle seconds, with the probe's own`, milliseconds(idle), "no work"],
        ],
      );
    } finally {
      await Promise.all([gate, echo].map((child) => child.kill() && once(child, "exit")));
    }
  });
}

function startMeasured(user: TestHome, file: string, args: string[]): ChildProcess {
  const execArgv = ["--expose-gc", "--require", join(import.meta.dirname, "usage-probe.cjs")];
  return fork(file, args, { execArgv, env: user.env, stdio: ["ignore", "pipe", "inherit", "ipc"] });
}

async function usageOf(child: ChildProcess, message: "read" | "collect" = "read"): Promise<Usage> {
  child.send(message);
  return (await once(child, "message"))[0];
}

async function measureIdle(child: ChildProcess): Promise<number> {
  await usageOf(child);
  const before = await usageOf(child);
  await sleep(IDLE_SECONDS * 1000);
  return (await usageOf(child)).cpuMilliseconds - before.cpuMilliseconds;
}

let serial = 0;

/** Each client sends its next request when the last is answered. No two requests are alike. */
async function load(user: TestHome, address: string, requests: number, expected: string): Promise<void> {
  let left = requests;
  const runClient = (_: unknown, client: number): Promise<void> =>
    new Promise((resolve, reject) => {
      const socket = connect(address).setEncoding("utf8").on("error", reject).on("close", resolve);
      const sendNext = (): unknown => {
        if (left-- <= 0) return socket.destroy();
        const command = `grep -n 'item ${serial++}' src/cart.ts`;
        const request = { kind: "exec", command, cwd: user.project, agent: "bench", session: `session-${client}` };
        return socket.write(encodeMessage({ type: "ask", request }));
      };
      socket.on("data", (reply: string) => {
        if (reply.includes(expected)) sendNext();
        else if (!reply.includes("heartbeat")) reject(new Error(`Unexpected reply: ${reply}`));
      });
      sendNext();
    });
  await Promise.all(Array.from({ length: CLIENTS }, runClient));
}
