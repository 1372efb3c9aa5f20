export type PolicyEffect = "allow" | "ask" | "deny";

interface PolicyRuleBase {
  id: string;
  effect: PolicyEffect;
  reason?: string;
}

export interface PathPolicyRule extends PolicyRuleBase {
  glob: string;
  /** Both, if absent. A listing is a read and a delete is a write. */
  access?: ("read" | "write")[];
}

export interface CommandPolicyRule extends PolicyRuleBase {
  /** `*` is one word and `**` any number. */
  pattern: string;
}

export interface HostPolicyRule extends PolicyRuleBase {
  host: string;
}

export interface ToolPolicyRule extends PolicyRuleBase {
  name: string;
}

/** The rules of policy.yaml. The strictest effect wins, so several files simply add up. */
export interface PolicyRules {
  paths: readonly PathPolicyRule[];
  commands: readonly CommandPolicyRule[];
  hosts: readonly HostPolicyRule[];
  tools: readonly ToolPolicyRule[];
}

export const NO_POLICY: PolicyRules = { paths: [], commands: [], hosts: [], tools: [] };
