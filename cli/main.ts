import { Command } from "commander";
import { messageOf } from "../shared/contract/result.ts";
import { visibleText } from "../shared/contract/visible-text.ts";
import { VERSION } from "../shared/transport/version.ts";
import * as check from "./commands/check.ts";
import { examples, printProblem } from "./terminal.ts";

/** In the order of the help. Each loads what it needs only when it runs. */
const COMMANDS = [check];

export async function main(args: string[]): Promise<void> {
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` has seen enough.
    if (error.code === "EPIPE") process.exit();
    fail(error);
  });
  process.stderr.on("error", () => {});
  process.on("uncaughtException", fail);
  // Left to itself, commander would cut the arguments wrongly when Electron's binary stands in for Node.
  await createProgram().parseAsync(args, { from: "user" }).catch(fail);
}

function createProgram(): Command {
  const program = new Command("gatehouse")
    .description("An approval gate between coding agents and your machine. With no command, opens the tray app.")
    .version(VERSION)
    .helpCommand(true)
    .enablePositionalOptions()
    .configureOutput({
      outputError: (text, write) => write(`gatehouse: ${visibleText(text.replace(/^error: /, ""))}`),
    })
    .addHelpText(
      "after",
      examples(
        "gatehouse install claude             put Claude Code behind the gate",
        "gatehouse                            open the app and answer requests",
        "gatehouse serve --headless           run unattended: deny what needs a person",
        "gatehouse check -- git push --force  see what the gate would do, and why",
      ),
    );
  for (const command of COMMANDS) command.register(program);
  return program;
}

function fail(error: unknown): never {
  printProblem(messageOf(error));
  process.exit(1);
}
