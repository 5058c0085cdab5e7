// Decide how a player is doing now: whether they have changed, and which mistakes they still make.

import { KIND_NAMES } from "./advice.js";
import { total } from "./turn.js";

/** @import {Tally} from "../stored/record.js" */

const FEWEST_IN_A_HALF = 30;
const FEWEST_FOR_THE_SAME = 50; // in each half. With fewer, even a large change would not show.
// Players look again after every game, so the usual 2 standard errors would often be met by chance.
const STANDARD_ERRORS = 3;
const ALMOST_PERFECT = { wrong: 0.05, loss: 1 }; // the most for each keep, with loss in thousandths
const FEWEST_MISSING = 3; // a habit has gone once its old rate would have given this many more

/** @param {number[]} numbers */
const meanOf = (numbers) => total(numbers) / numbers.length;

/** @param {number[]} losses Return 1 for each mistake, and 0 for each right keep. */
const wrongIn = (losses) => losses.map((loss) => Number(loss > 0));

/**
 * Return the rise of the mean in standard errors, as in Welch's test. The lists are equally long.
 * @type {(earlier: number[], later: number[]) => number}
 */
function riseOf(earlier, later) {
  const squares = [earlier, later].flatMap((half) => {
    const mean = meanOf(half);
    return half.map((each) => (each - mean) ** 2);
  });
  const error = Math.sqrt(total(squares) / (later.length - 1) / later.length);
  return (meanOf(later) - meanOf(earlier)) / error || 0;
}

/**
 * Compare the later half of the losses with the earlier half, by their size and by their number.
 * @param {number[]} losses Oldest first, and all from one activity.
 * @returns {"better" | "worse" | "perfect" | "same" | "unclear"}
 */
export function trendIn(losses) {
  const half = Math.floor(losses.length / 2);
  if (losses.length < FEWEST_IN_A_HALF) return "unclear";
  const [earlier, later] = [losses.slice(0, half), losses.slice(-half)];
  const rises = [riseOf(earlier, later), riseOf(wrongIn(earlier), wrongIn(later))];
  const change = Math.max(...rises.map(Math.abs));
  if (half >= FEWEST_IN_A_HALF && change > STANDARD_ERRORS && rises[0] * rises[1] >= 0) {
    return total(rises) < 0 ? "better" : "worse";
  }
  const recent = losses.slice(-Math.max(half, FEWEST_IN_A_HALF));
  if (meanOf(wrongIn(recent)) <= ALMOST_PERFECT.wrong && meanOf(recent) <= ALMOST_PERFECT.loss) {
    return "perfect";
  }
  return half >= FEWEST_FOR_THE_SAME && change < STANDARD_ERRORS - 1 ? "same" : "unclear";
}

/** @param {Tally[]} sittings */
export const keepsIn = (sittings) => total(sittings.map(({ decisions }) => decisions));

/**
 * Return the fewest of the latest sittings that have this many keeps, or all if they have fewer.
 * @type {(sittings: Tally[], keeps?: number) => Tally[]}
 */
export function latestSittings(sittings, keeps = FEWEST_IN_A_HALF) {
  let first = sittings.length - 1;
  while (first > 0 && keepsIn(sittings.slice(first)) < keeps) first--;
  return sittings.slice(first);
}

/**
 * Add up each kind of mistake, and list them with the costliest first.
 * @param {Tally["kinds"][]} tallies
 */
export const rankedKinds = (tallies) =>
  /** @type {MistakeKind[]} */ (Object.keys(KIND_NAMES))
    .map((kind) => ({
      kind,
      count: total(tallies.map((each) => each[kind]?.count ?? 0)),
      loss: total(tallies.map((each) => each[kind]?.loss ?? 0)),
    }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.loss - a.loss);

/**
 * Return the costliest habit that has gone, with the number of keeps since it was last seen.
 * @param {Tally[]} sittings
 */
export function habitGone(sittings) {
  return rankedKinds(sittings.map(({ kinds }) => kinds))
    .map(({ kind, count }) => {
      const end = sittings.map(({ kinds }) => kind in kinds).lastIndexOf(true) + 1;
      const [before, since] = [sittings.slice(0, end), sittings.slice(end)].map(keepsIn);
      return { kind, count, since, missing: (count * since) / before };
    })
    .find(
      ({ count, since, missing }) =>
        since >= FEWEST_IN_A_HALF && Math.min(count, missing) >= FEWEST_MISSING,
    );
}
