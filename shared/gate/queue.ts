import type { ReviewStep } from "../contract/explanation.ts";
import { LIMITS } from "../contract/limits.ts";
import { type GateAnswer, GateError } from "../contract/result.ts";
import type { ReviewCase } from "../contract/review-case.ts";
import { decide } from "./decide.ts";
import type { Ruling } from "./ruling.ts";
import type { Situation } from "./situation.ts";
import { haveSameRules, type Situations } from "./situations.ts";
import { expiryOf, type Ticket } from "./ticket.ts";
import { denial, failure, shutdown, type Verdict, verdictOf, withdrawal } from "./verdict.ts";

const POLL_MS = 250;
/** An editor may empty a file before it fills it again. That moment should not fail every waiting request. */
const SECOND_LOOK_MS = 200;
/** Deciding may start the guard's program. */
const DECIDED_AT_ONCE = 8;

export interface QueueOptions {
  situations: Situations;
  hasConsole: boolean;
  /** Never rejects. */
  review(reviewCase: ReviewCase, signal: AbortSignal): Promise<ReviewStep[]>;
  record(ticket: Ticket, verdict: Verdict): GateAnswer;
  onChange(): void;
}

interface Place {
  ticket: Ticket;
  respond(answer: GateAnswer): void;
  /** A request is decided again one time after another, so that an older ruling never replaces a newer. */
  turn: Promise<void>;
}

/** How a request ends that needs a person where there is no console. */
export function withoutConsole(ruling: Ruling, agentCanAsk: boolean): Verdict {
  return agentCanAsk ? verdictOf(ruling) : denial(ruling.denyUnanswered("no_console"), "gate");
}

/** The requests that wait for a person or a model. It does no work while it is empty. */
export class Queue {
  readonly #options: QueueOptions;
  readonly #places = new Map<string, Place>();
  #timer?: { handle: NodeJS.Timeout; firesAt: number };
  #polling = false;
  #held?: Promise<unknown>;

  constructor(options: QueueOptions) {
    this.#options = options;
  }

  /** Oldest first, with the unattended ones that only a model is looking at. */
  all(): Ticket[] {
    return [...this.#places.values()].map(({ ticket }) => ticket);
  }

  /** Those that a person may answer. */
  shown(): Ticket[] {
    return this.all().filter((ticket) => ticket.shownAt !== undefined);
  }

  find(id: string): Ticket | undefined {
    const ticket = this.#places.get(id)?.ticket;
    return ticket?.shownAt === undefined ? undefined : ticket;
  }

  wait(ticket: Ticket, signal?: AbortSignal): Promise<GateAnswer> {
    if (this.#places.size >= LIMITS.waitingRequests) {
      throw new GateError("limit", `${LIMITS.waitingRequests} requests are waiting already. Try again later.`);
    }
    return new Promise((resolve) => {
      const withdraw = (): boolean => this.settle(ticket, withdrawal());
      const respond = (answer: GateAnswer): void => {
        signal?.removeEventListener("abort", withdraw);
        resolve(answer);
      };
      signal?.addEventListener("abort", withdraw);
      this.#places.set(ticket.id, { ticket, respond, turn: Promise.resolve() });
      this.#failingClosed(ticket, () => this.#proceed(ticket, ticket.ruling));
    });
  }

  /** Ends a request. False if it has ended already: only the first verdict counts. */
  settle(ticket: Ticket, verdict: Verdict): boolean {
    const place = this.#places.get(ticket.id);
    if (!place) return false;
    this.#places.delete(ticket.id);
    if (this.#places.size === 0) this.#stopTimer();
    ticket.reviewing?.abort();
    place.respond(this.#options.record(ticket, verdict));
    if (ticket.shownAt !== undefined) this.#options.onChange();
    return true;
  }

  /** No new ruling takes effect during `work`, so that a grant being saved does not overtake its own answer. */
  async hold<Result>(work: () => Promise<Result>): Promise<Result> {
    while (this.#held) await this.#held;
    const result = work();
    this.#held = result.catch(() => {}).then(() => (this.#held = undefined));
    return result;
  }

  /** Ends what is overdue, and decides again each request whose settings, grants or policy have changed. */
  async refresh(tickets = this.all()): Promise<void> {
    this.#expire(tickets);
    const latest = new Map<string, Promise<Situation | undefined>>();
    const isCurrent = async (ticket: Ticket): Promise<boolean> => {
      const { agent, session, cwd, workspace, permission } = ticket.request;
      const key = JSON.stringify([agent, session, cwd, workspace, permission]);
      if (!latest.has(key))
        latest.set(
          key,
          this.#options.situations.of(ticket.request).catch(() => undefined),
        );
      const situation = await latest.get(key);
      if (!situation) await secondLook();
      return situation !== undefined && haveSameRules(situation, ticket.situation);
    };
    let pause: Promise<unknown> | undefined;
    const secondLook = (): Promise<unknown> => (pause ??= new Promise((done) => setTimeout(done, SECOND_LOOK_MS)));

    const remaining = tickets.values();
    const work = async (): Promise<void> => {
      for (const ticket of remaining) {
        await this.#inTurn(ticket, async () => ((await isCurrent(ticket)) ? undefined : this.#decideAgain(ticket)));
      }
    };
    await Promise.all(Array.from({ length: DECIDED_AT_ONCE }, work));
  }

  close(): void {
    for (const ticket of this.all()) this.settle(ticket, shutdown());
  }

  #failingClosed(ticket: Ticket, step: () => void): void {
    try {
      step();
    } catch (error) {
      this.settle(ticket, failure(error));
    }
  }

  #inTurn(ticket: Ticket, step: () => Promise<void>): Promise<void> {
    const place = this.#places.get(ticket.id);
    if (!place) return Promise.resolve();
    place.turn = place.turn.then(step).catch((error: unknown) => void this.settle(ticket, failure(error)));
    return place.turn;
  }

  async #decideAgain(ticket: Ticket): Promise<void> {
    if (!this.#places.has(ticket.id)) return;
    const situation = await this.#options.situations.of(ticket.request);
    const ruling = await decide(ticket.request, situation);
    while (this.#held) await this.#held;
    this.#expire([ticket]);
    if (!this.#places.has(ticket.id)) return;
    ticket.situation = situation;
    this.#proceed(ticket, ruling);
  }

  /** Acts on a ruling: ends the request, has it reviewed, or leaves it for a person. */
  #proceed(ticket: Ticket, { review, ...fallback }: Ruling): void {
    // Once a request has been put to a person, never-ask or Away ends it. A model's late word must not let it run.
    const cutShort = ticket.shownAt !== undefined && fallback.explanation.decision !== "ask";
    const steps = ticket.reviewSteps;
    const concluded = review && steps ? review.conclude(steps) : fallback;
    ticket.ruling = cutShort && concluded.explanation.decision === "allow" ? fallback : concluded;
    const asks = ticket.ruling.explanation.decision === "ask";

    if (review && !steps && !cutShort) this.#startReview(ticket, review.reviewCase);
    else if (!asks) return void this.settle(ticket, verdictOf(ticket.ruling));
    else if (!this.#options.hasConsole)
      return void this.settle(ticket, withoutConsole(ticket.ruling, ticket.agentCanAsk));
    else this.#stopReview(ticket);

    if (asks && this.#options.hasConsole) {
      ticket.shownAt ??= Date.now();
      this.#options.onChange();
    }
    this.#wakeBy(expiryOf(ticket));
  }

  #startReview(ticket: Ticket, reviewCase: ReviewCase): void {
    if (ticket.reviewing) return;
    const reviewing = (ticket.reviewing = new AbortController());
    void this.#options.review(reviewCase, reviewing.signal).then((steps) =>
      this.#inTurn(ticket, async () => {
        if (reviewing.signal.aborted) return;
        ticket.reviewing = undefined;
        ticket.reviewSteps = steps;
        // Settings may have changed while the model thought.
        await this.#decideAgain(ticket);
      }),
    );
  }

  #stopReview(ticket: Ticket): void {
    ticket.reviewing?.abort();
    ticket.reviewing = undefined;
  }

  /** Goes by the wall clock, since a timer stands still while the machine sleeps. */
  #expire(tickets: readonly Ticket[]): void {
    const now = Date.now();
    for (const ticket of tickets.filter((candidate) => expiryOf(candidate) <= now)) {
      this.#failingClosed(ticket, () => {
        const { ruling } = ticket;
        const asks = ruling.explanation.decision === "ask";
        this.settle(ticket, asks ? denial(ruling.denyUnanswered("timeout"), "timeout") : verdictOf(ruling));
      });
    }
  }

  #wakeBy(time: number): void {
    const delay = Math.max(0, Math.min(POLL_MS, time - Date.now()));
    const firesAt = performance.now() + delay;
    if (this.#timer && this.#timer.firesAt <= firesAt) return;
    this.#stopTimer();
    this.#timer = { handle: setTimeout(() => this.#tick(), delay), firesAt };
  }

  #stopTimer(): void {
    clearTimeout(this.#timer?.handle);
    this.#timer = undefined;
  }

  #tick(): void {
    this.#timer = undefined;
    this.#expire(this.all());
    if (this.#places.size === 0) return;
    this.#wakeBy(Math.min(...this.all().map(expiryOf)));
    if (this.#polling) return;
    this.#polling = true;
    void this.refresh().finally(() => (this.#polling = false));
  }
}
