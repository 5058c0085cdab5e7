// Best play in a match, as solvers/match/ defines it. Tables for every set of totals would not
// fit a page, so each turn is solved when it is met, in floats.

import { DATA } from "../data.js";
import { firstState, MOON_STATE, STATES } from "./lookup.js";
import { allowsMoon, keepsOf, RULES, range, sumOf, TOP } from "./turn.js";

/** @typedef {(points: number) => number} Payoff The share of the win, if a turn adds these. */

const LEAST = RULES.moon === "none" ? 0 : -TOP;
const ROUNDS = RULES.rounds ?? 1;
const GRAIN = 1e12; // values that agree to 12 places are equal, whatever rounding did to them

/** @type {<In extends unknown[], Out>(work: (...given: In) => Out) => (...given: In) => Out} */
function remembered(work) {
  const known = new Map();
  return (...given) => {
    const key = given.join(" ");
    if (!known.has(key)) known.set(key, work(...given));
    return known.get(key);
  };
}

/**
 * Each sorted throw, with its chance.
 * @type {(count: number) => [Faces, number][]}
 */
function throwsOf(count) {
  if (!count) return [[[], 1]];
  return throwsOf(count - 1).flatMap(([fewer, chance]) =>
    range(fewer.at(-1) ?? 1, 6).map((face) => {
      const dice = [...fewer, face];
      const alike = dice.filter((die) => die === face).length;
      return /** @type {[Faces, number]} */ ([dice, (chance * count) / (6 * alike)]);
    }),
  );
}

/**
 * The states that a throw can lead to from no points aside. Of the keeps of one size, only the
 * lowest can be best, or all 6s if there is a moon.
 * @type {(dice: Faces, skipped: boolean) => number[]}
 */
function worthwhileStates(dice, skipped) {
  const keeps = keepsOf(dice, skipped).sort((a, b) => sumOf(a) - sumOf(b));
  return keeps
    .filter(
      (keep) =>
        keep === keeps.find((other) => other.length === keep.length) ||
        (RULES.moon !== "none" && keep.every((face) => face === 6)),
    )
    .map((keep) => firstState(dice.length - keep.length, !keep.length) + sumOf(keep));
}

/** The turn's levels, each after those that it leads to. */
const levels = remembered(() =>
  range(1, RULES.dice).flatMap((left) =>
    (RULES.skip && left > 1 ? [true, false] : [false]).map((skipped) => ({
      first: firstState(left, skipped),
      mostPoints: TOP - 6 * left,
      allSixes: allowsMoon({ left, skipped }) ? MOON_STATE : TOP,
      throws: throwsOf(left).map(([dice, chance]) => ({
        chance,
        states: worthwhileStates(dice, skipped),
      })),
    })),
  ),
);

/** @param {Payoff} payoff */
function turnValues(payoff) {
  const values = new Float64Array(STATES);
  for (let score = 0; score <= TOP; score++) values[score] = payoff(score);
  values[MOON_STATE] = payoff(LEAST);
  for (const { first, mostPoints, allSixes, throws } of levels()) {
    for (let points = 0; points <= mostPoints; points++) {
      for (const { chance, states } of throws) {
        let best = 0;
        for (const state of states) {
          best = Math.max(best, values[state + points === TOP ? allSixes : state + points]);
        }
        values[first + points] += chance * best;
      }
    }
  }
  return values;
}

/** @param {Payoff} payoff */
const turnWorth = (payoff) => turnValues(payoff)[firstState(RULES.dice, false)];

/**
 * Two players. The mover's total less the other's is `lead`, and `turns` are left to them both.
 * @type {(turns: number, lead: number) => Payoff}
 */
const duelPayoff = (turns, lead) => (points) => 1 - duelWorth(turns - 1, -(lead + points));

/** @type {(turns: number, lead: number) => number} */
const duelWorth = remembered((turns, lead) => {
  const [own, others] = [Math.ceil(turns / 2), Math.floor(turns / 2)];
  if (lead + own * TOP - others * LEAST < 0) return 1;
  if (lead + own * LEAST - others * TOP > 0) return 0;
  return turns ? turnWorth(duelPayoff(turns, lead)) : 0.5;
});

/**
 * The chance of each sum of this many turns that are played for the lowest average.
 * @type {(turns: number) => Map<number, number>}
 */
const averageSums = remembered((turns) => {
  if (!turns) return new Map([[0, 1]]);
  const sums = new Map();
  for (const [sum, chance] of averageSums(turns - 1)) {
    for (const [points, share] of DATA.average_turn) {
      sums.set(sum + points, (sums.get(sum + points) ?? 0) + chance * share);
    }
  }
  return sums;
});

/** @type {(final: number, others: {total: number, turns: number}[]) => number} */
function shareOfWin(final, others) {
  let tied = [1]; // entry k: the chance that nobody ends lower, and exactly k end level
  for (const { total, turns } of others) {
    const level = averageSums(turns).get(final - total) ?? 0;
    let above = 0;
    for (const [sum, chance] of averageSums(turns)) if (total + sum > final) above += chance;
    tied = [...tied, 0].map((chance, k, fewer) => chance * above + (fewer[k - 1] ?? 0) * level);
  }
  return tied.reduce((share, chance, k) => share + chance / (k + 1), 0);
}

/** @type {(round: number, seat: number, totals: number[]) => Payoff} */
function planPayoff(round, seat, totals) {
  const others = totals
    .map((total, index) => ({ total, turns: ROUNDS - round + (index + 1 > seat ? 1 : 0) }))
    .filter((_, index) => index + 1 !== seat);
  /** @type {(turns: number, total: number) => number} */
  const worth = remembered((turns, total) =>
    turns ? turnWorth((points) => worth(turns - 1, total + points)) : shareOfWin(total, others),
  );
  return (points) => worth(ROUNDS - round, totals[seat - 1] + points);
}

/** @type {(round: number, seat: number, totals: number[]) => Solved} */
export const solvedMatchTurn = remembered((round, seat, totals) => {
  const payoff =
    totals.length === 2
      ? duelPayoff(2 * (ROUNDS - round) + 3 - seat, totals[seat - 1] - totals[2 - seat])
      : planPayoff(round, seat, totals);
  const values = turnValues(payoff).map((value) => Math.round(value * GRAIN) / GRAIN);
  const preferred = range(0, STATES - 1).sort((a, b) => values[b] - values[a] || a - b);
  return { values, ranks: range(0, STATES - 1).map((state) => preferred.indexOf(state)) };
});
