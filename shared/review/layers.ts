import type { ReviewStep } from "../contract/explanation.ts";
import type { ReviewCase } from "../contract/review-case.ts";
import { withinTimeout } from "./consult.ts";
import { resolveEndpoint, type Endpoint, type Environment } from "./endpoint.ts";
import type { ReviewMemory } from "./memory.ts";
import { trackOutages } from "./outages.ts";
import { buildPrompt, MAX_REQUEST_CHARACTERS } from "./prompt.ts";

interface Review {
  reviewCase: ReviewCase;
  endpoint: Endpoint;
  memory: ReviewMemory;
  signal?: AbortSignal;
}

function unsent(layer: 1 | 2, model: string, reason: string): ReviewStep {
  return { layer, model, verdict: "failed", reason, milliseconds: 0 };
}

async function runLayer(
  review: Review,
  layer: 1 | 2,
  own: string | undefined,
  fallback: string,
): Promise<ReviewStep[]> {
  const { reviewCase, endpoint, memory, signal } = review;
  const prompt = buildPrompt(reviewCase, layer, endpoint.key);
  if (!prompt) {
    const subject = layer === 1 ? "The request is" : "The request and its scripts are";
    return [
      unsent(layer, fallback, `${subject} too long to review whole (over ${MAX_REQUEST_CHARACTERS} characters).`),
    ];
  }
  const outages = trackOutages(endpoint, memory);
  return withinTimeout(endpoint, signal, async (consult) => {
    const steps: ReviewStep[] = [];
    for (const model of new Set([own || fallback, fallback])) {
      const hasFallback = model !== fallback;
      const pausedBecause = outages.claim(model);
      if (pausedBecause) {
        if (!hasFallback) steps.push(unsent(layer, model, pausedBecause));
        continue;
      }
      const { step, failure } = await consult(model, prompt);
      steps.push({ layer, ...step });
      if (failure) outages.noteFailure(model, failure, hasFallback);
      else outages.noteReply(model);
      if (!failure || failure.kind === "timeout" || failure.kind === "down") break;
    }
    return steps;
  });
}

export async function runLayers(
  reviewCase: ReviewCase,
  env: Environment,
  memory: ReviewMemory,
  signal?: AbortSignal,
): Promise<ReviewStep[]> {
  const { lightModel, mainModel } = reviewCase.settings;
  const endpoint = resolveEndpoint(reviewCase.settings, env);
  if ("problem" in endpoint) return [unsent(1, lightModel, endpoint.problem)];

  const review = { reviewCase, endpoint, memory, signal };
  const own = reviewCase.request.model;
  const steps = await runLayer(review, 1, own, lightModel);
  const last = steps.at(-1);
  if (last?.verdict !== "uncertain") return steps;
  return [...steps, ...(await runLayer(review, 2, last.model === own ? own : undefined, mainModel || lightModel))];
}
