import { accessSync, constants, lstatSync, rmSync } from "node:fs";
import { writeFile } from "atomically";
import { AGENT_NAMES, type AgentId, type InstallOutcome } from "../contract/agent.ts";
import { GateError, messageOf } from "../contract/result.ts";
import type { AgentHost } from "./host.ts";
import { CONNECTORS } from "./install/connectors.ts";
import { settingsFileOf } from "./settings-files.ts";
import { readSettingsText } from "./settings-text.ts";

/** Writes through a link, keeps the file's mode, and never leaves half a file. */
async function save(file: string, before: string | undefined, after: string | undefined): Promise<boolean> {
  if (after === before) return false;
  try {
    // A rename would replace a file that its owner has made read-only.
    if (before !== undefined) accessSync(file, constants.W_OK);
    if (after === undefined && !lstatSync(file).isSymbolicLink()) rmSync(file);
    else await writeFile(file, after ?? (file.endsWith(".json") ? "{}\n" : ""), { timeout: 1000 });
    return true;
  } catch (error) {
    throw new GateError("config_error", `Cannot write ${file}: ${messageOf(error)}. Nothing was changed.`);
  }
}

export async function installAgent(agent: AgentId, host: AgentHost): Promise<InstallOutcome> {
  const { hookFile, notes, textProblem } = CONNECTORS[agent];
  const settingsFile = settingsFileOf(agent, host.env ?? process.env);
  const before = readSettingsText(settingsFile);
  const after = hookFile.add(before, host, settingsFile);
  const changed = await save(settingsFile, before, after);
  const name = AGENT_NAMES[agent];
  const problem = textProblem?.(after);
  return {
    settingsFile,
    changed,
    notes: [
      ...(problem ? [`${name} is not gated yet: it cannot read a file with ${problem}. Mend ${settingsFile}.`] : []),
      ...(changed ? [`Restart ${name} if it is running.`] : []),
      ...notes,
    ],
  };
}

export async function uninstallAgent(agent: AgentId, host: AgentHost): Promise<InstallOutcome> {
  const settingsFile = settingsFileOf(agent, host.env ?? process.env);
  const before = readSettingsText(settingsFile);
  const after = before === undefined ? undefined : CONNECTORS[agent].hookFile.remove(before, settingsFile);
  const changed = await save(settingsFile, before, after);
  const warning = `Gatehouse no longer checks ${AGENT_NAMES[agent]}. If you turned its own prompts off, turn them on again.`;
  return { settingsFile, changed, notes: changed ? [warning] : [] };
}
