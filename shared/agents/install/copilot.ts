import { join } from "node:path";
import { settingsFileOf, settingsFolderOf } from "../settings-files.ts";
import type { Connector } from "./connector.ts";
import { HOOK_TIMEOUT_SECONDS } from "./hook-line.ts";
import { jsonHookFile } from "./json-hook-file.ts";
import { checkSwitches, disableAllHooks, strictJsonProblem } from "./switches.ts";

export const copilot: Connector = {
  programs: ["copilot"],
  hookFile: jsonHookFile({
    agent: "copilot",
    grouped: false,
    handlers({ gate, notify }, shell) {
      const key = shell === "posix" ? "bash" : "powershell";
      return {
        preToolUse: { type: "command", [key]: gate, timeoutSec: HOOK_TIMEOUT_SECONDS },
        userPromptSubmitted: { type: "command", [key]: notify, timeoutSec: 10 },
        sessionEnd: { type: "command", [key]: notify, timeoutSec: 10 },
      };
    },
  }),
  notes: ["When Gatehouse allows a call, Copilot CLI skips its own prompt."],
  shellPayload: (command, cwd) => ({ cwd, toolName: "bash", toolArgs: { command } }),
  textProblem: strictJsonProblem,
  checks({ env, project }) {
    const user = ["settings.json", "config.json"].map((name) => join(settingsFolderOf("copilot", env), name));
    const local = project
      ? ["settings.json", "settings.local.json"].map((name) => join(project, ".github", "copilot", name))
      : [];
    return checkSwitches([settingsFileOf("copilot", env), ...user, ...local], disableAllHooks);
  },
};
