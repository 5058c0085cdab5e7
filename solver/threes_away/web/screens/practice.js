// The Practice tab: hard choices one at a time, with those that were missed dealt again.

import { DATA } from "../data.js";
import { moveFor, movesOf, verdictOn } from "../game/advice.js";
import { dealtDrill } from "../game/drills.js";
import { picksFor } from "../game/lookup.js";
import { anyOf } from "../game/opponents.js";
import { asRead } from "../game/turn.js";
import { feltOf, keepList } from "./dice.js";
import { actionHeading, box, element, mainButton, menu, paragraph } from "./dom.js";
import { redraw } from "./frame.js";
import { Hand } from "./hand.js";
import { Memory, NotForThisPage } from "./storage.js";
import { bestPlayText, goalText, pointsText, settingText } from "./words.js";

const DEALS_BEFORE_A_MISS_RETURNS = 3;

/**
 * @typedef {object} PracticeRecord It is stored: see docs/formats.md.
 * @property {number} asked
 * @property {number} right
 * @property {number} loss
 * @property {number | null} players Null for any number.
 * @property {{drill: Drill, due: number}[]} missed Each is due once that many have been asked.
 * @property {Drill | null} drill
 * @property {Faces | null} answer The keep that was checked, if it has been.
 */

/** @type {(stored: PracticeRecord) => PracticeRecord} */
function soundRecord({ asked, right, loss, players, missed, drill, answer }) {
  if (![asked, right, loss].every(Number.isFinite)) throw new TypeError("not a record");
  const drills = [...missed.map((miss) => miss.drill), ...(drill ? [drill] : [])];
  const sizes = [players, ...drills.map(({ setting }) => setting.players)];
  if (sizes.some((size) => size && !DATA.players.includes(size))) {
    throw new NotForThisPage("has more players than this page serves");
  }
  drills.forEach(movesOf); // which throws for one that is no position
  if (drill && answer) verdictOn(drill, answer);
  return { asked, right, loss, players, missed, drill, answer };
}

const practiceMemory = new Memory("practice", "practice record", soundRecord);
const NO_RECORD = {
  asked: 0,
  right: 0,
  loss: 0,
  players: null,
  missed: [],
  drill: null,
  answer: null,
};

/** @type {PracticeRecord} */
let practice = NO_RECORD;

/** Call once the tables are open. */
export function openPractice() {
  const load = () => {
    practice = practiceMemory.load() ?? NO_RECORD;
  };
  load();
  practiceMemory.watch(() => {
    load();
    redraw();
  });
}

/** @param {Partial<PracticeRecord>} change */
function setPractice(change) {
  practice = { ...practice, ...change };
  practiceMemory.save(practice);
}

/** @type {(a: Drill, b: Drill) => boolean} */
const sameDrill = (a, b) => JSON.stringify(a) === JSON.stringify(b);

function deal() {
  const { missed, asked, players } = practice;
  const suited = missed.filter(({ drill }) => !players || drill.setting.players === players);
  const again = suited.find(({ due }) => due <= asked)?.drill;
  setPractice({ drill: again ?? dealtDrill(players ?? anyOf(DATA.players) ?? null), answer: null });
}

/** @type {(drill: Drill, move: Move) => void} */
function checkKeep(drill, { keep, loss }) {
  const asked = practice.asked + 1;
  const missed = practice.missed.filter((miss) => !sameDrill(miss.drill, drill));
  if (loss) missed.push({ drill, due: asked + DEALS_BEFORE_A_MISS_RETURNS });
  const right = practice.right + (loss ? 0 : 1);
  setPractice({ asked, right, loss: practice.loss + loss, missed, answer: keep });
  redraw();
}

function dealAndShow() {
  deal();
  redraw();
}

/** @param {Drill} drill */
function unanswered(drill) {
  const hand = new Hand(drill, { advising: false, onKeep: (move) => checkKeep(drill, move) });
  const isBack = practice.missed.some((miss) => sameDrill(miss.drill, drill));
  const label = hand.move?.keep.length === 0 ? "Check a skip" : "Check my keep";
  return {
    parts: [
      hand.felt(),
      hand.answer(),
      isBack && paragraph("small", "You missed this one before."),
    ],
    main: mainButton(label, hand.move && (() => hand.keep())),
    spoken: `${settingText(drill.setting)} ${hand.spoken}`,
  };
}

/** @type {(drill: Drill, keep: Faces) => {parts: Part[], main: Part, spoken: string}} */
function answered(drill, keep) {
  const [moves, dice] = [movesOf(drill), asRead(drill.dice)];
  const own = moveFor(moves, keep);
  const verdict = own?.loss ? `✗ That costs ${pointsText(own.loss)}` : "✓ Best play";
  const best = `${bestPlayText(drill, moves)}.`;
  const picks = picksFor(dice, keep);
  return {
    parts: [
      feltOf({ turn: drill.turn, dice, slots: dice.length, picks, onPicks: null }),
      element("div", { id: "answer" }, actionHeading(verdict), paragraph("", best)),
      keepList(drill.setting, moves, own),
    ],
    main: mainButton("Next position", dealAndShow),
    spoken: `${verdict}. ${best}`,
  };
}

function playersMenu() {
  /** @type {[number | null, string][]} */
  const choices = [[null, "Any"]];
  for (const count of DATA.players) choices.push([count, String(count)]);
  return menu("practice-players", "Players", choices, practice.players, (players) => {
    setPractice({ players });
    dealAndShow();
  });
}

/** @returns {Scene} */
export function practiceScene() {
  if (!practice.drill) deal();
  const { drill, answer, asked, right, loss, missed } = practice;
  if (!drill) return { body: [actionHeading("These rules leave no choice to practise")] };
  const { parts, main, spoken } = answer ? answered(drill, answer) : unanswered(drill);
  const waiting = missed.length ? ` ${missed.length} to try again.` : "";
  const tally = asked
    ? `${right} of ${asked} best. Mean loss: ${pointsText(loss / asked)}.${waiting}`
    : "These are the close calls, from games between good players.";
  return {
    body: [
      box("beside", paragraph("status", settingText(drill.setting)), playersMenu()),
      ...parts,
      paragraph("small goal", goalText(drill.setting)),
    ],
    dock: [element("p", { id: "record", className: "small" }, tally), box("row", main)],
    spoken,
    phase: `${asked} ${answer}`,
  };
}
