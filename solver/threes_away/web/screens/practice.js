// The Practice tab: hard choices one at a time, and missed ones come back later.

import { KIND_NAMES, moveFor, movesOf, verdictOn } from "../game/advice.js";
import { dealtDrill, isTrap } from "../game/drills.js";
import { playerCounts } from "../game/house_rules.js";
import { picksFor } from "../game/moves.js";
import { anyOf } from "../game/opponents.js";
import { asRead } from "../game/turn.js";
import { solving } from "../solve/solved.js";
import { drillsMemory, NO_DRILLS } from "../stored/drill_memory.js";
import { currentSitting, noteShown, recordAnswer } from "../stored/record.js";
import { addressOf, linkButton, navigate } from "./address.js";
import { feltOf, keepList } from "./dice.js";
import { actionHeading, box, button, element, mainButton, menu, paragraph } from "./dom.js";
import { redraw } from "./frame.js";
import { Hand } from "./hand.js";
import { betterText, changeText, reasonPart } from "./verdicts.js";
import { settingText } from "./words.js";

/** @import {Drills} from "../stored/drill_memory.js" */

const DEALS_BEFORE_A_MISS_RETURNS = 3;
const DEALS_FOR_EACH_REPEAT = 3; // so that new positions keep coming
const MISSES_KEPT = 30;

/** @type {{drill: Drill | null, selection: ThrowSelection}} */
let practiceHand = { drill: null, selection: {} };

const drills = () => drillsMemory().value ?? NO_DRILLS;

/** @param {Partial<Drills>} change */
const setDrills = (change) => drillsMemory().save({ ...drills(), ...change });

/** @param {Partial<Drills>} change */
function dealAgain(change = {}) {
  setDrills({ ...change, drill: null, answer: null });
  redraw();
}

/** @param {MistakeKind | null} kind Null practises every kind. */
export function practiseKind(kind) {
  setDrills({ kind, drill: null, answer: null });
  navigate(addressOf("practice"));
}

/** @type {(a: Drill, b: Drill) => boolean} */
const sameDrill = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * Return a missed drill that is due, and that fits the chosen players and kind of mistake.
 * @returns {Work<Drill | undefined>}
 */
function* missToRepeat() {
  const { missed, asked, players, kind } = drills();
  for (const { drill, due } of missed) {
    if (due > asked || (players && drill.setting.players !== players)) continue;
    yield* solving(drill.setting);
    if (!kind || isTrap(drill, kind)) return drill;
  }
}

function* deal() {
  const { asked, players, kind } = drills();
  const again = asked % DEALS_FOR_EACH_REPEAT === 1 ? yield* missToRepeat() : undefined;
  const drill = again ?? (yield* dealtDrill(players ?? anyOf(playerCounts()) ?? null, kind));
  setDrills({ drill, answer: null });
}

/** @type {(drill: Drill, move: Move) => void} */
function checkKeep(drill, { keep, loss }) {
  const asked = drills().asked + 1;
  const missed = drills().missed.filter((miss) => !sameDrill(miss.drill, drill));
  recordAnswer(verdictOn(drill, keep), missed.length < drills().missed.length);
  if (loss) missed.push({ drill, due: asked + DEALS_BEFORE_A_MISS_RETURNS });
  setDrills({ asked, missed: missed.slice(-MISSES_KEPT), answer: keep });
  practiceHand = { drill: null, selection: {} };
  redraw();
}

/** @param {Drill} drill */
function unanswered(drill) {
  const hand = new Hand(drill, {
    advising: false,
    selection:
      practiceHand.drill && sameDrill(practiceHand.drill, drill) ? practiceHand.selection : {},
    onSelection: (selection) => {
      practiceHand = { drill, selection };
      redraw();
    },
    onKeep: (move) => checkKeep(drill, move),
  });
  const isBack = drills().missed.some((miss) => sameDrill(miss.drill, drill));
  return {
    parts: [
      hand.felt(),
      hand.answer(isBack ? "Try this one again. Which dice do you keep?" : undefined),
    ],
    main: mainButton("Check my keep", hand.move && (() => hand.keep())),
    spoken: `${settingText(drill.setting)} ${hand.spoken}`,
    onDigit: hand.onDigit,
  };
}

/** @type {(drill: Drill, keep: Faces) => {parts: Part[], main: Part, spoken: string}} */
function answered(drill, keep) {
  const [moves, dice] = [movesOf(drill), asRead(drill.dice)];
  const { made, best, runnerUp = best } = verdictOn(drill, keep);
  const { setting, turn } = drill;
  const verdict = made.loss ? `✗ It was ${betterText(best, made)}` : "✓ Best play";
  const detail = made.loss ? `Your ${changeText(setting, best, made)}.` : "";
  const reason = made.loss ? reasonPart(setting, best, made) : reasonPart(setting, made, runnerUp);
  const picks = picksFor(dice, keep);
  noteShown(drill);
  return {
    parts: [
      feltOf({ setting, turn, dice, slots: dice.length, picks, onPicks: null }),
      element(
        "div",
        { id: "answer" },
        actionHeading(verdict),
        detail && paragraph("", detail),
        reason,
      ),
      keepList(setting, moves, moveFor(moves, keep)),
    ],
    main: mainButton("Next position", () => dealAgain()),
    spoken: `${verdict}. ${detail}`,
  };
}

function playersMenu() {
  /** @type {[number | null, string][]} */
  const choices = [[null, "Any"]];
  for (const count of playerCounts()) choices.push([count, String(count)]);
  const choose = (/** @type {number | null} */ players) => dealAgain({ players });
  return menu("practice-players", "Players in Practice", choices, drills().players, choose);
}

function tallyText() {
  const [sitting, { length }] = [currentSitting("practice"), drills().missed];
  const waiting = length ? ` ${length} to try again.` : "";
  if (!sitting) return `Practise close calls, one throw at a time.${waiting}`;
  return `${sitting.right} of ${sitting.decisions} right so far.${waiting}`;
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
      "beside foot",
      paragraph("small", `Drill: ${KIND_NAMES[kind]}`),
      linkButton("to-result", "How is it going?", addressOf("progress")),
      button("any-kind", "Practise everything", () => dealAgain({ kind: null })),
    );
  return {
    ...said,
    body: [...parts, focus],
    menu: [playersMenu()],
    dock: [element("p", { id: "record", className: "small" }, tallyText()), box("row bar", main)],
    facing: settingText(drill.setting),
    phase: `${asked} ${answer}`,
  };
}
