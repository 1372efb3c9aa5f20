import { powerSaveBlocker } from "electron";

let blocker: number | undefined;

/** Sleep would stall an unattended run. The screen may still turn off and lock. */
export function keepAwake(wanted: boolean): void {
  if (wanted) {
    blocker ??= powerSaveBlocker.start("prevent-app-suspension");
  } else if (blocker !== undefined) {
    powerSaveBlocker.stop(blocker);
    blocker = undefined;
  }
}
