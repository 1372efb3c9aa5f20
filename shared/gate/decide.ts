import {
  type Decider,
  explainFailure,
  type Explanation,
  type PartExplanation,
  type ReviewStep,
  type RuleHit,
} from "../contract/explanation.ts";
import type { GateRequest } from "../contract/request.ts";
import type { DenialCause } from "../contract/result.ts";
import type { ReviewCase } from "../contract/review-case.ts";
import { isNeverAskEngaged, type ReviewSettings, type Settings } from "../contract/settings.ts";
import type { GuardBlock } from "../guard/block.ts";
import { runGuard } from "../guard/guard.ts";
import { OPAQUE } from "../effects/opaque.ts";
import { evaluate } from "../policy/evaluate.ts";
import { NO_OFFERS, offerGrants } from "../policy/offers.ts";
import { openConcerns, type PartVerdict } from "../policy/verdict.ts";
import { autoDenial, type Stop } from "./denial.ts";
import { deciderOf, explainPart, GUARD_PASSED, sentenceOf } from "./explain.ts";
import type { Ruling } from "./ruling.ts";
import type { Situation } from "./situation.ts";

const APPROVE_ALL: RuleHit = { id: "approve-all", reason: "The gate is set to approve everything." };
const MASTER_SWITCH_OFF: RuleHit = { id: "auto-approval-off", reason: "Automatic approval is switched off." };
const COMMAND_SWITCH_OFF: RuleHit = {
  id: "auto-approval-off",
  reason: "Automatic approval of commands is switched off.",
};

/** A request, and what layer 0 made of it. */
interface Case {
  request: GateRequest;
  situation: Situation;
  verdicts: readonly PartVerdict[];
}

function grantIdsOf(hits: readonly RuleHit[]): string[] {
  const ids = new Set<string>();
  for (const { grantId } of hits) if (grantId !== undefined) ids.add(grantId);
  return [...ids];
}

function rulingOf(explanation: Explanation, hits: readonly RuleHit[]): Ruling {
  return {
    explanation,
    grantIds: grantIdsOf(hits),
    offers: () => NO_OFFERS,
    denyUnanswered: () => {
      throw new Error(`A request that ends in "${explanation.decision}" waits for nobody.`);
    },
  };
}

function idsOf(foremost: RuleHit | undefined, hits: readonly RuleHit[]): string[] {
  const ids = new Set<string>();
  if (foremost) ids.add(foremost.id);
  for (const { id } of hits) ids.add(id);
  return [...ids];
}

function hitsOf(parts: readonly PartExplanation[]): RuleHit[] {
  const hits: RuleHit[] = [];
  for (const { rules } of parts) for (const hit of rules) hits.push(hit);
  return hits;
}

function allowed(parts: PartExplanation[], deciding?: RuleHit, decider?: Decider): Ruling {
  const hits = hitsOf(parts);
  // The rulebook approves most parts, so whatever else was needed is the news.
  const foremost = deciding ?? hits.find((hit) => deciderOf(hit) !== "rulebook") ?? hits[0];
  const summary =
    parts.length > 1 && !deciding ? "Every part is approved." : (foremost?.reason ?? "It runs and changes nothing.");
  const decidedBy = decider ?? (foremost ? deciderOf(foremost) : "rulebook");
  return rulingOf({ decision: "allow", decidedBy, summary, rules: idsOf(foremost, hits), parts }, hits);
}

function stopped({ request, situation, verdicts }: Case, parts: PartExplanation[], stop: Stop): Ruling {
  const { settings } = situation;
  const isFinal = stop.cause === "denylist" || stop.cause === "declined";
  const isDenyMode = settings.mode === "deny" || request.permission === "deny";
  const isDenied = isFinal || isDenyMode || (request.kind === "exec" && isNeverAskEngaged(settings));
  const hits = hitsOf(parts.filter(({ outcome }) => outcome !== "approved"));
  const stopper = stop.cause === "guard" ? "guard" : deciderOf(stop.hit);
  const explanation: Explanation = {
    decision: isDenied ? "deny" : "ask",
    decidedBy: isDenied && stop.cause === "unapproved" ? (isDenyMode ? "mode" : "never-ask") : stopper,
    summary: sentenceOf(stop.hit) || "The guard blocks it.",
    rules: idsOf(stop.hit, hits),
    parts,
  };
  if (isDenied) explanation.result = autoDenial(request, parts, stop);
  // No grant outweighs the guard, so none is offered.
  const takesGrants = stop.cause !== "guard";
  return {
    explanation,
    grantIds: grantIdsOf([stop.hit, ...hits]),
    offendingPart: stop.part?.text,
    offers: () => (takesGrants ? offerGrants(request, verdicts, situation) : NO_OFFERS),
    denyUnanswered: (cause) => autoDenial(request, parts, { ...stop, cause }),
  };
}

function stopAt(part: PartExplanation | undefined): Stop | undefined {
  const hit = part?.rules[0];
  if (!part || !hit) return undefined;
  const causes: Partial<Record<PartExplanation["outcome"], DenialCause>> = {
    denied: hit.grantId === undefined ? "denylist" : "declined",
    finding: "danger",
  };
  return { cause: causes[part.outcome] ?? "unapproved", hit, part };
}

function reviewCaseOf(
  { request, situation, verdicts }: Case,
  settings: ReviewSettings,
  parts: PartExplanation[],
): ReviewCase {
  const effects = verdicts.flatMap(({ touches }) => touches.map(({ effect }) => effect));
  const scripts = effects.flatMap((effect) =>
    effect.kind === "run" && effect.text ? [{ source: effect.source, text: effect.text }] : [],
  );
  return { settings, request, workspace: situation.workspaces[0], parts, userPrompts: situation.userPrompts, scripts };
}

/** A model can only allow what was undecided, and only its plain `allow` does. */
function concludeReview(judged: Case, parts: PartExplanation[], stop: Stop, steps: ReviewStep[]): Ruling {
  const last = steps.at(-1);
  const opinion = last?.verdict === "failed" ? "The review did not finish." : "The reviewing model did not allow it.";
  const hit = {
    id: last?.verdict === "ask" && last.rule === "D7" ? "D7" : "review",
    reason: `${opinion} ${last?.reason ?? ""}`.trim(),
  };
  const approval = { id: "review", reason: `The reviewing model allowed it. ${last?.reason ?? ""}`.trim() };
  const ruling =
    last?.verdict === "allow"
      ? allowed(
          judged.verdicts.map((verdict) => explainPart(verdict, undefined, approval)),
          approval,
        )
      : stopped(judged, parts, { ...stop, hit });
  const decidedBy = ruling.explanation.decision === "deny" ? ruling.explanation.decidedBy : "review";
  return { ...ruling, explanation: { ...ruling.explanation, decidedBy, review: steps } };
}

function switchThatIsOff(request: GateRequest, settings: Settings): RuleHit | undefined {
  if (!settings.autoApprovalEnabled) return MASTER_SWITCH_OFF;
  return request.kind === "exec" && !settings.alwaysAllowExecute ? COMMAND_SWITCH_OFF : undefined;
}

function explainParts(
  verdicts: readonly PartVerdict[],
  blocks: readonly GuardBlock[],
  switchedOff: RuleHit | undefined,
  approvedIfUndecided: RuleHit | undefined,
): PartExplanation[] {
  // A block of the whole chain names no part, and holds for each.
  const blockOf = blocks.length > 0 ? new Map(blocks.map(({ part, hit }) => [part, hit])) : undefined;
  return verdicts.map((verdict) => {
    const part = explainPart(verdict, blockOf?.get(verdict) ?? blockOf?.get(undefined), approvedIfUndecided);
    return switchedOff && part.outcome === "approved" ? { ...part, outcome: "undecided", rules: [switchedOff] } : part;
  });
}

/** The first part that nothing approves. In `echo $(( $(x) ))` the trouble starts with `x`, so that is named. */
function firstStop(parts: readonly PartExplanation[]): Stop | undefined {
  const [first, next] = parts.filter(({ outcome }) => outcome !== "approved");
  const isOnlyUnreadable = first?.rules.every(({ id }) => id === OPAQUE.expansion.id);
  const holdsNext = first?.span && next?.span && first.span.start < next.span.start && next.span.end <= first.span.end;
  return stopAt(isOnlyUnreadable && holdsNext ? next : first);
}

/** With a switch off no grant would help, and a finding is still what the person should read first. */
function stoppedBySwitch(judged: Case, parts: PartExplanation[], switchedOff: RuleHit): Ruling {
  const [part] = parts;
  const first = stopAt(part);
  const ruling = stopped(
    judged,
    parts,
    first?.cause === "danger" ? first : { cause: "unapproved", hit: switchedOff, part },
  );
  const finding = stopAt(parts.find(({ outcome }) => outcome === "finding"));
  const summary = sentenceOf(finding?.hit ?? switchedOff);
  return { ...ruling, explanation: { ...ruling.explanation, summary }, offers: () => NO_OFFERS };
}

async function decideOrThrow(request: GateRequest, situation: Situation): Promise<Ruling> {
  const { settings } = situation;
  if (settings.mode === "approve-all" && request.permission !== "deny") return allowed([], APPROVE_ALL, "mode");

  const verdicts = evaluate(request, situation);
  const judged: Case = { request, situation, verdicts };
  const isCommand = request.kind === "exec";
  const isDenied = verdicts.some((verdict) => openConcerns(verdict, "denied").length > 0);
  const isGuarded = isCommand && settings.destructiveCommandGuardEnabled && !isDenied;
  const blocks = isGuarded ? await runGuard(request, verdicts, situation, situation.sessionStartedAt) : [];
  const switchedOff = switchThatIsOff(request, settings);
  // Under never-ask a model's word alone is no explicit approval, so it is heard only beside the guard's.
  const review = isCommand && isNeverAskEngaged(settings) && !isGuarded ? undefined : settings.review;
  const guardApproves = isGuarded && !review && !switchedOff;
  const parts = explainParts(verdicts, blocks, switchedOff, guardApproves ? GUARD_PASSED : undefined);

  const denial = stopAt(parts.find(({ outcome }) => outcome === "denied"));
  if (denial) return stopped(judged, parts, denial);
  const [block] = blocks;
  if (block) {
    const part = block.part && parts[verdicts.indexOf(block.part)];
    return stopped(judged, parts, { cause: "guard", hit: block.hit, part });
  }
  if (switchedOff) return stoppedBySwitch(judged, parts, switchedOff);
  const stop = firstStop(parts);
  if (!stop) return allowed(parts);
  const ruling = stopped(judged, parts, stop);
  if (!review || parts.some(({ outcome }) => outcome === "finding")) return ruling;
  return {
    ...ruling,
    review: {
      reviewCase: reviewCaseOf(judged, review, parts),
      conclude: (steps) => concludeReview(judged, parts, stop, steps),
    },
  };
}

/**
 * The order in which a request is decided: approve-all, errors, denials, the guard, the switches, findings,
 * approvals, review, the guard's approval, a person. Whatever fails ends as a retryable error.
 */
export async function decide(request: GateRequest, situation: Situation): Promise<Ruling> {
  try {
    return await decideOrThrow(request, situation);
  } catch (error) {
    return rulingOf(explainFailure(error), []);
  }
}
