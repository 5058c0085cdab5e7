// The stored state of the Practice tab, for each set of rules.

import { areDice } from "../game/evening.js";
import { playerCounts, rulesLine } from "../game/house_rules.js";
import { RULES, remembered } from "../game/rules.js";
import { asRead, keepsOf, range } from "../game/turn.js";
import { Memory } from "./memory.js";

/**
 * @typedef {object} Drills For the stored format, see docs/formats.md.
 * @property {number} asked
 * @property {number | null} players Null for any number.
 * @property {MistakeKind | null} kind The kind of mistake that is being practised.
 * @property {{drill: Drill, due: number}[]} missed A miss can return once `asked` reaches `due`.
 * @property {Drill | null} drill
 * @property {Faces | null} answer The player's keep, or null until they have answered.
 */

/** @type {Drills} */
export const NO_DRILLS = {
  asked: 0,
  players: null,
  kind: null,
  missed: [],
  drill: null,
  answer: null,
};

/** @param {Drill} drill */
const isValidDrill = ({ setting, turn, dice }) =>
  [null, ...playerCounts()].includes(setting.players) &&
  range(1, setting.players ?? 1).includes(setting.seat) &&
  turn.left + turn.kept.length === RULES.dice &&
  dice.length === turn.left &&
  areDice(dice);

/**
 * Return the stored state, or throw if it is invalid.
 * @type {(stored: Drills) => Drills}
 */
export function soundDrills({ asked, players, kind = null, missed, drill, answer }) {
  const dealt = [...missed.map((miss) => miss.drill), ...(drill ? [drill] : [])];
  const keeps = drill ? keepsOf(asRead(drill.dice), drill.turn.skipped).map(String) : [];
  if (!dealt.every(isValidDrill) || (answer && !keeps.includes(String(answer)))) {
    throw new TypeError("not a position");
  }
  return { asked, players, kind, missed, drill, answer };
}

export const drillsMemory = remembered(
  () => new Memory(`drills/${rulesLine(RULES)}`, "practice position", soundDrills),
);
