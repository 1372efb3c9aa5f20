import type { ReviewStep } from "../contract/explanation.ts";
import type { ReviewCase } from "../contract/review-case.ts";
import type { Environment } from "./endpoint.ts";
import { instructionsFor } from "./instructions.ts";
import { runLayers } from "./layers.ts";
import { memoryKey } from "./memory-key.ts";
import type { ReviewMemory } from "./memory.ts";
import { describeRequest } from "./prompt.ts";
import type { SharedWork } from "./shared-work.ts";

const VERDICT_LIFETIME_MILLISECONDS = 24 * 60 * 60 * 1000;

interface ReviewerState {
  env: Environment;
  memory: ReviewMemory;
  inFlight: SharedWork<ReviewStep[]>;
}

/** Taken before redaction, which can make two requests look alike. A new rulebook makes a new key. */
function verdictKey(reviewCase: ReviewCase): string {
  const { request, settings, userPrompts, scripts } = reviewCase;
  const asker = [request.agent, request.session, request.model];
  const reviewer = [Object.entries(settings).sort(), instructionsFor(1)];
  return memoryKey("verdict", asker, reviewer, describeRequest(reviewCase), userPrompts, scripts);
}

/** With no time or tokens, so that sums over the log count them once. */
function asReused({ tokens: _spent, ...step }: ReviewStep): ReviewStep {
  return { ...step, milliseconds: 0, reused: true };
}

/** A failure is not kept, so that the request is reviewed when it comes again. */
export async function reviewOnce(
  reviewCase: ReviewCase,
  { env, memory, inFlight }: ReviewerState,
  signal?: AbortSignal,
): Promise<ReviewStep[]> {
  if (!reviewCase.request.session) return runLayers(reviewCase, env, memory, signal);
  const key = verdictKey(reviewCase);
  const remembered = memory.get(key);
  if (Array.isArray(remembered) && remembered.length > 0) return remembered.map(asReused);

  const work = async (abandoned: AbortSignal): Promise<ReviewStep[]> => {
    const steps = await runLayers(reviewCase, env, memory, abandoned);
    const verdicts = steps.filter(({ verdict }) => verdict !== "failed");
    if (steps.at(-1)?.verdict !== "failed") memory.set(key, verdicts, VERDICT_LIFETIME_MILLISECONDS);
    return steps;
  };
  const { result, joined } = await inFlight(key, work, signal);
  return joined ? result.map(asReused) : result;
}
