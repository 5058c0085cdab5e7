// Decide whether a player has changed, from what each of their decisions lost.

import { total } from "./turn.js";

const FEWEST_IN_A_HALF = 30;
// Players look again after every game, so the usual 2 standard errors would often be met by chance.
const STANDARD_ERRORS = 3;

/** @param {number[]} losses */
function meanAndVariance(losses) {
  const mean = total(losses) / losses.length;
  return { mean, variance: total(losses.map((loss) => (loss - mean) ** 2)) / (losses.length - 1) };
}

/**
 * Compare the later half of the losses with the earlier half, by Welch's test.
 * @param {number[]} losses Oldest first, and all from one activity.
 * @returns {"better" | "worse" | "unclear"}
 */
export function trendIn(losses) {
  const half = Math.floor(losses.length / 2);
  if (half < FEWEST_IN_A_HALF) return "unclear";
  const [earlier, later] = [losses.slice(0, half), losses.slice(-half)].map(meanAndVariance);
  const error = Math.sqrt((earlier.variance + later.variance) / half);
  if (Math.abs(later.mean - earlier.mean) <= STANDARD_ERRORS * error) return "unclear";
  return later.mean < earlier.mean ? "better" : "worse";
}
