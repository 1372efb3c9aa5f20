import { fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import type { TestHome } from "../tests/support/gatehouse.ts";

interface Usage {
  cpuMilliseconds: number;
  peakBytes: number;
  heapBytes: number;
}

interface MeasuredProcess {
  /** `collect` runs the garbage collector first. */
  usage(how?: "read" | "collect"): Promise<Usage>;
  stop(): Promise<unknown>;
}

/** Starts a server with a probe inside, and resolves when it has printed that it is up. */
export async function startMeasured(user: TestHome, file: string, args: string[]): Promise<MeasuredProcess> {
  const execArgv = ["--expose-gc", "--require", join(import.meta.dirname, "usage-probe.cjs")];
  const child = fork(file, args, { execArgv, env: user.env, stdio: ["ignore", "pipe", "inherit", "ipc"] });
  const exited = once(child, "exit");
  const failed = exited.then(() => Promise.reject(new Error(`${file} ended early.`)));
  await Promise.race([once(child.stdout!, "data"), failed]);
  return {
    async usage(how = "read") {
      child.send(how);
      return (await Promise.race([once(child, "message"), failed]))[0];
    },
    stop() {
      child.kill();
      return exited;
    },
  };
}
