// One position as the Advise tab asks for it, and its form in a link.

import { MOST_PLAYERS, playerCounts, rulesInLinks } from "./house_rules.js";
import { isMatch, RULES } from "./rules.js";
import { capOf, countedHolders, tiesAreAlike } from "./setting.js";
import { afterKeep, freshTurn, range, topScore } from "./turn.js";

/**
 * @typedef {number | null | undefined} Answer Null is "none", and undefined is "not answered yet".
 * @typedef {Record<string, Answer>} Facts
 * @typedef {[number | null, string][]} Choices
 *
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string} prompt
 * @property {(facts: Facts) => Choices} choices
 * @property {() => boolean} [isSkipped] Whether the answer makes no difference under these rules.
 *
 * @typedef {object} Question
 * @property {Facts} facts
 * @property {State} turn
 * @property {Faces} dice
 */

const MOST_ROUNDS = 40; // the last round of a progressive game that can be chosen

/** @type {Choices} */
const NONE = [[null, "None"]];

/** @type {(numbers: number[]) => Choices} */
const numbered = (numbers) => numbers.map((number) => [number, String(number)]);

/** @type {(seat: number) => Field} */
const totalField = (seat) => ({
  name: `total${seat}`,
  label: `Seat ${seat} has`,
  prompt: `What is the total of seat ${seat}?`,
  choices: (facts) => {
    if (!isMatch() || !facts.round || !facts.seat || seat > Number(facts.players)) return NONE;
    const most = topScore() * (seat < facts.seat ? facts.round : facts.round - 1);
    return numbered(range(RULES.moon === "none" ? 0 : -most, most));
  },
});

/**
 * The facts that Advise asks for, in order. A field's choices depend on the fields before it.
 * @type {Field[]}
 */
export const FIELDS = [
  {
    name: "players",
    label: "Players",
    prompt: "How many are playing?",
    choices: () => [[null, "–"], ...numbered(playerCounts())],
  },
  {
    name: "round",
    label: "Round",
    prompt: "Which round is it?",
    choices: ({ players }) => {
      if (players && RULES.rounds) return numbered(range(1, RULES.rounds));
      const hasCaps = players && RULES.progressive !== "none";
      return [[0, "Play-off"], ...numbered(range(1, hasCaps ? MOST_ROUNDS : 0))];
    },
  },
  {
    name: "seat",
    label: "Your seat",
    prompt: "Which seat are you in?",
    choices: ({ players }) => (players ? numbered(range(1, players)) : NONE),
  },
  {
    name: "beat",
    label: "To beat",
    prompt: "What is the score to beat?",
    choices: ({ players, seat, round }) => {
      if (players && (isMatch() || seat === 1)) return NONE;
      const cap = capOf({ round });
      return [...(cap === null && seat ? [] : NONE), ...numbered(range(0, cap ?? topScore()))];
    },
  },
  {
    name: "held",
    label: "Tied?",
    prompt: "Has more than one player made that score?",
    isSkipped: () => RULES.ties === "earliest",
    choices: ({ seat, beat }) => {
      if (!seat || typeof beat !== "number") return [[1, "No"]];
      const most = tiesAreAlike(beat) ? Math.min(2, seat - 1) : seat - 1;
      return range(1, most).map((n) => [
        n,
        n === 1 ? "No" : tiesAreAlike(beat) ? "Yes" : `By ${n}`,
      ]);
    },
  },
  ...range(1, MOST_PLAYERS).map(totalField),
];

/** @param {string} name The name of a field. */
export const isTotalField = (name) => name.startsWith("total");

/**
 * Fill in each fact that has only one choice or is skipped, and clear each that is impossible.
 * @param {Facts} facts
 */
export function tidied(facts) {
  /** @type {Facts} */
  const tidy = {};
  for (const { name, choices, isSkipped } of FIELDS) {
    const allowed = choices(tidy).map(([value]) => value);
    // An earlier field that is still unanswered may give this one more choices.
    const isWaiting = Object.values(tidy).includes(undefined);
    const given = allowed.find((value) => value === facts[name]);
    const assumed = (allowed.length === 1 || isSkipped?.()) && !isWaiting ? allowed[0] : undefined;
    tidy[name] = given === undefined ? assumed : given;
  }
  return tidy;
}

/**
 * Change one fact, and clear the others that depended on its old value.
 * @type {(before: Facts, name: string, value: Answer) => Facts}
 */
export function withFact(before, name, value) {
  /** @type {Facts} */
  const facts = { ...before, [name]: value };
  if (name === "beat" || (name === "seat" && !(Number(before.seat) > 2))) facts.held = undefined;
  if (name === "players" && isMatch()) facts.beat = null;
  if (name === "players" && !before.players) facts.round = undefined;
  if (name === "seat" && before.beat === null) facts.beat = undefined;
  // Totals belong to one turn of a match. Those of round 1, for example, were filled in as 0.
  if (!isTotalField(name)) {
    for (const total of Object.keys(facts).filter(isTotalField)) facts[total] = undefined;
  }
  return tidied(facts);
}

/** @param {Facts} facts */
export const firstUnanswered = (facts) => FIELDS.find(({ name }) => facts[name] === undefined);

/** @type {(facts: Facts) => Setting | null} */
export function settingIn(facts) {
  if (firstUnanswered(facts)) return null;
  const { players = null, seat, beat = null, held, round } = facts;
  const setting = { players, seat: seat ?? 1, beat, held: held ?? 1, round: round ?? 0 };
  if (!isMatch() || !players) return setting;
  return { ...setting, totals: range(1, players).map((each) => Number(facts[`total${each}`])) };
}

/** @type {(drill: Drill) => Question} */
export function questionAbout({ setting, turn, dice }) {
  const { players, seat, beat, round, totals = [] } = setting;
  const named = Object.fromEntries(totals.map((sum, index) => [`total${index + 1}`, sum]));
  const facts = tidied({ players, seat, beat, held: countedHolders(setting), round, ...named });
  return { facts, turn, dice };
}

/** The values of fields that a link leaves out. */
const LINK_DEFAULTS = { players: null, round: 1, seat: 1, beat: null, held: 1 };

/**
 * List a position's parts of a link, such as "seat=2". Default values are left out.
 * @param {Question} question
 */
export function linkPartsOf({ facts, turn, dice }) {
  const parts = [];
  /** @type {Facts} */
  const implied = { ...LINK_DEFAULTS };
  for (const { name } of FIELDS) {
    const isUnknownTotal = isTotalField(name) && typeof facts[name] !== "number";
    if (!isUnknownTotal && facts[name] !== tidied(implied)[name])
      parts.push(`${name}=${facts[name] ?? "?"}`);
    implied[name] = facts[name];
  }
  if (turn.kept.length) parts.push(`kept=${turn.kept.join("")}`);
  if (turn.skipped) parts.push("skipped=1");
  if (turn.moon) parts.push("moon=1");
  if (dice.length) parts.push(`dice=${dice.join("")}`);
  return parts;
}

/**
 * Return a link for sharing, which names the rules as well as the position.
 * @param {Question} question
 */
export const linkTo = (question) =>
  [`#rules=${rulesInLinks(RULES)}`, ...linkPartsOf(question)].join("&");

/**
 * Parse a link's position, or throw an Error that says what is wrong with it.
 *
 * Older links list seats as `due` if their totals lack their last score. Those totals are cleared.
 * @type {(link: URLSearchParams) => Question}
 */
export function questionIn(link) {
  /** @type {Facts} */
  const given = {};
  for (const [name, text] of link) {
    if (["rules", "kept", "dice", "skipped", "moon", "due"].includes(name)) continue;
    const isField = FIELDS.some((field) => field.name === name);
    if (!isField || !/^(-?\d{1,4}|\?)$/.test(text)) throw new Error("part of it cannot be read");
    given[name] = text === "?" ? undefined : Number(text);
  }
  const facts = tidied({ ...LINK_DEFAULTS, ...given });
  for (const [name, value] of Object.entries(given)) {
    if (value !== undefined && value !== facts[name]) {
      throw new Error(`${name} cannot be ${value} there`);
    }
  }
  const [kept, dice, due] = ["kept", "dice", "due"].map((name) =>
    [...(link.get(name) ?? "")].map(Number),
  );
  if (![...kept, ...dice].every((die) => die >= 1 && die <= 6)) {
    throw new Error("its dice are not faces from 1 to 6");
  }
  if (kept.length + dice.length > RULES.dice) throw new Error("it has too many dice");
  const aside = afterKeep(freshTurn(), kept);
  const skipped = link.get("skipped") === "1";
  if (skipped && !(RULES.skip && aside.left > 1)) throw new Error("a skip is not possible there");
  // The kept dice alone do not say whether they came in one throw.
  const moon = aside.moon && (RULES.moon === "build" || link.get("moon") === "1");
  if (due.some((seat) => typeof facts[`total${seat}`] !== "number")) {
    throw new Error("it waits for the score of a seat that has no total");
  }
  for (const seat of due) facts[`total${seat}`] = undefined;
  return { facts: tidied(facts), turn: { ...aside, skipped, moon }, dice };
}
