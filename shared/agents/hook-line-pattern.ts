import type { AgentId } from "../contract/agent.ts";

/** Whether `install` wrote this line. Every release must recognise the lines of the ones before it. */
export function isHookLine(line: unknown, agent: AgentId): line is string {
  return typeof line === "string" && line.includes(` hook ${agent} --home `) && / --timeout \d+/.test(line);
}
