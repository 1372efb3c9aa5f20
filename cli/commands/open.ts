import type { Command } from "commander";
import { addModeFlags, type ModeFlags } from "../mode-flags.ts";
import { openApp } from "../open-app.ts";
import { serve } from "./serve.ts";

/** What `gatehouse` does with no command. Registered last, or the commands would inherit its leniency. */
export function register(program: Command): void {
  program.option("--headless", "no app and no console: the same as `serve --headless`");
  addModeFlags(program)
    .allowExcessArguments()
    .hook("preSubcommand", (_program, command) => {
      // Passed over in silence, `--permission deny` would leave a gate less strict than its user meant.
      const [flag] = Object.keys(program.opts());
      if (flag) throw new Error(`Options go after the command, as in: gatehouse ${command.name()} --${flag}`);
    })
    .action((flags: ModeFlags & { headless?: boolean }) => {
      const [word] = program.args;
      if (word !== undefined) throw new Error(`There is no command "${word}". \`gatehouse --help\` lists them.`);
      return flags.headless ? serve(flags) : openApp(flags);
    });
}
