import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { beforeEach, expect, onTestFinished } from "vitest";
import type { WaitingRequest } from "../../shared/contract/queue.ts";
import { findAddress } from "../../shared/transport/socket-address.ts";
import {
  createTestHome,
  type Finished,
  type RunningGate,
  type RunOptions,
  type TestHome,
} from "../support/gatehouse.ts";

/** Puts a new `user` in the context of each test of the file. Its home and processes are gone when the test ends. */
export function giveEachTestAUser(): void {
  beforeEach((context) => {
    const user = createTestHome();
    Object.assign(context, { user });
    return user.remove;
  });
}

/** Signals, file modes, pipes and links are Unix's own. */
export const ON_WINDOWS = process.platform === "win32";

/** Generous, since a loaded machine must not fail a test. Only a hang does. */
export const PATIENTLY = { timeout: 60_000 };

export const ALLOWED = "ls";
export const NEEDS_A_PERSON = "frobnicate --all";

export function payload(user: TestHome, command: string, extra: object = {}): string {
  return JSON.stringify({
    session_id: "night",
    cwd: user.project,
    permission_mode: "default",
    hook_event_name: "PreToolUse",
    tool_name: "Bash",
    tool_input: { command },
    tool_use_id: `call_${process.hrtime.bigint()}`,
    ...extra,
  });
}

export function startHook(user: TestHome, command: string, options: RunOptions = {}) {
  return user.start(["hook", "claude"], { input: payload(user, command), ...options });
}

/** What Claude Code would make of a hook's ending. Any ending that it would pass over in silence fails the test. */
export function verdictOf({ status, stdout, stderr }: Finished) {
  expect(stderr).not.toMatch(/^\s+at /m);
  expect({ status, stderr }).toMatchObject({ status: expect.toBeOneOf([0, 2]) });
  const { permissionDecision, permissionDecisionReason } = JSON.parse(stdout).hookSpecificOutput;
  return permissionDecision === "deny"
    ? { decision: "block", ...JSON.parse(permissionDecisionReason) }
    : { decision: permissionDecision };
}

export async function askHook(user: TestHome, command: string, options?: RunOptions) {
  return verdictOf(await startHook(user, command, options).finished);
}

export function blockedBy(type: string, message: RegExp = /./) {
  return { decision: "block", status: "error", type, retryable: true, message: expect.stringMatching(message) };
}

export async function waitingIn(gate: RunningGate, count: number): Promise<WaitingRequest[]> {
  await expect.poll(() => gate.call("listWaiting"), PATIENTLY).toHaveLength(count);
  return (await gate.call("listWaiting")) as WaitingRequest[];
}

export async function kill(running: Pick<RunningGate, "process" | "finished">): Promise<void> {
  running.process.kill("SIGKILL");
  await running.finished;
}

export function jsonLines(text: string) {
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

export async function loggedDecisions(user: TestHome) {
  return jsonLines((await user.run(["log", "--json"])).stdout);
}

export function logFile(user: TestHome): string {
  return join(user.home, "log", readdirSync(join(user.home, "log")).toSorted().at(-1) ?? "");
}

export function stored(user: TestHome, name: string): string {
  return readFileSync(join(user.home, name), "utf8");
}

export function store(user: TestHome, name: string, content: string | Buffer): void {
  user.write({ [`.config/gatehouse/${name}`]: content });
}

export function grantFor(pattern: string) {
  return { effect: "approve", scope: "everywhere", rule: { kind: "command", pattern }, origin: { source: "manual" } };
}

/** A connection on which the test writes what it likes. */
export async function openSocket(user: TestHome) {
  const socket = connect(findAddress(user.home) ?? "");
  onTestFinished(() => void socket.destroy());
  await once(socket, "connect");
  const lines = createInterface(socket)[Symbol.asyncIterator]();
  async function reply() {
    for (;;) {
      const message = JSON.parse((await lines.next()).value);
      if (message.type !== "heartbeat") return message;
    }
  }
  function ask(command: string, extra: object = {}) {
    const request = { kind: "exec", command, cwd: user.project, ...extra };
    socket.write(`${JSON.stringify({ v: 1, type: "ask", request })}\n`);
  }
  return { socket, reply, ask };
}
