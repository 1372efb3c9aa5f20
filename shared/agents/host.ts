/** How an agent starts Gatehouse. Both paths are absolute, since an agent's PATH is not ours to rely on. */
export interface Launcher {
  /** Node, or the desktop app's own binary on a machine without it. */
  runtime: string;
  /** The `gatehouse` command's script. */
  entry: string;
  /** `runtime` is Electron, which acts as Node only under ELECTRON_RUN_AS_NODE. */
  runAsNode?: boolean;
}

export interface AgentHost {
  launcher: Launcher;
  /** Gatehouse's home. */
  home: string;
  /** Says where the agents keep their settings. The process's own, if absent. */
  env?: NodeJS.ProcessEnv;
}
