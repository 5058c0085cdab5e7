// The Advise tab: one position, asked about and answered. It lives in the address bar.

import { DATA } from "../data.js";
import { valueAt } from "../game/advice.js";
import {
  FIELDS,
  firstUnsaid,
  linkTo,
  questionIn,
  RULES_IN_LINKS,
  settingIn,
  tidied,
  withFact,
} from "../game/question.js";
import { endOf } from "../game/setting.js";
import { asRead, FRESH_TURN, RULES } from "../game/turn.js";
import { dicePad, feltOf, numberPad } from "./dice.js";
import { actionHeading, box, button, element, mainButton, menu, paragraph } from "./dom.js";
import { dropNotice, notify, redraw, setAddress } from "./frame.js";
import { Hand, worthLine } from "./hand.js";
import { endText, goalText, settingText } from "./words.js";

/** @import {Facts, Question} from "../game/question.js" */

const DIGITS = "Answer with a button or a menu: digits enter dice.";
const FRESH_QUESTION = questionIn(new URLSearchParams());
let question = FRESH_QUESTION;
/** @type {Question[]} */
const earlier = [];

export const adviseAddress = () => linkTo(question);

/** @param {URLSearchParams} link */
export function openLink(link) {
  dropNotice("link");
  const rules = link.get("rules") ?? RULES_IN_LINKS;
  const named =
    rules === "book"
      ? "the book's"
      : rules.slice(0, 200).replace(/[:_]/g, " ").replaceAll(",", ", ");
  const differs = `That link is for other rules (${named}). This page plays: ${DATA.rules_text}.`;
  try {
    question = questionIn(link);
    if (rules !== RULES_IN_LINKS) notify("link", `${differs} Its answer may differ.`);
  } catch (error) {
    question = FRESH_QUESTION;
    const broken = `That link is broken: ${/** @type {Error} */ (error).message}.`;
    notify("link", `${rules === RULES_IN_LINKS ? broken : differs} Here is a fresh turn.`);
  }
}

/** @type {(next: Question, isStep: boolean) => void} */
function show(next, isStep) {
  question = next;
  dropNotice("link");
  dropNotice("copy");
  setAddress(adviseAddress(), isStep);
  redraw();
}

/** @type {(change: Partial<Question>) => void} */
function goTo(change) {
  earlier.push(question);
  show({ ...question, ...change }, "turn" in change);
}

const undoStep = () =>
  show(earlier.pop() ?? { ...question, dice: question.dice.slice(0, -1) }, false);

/** Only the number of players carries over to the next turn. */
function factsOfNextTurn() {
  const { players, beat } = question.facts;
  return tidied(players || beat !== null ? { players } : { players, beat });
}

/** @param {Facts} facts */
const beginTurn = (facts) => goTo({ facts, turn: FRESH_TURN, dice: [] });
const nextTurn = () => beginTurn(factsOfNextTurn());

/**
 * A button for each answer to the first thing that is still to be said, if anything is.
 * @type {(facts: Facts, onFacts: (facts: Facts) => void, lead: string) => Part}
 */
function answerPad(facts, onFacts, lead) {
  const field = firstUnsaid(facts);
  if (!field || field.name.startsWith("total")) return null;
  const buttons = field.choices(facts).map(([value, text]) =>
    button(`${field.name}-${value}`, text, () => onFacts(withFact(facts, field.name, value)), {
      className: text.length > 3 ? "wide" : "",
    }),
  );
  const caption = lead && paragraph("small", `${lead} ${field.prompt}`);
  return box("", caption, numberPad(field.prompt, buttons));
}

const nextTurnPad = () => answerPad(factsOfNextTurn(), beginTurn, "Next turn.") ?? dicePad(null);

async function copyLink() {
  const link = location.href.split("#")[0] + adviseAddress();
  try {
    await navigator.clipboard.writeText(link);
    notify("copy", "The link to this position is copied.");
  } catch {
    notify("copy", `This browser would not copy it, so here is the link: ${link}`);
  }
}

function factMenus() {
  const { facts } = question;
  const menus = FIELDS.map(({ name, label, choices }) => {
    const offered = choices(facts);
    const isIdle = name.startsWith("total") ? offered[0][0] === null : offered.length < 2;
    const staysPut = !RULES.rounds && ["seat", "beat", "held"].includes(name);
    /** @param {number | null} value */
    const choose = (value) => goTo({ facts: withFact(facts, name, value) });
    return (staysPut || !isIdle) && menu(name, label, offered, facts[name], choose);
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
 * @property {(digit: number) => void} [onDigit]
 */

/** @returns {Stage} */
function askingStage() {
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
    pad: answerPad(facts, (answered) => goTo({ facts: answered }), "") ?? dicePad(addDie),
    main: mainButton("Keep", null),
    spoken: prompt,
    phase: name,
    onDigit: (digit) => addDie(digit || RULES.zero_face),
  };
}

/** @type {(setting: Setting) => Stage} */
function endedStage(setting) {
  const { turn } = question;
  const worth = worthLine(setting, valueAt(setting, turn), endOf(setting, turn) === "bust");
  const result = endText(setting, turn);
  return {
    parts: [
      feltOf({ turn, dice: [], slots: 0, picks: null, onPicks: null }),
      element("div", { id: "answer" }, actionHeading(result), Boolean(setting.players) && worth),
    ],
    pad: nextTurnPad(),
    main: mainButton("Next turn", nextTurn),
    spoken: `${result}. ${setting.players ? worth.textContent : ""}`,
    phase: "ended",
  };
}

/** @type {(setting: Setting) => Stage} */
function throwingStage(setting) {
  const hand = new Hand(
    { setting, turn: question.turn, dice: question.dice },
    {
      advising: true,
      onDice: (dice) => goTo({ dice }),
      onKeep: (move, dice) => goTo({ turn: move.after, dice }),
    },
  );
  const onAccept = hand.move && (() => hand.keep());
  return {
    parts: [hand.felt(), hand.answer(), hand.keeps()],
    pad: hand.isForced && hand.mending === null ? nextTurnPad() : hand.pad(),
    main: hand.isForced
      ? mainButton("Next turn", nextTurn)
      : mainButton(hand.acceptLabel, onAccept),
    spoken: hand.isPartlyIn ? hand.action : `${settingText(setting)} ${hand.spoken}`,
    phase: hand.phase,
    onDigit: hand.onDigit,
  };
}

/** @returns {Scene} */
export function adviseScene() {
  const setting = settingIn(question.facts);
  const hasEnded = setting && endOf(setting, question.turn) !== null;
  const stage = !setting ? askingStage() : hasEnded ? endedStage(setting) : throwingStage(setting);
  const canUndo = earlier.length > 0 || question.dice.length > 0;
  return {
    ...stage,
    body: [
      factMenus(),
      ...stage.parts,
      box(
        "row foot",
        button("restart", "New turn", nextTurn),
        button("copy", "Copy link", copyLink),
      ),
      setting && paragraph("small goal", goalText(setting)),
    ],
    dock: [stage.pad, box("row", button("undo", "Undo", canUndo && undoStep), stage.main)],
  };
}
