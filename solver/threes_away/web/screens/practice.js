// The Practice tab: hard choices one at a time, with those that were missed dealt again.

import { moveFor, movesOf, verdictOn } from "../game/advice.js";
import { dealtDrill } from "../game/drills.js";
import { playerCounts } from "../game/house_rules.js";
import { picksFor } from "../game/moves.js";
import { anyOf } from "../game/opponents.js";
import { asRead } from "../game/turn.js";
import { solving } from "../solve/solved.js";
import { drillsMemory, NO_DRILLS } from "../stored/drill_memory.js";
import { recordKeep, sittingInHand } from "../stored/record.js";
import { addressOf, linkButton, navigate } from "./address.js";
import { feltOf, keepList } from "./dice.js";
import { actionHeading, box, button, element, mainButton, menu, paragraph } from "./dom.js";
import { redraw } from "./frame.js";
import { Hand } from "./hand.js";
import { explainingPoints, KIND_NAMES, whyText } from "./verdicts.js";
import { bestPlayText, facingText, goalText, pointsText, settingText } from "./words.js";

/** @import {Drills} from "../stored/drill_memory.js" */

const DEALS_BEFORE_A_MISS_RETURNS = 3;
const DEALS_FOR_EACH_REPEAT = 3; // so that new positions keep coming
const MISSES_KEPT = 30;

/** @type {{drill: Drill | null, fingering: Fingering}} */
let practiceHand = { drill: null, fingering: {} };

const drills = () => drillsMemory().value ?? NO_DRILLS;

/** @param {Partial<Drills>} change */
const setDrills = (change) => drillsMemory().save({ ...drills(), ...change });

/** @param {Partial<Drills>} change */
function dealAfresh(change = {}) {
  setDrills({ ...change, drill: null, answer: null });
  redraw();
}

/** @param {MistakeKind} kind */
export function practiseKind(kind) {
  setDrills({ kind, drill: null, answer: null });
  navigate(addressOf("practice"));
}

/** @type {(a: Drill, b: Drill) => boolean} */
const sameDrill = (a, b) => JSON.stringify(a) === JSON.stringify(b);

function* deal() {
  const { missed, asked, players, kind } = drills();
  const suited = missed.filter(({ drill }) => !players || drill.setting.players === players);
  const mayRepeat = asked % DEALS_FOR_EACH_REPEAT === 1;
  const again = mayRepeat ? suited.find(({ due }) => due <= asked)?.drill : undefined;
  const drill = again ?? (yield* dealtDrill(players ?? anyOf(playerCounts()) ?? null, kind));
  setDrills({ drill, answer: null });
}

/** @type {(drill: Drill, move: Move) => void} */
function checkKeep(drill, { keep, loss }) {
  const asked = drills().asked + 1;
  const missed = drills().missed.filter((miss) => !sameDrill(miss.drill, drill));
  if (missed.length === drills().missed.length) recordKeep(verdictOn(drill, keep), "practice");
  if (loss) missed.push({ drill, due: asked + DEALS_BEFORE_A_MISS_RETURNS });
  setDrills({ asked, missed: missed.slice(-MISSES_KEPT), answer: keep });
  practiceHand = { drill: null, fingering: {} };
  redraw();
}

/** @param {Drill} drill */
function unanswered(drill) {
  const hand = new Hand(drill, {
    advising: false,
    fingering:
      practiceHand.drill && sameDrill(practiceHand.drill, drill) ? practiceHand.fingering : {},
    onFingering: (fingering) => {
      practiceHand = { drill, fingering };
      redraw();
    },
    onKeep: (move) => checkKeep(drill, move),
  });
  const isBack = drills().missed.some((miss) => sameDrill(miss.drill, drill));
  const label = hand.move?.keep.length === 0 ? "Check a skip" : "Check my keep";
  const seen = "You missed this one before. You have seen its answer, so it is not counted.";
  return {
    parts: [hand.felt(), hand.answer(), isBack && paragraph("small", seen)],
    main: mainButton(label, hand.move && (() => hand.keep())),
    spoken: `${settingText(drill.setting)} ${hand.spoken}`,
    onDigit: hand.onDigit,
  };
}

/** @type {(drill: Drill, keep: Faces) => {parts: Part[], main: Part, spoken: string}} */
function answered(drill, keep) {
  const [moves, dice] = [movesOf(drill), asRead(drill.dice)];
  const { made, best, runnerUp = best } = verdictOn(drill, keep);
  const verdict = made.loss ? `✗ That costs ${pointsText(made.loss)}` : "✓ Best play";
  const why = made.loss
    ? whyText(drill.setting, best, made)
    : whyText(drill.setting, made, runnerUp);
  const advice = `${bestPlayText(drill, moves)}.`;
  const picks = picksFor(dice, keep);
  return {
    parts: [
      feltOf({ turn: drill.turn, dice, slots: dice.length, picks, onPicks: null }),
      element(
        "div",
        { id: "answer" },
        actionHeading(verdict),
        paragraph("", advice),
        paragraph("why", why),
      ),
      keepList(drill.setting, moves, moveFor(moves, keep)),
    ],
    main: mainButton("Next position", () => dealAfresh()),
    spoken: `${verdict}. ${advice} ${why}`,
  };
}

function playersMenu() {
  /** @type {[number | null, string][]} */
  const choices = [[null, "Any"]];
  for (const count of playerCounts()) choices.push([count, String(count)]);
  const choose = (/** @type {number | null} */ players) => dealAfresh({ players });
  return menu("practice-players", "Players", choices, drills().players, choose);
}

function tallyText() {
  const [sitting, { length }] = [sittingInHand("practice"), drills().missed];
  const waiting = length ? ` ${length} to try again.` : "";
  if (!sitting) return `These are the close calls, from games between good players.${waiting}`;
  const { right, decisions, loss } = sitting;
  return `This sitting: ${right} of ${decisions} best. Mean loss: ${pointsText(loss / decisions)}.${waiting}`;
}

/** @returns {Work<Scene>} */
export function* practiceScene() {
  if (!drills().drill) yield* deal();
  const { drill, answer, asked, kind } = drills();
  if (!drill) return { body: [actionHeading("These rules leave no choice to practise")] };
  yield* solving(drill.setting);
  const { parts, main, ...said } = answer ? answered(drill, answer) : unanswered(drill);
  const focus =
    kind &&
    box(
      "beside",
      paragraph("small", `Most of these tempt you into ${KIND_NAMES[kind]}.`),
      button("any-kind", "Mix them", () => dealAfresh({ kind: null })),
    );
  return {
    ...said,
    body: explainingPoints([
      box("beside", paragraph("status", settingText(drill.setting)), playersMenu()),
      ...parts,
      focus,
      paragraph("small goal", goalText(drill.setting)),
    ]),
    dock: [
      element("p", { id: "record", className: "small" }, tallyText()),
      box("row", linkButton("to-progress", "Progress", addressOf("progress")), main),
    ],
    facing: facingText(drill.setting),
    phase: `${asked} ${answer}`,
  };
}
