import { Argument } from "commander";
import { AGENT_IDS, type InstallOutcome } from "../shared/contract/agent.ts";
import { visibleLine } from "../shared/contract/visible-text.ts";
import { print } from "./terminal.ts";

export function agentArgument(name: string, description: string): Argument {
  return new Argument(name, description).choices(AGENT_IDS);
}

export function printOutcome(headline: string, { settingsFile, notes }: InstallOutcome): Promise<void> {
  return print([`${headline} (${settingsFile}).`, ...notes.map((note) => `- ${note}`)].map(visibleLine).join("\n"));
}
