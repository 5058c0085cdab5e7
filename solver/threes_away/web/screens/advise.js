// The Advise tab: one position, asked about and answered. It lives in the address bar.

import { valueAt } from "../game/advice.js";
import { pointsAdded } from "../game/game.js";
import { areSameRules, playerCounts, rulesInLinks } from "../game/house_rules.js";
import {
  FIELDS,
  firstUnsaid,
  linkTo,
  nextInMatch,
  questionIn,
  settingIn,
  tidied,
  withFact,
} from "../game/question.js";
import { isMatch, RULES, underRules } from "../game/rules.js";
import { endOf } from "../game/setting.js";
import { asRead, freshTurn } from "../game/turn.js";
import { solving } from "../solve/solved.js";
import { look, ownRules, setLook } from "../stored/preferences.js";
import { setAddress, wholeAddress } from "./address.js";
import { dicePad, feltOf, numberPad } from "./dice.js";
import { actionHeading, box, button, element, mainButton, menu, paragraph } from "./dom.js";
import { redraw } from "./frame.js";
import { Hand, worthLine } from "./hand.js";
import { dropNotice, notify } from "./notices.js";
import { ScorePad } from "./score_pad.js";
import { copyText } from "./sharing.js";
import { explainingPoints } from "./verdicts.js";
import { endText, facingText, goalText, rounded, settingText } from "./words.js";

/** @import {Facts, Question} from "../game/question.js" */

const DIGITS = "Answer with a button or a menu: digits enter dice.";

/**
 * @typedef {object} Desk Where the tab stands.
 * @property {Question} question
 * @property {Fingering} fingering
 * @property {Facts} justSet The facts that were set since the last die or keep.
 */

/** @type {(question: Question) => Desk} */
const deskFor = (question) => ({ question, fingering: {}, justSet: {} });

/** Every desk so far, of which Undo drops the last. */
let desks = /** @type {Desk[]} */ ([]);
/** The rules that they are under. */
let desksRules = RULES;

const desk = () => desks[desks.length - 1];

export const adviseAddress = () => linkTo(desk().question);

/** @param {string} address Under other rules, its position may not be one. */
function questionAt(address) {
  try {
    return questionIn(new URLSearchParams(address.slice(1)));
  } catch {
    return null;
  }
}

/** What the tab opens on: the position in hand, the last visit's match, or its number of players. */
function firstQuestion() {
  const [{ players, match }, fresh] = [look(), questionIn(new URLSearchParams())];
  const isAlike =
    desks.length > 0 && desksRules.rounds === RULES.rounds && desksRules.dice === RULES.dice;
  const isLastMatch = match.startsWith(`#rules=${rulesInLinks(RULES)}&`);
  const address = isLastMatch ? match : isAlike && underRules(desksRules, adviseAddress);
  const seated = playerCounts().includes(Number(players)) && {
    ...fresh,
    facts: tidied({ players }),
  };
  return (address && questionAt(address)) || seated || fresh;
}

/** @param {Question} question */
function beginWith(question) {
  [desks, desksRules] = [[deskFor(question)], RULES];
}

/**
 * Go to a link's position, or with none stay. Going back to an earlier one undoes what followed it.
 * @param {URLSearchParams | null} link
 */
export function openLink(link) {
  const canStay = desks.length > 0 && areSameRules(desksRules, RULES);
  if (!link && !canStay) beginWith(firstQuestion());
  if (!link) return;
  try {
    const question = questionIn(link);
    const earlier = canStay ? desks.map((each) => JSON.stringify(each.question)) : [];
    const place = earlier.lastIndexOf(JSON.stringify(question));
    if (place >= 0) desks.length = place + 1;
    else beginWith(question);
  } catch (error) {
    beginWith(questionIn(new URLSearchParams()));
    const cause = /** @type {Error} */ (error).message;
    notify("link", `That link is broken: ${cause}. Here is a fresh turn.`);
  }
}

/** @param {boolean} isStep */
function showDesk(isStep) {
  const { players = null } = desk().question.facts;
  if (areSameRules(RULES, ownRules())) {
    setLook({ players, match: isMatch() && players ? adviseAddress() : "" });
  }
  dropNotice("link");
  dropNotice("copy");
  setAddress(adviseAddress(), isStep);
  redraw();
}

/** @type {(change: Partial<Question>, rest?: Partial<Desk>) => void} */
function goTo(change, rest = {}) {
  desks.push({ ...deskFor({ ...desk().question, ...change }), ...rest });
  showDesk("turn" in change);
}

function undoStep() {
  const { question } = desk();
  if (desks.length > 1) desks.pop();
  else desks[0] = deskFor({ ...question, dice: question.dice.slice(0, -1) });
  showDesk(false);
}

/** @type {(from: Question, name: string, value: number | null) => void} */
function setFact(from, name, value) {
  const { question, justSet } = desk();
  const facts = withFact(from.facts, name, value);
  const due = name.startsWith("total") ? from.due.filter((seat) => `total${seat}` !== name) : [];
  const isSameTurn = from === question;
  const settings = { justSet: { ...(isSameTurn ? justSet : {}), [name]: value } };
  goTo(isSameTurn ? { facts, due } : { ...from, facts, due }, settings);
}

/**
 * In a match, the next round's turn if this one is over, or else the same afresh. Otherwise only the
 * number of players carries over, with any settings just made.
 * @type {(last?: State) => Question}
 */
function nextQuestion(last = desk().question.turn) {
  const { question, justSet } = desk();
  const fresh = { ...question, turn: freshTurn(), dice: [] };
  const setting = settingIn(question.facts);
  if (isMatch()) {
    const end = setting?.totals && !Object.keys(justSet).length ? endOf(setting, last) : null;
    return setting && end !== null ? nextInMatch(setting, end) : fresh;
  }
  const { players, beat } = question.facts;
  const kept = players || beat !== null ? { players } : { players, beat };
  const still = Object.keys(justSet).map((name) => [name, question.facts[name]]);
  return { ...fresh, facts: tidied({ ...kept, ...Object.fromEntries(still) }) };
}

/** @param {State} [last] */
const nextTurn = (last) => goTo(nextQuestion(last), { justSet: isMatch() ? {} : desk().justSet });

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
  const { facts, dice } = desk().question;
  const setting = settingIn(facts);
  const stage = yield* stageFor(setting);
  const canUndo = desks.length > 1 || dice.length > 0;
  const copyLink = () => copyText(wholeAddress(adviseAddress()), "The link to this position");
  return {
    ...stage,
    body: explainingPoints([
      factMenus(),
      ...stage.parts,
      box(
        "row foot",
        button("restart", "New turn", () => nextTurn()),
        button("copy", "Copy link", copyLink),
      ),
      setting && paragraph("small goal", goalText(setting)),
    ]),
    dock: [stage.pad, box("row", button("undo", "Undo", canUndo && undoStep), stage.main)],
    facing: setting ? facingText(setting) : "",
  };
}
