import type { Rule } from "../contract/rule.ts";
import { C4 } from "./approvals.ts";
import { FAMILIES } from "./families.ts";
import { OPAQUE } from "./opaque.ts";

/** Every rule that an analysis can raise, or approve by. */
export const EFFECT_RULES: Rule[] = [
  ...new Set(
    [C4, OPAQUE, ...FAMILIES.map((family) => family.rules ?? {})].flatMap((rules) => Object.values<Rule>(rules)),
  ),
];
