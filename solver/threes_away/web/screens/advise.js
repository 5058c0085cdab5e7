// The Advise tab: one position, asked about and answered.

import { valueAt } from "../game/advice.js";
import { pointsAdded } from "../game/game.js";
import { FIELDS, firstUnsaid, settingIn, tidied } from "../game/question.js";
import { isMatch, RULES } from "../game/rules.js";
import { endOf } from "../game/setting.js";
import { asRead } from "../game/turn.js";
import { solving } from "../solve/solved.js";
import { wholeAddress } from "./address.js";
import {
  adviseAddress,
  canUndoStep,
  desk,
  goTo,
  nextQuestion,
  nextTurn,
  setFact,
  undoStep,
} from "./advise_desk.js";
import { dicePad, feltOf, numberPad } from "./dice.js";
import { actionHeading, box, button, element, mainButton, menu, paragraph } from "./dom.js";
import { Hand, worthLine } from "./hand.js";
import { ScorePad } from "./score_pad.js";
import { copyText } from "./sharing.js";
import { explainingPoints } from "./verdicts.js";
import { endText, facingText, goalText, rounded, settingText } from "./words.js";

/** @import {Question} from "../game/question.js" */

const DIGITS = "Answer with a button or a menu: digits enter dice.";

/**
 * A button for each answer to the first thing that is still to be said, if anything is.
 * @type {(question: Question, lead: string) => Part}
 */
function answerPad(question, lead) {
  const field = firstUnsaid(question.facts);
  if (!field || field.name.startsWith("total")) return null;
  const buttons = field.choices(question.facts).map(([value, text]) =>
    button(`${field.name}-${value}`, text, () => setFact(question, field.name, value), {
      className: text.length > 3 ? "wide" : "",
    }),
  );
  const caption = lead && paragraph("small", `${lead} ${field.prompt}`);
  return box("", caption, numberPad(field.prompt, buttons));
}

const nextTurnPad = () => answerPad(nextQuestion(), "Next turn.") ?? dicePad(null);

function factMenus() {
  const { question } = desk();
  const { facts } = question;
  const menus = FIELDS.map(({ name, label, choices }) => {
    const offered = choices(facts);
    const isTotal = name.startsWith("total");
    const staysPut = !isMatch() && ["seat", "beat", "held"].includes(name);
    const hasNoUse = isTotal ? offered[0][0] === null : offered.length < 2;
    if ((hasNoUse && !staysPut) || (isMatch() && name === "beat" && !facts.beat)) return null;
    const title = name === `total${facts.seat}` ? "Your total" : label;
    return menu(name, title, offered, facts[name], (value) => setFact(question, name, value));
  });
  return box("fields", ...menus);
}

/**
 * @typedef {object} Stage
 * @property {Part[]} parts
 * @property {Part} pad
 * @property {HTMLElement} main
 * @property {string} spoken
 * @property {string} phase
 * @property {State} [last] How the turn ends, if its throw leaves nothing to decide.
 * @property {(digit: number) => void} [onDigit]
 */

/** @returns {Stage} */
function askingStage() {
  const { question } = desk();
  const { facts, turn, dice } = question;
  const { name, prompt } = firstUnsaid(facts) ?? FIELDS[0];
  /** @param {number} die */
  const addDie = (die) => die <= 6 && dice.length < turn.left && goTo({ dice: [...dice, die] });
  return {
    parts: [
      feltOf({ turn, dice: asRead(dice), slots: turn.left, picks: null, onPicks: null }),
      element(
        "div",
        { id: "answer" },
        actionHeading(prompt),
        dice.length > 0 && paragraph("", DIGITS),
      ),
    ],
    pad: answerPad(question, "") ?? dicePad(addDie),
    main: mainButton("Keep", null),
    spoken: prompt,
    phase: name,
    onDigit: (digit) => addDie(digit || RULES.zero_face),
  };
}

/**
 * Between a player's turns in a match, each of the others has scored.
 * @returns {Stage}
 */
function scoresDueStage() {
  const { facts, due } = desk().question;
  const [name, prompt] = [`total${due[0]}`, `What did seat ${due[0]} score?`];
  const pad = new ScorePad(null, (score) => {
    const sum = Number(facts[name]) + pointsAdded(score);
    goTo({ facts: tidied({ ...facts, [name]: sum }), due: due.slice(1) });
  });
  const note = paragraph("", `It is added to their total of ${rounded(Number(facts[name]))}.`);
  return {
    parts: [element("div", { id: "answer" }, actionHeading(prompt), note)],
    pad: box("", pad.keys(), box("row", pad.moonButton())),
    main: pad.typedButton() || button("no-more", "The totals are right", () => goTo({ due: [] })),
    spoken: prompt,
    phase: name,
    onDigit: pad.onDigit,
  };
}

/** @type {(setting: Setting) => Stage} */
function endedStage(setting) {
  const { turn } = desk().question;
  const worth = worthLine(setting, valueAt(setting, turn), endOf(setting, turn) === "bust");
  const result = endText(setting, turn);
  return {
    parts: [
      feltOf({ turn, dice: [], slots: 0, picks: null, onPicks: null }),
      element("div", { id: "answer" }, actionHeading(result), Boolean(setting.players) && worth),
    ],
    pad: nextTurnPad(),
    main: mainButton("Next turn", () => nextTurn()),
    spoken: `${result}. ${setting.players ? worth.textContent : ""}`,
    phase: "ended",
  };
}

/** @type {(setting: Setting) => Stage} */
function throwingStage(setting) {
  const { question, fingering, justSet } = desk();
  const hand = new Hand(
    { setting, turn: question.turn, dice: question.dice },
    {
      advising: true,
      fingering,
      onFingering: (fingering) => goTo({}, { fingering, justSet }),
      onDice: (dice, fingering) => goTo({ dice }, { fingering }),
      onKeep: (move, dice) => goTo({ turn: move.after, dice }),
    },
  );
  const onAccept = hand.move && (() => hand.keep());
  return {
    parts: [hand.felt(), hand.answer(), hand.keeps()],
    pad: hand.isForced && hand.mending === null ? nextTurnPad() : hand.pad(),
    main: hand.isForced
      ? mainButton("Next turn", () => nextTurn(hand.move?.after))
      : mainButton(hand.acceptLabel, onAccept),
    spoken: hand.isPartlyIn ? hand.action : `${settingText(setting)} ${hand.spoken}`,
    phase: hand.phase,
    last: hand.isForced ? hand.move?.after : undefined,
    onDigit: hand.onDigit,
  };
}

/** @type {(setting: Setting | null) => Work<Stage>} */
function* stageFor(setting) {
  const { turn, due } = desk().question;
  if (!setting) return askingStage();
  if (due.length) return scoresDueStage();
  yield* solving(setting);
  return endOf(setting, turn) === null ? throwingStage(setting) : endedStage(setting);
}

/** @returns {Work<Scene>} */
export function* adviseScene() {
  const setting = settingIn(desk().question.facts);
  const stage = yield* stageFor(setting);
  const copyLink = () => copyText(wholeAddress(adviseAddress()), "The link to this position");
  return {
    ...stage,
    body: explainingPoints([
      factMenus(),
      ...stage.parts,
      box(
        "row foot",
        button("restart", "New turn", () => nextTurn(stage.last)),
        button("copy", "Copy link", copyLink),
      ),
      setting && paragraph("small goal", goalText(setting)),
    ]),
    dock: [stage.pad, box("row", button("undo", "Undo", canUndoStep() && undoStep), stage.main)],
    facing: setting ? facingText(setting) : "",
  };
}
