import type { ReactNode } from "react";
import { describeGrantRule, type GrantRule } from "../../shared/contract/grant.ts";
import { Code } from "../ui/text.tsx";

/** Exactly the rules that would be saved, none left out or cut. */
export function RuleChips({ rules }: { rules: readonly GrantRule[] }): ReactNode {
  return rules.map((rule, index) => (
    <span key={index} className="chip">
      <Code text={describeGrantRule(rule)} limit={Infinity} />
    </span>
  ));
}
