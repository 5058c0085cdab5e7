// Best play in one turn of a match, as solvers/match/ defines it.
//
// It works back from the last turn. Each turn has a row of values, one for each total, and that row
// gives the payoffs of the turn before. Two players both play their best. With three or more, the
// others are assumed to play for the lowest average.

import { pointsAdded } from "../game/game.js";
import { startState } from "../game/moves.js";
import { RULES, remembered } from "../game/rules.js";
import { topScore } from "../game/turn.js";
import { bestTurn } from "./turn.js";
import { finished, solverCache } from "./work.js";

/**
 * @typedef {(points: number) => number} Payoff The share of the win if the turn adds these points.
 * @typedef {{first: number, values: number[]}} Row The value of each total, from `first` up.
 *   Values fall as the total rises. They are taken as 1 before the row, and 0 after it.
 */

const NEGLIGIBLE = 1e-13;

/** @type {(row: Row, total: number) => number} */
const valueIn = ({ first, values }, total) => (total < first ? 1 : (values[total - first] ?? 0));

/** @param {Payoff} payoff */
const bestTurnFor = (payoff) => bestTurn((outcome) => payoff(pointsAdded(outcome)), topScore());

/**
 * Given the value of each total after a turn, return a function for its value before the turn.
 * A total of 11 with 2 points aside plays like a total of 10 with 3, so each call reuses the last.
 * @type {(valueAfter: (total: number) => number) => (total: number) => number}
 */
function valueBefore(valueAfter) {
  /** @type {{total: number, values: number[]} | undefined} */
  let last;
  return (total) => {
    /** @param {import("./turn.js").ThrowState} throwState */
    function known({ state, left, points }) {
      const [shift, allSixes] = [total - Number(last?.total), 6 * (RULES.dice - left)];
      const most = RULES.moon === "none" ? allSixes : allSixes - 1; // all 6s may be a moon
      const isShared = points + shift >= 0 && Math.max(points, points + shift) <= most;
      return isShared ? last?.values[state + shift] : undefined;
    }
    const turn = bestTurn((outcome) => valueAfter(total + pointsAdded(outcome)), topScore(), known);
    last = { total, values: finished(turn).values };
    return last.values[startState()];
  };
}

/**
 * Build a row outwards from the total `from`, until the values reach 0 and 1. Stop at `least`.
 * @type {(valueAt: (total: number) => number, from: number, least: number) => Work<Row>}
 */
function* rowOf(valueAt, from, least) {
  const row = { first: from, values: [valueAt(from)] };
  while (row.values[row.values.length - 1] > NEGLIGIBLE) {
    row.values.push(valueAt(row.first + row.values.length));
    yield;
  }
  while (row.first > least && row.values[0] < 1 - NEGLIGIBLE) {
    row.values.unshift(valueAt(--row.first));
    yield;
  }
  return row;
}

/**
 * Return the payoff in a match of two. `turns` counts both players' turns after this one, and
 * `difference` is the current player's total minus the opponent's.
 * @type {(turns: number, difference: number) => Work<Payoff>}
 */
function* duelPayoff(turns, difference) {
  /** @type {(row: Row) => (difference: number) => number} */
  const beforeOpponentsTurn = (row) => (difference) => 1 - valueIn(row, -difference);
  let row = { first: 0, values: [0.5] };
  for (let left = 1; left <= turns; left++) {
    const name = `duel/${left}`;
    if (!solverCache().has(name)) {
      yield (left / turns) ** 2;
      solverCache().set(name, yield* rowOf(valueBefore(beforeOpponentsTurn(row)), 0, -Infinity));
    }
    row = solverCache().get(name);
  }
  return (points) => beforeOpponentsTurn(row)(difference + points);
}

/**
 * Return the chance of each total over this many turns, played for the lowest average.
 * @type {(turns: number) => Map<number, number>}
 */
const averageSums = remembered((turns) => {
  if (!turns) return new Map([[0, 1]]);
  const { outcomes, chancesFrom } = finished(bestTurnFor((points) => -points));
  const sums = new Map();
  for (const [index, share] of chancesFrom(startState()).entries()) {
    for (const [before, chance] of share ? averageSums(turns - 1) : []) {
      const sum = before + pointsAdded(outcomes[index]);
      sums.set(sum, (sums.get(sum) ?? 0) + chance * share);
    }
  }
  return sums;
});

/** @type {(turns: number, bar: number) => number} */
const chanceOfSumAbove = remembered((turns, bar) => {
  let above = 0;
  for (const [sum, chance] of averageSums(turns)) if (sum > bar) above += chance;
  return above;
});

/** @type {(final: number, others: {total: number, turns: number}[]) => number} */
function shareOfWin(final, others) {
  let tied = [1]; // entry k: the chance that nobody ends lower, and exactly k others tie
  for (const { total, turns } of others) {
    const level = averageSums(turns).get(final - total) ?? 0;
    const above = chanceOfSumAbove(turns, final - total);
    tied = [...tied, 0].map((chance, k, fewer) => chance * above + (fewer[k - 1] ?? 0) * level);
  }
  return tied.reduce((share, chance, k) => share + chance / (k + 1), 0);
}

/**
 * Return the payoff in a match of three or more, with `later` rounds after this one.
 * @type {(later: number, seat: number, totals: number[]) => Work<Payoff>}
 */
function* planPayoff(later, seat, totals) {
  const others = totals
    .map((total, index) => ({ total, turns: later + (index + 1 > seat ? 1 : 0) }))
    .filter((_, index) => index + 1 !== seat);
  const [own, leastAdded] = [totals[seat - 1], RULES.moon === "none" ? 0 : pointsAdded("moon")];
  /** @param {number} left The current player's turns still to come. */
  const least = (left) => own + (later + 1 - left) * leastAdded;
  let row = yield* rowOf((final) => shareOfWin(final, others), own, least(0));
  for (let left = 1; left <= later; left++) {
    yield left / (later + 1);
    const next = row;
    row = yield* rowOf(
      valueBefore((total) => valueIn(next, total)),
      own,
      least(left),
    );
  }
  return (points) => valueIn(row, own + points);
}

/** @type {(round: number, seat: number, totals: number[]) => ReturnType<typeof bestTurn>} */
export function* bestMatchTurn(round, seat, totals) {
  const later = Number(RULES.rounds) - round;
  const payoff =
    totals.length === 2
      ? yield* duelPayoff(2 * later + 2 - seat, totals[seat - 1] - totals[2 - seat])
      : yield* planPayoff(later, seat, totals);
  return yield* bestTurnFor(payoff);
}
