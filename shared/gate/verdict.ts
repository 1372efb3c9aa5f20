import type { Decider } from "../contract/explanation.ts";
import { type Denial, type GateAnswer, GateError, toRetryableError } from "../contract/result.ts";
import type { Ruling } from "./ruling.ts";

/** How a request ends: what the caller is told, and what the log says of it. */
export interface Verdict {
  answer: GateAnswer;
  decidedBy: Decider;
  /** In place of the ruling's. */
  grantIds?: string[];
  withdrawn?: true;
}

export function failure(error: unknown): Verdict {
  return { answer: { decision: "error", result: toRetryableError(error) }, decidedBy: "gate" };
}

export function denial(result: Denial, decidedBy: Decider): Verdict {
  return { answer: { decision: "deny", result }, decidedBy };
}

export function withdrawal(): Verdict {
  return {
    ...failure(new GateError("gate_error", "The request was withdrawn before it was answered.")),
    withdrawn: true,
  };
}

export function shutdown(): Verdict {
  return failure(new GateError("gate_error", "Gatehouse closed before this was answered. Nothing ran. Try again."));
}

export function rejection(feedback?: string): Verdict {
  const reason = "The user declined this request. Nothing in it ran.";
  return denial({ status: "denied", type: "user_rejection", reason, ...(feedback ? { feedback } : {}) }, "person");
}

export function skip(): Verdict {
  const reason = "The user declined an earlier request, so this one was skipped. Nothing in it ran.";
  return denial({ status: "denied", type: "skipped", reason }, "person");
}

/** For an `ask`, this is the hand-over to the agent's own prompt. */
export function verdictOf({ explanation }: Ruling): Verdict {
  const { decision, decidedBy, result, summary } = explanation;
  if (decision === "allow") return { answer: { decision }, decidedBy };
  if (decision === "ask") return { answer: { decision, reason: summary }, decidedBy };
  if (!result) return failure(new Error(summary));
  return result.status === "denied" ? denial(result, decidedBy) : { answer: { decision: "error", result }, decidedBy };
}
