// Any set of rules that the page serves: checking one, and writing it in links, logs and words.

import { DATA } from "../data.js";
import { RULES } from "./rules.js";
import { range } from "./turn.js";

const RULE_NAMES = /** @type {(keyof Rules)[]} */ (Object.keys(DATA.book));

export const MOST_PLAYERS = 8;
export const MOST_DICE_IN_A_GAME = 8;

/** The sizes of table that the rules in force can be played at. */
export const playerCounts = () => (RULES.dice > MOST_DICE_IN_A_GAME ? [] : range(2, MOST_PLAYERS));

/** @param {Rules} rules */
export const canHaveAMoon = (rules) => rules.zero_face !== 6 && rules.bottoms !== "flip";

/** @type {(rules: Rules) => Partial<Rules>} Those that differ from the book's. */
export const changesIn = (rules) =>
  Object.fromEntries(
    RULE_NAMES.filter((name) => rules[name] !== DATA.book[name]).map((name) => [name, rules[name]]),
  );

/**
 * The book's rules with these changes, which may be text. Throws an Error that names a bad one.
 * @type {(changes: object) => Rules}
 */
export function rulesWith(changes) {
  const rules = { ...DATA.book };
  for (const [given, value] of Object.entries(changes)) {
    const name = RULE_NAMES.find((each) => each === given);
    if (!name) throw new RangeError(`this page has no rule called ${given.slice(0, 40)}`);
    const allowed = [DATA.book[name], ...DATA.options[name].choices.map(([choice]) => choice)];
    const choice = allowed.find((each) => String(each) === String(value));
    if (choice === undefined) throw new RangeError(`${name} cannot be ${`${value}`.slice(0, 40)}`);
    Object.assign(rules, { [name]: choice });
  }
  if (rules.moon !== "none" && !canHaveAMoon(rules)) {
    throw new RangeError("the moon cannot go with turning dice over, or with 6s that count 0");
  }
  return rules;
}

/** @param {Rules} rules */
export const rulesInLinks = (rules) =>
  Object.entries(changesIn(rules))
    .map(([name, value]) => `${name}:${value}`)
    .join() || "book";

/** @param {string} text As `rulesInLinks` writes it, or the name of a preset. */
export const rulesOfLink = (text) =>
  rulesWith(
    Object.hasOwn(DATA.presets, text)
      ? DATA.presets[text]
      : Object.fromEntries(text.split(",").map((rule) => rule.split(":"))),
  );

/** @param {Rules} rules As game/rules_file.py writes them in a log. */
export const rulesLine = (rules) =>
  Object.entries(changesIn(rules))
    .map(([name, value]) => `${name}=${JSON.stringify(value).replaceAll('"', "'")}`)
    .join(" ") || `dice=${rules.dice}`;

/** @param {string} line */
export const rulesOfLine = (line) =>
  rulesOfLink(line.replaceAll("'", "").replaceAll("=", ":").replaceAll(" ", ","));

/** @type {(a: Rules, b: Rules) => boolean} */
export const areSameRules = (a, b) => rulesInLinks(a) === rulesInLinks(b);

/** @type {(name: keyof Rules, goal: string) => boolean} */
const bearsOn = (name, goal) => DATA.options[name].goals.includes(goal);

/**
 * Whether best play for a goal is the same under both.
 * @type {(a: Rules, b: Rules, goal: Goal) => boolean}
 */
export const playAlike = (a, b, goal) =>
  RULE_NAMES.every((name) => a[name] === b[name] || !bearsOn(name, goal));

/**
 * Whether a rule has no meaning beside the others: in a match, those of the pot.
 * @type {(rules: Rules, name: keyof Rules) => boolean}
 */
export const isIdle = (rules, name) =>
  rules.rounds !== null && bearsOn(name, "money") && !bearsOn(name, "match");

/** @type {(rules: Rules, name: keyof Rules) => string} */
function ruleText(rules, name) {
  if (name === "dice") return rules.dice === 1 ? "1 die" : `${rules.dice} dice`;
  if (name === "zero_face") return `${rules.zero_face}s count 0`;
  const { rounds } = rules;
  if (name === "rounds") return rounds ? `a match of ${rounds} round${rounds > 1 ? "s" : ""}` : "";
  const text = new Map(DATA.options[name].choices).get(rules[name]) ?? "";
  return rounds ? text.replace("take the pot", `score -${6 * rules.dice}`) : text;
}

/** @type {(rules: Rules, names: (keyof Rules)[]) => string} */
const textOfRules = (rules, names) =>
  names
    .filter((name) => !isIdle(rules, name))
    .map((name) => ruleText(rules, name))
    .filter(Boolean)
    .join("; ");

/** @param {Rules} rules As render/descriptions.py words them. */
export const rulesText = (rules) => textOfRules(rules, RULE_NAMES);

/** @param {Rules} rules */
export const presetOf = (rules) =>
  Object.keys(DATA.presets).find((name) => areSameRules(rules, rulesWith(DATA.presets[name])));

/** @param {Rules} rules What sets them apart from the book's. */
export function shortRulesText(rules) {
  const changed = RULE_NAMES.filter((name) => name in changesIn(rules));
  return presetOf(rules) === "tripps" ? "Tripps" : textOfRules(rules, changed) || "the book's";
}
