// Where the Practice tab stands, under each set of rules.

import { areDice } from "../game/evening.js";
import { playerCounts, rulesLine } from "../game/house_rules.js";
import { RULES, remembered } from "../game/rules.js";
import { asRead, keepsOf, range } from "../game/turn.js";
import { Memory } from "./memory.js";

/**
 * @typedef {object} Drills It is stored: see docs/formats.md.
 * @property {number} asked
 * @property {number | null} players Null for any number.
 * @property {MistakeKind | null} kind The kind of mistake that is being practised.
 * @property {{drill: Drill, due: number}[]} missed Each is due once that many have been asked.
 * @property {Drill | null} drill
 * @property {Faces | null} answer The keep that was checked, if it has been.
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
const isSoundDrill = ({ setting, turn, dice }) =>
  [null, ...playerCounts()].includes(setting.players) &&
  range(1, setting.players ?? 1).includes(setting.seat) &&
  turn.left + turn.kept.length === RULES.dice &&
  dice.length === turn.left &&
  areDice(dice);

/** @type {(stored: Drills) => Drills} */
export function soundDrills({ asked, players, kind = null, missed, drill, answer }) {
  const dealt = [...missed.map((miss) => miss.drill), ...(drill ? [drill] : [])];
  const keeps = drill ? keepsOf(asRead(drill.dice), drill.turn.skipped).map(String) : [];
  if (!dealt.every(isSoundDrill) || (answer && !keeps.includes(String(answer)))) {
    throw new TypeError("not a position");
  }
  return { asked, players, kind, missed, drill, answer };
}

export const drillsMemory = remembered(
  () => new Memory(`drills/${rulesLine(RULES)}`, "practice position", soundDrills),
);
