import { setTimeout as sleep } from "node:timers/promises";
import { BIN } from "../tests/support/gatehouse.ts";
import { milliseconds } from "./figures.ts";
import { startMeasured } from "./measured-process.ts";
import { withUser } from "./setup.ts";

const IDLE_SECONDS = 30;
/** V8 tidies its heap for a while after a start. That is not the gate's doing. */
const SETTLE_SECONDS = 30;

/** A gate with a console and no callers, beside a Node that only waits. */
export function measureIdle(): Promise<string> {
  return withUser(async (user) => {
    const servers = [await startMeasured(user, BIN, ["serve"]), await startMeasured(user, "--eval", ["console.log()"])];
    const read = (): Promise<number[]> =>
      Promise.all(servers.map(async (each) => (await each.usage()).cpuMilliseconds));
    try {
      await read();
      await sleep(SETTLE_SECONDS * 1000);
      const before = await read();
      await sleep(IDLE_SECONDS * 1000);
      const [gate, bare] = (await read()).map((time, index) => milliseconds(time - before[index]!));
      return `In ${IDLE_SECONDS} idle seconds a gate used ${gate} of processor time, and a Node that only waits ${bare}.`;
    } finally {
      await Promise.all(servers.map((each) => each.stop()));
    }
  });
}
