import type { Endpoint } from "./endpoint.ts";
import type { Failure } from "./failure.ts";
import { memoryKey } from "./memory-key.ts";
import type { ReviewMemory } from "./memory.ts";

const MINUTE = 60_000;
const FIRST_PAUSE = MINUTE / 2;
const LONGEST_PAUSE = 5 * MINUTE;
const CONVERSATION_MODEL_PAUSE = 60 * MINUTE;

interface Pause {
  until: number;
  failures: number;
  reason: string;
}

export interface Outages {
  /** Why the model is not to be asked now. Once a pause is over, one caller is let through to try. */
  claim(model: string): string | undefined;
  noteFailure(model: string, failure: Failure, hasFallback: boolean): void;
  noteReply(model: string): void;
}

/** The key is part of an endpoint's identity, so that a process with a wrong one pauses no other. */
export function trackOutages(endpoint: Endpoint, memory: ReviewMemory): Outages {
  const { provider, url, key, timeoutMilliseconds } = endpoint;
  const endpointKey = memoryKey("outage", provider, url.href, key, timeoutMilliseconds);
  const modelKey = (model: string): string => memoryKey(endpointKey, model);
  const read = (name: string): Pause | undefined => memory.get(name) as Pause | undefined;
  const write = (name: string, pause: Pause): void => memory.set(name, pause, CONVERSATION_MODEL_PAUSE + LONGEST_PAUSE);
  const claimed = new Set<string>();

  function pauseFor(name: string, reason: string, milliseconds?: number): void {
    const earlier = read(name);
    // Requests that were in flight together fail together, and that is one failure.
    if (earlier && earlier.until > Date.now() && !claimed.has(name)) return;
    const failures = earlier?.failures ?? 0;
    const length = milliseconds ?? Math.min(FIRST_PAUSE * 2 ** failures, LONGEST_PAUSE);
    write(name, { until: Date.now() + length, failures: failures + 1, reason });
  }

  return {
    claim(model) {
      const pauses = [modelKey(model), endpointKey].flatMap((name) => {
        const pause = read(name);
        return pause && !claimed.has(name) ? [{ name, pause }] : [];
      });
      const running = pauses.find(({ pause }) => pause.until > Date.now())?.pause;
      if (running) return `${running.reason} Review is paused for ${Math.ceil((running.until - Date.now()) / 1000)} s.`;
      for (const { name, pause } of pauses) {
        claimed.add(name);
        write(name, { ...pause, until: Date.now() + timeoutMilliseconds });
      }
      return undefined;
    },
    noteFailure(model, { kind, reason }, hasFallback) {
      if (kind === "timeout" || kind === "down") pauseFor(endpointKey, reason);
      else memory.delete(endpointKey);
      // A conversation's model that is too slow would otherwise use up the time-out of every later try.
      if (hasFallback && (kind === "missing" || kind === "timeout")) {
        pauseFor(modelKey(model), reason, CONVERSATION_MODEL_PAUSE);
      } else if (kind === "missing" || kind === "busy") pauseFor(modelKey(model), reason);
      else memory.delete(modelKey(model));
    },
    noteReply(model) {
      memory.delete(endpointKey);
      memory.delete(modelKey(model));
    },
  };
}
