// The Advise tab: ask for one position, and show the best keep.

import { valueAt } from "../game/advice.js";
import { FIELDS, firstUnanswered, isTotalField, linkTo, settingIn } from "../game/question.js";
import { isMatch, RULES } from "../game/rules.js";
import { endOf } from "../game/setting.js";
import { asRead, range } from "../game/turn.js";
import { solving } from "../solve/solved.js";
import { addressOf, wholeAddress } from "./address.js";
import { adviseState, canUndoStep, goTo, nextQuestion, setFact, undoStep } from "./advise_state.js";
import { dicePad, feltOf, numberPad } from "./dice.js";
import { actionHeading, box, button, element, mainButton, menu, paragraph } from "./dom.js";
import { Hand, valueLine } from "./hand.js";
import { copyText } from "./sharing.js";
import { endText, goalText, rounded, settingText } from "./words.js";

/** @import {Field, Question} from "../game/question.js" */

/**
 * @typedef {object} AdviseStage The parts of the screen that change during a turn.
 * @property {Part[]} parts
 * @property {Part} pad
 * @property {HTMLElement} main
 * @property {string} spoken
 * @property {string} phase
 * @property {(digit: number) => void} [onDigit]
 */

const DIGITS_ARE_DICE = "Answer with the buttons. Digits on a keyboard enter dice.";

const nextTurn = () => goTo(nextQuestion());

/** @type {(question: Question, field: Field) => HTMLElement} */
function choicePad(question, { name, prompt, choices }) {
  const buttons = choices(question.facts).map(([value, text]) =>
    button(`${name}-${value}`, text, () => setFact(question, name, value), {
      className: text.length > 3 ? "wide" : "",
    }),
  );
  return numberPad(prompt, buttons);
}

/** Offer the next turn's first question as soon as this turn is over, which saves a tap. */
function nextTurnPad() {
  const question = nextQuestion();
  const field = firstUnanswered(question.facts);
  if (!field) return dicePad(null);
  return box("", paragraph("small", `Next turn. ${field.prompt}`), choicePad(question, field));
}

/** Show each fact as a drop-down list, or as a button that asks again if it is a total. */
function factControls() {
  const { question } = adviseState();
  const { facts } = question;
  const controls = FIELDS.map(({ name, label, choices }) => {
    const [offered, value] = [choices(facts), facts[name]];
    // These stay, even if disabled, so that the controls do not move from turn to turn.
    const isAlwaysShown = !isMatch() && ["seat", "beat", "held"].includes(name);
    if ((offered.length < 2 && !isAlwaysShown) || (isMatch() && name === "beat" && !value)) {
      return null;
    }
    if (!isTotalField(name)) {
      return menu(name, label, offered, value, (chosen) => setFact(question, name, chosen));
    }
    const [title, text] = [name === `total${facts.seat}` ? "Your total" : label, value ?? "?"];
    const askAgain = () => setFact(question, name, undefined);
    return box(
      "field",
      element("label", { htmlFor: name }, title),
      button(name, String(text), askAgain, { "aria-label": `${title}: ${text}` }),
    );
  });
  return box("fields", ...controls);
}

function feltWithoutPosition() {
  const { turn, dice } = adviseState().question;
  const slots = turn.left;
  return feltOf({ setting: null, turn, dice: asRead(dice), slots, picks: null, onPicks: null });
}

/** @type {(field: Field) => AdviseStage} */
function askingStage(field) {
  const { question } = adviseState();
  const { turn, dice } = question;
  /** @param {number} die */
  const addDie = (die) => die <= 6 && dice.length < turn.left && goTo({ dice: [...dice, die] });
  const note = dice.length > 0 && paragraph("for-keyboards", DIGITS_ARE_DICE);
  return {
    parts: [
      feltWithoutPosition(),
      element("div", { id: "answer" }, actionHeading(field.prompt), note),
    ],
    pad: choicePad(question, field),
    main: mainButton("Keep", null),
    spoken: field.prompt,
    phase: field.name,
    onDigit: (digit) => addDie(digit || RULES.zero_face),
  };
}

/**
 * Ask for one player's total in a match, a digit at a time.
 * @type {(field: Field) => AdviseStage}
 */
function totalStage({ name, prompt, choices }) {
  const { question, typed } = adviseState();
  const allowed = choices(question.facts).map(([value]) => Number(value));
  const [least, most] = [allowed[0], allowed[allowed.length - 1]];
  const total = /\d/.test(typed) ? Number(typed) + 0 : null; // adding 0 turns -0 into 0
  const isAllowed = total !== null && allowed.includes(total);
  /** @param {number | "-"} key A key after an impossible total starts a new one. */
  const type = (key) => {
    const startsAgain = key === "-" || (total !== null && !isAllowed);
    goTo({}, { typed: `${startsAgain ? "" : typed}${key}` });
  };
  const keys = [...range(1, 9), 0].map((n) => button(`digit-${n}`, String(n), () => type(n)));
  if (least < 0) keys.push(button("minus", "−", () => type("-"), { "aria-label": "Minus" }));
  const heading = name === `total${question.facts.seat}` ? "What is your total?" : prompt;
  const note =
    total === null || isAllowed
      ? paragraph("", "Count every finished turn.")
      : paragraph("warning", `It must be from ${rounded(least)} to ${most}.`);
  const label = `Total ${total === null ? `${typed.replace("-", "−")}…` : rounded(total)}`;
  return {
    parts: [element("div", { id: "answer" }, actionHeading(heading), note)],
    pad: numberPad(heading, keys),
    main: mainButton(label, isAllowed && (() => setFact(question, name, total))),
    spoken: total === null ? heading : `${label}. ${isAllowed ? "" : note.textContent}`,
    phase: name,
    onDigit: type,
  };
}

/** @type {(setting: Setting) => AdviseStage} */
function endedStage(setting) {
  const { turn } = adviseState().question;
  const value = valueLine(setting, valueAt(setting, turn), endOf(setting, turn) === "bust");
  const result = endText(setting, turn);
  return {
    parts: [
      feltOf({ setting, turn, dice: [], slots: 0, picks: null, onPicks: null }),
      element("div", { id: "answer" }, actionHeading(result), Boolean(setting.players) && value),
    ],
    pad: nextTurnPad(),
    main: mainButton("Next turn", nextTurn),
    spoken: `${result}. ${setting.players ? value.textContent : ""}`,
    phase: "ended",
  };
}

/** @type {(setting: Setting) => AdviseStage} */
function throwingStage(setting) {
  const { question, selection } = adviseState();
  const hand = new Hand(
    { setting, turn: question.turn, dice: question.dice },
    {
      advising: true,
      selection,
      onSelection: (selection) => goTo({}, { selection }),
      onDice: (dice, selection) => goTo({ dice }, { selection }),
      onKeep: (move, dice) => goTo({ turn: move.after, dice }),
    },
  );
  const goal = !setting.players && paragraph("goal", goalText(setting));
  return {
    parts: [hand.felt(), hand.answer(), goal, hand.keeps()],
    pad: hand.isForced && hand.editing === null ? nextTurnPad() : hand.pad(),
    main: hand.isForced
      ? mainButton("Next turn", nextTurn)
      : mainButton(hand.acceptLabel, hand.move && (() => hand.keep())),
    spoken: hand.isPartlyIn ? hand.action : `${settingText(setting)} ${hand.spoken}`,
    phase: hand.phase,
    onDigit: hand.onDigit,
  };
}

/** @type {(setting: Setting | null) => Work<AdviseStage>} */
function* stageFor(setting) {
  const { facts, turn } = adviseState().question;
  if (!setting) {
    const field = firstUnanswered(facts) ?? FIELDS[0];
    return isTotalField(field.name) ? totalStage(field) : askingStage(field);
  }
  yield* solving(setting);
  return endOf(setting, turn) === null ? throwingStage(setting) : endedStage(setting);
}

/** @returns {Work<Scene>} */
export function* adviseScene() {
  const { question } = adviseState();
  const setting = settingIn(question.facts);
  const stage = yield* stageFor(setting);
  const copyLink = () => copyText(wholeAddress(linkTo(question)), "The link to this position");
  const table = element("a", { id: "to-table", href: addressOf("table") }, "Table");
  return {
    ...stage,
    body: [
      factControls(),
      ...stage.parts,
      isMatch() && paragraph("story", "To follow a match from turn to turn, use ", table, "."),
      box(
        "row foot",
        button("restart", "New turn", nextTurn),
        button("copy", "Copy link", copyLink),
      ),
      Boolean(setting?.players) && setting && paragraph("small goal", goalText(setting)),
    ],
    dock: [stage.pad, box("row", button("undo", "Undo", canUndoStep() && undoStep), stage.main)],
    facing: setting ? settingText(setting) : "",
  };
}
