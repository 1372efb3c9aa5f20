import type { PolicyContext } from "../policy/context.ts";

/** Everything beside the request that decides it. `settings.mode` is the mode in force. */
export interface Situation extends PolicyContext {
  /** Epoch milliseconds. Files older than the session are not the agent's own. */
  sessionStartedAt?: number;
}
