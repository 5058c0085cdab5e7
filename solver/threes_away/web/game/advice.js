// The page's questions to the tables: a turn's value, its moves, and the verdict on a keep.

import { DATA } from "../data.js";
import { rankedMoves, recordOf, stateOf } from "./lookup.js";
import { solvedMatchTurn } from "./match.js";
import { capOf } from "./setting.js";
import { asRead, lowestFirst } from "./turn.js";

/**
 * Whether a game has outlasted the capped rounds that have tables. The last of those then serves.
 * @param {Setting} setting
 */
export const isPastTables = ({ totals, round }) => !totals && round > DATA.capped_rounds;

/** @type {(setting: Setting) => Solved} */
function solvedFor(setting) {
  if (setting.totals) return solvedMatchTurn(setting.round, setting.seat, setting.totals);
  if (isPastTables(setting)) {
    const round = DATA.capped_rounds;
    const counts = setting.beat !== null && setting.beat <= Number(capOf({ round }));
    return solvedFor({ ...setting, round, beat: counts ? setting.beat : null });
  }
  const record = recordOf(setting);
  if (!record) throw new RangeError("this page has no table for that position");
  return record;
}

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
 * Luck is how much the throw changed the player's value. The keep's loss is what it gave away.
 * @param {Drill} drill
 * @param {Faces} keep
 */
export function verdictOn(drill, keep) {
  const moves = movesOf(drill);
  const made = moveFor(moves, keep);
  if (!made) throw new RangeError("that keep is not in the throw");
  const luck = moves[0].value - valueAt(drill.setting, drill.turn);
  return { ...drill, made, best: moves[0], luck, hadChoice: moves.some((move) => move.loss > 0) };
}

/** @typedef {ReturnType<typeof verdictOn>} Verdict */
