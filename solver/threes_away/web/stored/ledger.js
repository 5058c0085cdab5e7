// Every evening, each under a key of its own.

import { areDice, stepsOf } from "../game/evening.js";
import { areSameRules, changesIn, MOST_PLAYERS, rulesWith } from "../game/house_rules.js";
import { HABITS } from "../game/opponents.js";
import { peopleIn } from "../game/people.js";
import { RULES } from "../game/rules.js";
import { Memory, namesUnder } from "./memory.js";

/** @type {Map<string, Memory<Evening>>} */
const eveningMemories = new Map();

/**
 * An evening that was stored, if it has the right shape. Its events are checked when it is opened.
 * @type {(stored: Evening) => Evening}
 */
export function soundEvening(stored) {
  const { tab, rules, day, began, stake, opponents, events, dice, fingering } = stored;
  const isSound =
    ["table", "play"].includes(tab) &&
    [stake, ...peopleIn(events)].every((text) => typeof text === "string") &&
    (day === null || Number.isFinite(Date.parse(`${day}T12:00`))) &&
    Number.isFinite(began) &&
    opponents.every(([, habit]) => HABITS.some(([known]) => known === habit)) &&
    "players" in events[0] &&
    areDice(dice) &&
    typeof fingering === "object";
  if (!isSound) throw new TypeError("not an evening");
  return { ...stored, rules: changesIn(rulesWith(rules)) };
}

/** @param {string} id */
export function memoryOfEvening(id) {
  const memory = eveningMemories.get(id) ?? new Memory(`evening/${id}`, "evening", soundEvening);
  eveningMemories.set(id, memory);
  return memory;
}

/** The latest first. */
export function allEvenings() {
  const ids = new Set([...namesUnder("evening"), ...eveningMemories.keys()]);
  const found = [...ids].flatMap((id) => {
    const evening = memoryOfEvening(id).value;
    return evening ? [{ id, ...evening }] : [];
  });
  return found.sort((a, b) => b.began - a.began);
}

/**
 * The evenings of a tab that are still going on under the rules in force.
 * @param {Evening["tab"]} tab
 */
export const unendedEvenings = (tab) =>
  allEvenings().filter(
    (each) => each.tab === tab && !each.ended && areSameRules(rulesWith(each.rules), RULES),
  );

export const newEveningId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @type {(tab: Evening["tab"], events: Happening[]) => Evening} */
export const newEvening = (tab, events) => ({
  tab,
  rules: changesIn(RULES),
  day: new Date().toLocaleDateString("sv"), // Sweden writes 2026-12-25
  began: Date.now(),
  stake: "",
  quiet: false,
  opponents: [],
  ended: false,
  events,
  dice: [],
  fingering: {},
  next: null,
});

/**
 * An evening's steps, under the rules in force. Throws if its events cannot have happened.
 * @type {(evening: Evening, known?: Step[]) => Step[]}
 */
export function stepsOfEvening({ events, dice }, known) {
  const steps = stepsOf(events, known);
  const hasTooManyDice = dice.length > steps[steps.length - 1].game.turn.left;
  if (
    hasTooManyDice ||
    steps.some(({ names }) => names.length < 2 || names.length > MOST_PLAYERS)
  ) {
    throw new RangeError("not an evening");
  }
  return steps;
}
