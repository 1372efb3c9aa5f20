import type { Command } from "commander";
import { AGENT_IDS } from "../../shared/contract/agent.ts";
import { examples } from "../terminal.ts";

/** Only the help. Otherwise the executable goes straight to the hook's own small bundle. */
export function register(program: Command): void {
  program
    .command("hook")
    .summary("answer one hook call of an agent")
    .description("Reads an agent's hook payload on standard input and prints its reply. `install` sets this up.")
    .argument("<agent>", AGENT_IDS.join(", "))
    .option("--home <folder>", "Gatehouse's home, whatever the environment says")
    .option("--timeout <seconds>", "the agent's own limit on this hook")
    .addHelpText("after", examples("gatehouse hook claude < payload.json"));
}
