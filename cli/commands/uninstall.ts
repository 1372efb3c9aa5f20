import type { Command } from "commander";
import { AGENT_NAMES, type AgentId } from "../../shared/contract/agent.ts";
import { agentArgument, printOutcome } from "../connection-command.ts";
import { currentAgentHost } from "../launcher.ts";
import { examples } from "../terminal.ts";

export function register(program: Command): void {
  program
    .command("uninstall")
    .summary("take an agent out from behind the gate")
    .description("Removes what `install` added to an agent's settings, and nothing else.")
    .addArgument(agentArgument("<agent>", "the agent to disconnect"))
    .addHelpText("after", examples("gatehouse uninstall claude"))
    .action(uninstall);
}

async function uninstall(agent: AgentId): Promise<void> {
  const { uninstallAgent } = await import("../../shared/agents/connect.ts");
  const outcome = await uninstallAgent(agent, currentAgentHost());
  const name = AGENT_NAMES[agent];
  await printOutcome(outcome.changed ? `Removed the hook from ${name}` : `${name} has no hook to remove`, outcome);
}
