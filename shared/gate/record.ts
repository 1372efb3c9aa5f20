import type { ReviewStep } from "../contract/explanation.ts";
import { type GateRequest, subjectOf } from "../contract/request.ts";
import type { GateAnswer } from "../contract/result.ts";
import type { Store } from "../store/store.ts";
import { withRepeats } from "./denial.ts";
import type { Ruling } from "./ruling.ts";
import type { Situation } from "./situation.ts";
import { sessionKeyOf } from "./situations.ts";
import { failure, type Verdict } from "./verdict.ts";

/** What is known of a request by the time it ends. One that fails early has little more than an id. */
export interface Case {
  id: string;
  request?: GateRequest;
  situation?: Situation;
  ruling?: Ruling;
  reviewSteps?: ReviewStep[];
  /** When it came before a person. */
  shownAt?: number;
}

function countingRepeats(store: Store, request: GateRequest | undefined, answer: GateAnswer): GateAnswer {
  const session = request && sessionKeyOf(request);
  if (!session || answer.decision !== "deny" || answer.result.type !== "auto_deny") return answer;
  const input = request.kind === "tool" ? request.input : undefined;
  const count = store.sessions.countDenial(session, JSON.stringify([answer.result.cause, subjectOf(request), input]));
  return { decision: "deny", result: withRepeats(answer.result, count) };
}

/** Logs how a request ends and gives its answer. What cannot be logged ends as an error, whatever was decided. */
export function record(store: Store, known: Case, verdict: Verdict): GateAnswer {
  const { id, request, situation, ruling } = known;
  try {
    const answer = countingRepeats(store, request, verdict.answer);
    const now = Date.now();
    const grantIds = verdict.grantIds ?? ruling?.grantIds;
    store.log({
      version: 1,
      id,
      time: new Date(now).toISOString(),
      agent: request?.agent,
      session: request?.session,
      workspace: situation?.workspaces[0],
      request,
      outcome: verdict.withdrawn ? "withdrawn" : answer.decision,
      decidedBy: verdict.decidedBy,
      rules: ruling?.explanation.rules ?? [],
      part: ruling?.offendingPart,
      parts: ruling?.explanation.parts ?? [],
      grantIds: grantIds?.length ? grantIds : undefined,
      result: "result" in answer && !verdict.withdrawn ? answer.result : undefined,
      review: ruling?.explanation.review ?? known.reviewSteps,
      waitedMilliseconds: known.shownAt === undefined ? undefined : Math.max(0, now - known.shownAt),
    });
    return answer;
  } catch (error) {
    // An earlier error says more about what to mend than the failure to log it.
    return verdict.answer.decision === "error" ? verdict.answer : failure(error).answer;
  }
}
