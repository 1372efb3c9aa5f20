import { join } from "node:path";
import { settingsFileOf } from "../settings-files.ts";
import type { Connector } from "./connector.ts";
import { HOOK_TIMEOUT_SECONDS } from "./hook-line.ts";
import { jsonHookFile } from "./json-hook-file.ts";
import { checkSwitches, disableAllHooks, strictJsonProblem } from "./switches.ts";

export function claudeShellPayload(command: string, cwd: string): object {
  return { hook_event_name: "PreToolUse", cwd, tool_name: "Bash", tool_input: { command }, tool_use_id: "probe" };
}

export const claude: Connector = {
  programs: ["claude"],
  hookFile: jsonHookFile({
    agent: "claude",
    grouped: true,
    handlers({ gate, notify }, shell) {
      const handler = { type: "command", ...(shell === "powershell" && { shell }) };
      return {
        PreToolUse: { ...handler, command: gate, timeout: HOOK_TIMEOUT_SECONDS, onFailure: "block" },
        UserPromptSubmit: { ...handler, command: notify, timeout: 10 },
        SessionEnd: { ...handler, command: notify, timeout: 10 },
      };
    },
  }),
  notes: [
    "When Gatehouse allows a call, Claude Code skips its own prompt. Its own deny and ask rules still win.",
    "No hook runs in a folder that you have not trusted, or under `claude --bare`.",
  ],
  shellPayload: claudeShellPayload,
  textProblem: (text) => strictJsonProblem(text, (json) => json.replace(/^\uFEFF/, "")),
  checks({ env, project }) {
    const local = project ? ["settings.json", "settings.local.json"].map((name) => join(project, ".claude", name)) : [];
    return checkSwitches([settingsFileOf("claude", env), ...local], disableAllHooks);
  },
};
