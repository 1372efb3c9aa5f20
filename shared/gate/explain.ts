import type { Decider, EffectSummary, PartExplanation, PartOutcome, RuleHit } from "../contract/explanation.ts";
import { familyOf } from "../contract/rule.ts";
import { openConcerns, type PartVerdict, type Touch } from "../policy/verdict.ts";

/** A glob can touch thousands of files. A person reads the first few, and the log stays small. */
const MAX_EFFECTS = 40;

export const GUARD_PASSED: RuleHit = { id: "guard", reason: "The guard is on and does not block it." };

function summaryOf({ effect, target }: Touch): EffectSummary | undefined {
  switch (effect.kind) {
    case "danger":
      return undefined;
    case "run":
      return { kind: "run", target: effect.source };
    case "network": {
      const fetches = /^(?:GET|HEAD|OPTIONS|CONNECT)$/.test(effect.method) && !effect.sendsLocalContent;
      return { kind: fetches ? "fetch" : "send", target: target ?? "an unknown host" };
    }
    default:
      return { kind: effect.kind, target: target ?? effect.target.word.text };
  }
}

function distinct<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  return items.length < 2 ? [...items] : [...new Map(items.map((item) => [keyOf(item), item])).values()];
}

function effectsOf({ touches, commands }: PartVerdict): EffectSummary[] {
  const programs = commands
    .filter(({ program }) => program !== "")
    .map(({ program }): EffectSummary => ({ kind: "run", target: program }));
  const summaries = [...programs, ...touches.map(summaryOf).filter((summary) => summary !== undefined)];
  const effects = distinct(summaries, ({ kind, target }) => `${kind} ${target}`);
  if (effects.length <= MAX_EFFECTS) return effects;
  // What changes or leaves the machine must not be pushed out of sight by what is only read.
  const onlyLooks = ({ kind }: EffectSummary): number => Number(kind === "read" || kind === "list");
  return effects.toSorted((first, second) => onlyLooks(first) - onlyLooks(second)).slice(0, MAX_EFFECTS);
}

/** With `approvedIfUndecided`, a part that nothing speaks against counts as approved by that rule. */
export function explainPart(
  part: PartVerdict,
  block: RuleHit | undefined,
  approvedIfUndecided?: RuleHit,
): PartExplanation {
  const hitsAt = (level: "denied" | "finding" | "undecided"): RuleHit[] =>
    openConcerns(part, level).map(({ hit }) => hit);
  const stops: [PartOutcome, RuleHit[]][] = [
    ["denied", hitsAt("denied")],
    ["blocked", block ? [block] : []],
    ["finding", hitsAt("finding")],
    ["undecided", hitsAt("undecided")],
  ];
  let outcome = stops.find(([, hits]) => hits.length > 0)?.[0] ?? "approved";
  let rules = stops.flatMap(([level, hits]) => (level === "undecided" && outcome !== level ? [] : hits));
  if (outcome === "approved") {
    rules = [...part.concerns.flatMap(({ clearedBy }) => clearedBy ?? []), ...part.approvals];
  } else if (outcome === "undecided" && approvedIfUndecided) {
    [outcome, rules] = ["approved", [approvedIfUndecided]];
  }
  return {
    text: part.text,
    ...(part.span && { span: part.span }),
    outcome,
    effects: effectsOf(part),
    rules: distinct(rules, ({ id, grantId }) => `${id} ${grantId}`),
  };
}

export function deciderOf({ id }: RuleHit): Decider {
  const family = familyOf(id);
  const named = ["allowlist", "denylist", "policy", "grant", "guard", "review"] as const;
  return named.find((decider) => decider === family) ?? "rulebook";
}

/** A rule's reason, with the script that it was found in. */
export function sentenceOf({ reason, foundIn }: RuleHit): string {
  return foundIn === undefined ? reason : `${reason} Found in ${foundIn}.`;
}
