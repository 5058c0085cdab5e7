// What a turn of a match is worth, as solvers/match/ defines it.

import { pointsAdded } from "../game/game.js";
import { startState } from "../game/moves.js";
import { RULES, remembered } from "../game/rules.js";
import { topScore } from "../game/turn.js";
import { bestTurn } from "./turn.js";
import { finished, hardWon } from "./work.js";

/**
 * @typedef {(points: number) => number} Payoff The share of the win, if a turn adds these.
 * @typedef {{first: number, worths: number[]}} Row The worth of each total, from `first` up. It
 *   falls as the total rises, and is as good as 1 before the row and 0 after it.
 */

const NEGLIGIBLE = 1e-13;

/** @type {(row: Row, total: number) => number} */
const worthIn = ({ first, worths }, total) => (total < first ? 1 : (worths[total - first] ?? 0));

/** @param {Payoff} payoff */
const bestTurnFor = (payoff) => bestTurn((outcome) => payoff(pointsAdded(outcome)), topScore());

/**
 * The worth of each total as a turn begins, given the worth of each as it ends. A total is only a
 * head start, so a turn from a nearby total has most of the same states, with other points aside.
 * @type {(worthAfter: (total: number) => number) => (total: number) => number}
 */
function worthBefore(worthAfter) {
  /** @type {{total: number, values: number[]} | undefined} */
  let last;
  return (total) => {
    /** @param {import("./turn.js").Thrower} thrower */
    function known({ state, left, points }) {
      const [shift, allSixes] = [total - Number(last?.total), 6 * (RULES.dice - left)];
      const most = RULES.moon === "none" ? allSixes : allSixes - 1; // a moon is no head start
      const isShared = points + shift >= 0 && Math.max(points, points + shift) <= most;
      return isShared ? last?.values[state + shift] : undefined;
    }
    const turn = bestTurn((outcome) => worthAfter(total + pointsAdded(outcome)), topScore(), known);
    last = { total, values: finished(turn).values };
    return last.values[startState()];
  };
}

/**
 * A row, worked outwards from one total until the match is as good as decided, or down to `least`.
 * @type {(worthAt: (total: number) => number, from: number, least: number) => Work<Row>}
 */
function* rowOf(worthAt, from, least) {
  const row = { first: from, worths: [worthAt(from)] };
  while (row.worths[row.worths.length - 1] > NEGLIGIBLE) {
    row.worths.push(worthAt(row.first + row.worths.length));
    yield;
  }
  while (row.first > least && row.worths[0] < 1 - NEGLIGIBLE) {
    row.worths.unshift(worthAt(--row.first));
    yield;
  }
  return row;
}

/**
 * Two players, with this many turns left to them both after the mover's. What counts is the mover's
 * total less the other's.
 * @type {(turns: number, difference: number) => Work<Payoff>}
 */
function* duelPayoff(turns, difference) {
  /** @type {(row: Row) => (difference: number) => number} */
  const asTheOtherBegins = (row) => (difference) => 1 - worthIn(row, -difference);
  let row = { first: 0, worths: [0.5] };
  for (let left = 1; left <= turns; left++) {
    const name = `duel/${left}`;
    if (!hardWon().has(name)) {
      yield (left / turns) ** 2;
      hardWon().set(name, yield* rowOf(worthBefore(asTheOtherBegins(row)), 0, -Infinity));
    }
    row = hardWon().get(name);
  }
  return (points) => asTheOtherBegins(row)(difference + points);
}

/**
 * The chance of each sum of this many turns that are played for the lowest average.
 * @type {(turns: number) => Map<number, number>}
 */
const averageSums = remembered((turns) => {
  if (!turns) return new Map([[0, 1]]);
  const { outcomes, chancesFrom } = finished(bestTurnFor((points) => -points));
  const sums = new Map();
  for (const [place, share] of chancesFrom(startState()).entries()) {
    for (const [before, chance] of share ? averageSums(turns - 1) : []) {
      const sum = before + pointsAdded(outcomes[place]);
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
  let tied = [1]; // entry k: the chance that nobody ends lower, and exactly k end level
  for (const { total, turns } of others) {
    const level = averageSums(turns).get(final - total) ?? 0;
    const above = chanceOfSumAbove(turns, final - total);
    tied = [...tied, 0].map((chance, k, fewer) => chance * above + (fewer[k - 1] ?? 0) * level);
  }
  return tied.reduce((share, chance, k) => share + chance / (k + 1), 0);
}

/**
 * Three or more players, with `later` rounds after this one.
 * @type {(later: number, seat: number, totals: number[]) => Work<Payoff>}
 */
function* planPayoff(later, seat, totals) {
  const others = totals
    .map((total, index) => ({ total, turns: later + (index + 1 > seat ? 1 : 0) }))
    .filter((_, index) => index + 1 !== seat);
  const [own, leastAdded] = [totals[seat - 1], RULES.moon === "none" ? 0 : pointsAdded("moon")];
  /** @param {number} left The mover's turns still to come. */
  const least = (left) => own + (later + 1 - left) * leastAdded;
  let row = yield* rowOf((final) => shareOfWin(final, others), own, least(0));
  for (let left = 1; left <= later; left++) {
    yield left / (later + 1);
    const next = row;
    row = yield* rowOf(
      worthBefore((total) => worthIn(next, total)),
      own,
      least(left),
    );
  }
  return (points) => worthIn(row, own + points);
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
