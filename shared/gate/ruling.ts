import type { Explanation, ReviewStep } from "../contract/explanation.ts";
import type { GrantOffers } from "../contract/grant.ts";
import type { AutoDenial } from "../contract/result.ts";
import type { ReviewCase } from "../contract/review-case.ts";

/** How a request is decided, short of a person. */
export interface Ruling {
  /** While `review` is pending, this is what holds if the model does not allow the request. */
  explanation: Explanation;
  /** The text of the part that stops the request. */
  offendingPart?: string;
  /** The grants that decided it. */
  grantIds: string[];
  /** Set when a model is to be consulted. The last of the steps holds its verdict. */
  review?: { reviewCase: ReviewCase; conclude(steps: ReviewStep[]): Ruling };
  /** The grants that a person may be offered. Worked out on demand. */
  offers(): GrantOffers;
  /** For an `ask` that no person answers. */
  denyUnanswered(cause: "timeout" | "no_console"): AutoDenial;
}
