import type { ConsoleTopic } from "../contract/console-api.ts";
import { explainFailure, type Explanation } from "../contract/explanation.ts";
import type { GateAnswer } from "../contract/result.ts";
import { parseRequest } from "../contract/schemas/request.ts";
import { parseSettingsPatch } from "../contract/schemas/settings.ts";
import type { Mode } from "../contract/settings.ts";
import type { Machine } from "../contract/machine.ts";
import { newId } from "../store/ids.ts";
import { machineSource } from "../store/machine.ts";
import type { SettingsBackend } from "../store/settings.ts";
import { openStore, type Store } from "../store/store.ts";
import { findWorkspaces } from "../store/workspace.ts";
import { decide } from "./decide.ts";
import type { GateDoor, SubmitOptions } from "./gate-api.ts";
import { lazyReviewer, type Reviewer } from "./lazy-reviewer.ts";
import { sharedLooks } from "./look.ts";
import { Queue, withoutConsole } from "./queue.ts";
import { type Case, record } from "./record.ts";
import { createRejectedTurns, type RejectedTurns } from "./rejected-turns.ts";
import { createSituations, type Situations } from "./situations.ts";
import { failure, shutdown, skip, type Verdict, verdictOf, withdrawal } from "./verdict.ts";

export interface GateOptions {
  home: string;
  /** Without a console nothing waits for a person. */
  hasConsole: boolean;
  /** From `--permission` or `--god`. */
  modeOverride?: Mode;
  /** The process that agents must not end. A gate made for one request has none. */
  gatePid?: number;
  settingsBackend?: SettingsBackend;
  env?: NodeJS.ProcessEnv;
}

/** Hand agents only its `GateDoor`. The rest serves the console and the command line. */
export interface Gate extends GateDoor {
  readonly store: Store;
  readonly queue: Queue;
  readonly situations: Situations;
  readonly rejectedTurns: RejectedTurns;
  readonly modeOverride?: Mode;
  readonly env: NodeJS.ProcessEnv;
  /** With a fresh view of the disk. */
  machine(): Machine;
  /** The workspace that a folder belongs to, then its other worktrees. */
  workspacesOf(cwd: string): string[];
  testReview: Reviewer["test"];
  /** Tells of changes to the queue and the log as they happen. */
  subscribe(listener: (topic: ConsoleTopic) => void): () => void;
  /** Answers every waiting request, and every later one, with a retryable error. */
  close(): void;
}

export function createGate({ home, hasConsole, modeOverride, env = process.env, ...options }: GateOptions): Gate {
  const store = openStore(home, options.settingsBackend);
  const machine = machineSource(home, env, options.gatePid);
  const situations = createSituations(store, machine, modeOverride);
  // A gate made for one request has nobody to share with.
  const nextLook = options.gatePid === undefined ? undefined : sharedLooks(machine);
  const rejectedTurns = createRejectedTurns(store);
  const listeners = new Set<(topic: ConsoleTopic) => void>();
  const { review } = lazyReviewer(env, home);
  const dryReviewer = lazyReviewer(env);
  const queue = new Queue({ situations, hasConsole, review, record: finish, onChange: () => announce("queue") });
  let closed = false;

  function announce(topic: ConsoleTopic): void {
    for (const listener of listeners) listener(topic);
  }

  function finish(known: Case, verdict: Verdict): GateAnswer {
    const answer = record(store, known, verdict);
    announce("log");
    return answer;
  }

  async function submit(input: unknown, { signal, agentCanAsk = false }: SubmitOptions = {}): Promise<GateAnswer> {
    const known: Case = { id: newId() };
    try {
      const request = (known.request = parseRequest(input));
      const situation = (known.situation = await situations.of(request, { visit: true, look: await nextLook?.() }));
      const ruling = (known.ruling = await decide(request, situation));
      // These come after the last pause, in which the caller, the host or a person may have acted.
      if (signal?.aborted) return finish(known, withdrawal());
      if (closed) return finish(known, shutdown());
      if (rejectedTurns.has(request)) return finish({ id: known.id, request, situation }, skip());

      const asks = ruling.explanation.decision === "ask";
      if (ruling.review || (asks && hasConsole)) {
        return queue.wait({ id: known.id, request, situation, ruling, receivedAt: situation.now, agentCanAsk }, signal);
      }
      return finish(known, asks ? withoutConsole(ruling, agentCanAsk) : verdictOf(ruling));
    } catch (error) {
      return finish(known, failure(error));
    }
  }

  async function check(input: unknown, settings?: unknown): Promise<Explanation> {
    try {
      const request = parseRequest(input);
      const overlay = settings === undefined ? undefined : parseSettingsPatch(settings);
      const ruling = await decide(request, await situations.of(request, { overlay }));
      if (!ruling.review) return ruling.explanation;
      return ruling.review.conclude(await dryReviewer.review(ruling.review.reviewCase)).explanation;
    } catch (error) {
      return explainFailure(error);
    }
  }

  return {
    submit,
    check,
    store,
    queue,
    situations,
    rejectedTurns,
    modeOverride,
    env,
    machine,
    testReview: dryReviewer.test,
    workspacesOf: (cwd) => findWorkspaces({ cwd }, machine()),
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    close() {
      closed = true;
      queue.close();
    },
  };
}
