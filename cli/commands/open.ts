import type { Command } from "commander";
import { addModeFlags, type ModeFlags } from "../mode-flags.ts";
import { openApp } from "../open-app.ts";
import { serve } from "./serve.ts";

/** What `gatehouse` does with no command. */
export function register(program: Command): void {
  program.option("--headless", "no app and no console: the same as `serve --headless`");
  addModeFlags(program).action((flags: ModeFlags & { headless?: boolean }) =>
    flags.headless ? serve(flags) : openApp(flags),
  );
}
