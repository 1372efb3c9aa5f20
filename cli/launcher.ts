import { realpathSync } from "node:fs";
import type { AgentHost, Launcher } from "../shared/agents/host.ts";
import { gatehouseHome } from "../shared/store/home.ts";

/** This very command, as a hook should start it. */
export function currentLauncher(): Launcher {
  // The link in a `bin` folder may be a temporary one, as under npx.
  const entry = realpathSync(process.argv[1] ?? "");
  return { runtime: process.execPath, entry, runAsNode: Boolean(process.versions.electron) };
}

export function currentAgentHost(): AgentHost {
  return { launcher: currentLauncher(), home: gatehouseHome() };
}
