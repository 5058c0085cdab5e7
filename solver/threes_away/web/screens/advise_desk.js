// Where the Advise tab stands, and how it moves on. Its position lives in the address bar.

import { areSameRules, playerCounts, rulesInLinks } from "../game/house_rules.js";
import { linkTo, nextInMatch, questionIn, settingIn, tidied, withFact } from "../game/question.js";
import { isMatch, RULES, underRules } from "../game/rules.js";
import { endOf } from "../game/setting.js";
import { freshTurn } from "../game/turn.js";
import { look, ownRules, setLook } from "../stored/preferences.js";
import { setAddress } from "./address.js";
import { redraw } from "./frame.js";
import { dropNotice, notify } from "./notices.js";

/** @import {Facts, Question} from "../game/question.js" */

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

export const desk = () => desks[desks.length - 1];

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
export function goTo(change, rest = {}) {
  desks.push({ ...deskFor({ ...desk().question, ...change }), ...rest });
  showDesk("turn" in change);
}

export function undoStep() {
  const { question } = desk();
  if (desks.length > 1) desks.pop();
  else desks[0] = deskFor({ ...question, dice: question.dice.slice(0, -1) });
  showDesk(false);
}

/** @type {(from: Question, name: string, value: number | null) => void} */
export function setFact(from, name, value) {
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
export function nextQuestion(last = desk().question.turn) {
  const { question, justSet } = desk();
  const fresh = { ...question, turn: freshTurn(), dice: [] };
  const setting = settingIn(question.facts);
  if (isMatch()) {
    const isOthersTotal = (/** @type {string} */ name) =>
      name.startsWith("total") && name !== `total${setting?.seat}`;
    const isMovedOn = !Object.keys(justSet).every(isOthersTotal);
    const end = setting?.totals && !isMovedOn ? endOf(setting, last) : null;
    if (!setting || end === null) return fresh;
    const next = nextInMatch(setting, end);
    return { ...next, due: next.due.filter((seat) => !(`total${seat}` in justSet)) };
  }
  const { players, beat } = question.facts;
  const kept = players || beat !== null ? { players } : { players, beat };
  const still = Object.keys(justSet).map((name) => [name, question.facts[name]]);
  return { ...fresh, facts: tidied({ ...kept, ...Object.fromEntries(still) }) };
}

/** @param {State} [last] */
export const nextTurn = (last) =>
  goTo(nextQuestion(last), { justSet: isMatch() ? {} : desk().justSet });

export const canUndoStep = () => desks.length > 1 || desk().question.dice.length > 0;
