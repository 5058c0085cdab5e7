// A single position as the Advise tab asks for it, and its form in a link.

import { DATA } from "../data.js";
import { IS_MATCH } from "./game.js";
import { capOf, countedHolders, tiesAreAlike } from "./setting.js";
import { afterKeep, FRESH_TURN, RULES, range, TOP } from "./turn.js";

/**
 * @typedef {number | null | undefined} Answer Null is "none", and undefined is "not said yet".
 * @typedef {Record<string, Answer>} Facts
 * @typedef {{facts: Facts, turn: State, dice: Faces}} Question
 * @typedef {[number | null, string][]} Choices
 * @typedef {{name: string, label: string, prompt: string, choices: (facts: Facts) => Choices}} Field
 */

/** @type {Choices} */
const NONE = [[null, "None"]];

/** @type {(numbers: number[]) => Choices} */
const numbered = (numbers) => numbers.map((number) => [number, String(number)]);

/** @type {(seat: number) => Field} */
const totalField = (seat) => ({
  name: `total${seat}`,
  label: `Total ${seat}`,
  prompt: `Set the total of seat ${seat}`,
  choices: (facts) => {
    if (!facts.players || !facts.round || !facts.seat || seat > facts.players) return NONE;
    const most = TOP * (seat < facts.seat ? facts.round : facts.round - 1);
    return numbered(range(RULES.moon === "none" ? 0 : -most, most));
  },
});

/**
 * Each field's choices depend on those before it.
 * @type {Field[]}
 */
export const FIELDS = [
  {
    name: "players",
    label: "Players",
    prompt: "How many are playing?",
    choices: () => [[null, "–"], ...numbered(DATA.players)],
  },
  {
    name: "round",
    label: "Round",
    prompt: "Which round is it?",
    choices: ({ players }) => {
      const rounds = numbered(range(1, players ? (RULES.rounds ?? DATA.capped_rounds) : 0));
      return IS_MATCH && players ? rounds : [...rounds, [0, "Play-off"]];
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
      if (players && (IS_MATCH || seat === 1)) return NONE;
      const cap = capOf({ round });
      return [...(cap === null && seat ? [] : NONE), ...numbered(range(0, cap ?? TOP))];
    },
  },
  {
    name: "held",
    label: "Tied?",
    prompt: "How many hold that score?",
    choices: ({ seat, beat }) => {
      if (!seat || typeof beat !== "number") return [[1, "No"]];
      const most = tiesAreAlike(beat) ? Math.min(2, seat - 1) : seat - 1;
      return range(1, most).map((n) => [n, n === 1 ? "No" : tiesAreAlike(beat) ? "Yes" : `×${n}`]);
    },
  },
  ...(IS_MATCH ? range(1, Math.max(0, ...DATA.players)).map(totalField) : []),
];

/**
 * The facts with each that has one choice filled in, and each that is impossible unsaid.
 * @param {Facts} facts
 */
export function tidied(facts) {
  /** @type {Facts} */
  const tidy = {};
  for (const { name, choices } of FIELDS) {
    const allowed = choices(tidy).map(([value]) => value);
    // A field with no meaning yet may get one from a field that is still to be said.
    const waiting = allowed[0] === null && Object.values(tidy).includes(undefined);
    const given = allowed.find((value) => value === facts[name]);
    const assumed = name === "held" || (allowed.length === 1 && !waiting) ? allowed[0] : undefined;
    tidy[name] = given === undefined ? assumed : given;
  }
  return tidy;
}

/**
 * The facts with one changed, and any that only went with its old value taken back.
 * @type {(before: Facts, name: string, value: number | null) => Facts}
 */
export function withFact(before, name, value) {
  /** @type {Facts} */
  const facts = { ...before, [name]: value };
  if (name === "beat") facts.held = 1;
  if (name === "players" && !before.players) facts.round = undefined;
  if (name === "seat" && before.beat === null) facts.beat = undefined;
  return tidied(facts);
}

/** @param {Facts} facts */
export const firstUnsaid = (facts) => FIELDS.find(({ name }) => facts[name] === undefined);

/** @type {(facts: Facts) => Setting | null} */
export function settingIn(facts) {
  if (firstUnsaid(facts)) return null;
  const { players = null, seat, beat = null, held, round } = facts;
  const setting = { players, seat: seat ?? 1, beat, held: held ?? 1, round: round ?? 0 };
  if (!IS_MATCH || !players) return setting;
  return { ...setting, totals: range(1, players).map((each) => Number(facts[`total${each}`])) };
}

/** @type {(drill: Drill) => Question} */
export function questionAbout({ setting, turn, dice }) {
  const { players, seat, beat, round, totals = [] } = setting;
  const named = Object.fromEntries(totals.map((sum, place) => [`total${place + 1}`, sum]));
  const facts = tidied({ players, seat, beat, held: countedHolders(setting), round, ...named });
  return { facts, turn, dice };
}

/** What a link means where it leaves a field out. */
const LINK_DEFAULTS = { players: null, round: 1, seat: 1, beat: null };

/** The rules as a link names them. */
export const RULES_IN_LINKS =
  Object.entries(DATA.changed_rules)
    .map(([name, value]) => `${name}:${value}`)
    .join() || "book";

/** @param {Question} question */
export function linkTo({ facts, turn, dice }) {
  const parts = [`rules=${RULES_IN_LINKS}`];
  /** @type {Facts} */
  const implied = { ...LINK_DEFAULTS };
  for (const { name } of FIELDS) {
    if (facts[name] !== tidied(implied)[name]) parts.push(`${name}=${facts[name] ?? "?"}`);
    implied[name] = facts[name];
  }
  if (turn.kept.length) parts.push(`kept=${turn.kept.join("")}`);
  if (turn.skipped) parts.push("skipped=1");
  if (turn.moon) parts.push("moon=1");
  if (dice.length) parts.push(`dice=${dice.join("")}`);
  return `#${parts.join("&")}`;
}

/**
 * The question in a link. Throws an Error that says what is wrong with it.
 * @type {(link: URLSearchParams) => Question}
 */
export function questionIn(link) {
  /** @type {Facts} */
  const given = {};
  for (const [name, text] of link) {
    if (["rules", "kept", "dice", "skipped", "moon"].includes(name)) continue;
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
  const [kept, dice] = ["kept", "dice"].map((name) => [...(link.get(name) ?? "")].map(Number));
  if (![...kept, ...dice].every((die) => die >= 1 && die <= 6)) {
    throw new Error("its dice are not faces from 1 to 6");
  }
  if (kept.length + dice.length > RULES.dice) throw new Error("it has too many dice");
  const aside = afterKeep(FRESH_TURN, kept);
  const skipped = link.get("skipped") === "1";
  if (skipped && !(RULES.skip && aside.left > 1)) throw new Error("no skip can have come there");
  // The dice aside do not say whether they came in one throw.
  const moon = aside.moon && (RULES.moon === "build" || link.get("moon") === "1");
  return { facts, turn: { ...aside, skipped, moon }, dice };
}
