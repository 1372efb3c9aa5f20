import type { AgentId, AgentStatus, InstallOutcome } from "./agent.ts";
import type { Explanation } from "./explanation.ts";
import type { Grant, GrantDraft, GrantOffers, GrantScope, ListedGrant } from "./grant.ts";
import type { LogEntry, LogFacets, LogFilter, LogPage } from "./log.ts";
import type { Preview } from "./preview.ts";
import type { PersonAnswer, WaitingRequest } from "./queue.ts";
import type { Replay, Report } from "./report.ts";
import type { Mode, ReviewSettings, Settings, SettingsPatch } from "./settings.ts";

export interface AwayState {
  /** Epoch milliseconds. Without `until` it lasts until the user returns. */
  since: number;
  until?: number;
}

export interface GateStatus {
  version: string;
  host: "desktop" | "browser";
  userHome: string;
  /** As stored. The defaults, while `configError` is set. */
  settings: Settings;
  /** Why settings or grants cannot be read. Every request ends in an error until that is mended. */
  configError?: string;
  /** The mode in force, after `--permission`, `--god` and Away. */
  mode: Mode;
  /** Set when a flag fixes the mode for this process. */
  modeOverride?: Mode;
  away?: AwayState;
  /** An absence that has ended and whose report has not been opened. */
  finishedAway?: Required<AwayState>;
  waitingCount: number;
  /** Whether the variable named by `review.apiKeyEnv` is set in the gate's environment. */
  reviewKeyPresent?: boolean;
  /** Absent where the host cannot start at login. */
  startAtLogin?: boolean;
}

export interface ProjectPolicy {
  workspace: string;
  file: string;
  text: string;
  /** Names the content that was shown, so that a later edit is not trusted with it. */
  digest: string;
  allowRules: string[];
  trusted: boolean;
  error?: string;
}

export interface GrantChange {
  id: string;
  scope?: GrantScope;
  workspace?: string;
  /** `null` removes the expiry. */
  expiresAt?: number | null;
  disabled?: boolean;
}

/** Everything the console can do. Each method takes at most one input, which the gate validates. */
export interface ConsoleApi {
  getStatus(): GateStatus;
  updateSettings(input: SettingsPatch): void;
  setStartAtLogin(input: { enabled: boolean }): void;
  testReview(input: ReviewSettings): { ok: boolean; message: string };

  listWaiting(): WaitingRequest[];
  answer(input: PersonAnswer): { answered: string[] };
  preview(input: { id: string }): Preview;

  startAway(input: { until?: number }): void;
  endAway(): void;
  dismissFinishedAway(): void;
  getReport(input: { since: number; until?: number }): Report;
  replayGrants(input: { grants: GrantDraft[]; since: number; until?: number }): Replay;

  listGrants(): ListedGrant[];
  addGrants(input: { grants: GrantDraft[] }): Grant[];
  changeGrant(input: GrantChange): void;
  /** Returns what was removed, which `restoreGrants` takes back. */
  revokeGrants(input: { ids: string[] }): Grant[];
  restoreGrants(input: { grants: Grant[] }): void;
  exportGrants(): { text: string };
  importGrants(input: { text: string }): { added: number; skipped: number };

  queryLog(input: { filter: LogFilter; offset: number; limit: number }): LogPage;
  getLogFacets(): LogFacets;
  getLogEntry(input: { id: string }): { entry: LogEntry; offers: GrantOffers };
  /** JSON Lines. */
  exportLog(input: { filter: LogFilter }): { text: string };

  /** A dry run: it never prompts, logs, runs the command or calls a reviewing model. */
  tryCommand(input: { command: string; cwd?: string }): Explanation;

  /** The workspaces of recent requests and of grants, most recent first. */
  listWorkspaces(): string[];
  listProjectPolicies(): ProjectPolicy[];
  trustProjectPolicy(input: { workspace: string; digest: string }): void;

  listAgents(): AgentStatus[];
  connectAgent(input: { agent: AgentId }): InstallOutcome;
  disconnectAgent(input: { agent: AgentId }): InstallOutcome;
}

export type ConsoleMethod = keyof ConsoleApi;
export type ConsoleInput<Method extends ConsoleMethod> = Parameters<ConsoleApi[Method]>[0];
export type ConsoleOutput<Method extends ConsoleMethod> = ReturnType<ConsoleApi[Method]>;

/** A tagged object, since an error loses its class across IPC and HTTP. */
export type ConsoleReply<Value = unknown> = { ok: true; value: Value } | { ok: false; message: string };

export type ConsoleTopic = "status" | "queue" | "grants" | "log";
export type ConsoleScreen = "inbox" | "report" | "activity" | "grants" | "try" | "agents" | "settings";

/** `changed` says only what to pull again, so a missed event loses nothing. `show` comes from the tray. */
export type ConsoleEvent = { type: "changed"; topic: ConsoleTopic } | { type: "show"; screen: ConsoleScreen };

/** The page's way to the gate: `window.gatehouse` under Electron, HTTP in a browser. */
export interface ConsoleBridge {
  call(method: ConsoleMethod, input?: unknown): Promise<ConsoleReply>;
  subscribe(listener: (event: ConsoleEvent) => void): () => void;
}
