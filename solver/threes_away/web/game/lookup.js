// Reading the tables, whose states are numbered as in docs/formats.md.

import { DATA } from "../data.js";
import { capOf, countedHolders, endOf } from "./setting.js";
import { afterKeep, keepsOf, pointsOf, RULES, TOP, underside } from "./turn.js";

export const MOON_STATE = TOP + 1;
export const STATES = DATA.row_starts[DATA.row_starts.length - 1];

let allValues = /** @type {Float64Array | Float32Array} */ (new Float64Array());
let allRanks = new Uint16Array();

export function packedRecords() {
  const text = atob(DATA.records);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** @param {ArrayBuffer} bytes */
export function useRecords(bytes) {
  const count = bytes.byteLength / (DATA.value_bytes + 2);
  allValues = new (DATA.value_bytes === 8 ? Float64Array : Float32Array)(bytes, 0, count);
  allRanks = new Uint16Array(bytes, count * DATA.value_bytes, count);
}

/** @param {Setting} setting */
export function tableOf(setting) {
  if (!setting.players) return setting.beat === null ? "average" : `beat/${DATA.tie_value}`;
  return `${setting.players}/${capOf(setting) === null ? 0 : setting.round}`;
}

/**
 * A setting's record, and the place of its first state among all states, if the tables have it.
 * @type {(setting: Setting) => (Solved & {first: number}) | undefined}
 */
export function recordOf(setting) {
  const { seat, beat } = setting;
  const table = DATA.tables[setting.table ?? tableOf(setting)];
  const index = table?.situations.indexOf(`${seat}/${beat ?? ""}/${countedHolders(setting)}`) ?? -1;
  if (index < 0) return undefined;
  const first = (table.first + index) * STATES;
  const last = first + STATES;
  return { first, values: allValues.subarray(first, last), ranks: allRanks.subarray(first, last) };
}

/**
 * The number of the state with no points aside.
 * @type {(left: number, skipped: boolean) => number}
 */
export const firstState = (left, skipped) =>
  (skipped ? DATA.skipped_starts : DATA.row_starts)[left];

/** @type {(setting: Setting, turn: State) => number} */
export const stateOf = (setting, turn) =>
  endOf(setting, turn) === "moon" ? MOON_STATE : firstState(turn.left, turn.skipped) + turn.points;

/**
 * Every move from a throw, best first.
 * @type {(solved: Solved, setting: Setting, turn: State, dice: Faces) => Move[]}
 */
export function rankedMoves({ values, ranks }, setting, turn, dice) {
  const options = keepsOf(dice, turn.skipped).map((keep) => {
    const after = afterKeep(turn, keep);
    return { keep, after, state: stateOf(setting, after), order: keep.map(pointsOf).join("") };
  });
  options.sort((a, b) => ranks[a.state] - ranks[b.state] || (a.order < b.order ? -1 : 1));
  const best = values[options[0].state];
  return options.map(({ keep, after, state }) => {
    const end = endOf(setting, after);
    const result = end === null ? "throw" : typeof end === "number" ? "stop" : end;
    return { keep, after, result, value: values[state], loss: Math.abs(values[state] - best) };
  });
}

export const MOON_FIRST = `Keep them all: the moon ${RULES.rounds ? `scores −${TOP}` : "takes the pot"}`;

/**
 * Whether a throw makes a moon, of which the goal takes no account.
 * @param {Move[]} moves
 */
export const passesOverAMoon = (moves) =>
  moves.some((move) => move.after.moon && move.result !== "moon");

/**
 * The dice that make a keep, with as few turned over as can be.
 * @type {(dice: Faces, keep: Faces) => Picks}
 */
export function picksFor(dice, keep) {
  /** @type {Picks} */
  const picks = dice.map(() => null);
  /** @type {(face: number, thrown: number) => boolean} */
  const place = (face, thrown) => {
    const index = dice.findIndex((die, i) => die === thrown && picks[i] === null);
    if (index >= 0) picks[index] = face;
    return index >= 0;
  };
  for (const face of keep.filter((face) => !place(face, face))) place(face, underside(face));
  return picks;
}

/** @type {(dice: Faces, keep: Faces) => Faces} */
export function turnedOver(dice, keep) {
  const picks = picksFor(dice, keep);
  return dice.filter((die, i) => picks[i] === underside(die));
}
