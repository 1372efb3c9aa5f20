import { GateError } from "../../contract/result.ts";
import { cannotRead, readSettings } from "../settings-text.ts";
import { importClaudeCode } from "./claude-code.ts";
import type { ImportedLists } from "./imported-lists.ts";
import { importZooCode } from "./zoo-code.ts";

/** The command lists in another tool's settings. No entry allows more than it did there. */
export function readCommandLists(file: string): ImportedLists {
  const settings = readSettings(file);
  if (!settings) throw cannotRead(file, "it is missing or empty");
  const lists = importZooCode(settings) ?? importClaudeCode(settings);
  if (lists) return lists;
  throw new GateError(
    "config_error",
    `${file} holds no command lists: neither "allowedCommands" or "deniedCommands" (Zoo Code, Roo Code) nor "permissions" (Claude Code).`,
  );
}
