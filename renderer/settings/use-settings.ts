import { startTransition, useOptimistic } from "react";
import type { Settings } from "../../shared/contract/settings.ts";
import { call, refreshStatus, useStatus } from "../gate/gate-store.ts";
import { showFailure } from "../ui/toast.tsx";

export interface SettingsForm {
  settings: Settings;
  change(patch: Partial<Settings>): void;
}

/** A change shows at once, and falls back if the gate refuses it. */
export function useSettings(): SettingsForm {
  const [settings, showPatch] = useOptimistic(useStatus().settings, (current, patch: Partial<Settings>) => ({
    ...current,
    ...patch,
  }));
  function change(patch: Partial<Settings>): void {
    startTransition(async () => {
      showPatch(patch);
      await call("updateSettings", patch).catch(showFailure);
      await refreshStatus();
    });
  }
  return { settings, change };
}
