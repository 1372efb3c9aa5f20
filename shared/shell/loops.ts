import type { Landing, Scope } from "./run.ts";
import { eitherWay, mergeStates, sameState, statesOf, union, type Flow, type State } from "./state.ts";

/** One pass of a loop: the states that go round again, and those that leave by its condition. */
type Pass = (states: readonly State[], scope: Scope) => { again: readonly State[]; done: readonly State[] };

/** After this many passes that each reach a new state, whatever keeps changing becomes unknown. */
const EXACT_PASSES = 2;

/** Walks a body in a scope that catches its `break` and `continue`. */
export function withJumps(
  scope: Scope,
  body: (inner: Scope) => Flow,
): { next: readonly State[]; broken: readonly State[] } {
  const breaks: Landing = { states: [] };
  const continues: Landing = { states: [] };
  const flow = body({ ...scope, loops: [...scope.loops, { breaks, continues }] });
  return { next: union(statesOf(flow), continues.states), broken: breaks.states };
}

/** A loop that runs any number of times: passes are walked until one reaches no state that an earlier one covered. */
export function repeat(entry: readonly State[], scope: Scope, pass: Pass): Flow {
  let seen = entry;
  let left: readonly State[] = [];
  let states = entry;
  let widened: State | undefined;
  for (let count = 1; states.length > 0; count++) {
    const { next, broken } = withJumps(scope, (inner) => {
      const { again, done } = pass(states, inner);
      left = union(left, done);
      return eitherWay(again);
    });
    left = union(left, broken);
    states = next.filter((state) => !seen.some((other) => sameState(other, state)));
    if (count < EXACT_PASSES || states.length === 0) seen = [...seen, ...states];
    else {
      const wider = [...(widened ? [widened] : seen.slice(entry.length)), ...states].reduce(mergeStates);
      states = widened && sameState(widened, wider) ? [] : [wider];
      widened = wider;
    }
  }
  return eitherWay(left);
}
