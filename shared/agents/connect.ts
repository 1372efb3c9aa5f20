import { randomUUID } from "node:crypto";
import { access, chmod, constants, lstat, mkdir, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { AGENT_NAMES, type AgentId, type InstallOutcome } from "../contract/agent.ts";
import { GateError, messageOf } from "../contract/result.ts";
import type { AgentHost } from "./host.ts";
import { CONNECTORS } from "./install/connectors.ts";
import { settingsFileOf } from "./settings-files.ts";
import { readSettingsText } from "./settings-text.ts";

/** Writes through a link, keeps the file's mode, and never leaves half a file, even on a full disk. */
async function replaceFile(file: string, text: string, exists: boolean): Promise<void> {
  const target = exists ? await realpath(file) : file;
  const mode = exists ? (await stat(target)).mode & 0o777 : 0o600;
  const copy = `${target}.${randomUUID()}.tmp`;
  await mkdir(dirname(target), { recursive: true });
  try {
    await writeFile(copy, text, { mode, flush: true });
    await chmod(copy, mode);
    await rename(copy, target);
  } finally {
    await rm(copy, { force: true });
  }
}

async function save(file: string, before: string | undefined, after: string | undefined): Promise<boolean> {
  if (after === before) return false;
  try {
    // A rename would replace a file that its owner has made read-only.
    if (before !== undefined) await access(file, constants.W_OK);
    if (after === undefined && !(await lstat(file)).isSymbolicLink()) await rm(file);
    else await replaceFile(file, after ?? (file.endsWith(".json") ? "{}\n" : ""), before !== undefined);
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
