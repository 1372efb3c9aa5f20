import { ensureElectron } from "../../cli/electron-runtime.ts";
import { messageOf } from "../../shared/contract/result.ts";
import { ROOT } from "./sandbox.ts";

/** Electron's binary comes at first use. Without it the desktop specs are skipped, and the rest still run. */
export default function fetchElectron(): void {
  try {
    ensureElectron(ROOT, process.env);
  } catch (error) {
    console.warn(`Electron is not available: ${messageOf(error)}.`);
  }
}
