// Best play in any setting. This is the only module that chooses between the solvers.

import { usualTieValue } from "../game/game.js";
import { capOf, countedHolders, goalOf, limitOf } from "../game/setting.js";
import { range, topScore } from "../game/turn.js";
import { bestMatchTurn } from "./match.js";
import { solvedRound } from "./pot.js";
import { payoffIn } from "./round.js";
import { bestTurn, priorityOf } from "./turn.js";
import { finished, rememberedWork } from "./work.js";

/** @import {BestTurn} from "./turn.js" */
/** @typedef {BestTurn & Ranked & {isUnsettled: boolean}} Solved */

const EQUAL = 1e-12; // values count as equal if their relative difference is at most this

/** @type {(setting: Setting) => Work<BestTurn & {isUnsettled?: boolean}>} */
function* bestTurnIn(setting) {
  const { players, round, seat, totals, beat } = setting;
  if (totals) return yield* bestMatchTurn(round, seat, totals);
  if (players) {
    const { payoffs, isUnsettled } = yield* solvedRound(players, round);
    return { ...(yield* bestTurn(payoffIn(payoffs, setting), limitOf(setting))), isUnsettled };
  }
  if (beat === null) {
    return yield* bestTurn((end) => -(typeof end === "number" ? end : topScore()), topScore());
  }
  return yield* bestTurn((end) => (end === "bust" ? 0 : end === beat ? usualTieValue() : 1), beat);
}

const solvedByKey = rememberedWork(function* (/** @type {string} */ key) {
  const setting = JSON.parse(key);
  const turn = yield* bestTurnIn(setting);
  const priorities = turn.values.map(priorityOf);
  const bestFirst = range(0, priorities.length - 1).sort((a, b) => priorities[b] - priorities[a]);
  const [values, ranks] = [turn.values.slice(), new Uint16Array(priorities.length)];
  for (const [rank, state] of bestFirst.entries()) {
    const better = values[bestFirst[rank - 1]];
    if (Math.abs(better - values[state]) <= EQUAL * Math.abs(better)) values[state] = better;
    ranks[state] = rank;
  }
  const shown = goalOf(setting) === "average" ? values.map(Math.abs) : values;
  return { isUnsettled: false, ...turn, values: shown, ranks };
});

/**
 * Return a cache key that holds only the fields that best play depends on.
 * @param {Setting} setting
 */
export function keyOfSetting(setting) {
  const { players, seat, beat, totals } = setting;
  const round = totals || capOf(setting) !== null ? setting.round : 0;
  const lead = totals ? { beat: null, held: 0 } : { beat, held: countedHolders(setting) };
  return JSON.stringify({ players, seat, ...lead, round, totals });
}

/**
 * Solve a setting. A screen runs this before it calls `solvedFor`, so that it can show progress.
 * @type {(setting: Setting) => Work<Solved>}
 */
export const solving = (setting) => solvedByKey(keyOfSetting(setting));

/** @param {Setting} setting */
export const solvedFor = (setting) => finished(solving(setting));
