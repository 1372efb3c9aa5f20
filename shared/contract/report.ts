import type { GrantDraft, GrantWidth } from "./grant.ts";

export interface Tally {
  allowed: number;
  denied: number;
  errors: number;
}

/** Like requests, counted. `entryId` is the latest of them in the log. */
export interface RequestGroup {
  subject: string;
  count: number;
  entryId: string;
}

/** Bars of one length, each named by when it begins. */
export type TimelineBar = Tally & { start: number };

export interface ReportSection extends Tally {
  agent: string;
  workspace?: string;
  sessions: number;
  timeline: TimelineBar[];
  /** The most frequent of each. */
  ran: RequestGroup[];
  stopped: RequestGroup[];
}

export interface DangerGroup extends RequestGroup {
  rule: string;
  reason: string;
  agent?: string;
  workspace?: string;
}

/** A session that kept sending one denied request. */
export interface DenialLoop extends RequestGroup {
  agent?: string;
  session: string;
  workspace?: string;
}

/** What some grants would have changed, found by deciding the logged requests again with them. */
export interface Replay {
  allowedCount: number;
  allowed: RequestGroup[];
  /** Requests that the grants touch, and that something else would still stop. */
  stillStoppedCount: number;
  stillStopped: (RequestGroup & { reason: string })[];
  /** Requests that the grants may touch, but whose redaction keeps them from being replayed. */
  unreplayableCount: number;
}

export interface GrantProposal {
  grant: GrantDraft;
  width: GrantWidth;
  /** How many requests were stopped for want of it. */
  count: number;
  replay: Replay;
}

export interface Report extends Tally {
  /** Epoch milliseconds. */
  since: number;
  until: number;
  timeline: TimelineBar[];
  dangers: DangerGroup[];
  /** Most costly first. Never one for a danger. */
  proposals: GrantProposal[];
  /** Unapproved requests for which no grant may be offered, such as inline code. */
  ungrantable: RequestGroup[];
  /** Stopped requests that redaction keeps from being replayed. */
  unreplayableCount: number;
  loops: DenialLoop[];
  sections: ReportSection[];
}
