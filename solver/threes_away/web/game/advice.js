// Ask the solver for a turn's value, the moves from a throw, and the verdict on a keep.

import { solvedFor } from "../solve/solved.js";
import { rankedMoves, stateOf } from "./moves.js";
import { asRead, lowestFirst } from "./turn.js";

/** @type {(setting: Setting, turn: State) => number} */
export const valueAt = (setting, turn) => solvedFor(setting).values[stateOf(setting, turn)];

/**
 * List every move from a throw, best first.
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
 * Return whether a throw ends the turn and leaves nothing to decide.
 * @param {Move[]} moves
 */
export const isForced = (moves) =>
  moves.length > 0 && (allBust(moves) || (moves.length === 1 && moves[0].result !== "throw"));

/** @type {Record<MistakeKind, string>} */
export const KIND_NAMES = {
  stopped_too_soon: "stopping too soon",
  threw_on_too_long: "throwing on too long",
  kept_too_many: "keeping too many dice",
  kept_too_few: "keeping too few dice",
  wrong_dice: "keeping the wrong dice",
};

/**
 * Classify a mistake, as `threes review` does.
 * @type {(made: Move, best: Move) => MistakeKind}
 */
export function kindOfMistake(made, best) {
  if (made.keep.length === best.keep.length) return "wrong_dice";
  if (made.after.left === 0) return "stopped_too_soon";
  if (best.after.left === 0) return "threw_on_too_long";
  return made.keep.length > best.keep.length ? "kept_too_many" : "kept_too_few";
}

/**
 * Compare a keep with the best one. `luck` is how much the throw itself changed the player's value.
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
 * List the ways that a turn can end after a move and best play, each with its chance and its value.
 * The sum of chance times value is the value of the move.
 * @type {(setting: Setting, move: Move) => {outcome: Outcome, chance: number, value: number}[]}
 */
export function endingsAfter(setting, move) {
  const { outcomes, payoffs, chancesFrom } = solvedFor(setting);
  const chances = chancesFrom(stateOf(setting, move.after));
  return outcomes.map((outcome, i) => ({ outcome, chance: chances[i], value: payoffs[i] }));
}
