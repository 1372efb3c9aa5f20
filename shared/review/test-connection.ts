import type { ReviewSettings } from "../contract/settings.ts";
import { withinTimeout } from "./consult.ts";
import { resolveEndpoint, type Environment } from "./endpoint.ts";
import type { ReviewMemory } from "./memory.ts";
import { trackOutages } from "./outages.ts";
import { promptForTest } from "./prompt.ts";

/** Has each model that the settings name review a made-up request. It ignores a pause, and a reply ends one. */
export async function testConnection(
  settings: ReviewSettings,
  env: Environment,
  memory: ReviewMemory,
): Promise<{ ok: boolean; message: string }> {
  const endpoint = resolveEndpoint(settings, env);
  if ("problem" in endpoint) return { ok: false, message: endpoint.problem };

  const answers: string[] = [];
  for (const model of new Set([settings.lightModel, settings.mainModel || settings.lightModel])) {
    const { step, failure } = await withinTimeout(endpoint, undefined, (consult) => consult(model, promptForTest()));
    if (failure) return { ok: false, message: failure.reason };
    trackOutages(endpoint, memory).noteReply(model);
    if (step.verdict === "failed") {
      return { ok: false, message: `${model} was reached, but gave no verdict. ${step.reason}` };
    }
    answers.push(`${model} answered in ${(step.milliseconds / 1000).toFixed(1)} s`);
  }
  return { ok: true, message: `Connected to ${endpoint.url.host}: ${answers.join(", and ")}.` };
}
