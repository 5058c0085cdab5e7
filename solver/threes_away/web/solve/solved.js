// Best play in any setting: the one place that picks a solver.

import { usualTieValue } from "../game/game.js";
import { capOf, countedHolders, goalOf, limitOf } from "../game/setting.js";
import { range, topScore } from "../game/turn.js";
import { bestMatchTurn } from "./match.js";
import { solvedRound } from "./pot.js";
import { payoffIn } from "./round.js";
import { bestTurn, meritOf } from "./turn.js";
import { finished, rememberedWork } from "./work.js";

/** @import {BestTurn} from "./turn.js" */
/** @typedef {BestTurn & Ranked & {isUnsettled: boolean}} Solved */

const EQUAL = 1e-12; // values that differ by a smaller share than this count as the same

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

const solvedByName = rememberedWork(function* (/** @type {string} */ name) {
  const setting = JSON.parse(name);
  const turn = yield* bestTurnIn(setting);
  const merits = turn.values.map(meritOf);
  const bestFirst = range(0, merits.length - 1).sort((a, b) => merits[b] - merits[a]);
  const [values, ranks] = [turn.values.slice(), new Uint16Array(merits.length)];
  for (const [rank, state] of bestFirst.entries()) {
    const better = values[bestFirst[rank - 1]];
    if (Math.abs(better - values[state]) <= EQUAL * Math.abs(better)) values[state] = better;
    ranks[state] = rank;
  }
  const shown = goalOf(setting) === "average" ? values.map(Math.abs) : values;
  return { isUnsettled: false, ...turn, values: shown, ranks };
});

/** @param {Setting} setting All that best play depends on. */
export function nameOfSetting(setting) {
  const { players, seat, beat, totals } = setting;
  const round = totals || capOf(setting) !== null ? setting.round : 0;
  const lead = totals ? { beat: null, held: 0 } : { beat, held: countedHolders(setting) };
  return JSON.stringify({ players, seat, ...lead, round, totals });
}

/**
 * A screen asks for this before it asks `solvedFor`, so that it can show progress.
 * @type {(setting: Setting) => Work<Solved>}
 */
export const solving = (setting) => solvedByName(nameOfSetting(setting));

/** @param {Setting} setting */
export const solvedFor = (setting) => finished(solving(setting));
