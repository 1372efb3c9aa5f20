import { parseArgs } from "node:util";
import { MODES } from "../shared/contract/settings.ts";
import type { Mode } from "../shared/contract/settings.ts";

export interface AppFlags {
  modeOverride?: Mode;
  /** Start in the tray, without the window. */
  hidden: boolean;
}

/** Other options are Chromium's, and are passed over. */
export function parseFlags(args: string[]): AppFlags {
  const { values } = parseArgs({
    args,
    strict: false,
    options: { permission: { type: "string" }, god: { type: "boolean" }, hidden: { type: "boolean" } },
  });
  const permission = MODES.find((mode) => mode === values.permission);
  if (values.permission !== undefined && !permission) throw new Error(`--permission takes one of ${MODES.join(", ")}.`);
  if (typeof values.god === "string") throw new Error("--god takes no value.");
  if (values.god && permission && permission !== "approve-all") {
    throw new Error(`--god and --permission ${permission} contradict each other.`);
  }
  return { modeOverride: values.god ? "approve-all" : permission, hidden: values.hidden === true };
}
