import type { GrantOffers } from "../contract/grant.ts";
import type { WaitingRequest } from "../contract/queue.ts";
import type { GateRequest } from "../contract/request.ts";
import type { Case } from "./record.ts";
import type { Ruling } from "./ruling.ts";
import type { Situation } from "./situation.ts";

/** A request that waits for a person or for a reviewing model. */
export interface Ticket extends Case {
  request: GateRequest;
  situation: Situation;
  ruling: Ruling;
  receivedAt: number;
  agentCanAsk: boolean;
  /** Set while a model is looking at it. */
  reviewing?: AbortController;
}

const offersShown = new WeakMap<Ruling, GrantOffers>();

/** Worked out once for a ruling, so that what is saved is what was shown. */
export function offersOf({ ruling }: Ticket): GrantOffers {
  const offers = offersShown.get(ruling) ?? ruling.offers();
  offersShown.set(ruling, offers);
  return offers;
}

/** `Infinity` for a request that may wait for ever. */
export function expiryOf({ request, situation, shownAt }: Ticket): number {
  const seconds = situation.settings.promptTimeoutSeconds;
  const promptEnds = shownAt !== undefined && seconds > 0 ? shownAt + seconds * 1000 : Infinity;
  return Math.min(request.deadline ?? Infinity, promptEnds);
}

export function describeTicket(ticket: Ticket): WaitingRequest {
  const { explanation } = ticket.ruling;
  const expiresAt = expiryOf(ticket);
  return {
    id: ticket.id,
    request: ticket.request,
    workspace: ticket.situation.workspaces[0],
    receivedAt: ticket.receivedAt,
    expiresAt: expiresAt === Infinity ? undefined : expiresAt,
    underReview: ticket.reviewing !== undefined,
    explanation: { ...explanation, review: explanation.review ?? ticket.reviewSteps },
    offers: offersOf(ticket),
  };
}
