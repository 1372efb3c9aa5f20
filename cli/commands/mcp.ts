import { resolve } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { ShellDialect } from "../../shared/contract/request.ts";
import { gatehouseHome } from "../../shared/store/home.ts";
import { examples } from "../terminal.ts";

interface McpFlags {
  cwd?: string;
  agent: string;
  shell?: ShellDialect;
  timeout: number;
  maxOutput: number;
}

function positiveNumber(text: string): number {
  if (!(Number(text) > 0 && Number.isFinite(Number(text))))
    throw new InvalidArgumentError("It must be a number above 0.");
  return Number(text);
}

export function register(program: Command): void {
  program
    .command("mcp")
    .summary("offer a gated execute_command tool to an agent without hooks")
    .description(
      "An MCP server on standard input and output with one tool, execute_command, which asks the gate first.\n" +
        "Turn the agent's own command tool off, or it can go around this one.",
    )
    .option("--cwd <folder>", "the project's folder (default: here)")
    .option("--agent <name>", "who asks, as the console and the log show it", "mcp")
    .addOption(
      new Option("--shell <shell>", "(default: bash, or powershell on Windows)").choices(["bash", "zsh", "powershell"]),
    )
    .option("--timeout <seconds>", "how long a command may run, unless its call says otherwise", positiveNumber, 600)
    .option("--max-output <bytes>", "how much of its output the model receives", positiveNumber, 65_536)
    .addHelpText("after", examples("gatehouse mcp --agent zoo-code"))
    .action(mcp);
}

async function mcp({ cwd = ".", agent, shell, timeout, maxOutput }: McpFlags): Promise<void> {
  const { serveMcp } = await import("../mcp/server.ts");
  const limits = { timeoutSeconds: timeout, maxOutputBytes: maxOutput };
  await serveMcp({ home: gatehouseHome(), cwd: resolve(cwd), agent, shell, ...limits });
  // A command's background job may still hold a pipe open.
  process.exit(0);
}
