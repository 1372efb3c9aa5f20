import { join, resolve } from "node:path";
import type { AgentId } from "../contract/agent.ts";
import { userHome } from "../store/home.ts";

/** Where an agent keeps its user-level settings, following the variable by which it lets them be moved. */
export function settingsFolderOf(agent: AgentId, env: NodeJS.ProcessEnv): string {
  const home = userHome(env);
  switch (agent) {
    case "claude":
      return resolve(env.CLAUDE_CONFIG_DIR || join(home, ".claude"));
    case "codex":
      return resolve(env.CODEX_HOME || join(home, ".codex"));
    case "gemini":
      return resolve(env.GEMINI_CLI_HOME || home, ".gemini");
    case "opencode":
      return resolve(env.XDG_CONFIG_HOME || join(home, ".config"), "opencode");
    case "copilot":
      return resolve(env.COPILOT_HOME || join(home, ".copilot"));
    case "cursor":
      return resolve(home, ".cursor");
  }
}

const HOOK_FILES: Readonly<Record<AgentId, string>> = {
  claude: "settings.json",
  codex: "hooks.json",
  gemini: "settings.json",
  opencode: "plugins/gatehouse.js",
  copilot: "hooks/gatehouse.json",
  cursor: "hooks.json",
};

/** The file that holds Gatehouse's hook. */
export function settingsFileOf(agent: AgentId, env: NodeJS.ProcessEnv): string {
  return join(settingsFolderOf(agent, env), HOOK_FILES[agent]);
}
