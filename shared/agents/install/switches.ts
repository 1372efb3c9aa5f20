import type { DoctorCheck } from "../../contract/agent.ts";
import type { Payload } from "../hook/payload.ts";
import { readSettings } from "../settings-text.ts";

const LABEL = "Hooks are switched on";

export const HOOKS_ON: DoctorCheck = { label: LABEL, status: "pass" };

export function hooksOff(setting: string, place: string): DoctorCheck {
  return {
    label: LABEL,
    status: "fail",
    detail: `${setting} turns them off.`,
    fix: `Remove ${setting} from ${place}.`,
  };
}

/** `offSwitch` names the setting that turns the hook off, if a file has one. */
export function checkSwitches(files: string[], offSwitch: (settings: Payload) => string | undefined): DoctorCheck[] {
  const failures = [...new Set(files)].flatMap((file) => {
    const setting = offSwitch(readSettings(file) ?? {});
    return setting ? hooksOff(setting, file) : [];
  });
  return failures.length > 0 ? failures : [HOOKS_ON];
}

export const disableAllHooks = (settings: Payload): string | undefined =>
  settings.disableAllHooks ? '"disableAllHooks"' : undefined;

/** For an agent that reads its settings as strict JSON, after `tolerated` has taken out what it forgives. */
export function strictJsonProblem(text: string, tolerated: (text: string) => string = String): string | undefined {
  const rest = tolerated(text);
  if (rest.startsWith("\uFEFF")) return "a byte order mark";
  try {
    JSON.parse(rest);
    return undefined;
  } catch {
    return "comments or trailing commas";
  }
}
