import { type Command, Option } from "commander";
import { type Mode, MODES } from "../shared/contract/settings.ts";

export interface ModeFlags {
  permission?: Mode;
  god?: boolean;
}

export function permissionOption(description: string): Option {
  return new Option("--permission <mode>", description).choices(MODES);
}

export function addModeFlags(command: Command): Command {
  return command
    .addOption(permissionOption("the mode for this process, in place of the stored one"))
    .addOption(new Option("--god", "approve everything: short for --permission approve-all").conflicts("permission"));
}

export function modeOf(flags: ModeFlags): Mode | undefined {
  return flags.god ? "approve-all" : flags.permission;
}
