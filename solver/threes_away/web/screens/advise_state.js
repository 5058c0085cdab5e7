// The state of the Advise tab: one position, and the steps that Undo can take back.
// The address bar always holds the position.

import { areSameRules, playerCounts, rulesInLinks } from "../game/house_rules.js";
import { linkPartsOf, linkTo, questionIn, tidied, withFact } from "../game/question.js";
import { RULES, underRules } from "../game/rules.js";
import { freshTurn } from "../game/turn.js";
import { look, setLook, usesOwnRules } from "../stored/preferences.js";
import { setAddress } from "./address.js";
import { redraw } from "./frame.js";
import { dropNotice, notify } from "./notices.js";

/** @import {Answer, Question} from "../game/question.js" */

/**
 * @typedef {object} AdviseState
 * @property {Question} question
 * @property {ThrowSelection} selection
 * @property {string} typed The digits typed so far for a match total.
 */

/** @type {(question: Question) => AdviseState} */
const stateFor = (question) => ({ question, selection: {}, typed: "" });

/** Every state so far. Undo drops the last. */
let adviseHistory = /** @type {AdviseState[]} */ ([]);
let rulesOfHistory = RULES;

export const adviseState = () => adviseHistory[adviseHistory.length - 1];

/**
 * Return the hash for the address bar. It leaves out the player's own rules, so that Back or a
 * bookmark cannot bring them back after they are changed.
 */
export function adviseAddress() {
  const { question } = adviseState();
  return usesOwnRules() ? `#${linkPartsOf(question).join("&") || "view=advise"}` : linkTo(question);
}

/** @type {(players: Answer, beat: Answer) => Question} */
const newQuestion = (players, beat) => ({
  facts: tidied({ players, beat }),
  turn: freshTurn(),
  dice: [],
});

/** Return the question for a new turn. It keeps the number of players, and asks for the rest. */
export function nextQuestion() {
  const { players, beat } = adviseState().question.facts;
  const isForTheAverage = !players && beat === null;
  return newQuestion(players, isForTheAverage ? null : undefined);
}

/** Return the current question if it means the same under the new rules, or else a new turn. */
function questionForNewRules() {
  const { dice, rounds, progressive } = rulesOfHistory;
  const isAlike =
    dice === RULES.dice && rounds === RULES.rounds && progressive === RULES.progressive;
  if (adviseHistory.length && isAlike) {
    const parts = underRules(rulesOfHistory, () => linkPartsOf(adviseState().question));
    try {
      return questionIn(new URLSearchParams(parts.join("&")));
    } catch {
      // The new rules do not allow this position.
    }
  }
  const players = playerCounts().find((count) => count === look().players) ?? null;
  return newQuestion(players, players ? undefined : null);
}

/** Return the turn of a match that an older page stored, if it fits the rules, and forget it. */
function takeStoredMatch() {
  const { match } = look();
  if (!match?.startsWith(`#rules=${rulesInLinks(RULES)}&`)) return null;
  setLook({ match: undefined });
  return new URLSearchParams(match.slice(1));
}

/** @param {Question} question */
function beginWith(question) {
  [adviseHistory, rulesOfHistory] = [[stateFor(question)], RULES];
}

/**
 * Go to a link's position, or stay if `given` is null. Returning to an earlier position, as the
 * Back button does, undoes the steps after it.
 * @param {URLSearchParams | null} given
 */
export function openLink(given) {
  const stored = takeStoredMatch();
  const link = given ?? stored;
  const canStay = adviseHistory.length > 0 && areSameRules(rulesOfHistory, RULES);
  if (!link && !canStay) beginWith(questionForNewRules());
  if (!link) return;
  try {
    const question = questionIn(link);
    const earlier = canStay ? adviseHistory.map((each) => JSON.stringify(each.question)) : [];
    const index = earlier.lastIndexOf(JSON.stringify(question));
    if (index >= 0) adviseHistory.length = index + 1;
    else beginWith(question);
    const due = [...(link.get("due") ?? "")].map(
      (seat) => `Seat ${seat} had ${link.get(`total${seat}`) ?? 0} before its last turn.`,
    );
    if (due.length) notify("link", `Some totals need updating. ${due.join(" ")}`);
  } catch (error) {
    beginWith(newQuestion(null, null));
    const fault = link.has("rules") ? "is broken" : "is broken, or was made under other rules";
    const cause = /** @type {Error} */ (error).message;
    notify("link", `That link ${fault}: ${cause}. Here is a new turn.`);
  }
}

/** @param {boolean} isStep Whether Back should return to the state before. */
function showState(isStep) {
  const { players = null } = adviseState().question.facts;
  if (usesOwnRules()) setLook({ players });
  dropNotice("copy");
  setAddress(adviseAddress(), isStep);
  redraw();
}

/** @type {(change: Partial<Question>, rest?: Partial<AdviseState>) => void} */
export function goTo(change, rest = {}) {
  adviseHistory.push({ ...stateFor({ ...adviseState().question, ...change }), ...rest });
  if ("dice" in change) dropNotice("link");
  showState("turn" in change);
}

export function undoStep() {
  const { question } = adviseState();
  if (adviseHistory.length > 1) adviseHistory.pop();
  else adviseHistory[0] = stateFor({ ...question, dice: question.dice.slice(0, -1) });
  showState(false);
}

export const canUndoStep = () => adviseHistory.length > 1 || adviseState().question.dice.length > 0;

/**
 * Set one fact of `question`, which is either the current one or the next turn's.
 * @type {(question: Question, name: string, value: Answer) => void}
 */
export function setFact(question, name, value) {
  const facts = withFact(question.facts, name, value);
  goTo(question === adviseState().question ? { facts } : { ...question, facts });
}
