// Best play in one turn, for any payoff on how it ends, in floats.

import { firstState, levels, moonState, stateCount } from "../game/moves.js";
import { remembered } from "../game/rules.js";
import { allowsMoon, fewestToKeep, outcomeOf, range, topScore } from "../game/turn.js";
import { allContests, playContests, slotOfKeep } from "./contests.js";
import { rememberedWork } from "./work.js";

/** @import {Contests} from "./contests.js" */

/**
 * @typedef {object} BestTurn
 * @property {number[]} values For each state.
 * @property {Outcome[]} outcomes
 * @property {(state: number) => number[]} chancesFrom The chance of each of `outcomes`.
 *
 * @typedef {object} Thrower A state in which dice are thrown.
 * @property {number} state
 * @property {number} left
 * @property {number} points
 * @property {Int32Array} reached By `slotOfKeep`, the state that a keep leads to. One that is not
 *   allowed leads past the last state.
 * @property {number} firstChoice Where its throws begin among those of all throwers.
 */

// Of two states whose values differ only by rounding, the one with the lower number must win: it
// has more dice aside, or fewer points. So each value is handicapped by this share for each number.
const HANDICAP = 1e-14;

/** @type {(value: number, state: number) => number} */
export const meritOf = (value, state) => value - state * (HANDICAP * Math.abs(value) + 1e-300);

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

/** The states of a turn in which no score above `limit` counts: those that end it, and the others. */
const turnWithin = rememberedWork(function* (/** @type {number} */ limit) {
  const contests = yield* allContests();
  /** @type {Outcome[]} */
  const outcomes = [...range(0, limit), "bust", "moon"];
  const ends = [{ state: moonState(), place: outcomes.indexOf("moon") }];
  /** @type {Thrower[]} */
  const throwers = [];
  let choiceCount = 0;
  const finalScores = { left: 0, skipped: false, first: 0, mostPoints: topScore() };
  for (const { left, skipped, first, mostPoints } of [finalScores, ...levels()]) {
    for (const points of range(0, mostPoints)) {
      const [state, outcome] = [first + points, outcomeOf({ left, points, moon: false }, limit)];
      if (outcome !== null) {
        ends.push({ state, place: outcomes.indexOf(outcome) });
      } else {
        const reached = statesReached(left, skipped, points);
        throwers.push({ state, left, points, reached, firstChoice: choiceCount });
        choiceCount += contests.throws[left].slots.length;
      }
    }
    yield;
  }
  return { contests, outcomes, ends, throwers, choiceCount, states: stateCount() };
});

/**
 * Note the best keep from each of a state's throws in `choices`, and give the state's value.
 * @param {Contests} contests
 * @param {Thrower} thrower
 * @param {{values: number[], merits: number[], choices: Int16Array}} play
 */
function valueOfThrowing(contests, { left, reached, firstChoice }, { values, merits, choices }) {
  const { winners } = contests;
  const { chances, slots } = contests.throws[left];
  winners.set(reached);
  playContests(contests, left, merits);
  let value = 0;
  for (let i = 0; i < slots.length; i++) {
    choices[firstChoice + i] = winners[slots[i]];
    value += chances[i] * values[winners[slots[i]]];
  }
  return value;
}

/**
 * The play that makes the most of `payoff`, where no score above `limit` counts.
 * @param {(outcome: Outcome) => number} payoff
 * @param {number} limit
 * @param {(thrower: Thrower) => number | undefined} [known] A value that need not be found again.
 *   With any of those, `chancesFrom` cannot be used.
 * @returns {Work<BestTurn>}
 */
export function* bestTurn(payoff, limit, known) {
  const { contests, outcomes, ends, throwers, choiceCount, states } = yield* turnWithin(limit);
  const [values, merits] = [zeros(states), zeros(states + 1)];
  const play = { values, merits, choices: new Int16Array(choiceCount) };
  const payoffs = outcomes.map(payoff);
  merits[states] = -Infinity;
  for (const { state, place } of ends) {
    values[state] = payoffs[place];
    merits[state] = meritOf(values[state], state);
  }
  for (const thrower of throwers) {
    values[thrower.state] = known?.(thrower) ?? valueOfThrowing(contests, thrower, play);
    merits[thrower.state] = meritOf(values[thrower.state], thrower.state);
    if (thrower.left > 8) yield thrower.firstChoice / choiceCount;
  }

  /** @param {number} start */
  function chancesFrom(start) {
    const [reach, ended] = [zeros(states), zeros(outcomes.length)];
    const { choices } = play;
    reach[start] = 1;
    for (let i = throwers.length - 1; i >= 0; i--) {
      const { state, left, firstChoice } = throwers[i];
      const [here, { chances }] = [reach[state], contests.throws[left]];
      if (!here) continue;
      for (let i = 0; i < chances.length; i++) reach[choices[firstChoice + i]] += here * chances[i];
    }
    for (const { state, place } of ends) ended[place] += reach[state];
    return ended;
  }
  return { values, outcomes, chancesFrom };
}
