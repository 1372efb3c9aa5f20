import type { ReviewStep } from "../contract/explanation.ts";
import type { ReviewCase } from "../contract/review-case.ts";
import type { ReviewSettings } from "../contract/settings.ts";
import type { Environment } from "./endpoint.ts";
import { createProcessMemory, type ReviewMemory } from "./memory.ts";
import { createSharedWork } from "./shared-work.ts";

/** Neither method ever rejects. */
export interface Reviewer {
  /** At least one step, and the last holds the verdict. */
  review(reviewCase: ReviewCase, signal?: AbortSignal): Promise<ReviewStep[]>;
  test(settings: ReviewSettings): Promise<{ ok: boolean; message: string }>;
}

/** `memory` lets verdicts and outages outlive the process. The rest of review loads at its first use. */
export function createReviewer(env: Environment, memory: ReviewMemory = createProcessMemory()): Reviewer {
  const inFlight = createSharedWork<ReviewStep[]>();
  return {
    async review(reviewCase, signal) {
      try {
        const { reviewOnce } = await import("./review-once.ts");
        return await reviewOnce(reviewCase, { env, memory, inFlight }, signal);
      } catch {
        const reason = signal?.aborted ? "The review was withdrawn." : "The review could not be run.";
        return [{ layer: 1, model: reviewCase.settings.lightModel, verdict: "failed", reason, milliseconds: 0 }];
      }
    },
    async test(settings) {
      try {
        const { testConnection } = await import("./test-connection.ts");
        return await testConnection(settings, env, memory);
      } catch {
        return { ok: false, message: "The test could not be run." };
      }
    },
  };
}
