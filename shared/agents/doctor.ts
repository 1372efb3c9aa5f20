import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { AGENT_IDS, AGENT_NAMES, type AgentId, type AgentStatus, type DoctorCheck } from "../contract/agent.ts";
import { messageOf } from "../contract/result.ts";
import type { AgentHost } from "./host.ts";
import type { InstalledHook } from "./install/connector.ts";
import { CONNECTORS } from "./install/connectors.ts";
import type { HookTarget } from "./install/hook-line.ts";
import { PROBE_BLOCKED, PROBE_COMMAND } from "./probe.ts";
import { settingsFileOf, settingsFolderOf } from "./settings-files.ts";
import { readSettingsText } from "./settings-text.ts";

const PROBE_PATIENCE_MS = 30_000;

export interface DoctorOptions {
  agents?: readonly AgentId[];
  /** A folder whose project-level settings are checked too. */
  project?: string;
}

function check(label: string, problem: string | false | undefined, fix: string): DoctorCheck {
  return problem ? { label, status: "fail", detail: problem, fix } : { label, status: "pass" };
}

const reinstall = (agent: AgentId): string => `Run \`gatehouse install ${agent}\`.`;

function findProgram(names: string[], env: NodeJS.ProcessEnv): string | undefined {
  const endings = process.platform === "win32" ? [".exe", ".cmd"] : [""];
  return (env.PATH ?? env.Path ?? "")
    .split(delimiter)
    .filter(isAbsolute)
    .flatMap((folder) => names.flatMap((name) => endings.map((ending) => join(folder, name + ending))))
    .find(existsSync);
}

function checkTarget(agent: AgentId, { launcher, home }: HookTarget, host: AgentHost): DoctorCheck[] {
  const missing = [launcher.runtime, launcher.entry].find((path) => !existsSync(path));
  const elsewhere = home !== host.home && `It uses ${home}, so its requests never reach the console of ${host.home}.`;
  return [
    check("Node and Gatehouse are at the recorded paths", missing && `${missing} is gone.`, reinstall(agent)),
    check("The hook uses this Gatehouse home", elsewhere, reinstall(agent)),
  ];
}

/** The message of the gate's own error, which the hook's reply carries as JSON within JSON. */
function errorIn(reply: string): string | undefined {
  const result = /"\{\\"status\\":\\"error\\"(?:[^"\\]|\\.)*"/.exec(reply)?.[0];
  return result && (JSON.parse(JSON.parse(result)) as { message: string }).message;
}

async function checkProbe(agent: AgentId, hook: InstalledHook, env: NodeJS.ProcessEnv): Promise<DoctorCheck> {
  const label = "A probe sent through the hook is blocked";
  const [program = "", ...args] = hook.argv;
  const { reply, failure } = await new Promise<{ reply: string; failure?: string }>((resolve) => {
    const options = { env: { ...env, ...hook.env }, timeout: PROBE_PATIENCE_MS, windowsHide: true };
    const child = execFile(program, args, options, (error, stdout) =>
      resolve({ reply: stdout, failure: error ? "The hook failed to run, so every call is blocked." : undefined }),
    );
    child.stdin?.on("error", () => {}).end(JSON.stringify(CONNECTORS[agent].shellPayload(PROBE_COMMAND, tmpdir())));
  });
  const gateError = errorIn(reply);
  if (gateError) return check(label, `Every call ends in an error: ${gateError}`, "Mend what that message names.");
  // Agents take a reply with anything else around it as no reply.
  const blocked = /^\{.*"deny".*\}\s*$/.test(reply) && reply.includes(PROBE_BLOCKED);
  const problem = failure ?? (!blocked && "The hook did not answer with a block, so calls may go ungated.");
  return check(label, problem, `Reinstall Gatehouse if its files are damaged. ${reinstall(agent)}`);
}

async function diagnose(agent: AgentId, host: AgentHost, project: string | undefined): Promise<AgentStatus> {
  const env = host.env ?? process.env;
  const connector = CONNECTORS[agent];
  const settingsFile = settingsFileOf(agent, env);
  const program = findProgram(connector.programs, env);
  const found = program !== undefined || existsSync(settingsFolderOf(agent, env));
  const status: AgentStatus = { id: agent, found, connected: false, settingsFile, checks: [] };
  if (!found) return status;

  try {
    const text = readSettingsText(settingsFile) ?? "";
    const hook = connector.hookFile.find(text, settingsFile);
    status.connected = hook !== undefined;
    const edited = !hook?.target || connector.hookFile.add(text, hook.target, settingsFile) !== text;
    const problem = hook ? edited && "It differs from what `install` writes." : "Its calls are not gated.";
    status.checks.push(check("The hook is installed", problem, reinstall(agent)));
    if (!hook?.target) return status;

    const unreadable = connector.textProblem?.(text);
    if (unreadable) {
      const label = `${AGENT_NAMES[agent]} can read its settings`;
      status.checks.push(check(label, `It cannot read a file with ${unreadable}.`, `Mend ${settingsFile}.`));
    }
    status.checks.push(...checkTarget(agent, hook.target, host), await checkProbe(agent, hook, env));
    status.checks.push(...(await connector.checks({ env, project, program })));
  } catch (error) {
    status.checks.push(check("Its settings can be read", messageOf(error), "Mend the file, then check again."));
  }
  return status;
}

/** Reads and probes. It changes nothing, and leaves nothing in the inbox or the log. */
export function diagnoseAgents(host: AgentHost, options: DoctorOptions = {}): Promise<AgentStatus[]> {
  return Promise.all((options.agents ?? AGENT_IDS).map((agent) => diagnose(agent, host, options.project)));
}
