import { type ChildProcess, spawnSync } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { ShellDialect } from "../../shared/contract/request.ts";
import { exitStatusOf, startShell } from "../start-shell.ts";
import { CappedOutput } from "./capped-output.ts";

/** A background job keeps the pipes open after its shell has ended. */
const DRAIN_MS = 500;

export interface RunLimits {
  timeoutSeconds: number;
  maxOutputBytes: number;
  signal: AbortSignal;
}

export interface CommandResult {
  status: "completed" | "timed_out";
  exit_code?: number;
  output: string;
  truncated?: true;
}

function endProcessGroup({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  if (process.platform === "win32") return void spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"]);
  try {
    process.kill(-pid, "SIGKILL");
  } catch {
    // It has ended by itself.
  }
}

/** Runs a command with no input. A time-out or a cancellation ends it with all that it started. */
export async function runCaptured(
  { command, shell, cwd }: { command: string; shell: ShellDialect; cwd: string },
  { timeoutSeconds, maxOutputBytes, signal }: RunLimits,
): Promise<CommandResult> {
  signal.throwIfAborted();
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`There is no folder ${cwd}.`);
  const detached = process.platform !== "win32";
  const child = startShell(command, shell, { cwd, detached, stdio: ["ignore", "pipe", "pipe"] });
  const output = new CappedOutput(maxOutputBytes);
  for (const stream of [child.stdout, child.stderr]) stream?.on("data", (chunk: Buffer) => output.add(chunk));
  const closed = once(child, "close").catch(() => {});

  let timedOut = false;
  const end = (): void => endProcessGroup(child);
  const timer = setTimeout(() => {
    timedOut = true;
    end();
  }, timeoutSeconds * 1000);
  signal.addEventListener("abort", end);
  const status = await exitStatusOf(child).finally(() => {
    clearTimeout(timer);
    signal.removeEventListener("abort", end);
  });
  await Promise.race([closed, sleep(DRAIN_MS)]);
  return {
    ...(timedOut ? { status: "timed_out" } : { status: "completed", exit_code: status }),
    output: output.text(),
    ...(output.omittedBytes > 0 && { truncated: true }),
  };
}
