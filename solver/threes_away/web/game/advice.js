// The page's questions to its solver: a turn's value, its moves, and the verdict on a keep.

import { solvedFor } from "../solve/solved.js";
import { pointsAdded } from "./game.js";
import { rankedMoves, stateOf } from "./moves.js";
import { asRead, lowestFirst, total } from "./turn.js";

/** @type {(setting: Setting, turn: State) => number} */
export const valueAt = (setting, turn) => solvedFor(setting).values[stateOf(setting, turn)];

/**
 * Every move from a throw, best first.
 * @param {Drill} drill
 */
export const movesOf = ({ setting, turn, dice }) =>
  rankedMoves(solvedFor(setting), setting, turn, asRead(dice));

/** @type {(moves: Move[], picks: Picks) => Move | undefined} */
export function moveFor(moves, picks) {
  const keep = lowestFirst(picks.filter((pick) => pick !== null)).join("");
  return moves.find((move) => move.keep.join("") === keep);
}

/** @param {Move[]} moves */
export const allBust = (moves) => moves.every((move) => move.result === "bust");

/**
 * Whether a throw ends the turn and leaves nothing to decide.
 * @param {Move[]} moves
 */
export const isForced = (moves) =>
  moves.length > 0 && (allBust(moves) || (moves.length === 1 && moves[0].result !== "throw"));

/**
 * What kind of mistake a move is, as `threes review` sorts them.
 * @type {(made: Move, best: Move) => MistakeKind}
 */
export function kindOfMistake(made, best) {
  if (made.keep.length === best.keep.length) return "wrong_dice";
  if (made.after.left === 0) return "stopped_too_soon";
  if (best.after.left === 0) return "threw_on_too_long";
  return made.keep.length > best.keep.length ? "kept_too_many" : "kept_too_few";
}

/**
 * Luck is how much the throw changed the player's value. The keep's loss is what it gave away.
 * @param {Drill} drill
 * @param {Faces} keep
 */
export function verdictOn(drill, keep) {
  const moves = movesOf(drill);
  const made = moveFor(moves, keep);
  if (!made) throw new RangeError("that keep is not in the throw");
  const luck = moves[0].value - valueAt(drill.setting, drill.turn);
  const runnerUp = moves.find((move) => move.loss > 0);
  return { ...drill, made, best: moves[0], runnerUp, luck, hadChoice: runnerUp !== undefined };
}

/** @typedef {ReturnType<typeof verdictOn>} Verdict */

/**
 * How a turn ends after a move and best play: the chances to lead, to tie and to make the moon,
 * what a lead is then worth, and the mean and variance of the points that a match would add.
 * @type {(setting: Setting, move: Move) => Record<"lead" | "tie" | "moon" | "holds" | "mean" | "variance", number>}
 */
export function outlookAfter(setting, move) {
  const { outcomes, chancesFrom, values } = solvedFor(setting);
  const chances = chancesFrom(stateOf(setting, move.after));
  /** @param {(outcome: Outcome) => number | boolean} worth */
  const expected = (worth) => total(outcomes.map((end, i) => chances[i] * Number(worth(end))));
  /** @param {Outcome} end */
  const leads = (end) => typeof end === "number" && end !== setting.beat;
  const [lead, mean] = [expected(leads), expected(pointsAdded)];
  return {
    lead,
    tie: expected((end) => end === setting.beat),
    moon: expected((end) => end === "moon"),
    holds: lead && expected((end) => leads(end) && values[Number(end)]) / lead,
    mean,
    variance: expected((end) => (pointsAdded(end) - mean) ** 2),
  };
}
