import type { Explanation } from "./explanation.ts";
import type { AnswerScope, GrantOffers, GrantWidth } from "./grant.ts";
import type { GateRequest } from "./request.ts";

export interface WaitingRequest {
  id: string;
  request: GateRequest;
  workspace?: string;
  /** Epoch milliseconds. */
  receivedAt: number;
  /** When it will be denied for want of an answer. */
  expiresAt?: number;
  /** A model is looking at it. A person may answer first. */
  underReview: boolean;
  explanation: Explanation;
  offers: GrantOffers;
}

export interface PersonAnswer {
  /** The waiting requests that this answers. Each counts once: one that is gone is passed over. */
  ids: string[];
  verdict: "approve" | "decline";
  scope: AnswerScope;
  /** One of the offered widths; the narrowest if absent. The gate saves its own offer, never a rule from the page. */
  width?: GrantWidth;
  expiresAt?: number;
  feedback?: string;
}
