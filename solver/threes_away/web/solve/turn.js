// Best play in one turn, in floats, given a payoff for each way that the turn can end.
//
// This is dynamic programming over the turn's states, from the last die back to the first throw. A
// state's value is the average, over all throws, of the best state that a keep can lead to.

import { firstState, levels, moonState, stateCount } from "../game/moves.js";
import { remembered } from "../game/rules.js";
import { allowsMoon, fewestToKeep, outcomeOf, range, topScore } from "../game/turn.js";
import { allContests, playContests, slotOfKeep } from "./contests.js";
import { rememberedWork } from "./work.js";

/** @import {Contests} from "./contests.js" */

/**
 * @typedef {object} BestTurn
 * @property {number[]} values The value of each state, by its index.
 * @property {Outcome[]} outcomes
 * @property {number[]} payoffs The payoff of each of `outcomes`.
 * @property {(state: number) => number[]} chancesFrom The chance of each of `outcomes`.
 *
 * @typedef {object} ThrowState A state with dice still to throw.
 * @property {number} state
 * @property {number} left
 * @property {number} points
 * @property {Int32Array} reached The state that each keep leads to, indexed by `slotOfKeep`. An
 *   illegal keep has the index after the last state.
 * @property {number} firstChoice The index of this state's first throw in the `choices` array.
 */

// If two states' values differ only by rounding, the lower index must win, because it has more dice
// aside or fewer points. A state's priority is its value, less this fraction of it times the index.
const TIE_BREAK = 1e-14;

/** @type {(value: number, state: number) => number} */
export const priorityOf = (value, state) => value - state * (TIE_BREAK * Math.abs(value) + 1e-300);

/** @type {(count: number) => number[]} */
const zeros = (count) => Array(count).fill(0);

/** @type {(left: number, skipped: boolean, points: number) => Int32Array} */
const statesReached = remembered((left, skipped, points) => {
  const reached = new Int32Array(slotOfKeep(left + 1, 0)).fill(stateCount());
  for (const size of range(fewestToKeep({ left, skipped }), left)) {
    const [first, slot] = [firstState(left - size, size === 0) + points, slotOfKeep(size, 0)];
    for (let sum = 0; sum <= 6 * size; sum++) reached[slot + sum] = first + sum;
  }
  if (allowsMoon({ left, skipped }) && points + 6 * left === topScore()) {
    reached[slotOfKeep(left, 6 * left)] = moonState();
  }
  return reached;
});

/** Sort the states into those that end the turn and the rest. A score above `limit` is bust. */
const turnWithin = rememberedWork(function* (/** @type {number} */ limit) {
  const contests = yield* allContests();
  /** @type {Outcome[]} */
  const outcomes = [...range(0, limit), "bust", "moon"];
  const ends = [{ state: moonState(), index: outcomes.indexOf("moon") }];
  /** @type {ThrowState[]} */
  const throwStates = [];
  let choiceCount = 0;
  const finalScores = { left: 0, skipped: false, first: 0, mostPoints: topScore() };
  for (const { left, skipped, first, mostPoints } of [finalScores, ...levels()]) {
    for (const points of range(0, mostPoints)) {
      const [state, outcome] = [first + points, outcomeOf({ left, points, moon: false }, limit)];
      if (outcome !== null) {
        ends.push({ state, index: outcomes.indexOf(outcome) });
      } else {
        const reached = statesReached(left, skipped, points);
        throwStates.push({ state, left, points, reached, firstChoice: choiceCount });
        choiceCount += contests.throws[left].slots.length;
      }
    }
    yield;
  }
  return { contests, outcomes, ends, throwStates, choiceCount, states: stateCount() };
});

/**
 * Return a state's value, and write the best keep from each of its throws to `choices`.
 * @param {Contests} contests
 * @param {ThrowState} throwState
 * @param {{values: number[], priorities: number[], choices: Int16Array}} play
 */
function valueOfThrowing(
  contests,
  { left, reached, firstChoice },
  { values, priorities, choices },
) {
  const { winners } = contests;
  const { chances, slots } = contests.throws[left];
  winners.set(reached);
  playContests(contests, left, priorities);
  let value = 0;
  for (let i = 0; i < slots.length; i++) {
    choices[firstChoice + i] = winners[slots[i]];
    value += chances[i] * values[winners[slots[i]]];
  }
  return value;
}

/**
 * Find the play with the highest expected `payoff`. A score above `limit` is bust.
 * @param {(outcome: Outcome) => number} payoff
 * @param {number} limit
 * @param {(throwState: ThrowState) => number | undefined} [known] Returns a state's value if it is
 *   already known. If it ever returns one, `chancesFrom` cannot be used.
 * @returns {Work<BestTurn>}
 */
export function* bestTurn(payoff, limit, known) {
  const { contests, outcomes, ends, throwStates, choiceCount, states } = yield* turnWithin(limit);
  const [values, priorities] = [zeros(states), zeros(states + 1)];
  const play = { values, priorities, choices: new Int16Array(choiceCount) };
  const payoffs = outcomes.map(payoff);
  priorities[states] = -Infinity;
  for (const { state, index } of ends) {
    values[state] = payoffs[index];
    priorities[state] = priorityOf(values[state], state);
  }
  for (const throwState of throwStates) {
    values[throwState.state] = known?.(throwState) ?? valueOfThrowing(contests, throwState, play);
    priorities[throwState.state] = priorityOf(values[throwState.state], throwState.state);
    if (throwState.left > 8) yield throwState.firstChoice / choiceCount;
  }

  /** @param {number} start */
  function chancesFrom(start) {
    const [reach, ended] = [zeros(states), zeros(outcomes.length)];
    const { choices } = play;
    reach[start] = 1;
    for (let i = throwStates.length - 1; i >= 0; i--) {
      const { state, left, firstChoice } = throwStates[i];
      const [here, { chances }] = [reach[state], contests.throws[left]];
      if (!here) continue;
      for (let i = 0; i < chances.length; i++) reach[choices[firstChoice + i]] += here * chances[i];
    }
    for (const { state, index } of ends) ended[index] += reach[state];
    return ended;
  }
  return { values, outcomes, payoffs, chancesFrom };
}
