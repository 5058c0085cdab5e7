// The coach's record: each decision made with no help, added to the sitting that it was made in.

import { kindOfMistake, verdictOn } from "../game/advice.js";
import { cardFor, cardKeep } from "../game/card.js";
import { rulesInLinks } from "../game/house_rules.js";
import { keepOf } from "../game/opponents.js";
import { RULES } from "../game/rules.js";
import { nameOfSetting } from "../solve/solved.js";
import { Memory } from "./memory.js";

/**
 * @typedef {object} Tally One sitting. It is stored: see docs/formats.md.
 * @property {string} tab
 * @property {string} name What a later decision must share, to be of the same sitting.
 * @property {number | null} latest The time of its last decision. Version 1 kept none.
 * @property {number} decisions
 * @property {number} right
 * @property {number} loss
 * @property {number | null} cardLoss What the card loses on the same throws.
 * @property {boolean} lackedCard Whether play for the lowest average stood in for it.
 * @property {Partial<Record<MistakeKind, {count: number, loss: number}>>} kinds
 */

const AN_HOUR = 60 * 60 * 1000; // a longer pause ends a sitting, and an answer shown is forgotten
const SHOWN_KEPT = 40;

/** @type {Memory<{sittings: Tally[], shown: [string, number][]}>} */
const recordMemory = new Memory("record", "record of progress", ({ sittings, shown }) => {
  const isSound = (/** @type {Tally} */ each) => each.decisions > 0 && each.loss >= 0 && each.kinds;
  if (!sittings.every(isSound)) throw new TypeError("not a record");
  return { sittings, shown: [...new Map(shown)] };
});

const wholeRecord = () => recordMemory.value ?? { sittings: [], shown: [] };

/** The oldest first. */
export const sittingsOnRecord = () => wholeRecord().sittings;

export const resetRecord = () => recordMemory.save({ ...wholeRecord(), sittings: [] });

/** @param {Drill} drill */
const nameOfDrill = ({ setting, turn, dice }) =>
  [rulesInLinks(RULES), nameOfSetting(setting), turn.points, turn.skipped, [...dice].sort()].join();

/** @param {Drill} drill */
const wasJustShown = (drill) =>
  Date.now() - (new Map(wholeRecord().shown).get(nameOfDrill(drill)) ?? -Infinity) < AN_HOUR;

/** @param {Drill} drill One whose answer the player has seen. */
export function noteShown(drill) {
  if (wasJustShown(drill)) return;
  const { sittings, shown } = wholeRecord();
  const latest = shown.slice(1 - SHOWN_KEPT);
  recordMemory.save({ sittings, shown: [...latest, [nameOfDrill(drill), Date.now()]] });
}

/**
 * A keep as an evening stores it, marked if its answer had just been shown.
 * @type {(drill: Drill, keep: Faces) => Happening}
 */
export const keepEvent = (drill, keep) => ({
  dice: drill.dice,
  keep,
  ...(wasJustShown(drill) && { hinted: true }),
});

/** @type {(tab: string, evening: string) => string} */
const nameOfSitting = (tab, evening) => `${tab} ${evening || rulesInLinks(RULES)}`;

/** @type {(tab: string, evening?: string) => Tally | undefined} */
export function sittingInHand(tab, evening = "") {
  const named = sittingsOnRecord().filter(({ name }) => name === nameOfSitting(tab, evening));
  return named.find(({ latest }) => latest !== null && Date.now() - latest < AN_HOUR);
}

/** @type {(tab: string, name: string) => Tally} */
const newTally = (tab, name) => ({
  tab,
  name,
  latest: null,
  decisions: 0,
  right: 0,
  loss: 0,
  cardLoss: 0,
  lackedCard: false,
  kinds: {},
});

/**
 * Count a keep, unless it was no choice or its answer had just been shown.
 * @type {(verdict: import("../game/advice.js").Verdict, tab: string, evening?: string) => void}
 */
export function recordKeep(verdict, tab, evening = "") {
  if (!verdict.hadChoice || wasJustShown(verdict)) return;
  const before = sittingInHand(tab, evening) ?? newTally(tab, nameOfSitting(tab, evening));
  const [{ made, best }, card] = [verdict, cardFor(verdict.setting)];
  const standard = verdictOn(verdict, card ? cardKeep(card, verdict) : keepOf("average", verdict));
  const kind = kindOfMistake(made, best);
  const { count = 0, loss = 0 } = before.kinds[kind] ?? {};
  const tally = {
    ...before,
    latest: Date.now(),
    decisions: before.decisions + 1,
    right: before.right + (made.loss ? 0 : 1),
    loss: before.loss + made.loss,
    cardLoss: Number(before.cardLoss) + standard.made.loss,
    lackedCard: before.lackedCard || !card,
    kinds: { ...before.kinds },
  };
  if (made.loss) tally.kinds[kind] = { count: count + 1, loss: loss + made.loss };
  const others = sittingsOnRecord().filter((each) => each !== before);
  recordMemory.save({ ...wholeRecord(), sittings: [...others, tally] });
  noteShown(verdict);
}

/**
 * The practice under the rules in force that version 1 counted. Gives whether it is stored.
 * @param {{decisions: number, right: number, loss: number}} counts
 */
export function addUndatedSitting(counts) {
  const tally = { ...newTally("practice", `version 1 ${rulesInLinks(RULES)}`), ...counts };
  const sittings = [{ ...tally, cardLoss: null }, ...sittingsOnRecord()];
  return !counts.decisions || recordMemory.save({ ...wholeRecord(), sittings });
}
