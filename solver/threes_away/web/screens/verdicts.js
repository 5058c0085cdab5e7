// A verdict in words: the better keep, how the chance to win changed, and the reason.

import { endingsAfter } from "../game/advice.js";
import { RULES } from "../game/rules.js";
import { canBust, goalOf } from "../game/setting.js";
import { asRead, total } from "../game/turn.js";
import { noteShown } from "../stored/record.js";
import { bold, disclosure, element, paragraph } from "./dom.js";
import { keepText, percent, valueText } from "./words.js";

/** @import {Verdict} from "../game/advice.js" */
/** @typedef {[label: string, includes: (outcome: Outcome) => boolean]} EndingGroup */

/**
 * Say how a worse move changes the value, as in "chance to win fell from 35% to 2%".
 * @type {(setting: Setting, best: Move, other: Move, isPresent?: boolean) => string}
 */
export function changeText(setting, best, other, isPresent = false) {
  const [from, to] = [best, other].map(({ value }) => valueText(setting, value));
  const isShare = goalOf(setting) === "win" && RULES.ties === "split";
  const change =
    goalOf(setting) === "average"
      ? `average score ${isPresent ? "rises" : "rose"}`
      : `${isShare ? "share of the pot" : "chance to win"} ${isPresent ? "falls" : "fell"}`;
  return from === to ? `${change} very slightly from ${from}` : `${change} from ${from} to ${to}`;
}

/**
 * Return the score at which to split low scores from high ones, to show why `best` is better. It is
 * the score up to which `best` gains most over `other`.
 * @type {(setting: Setting, best: Move, other: Move) => number}
 */
function decidingScore(setting, best, other) {
  const [ofBest, ofOther] = [best, other].map((move) => endingsAfter(setting, move));
  const scores = ofBest.filter(({ outcome }) => typeof outcome === "number");
  let extraChance = 0;
  const gains = scores.slice(0, -1).map(({ chance, value }, score) => {
    extraChance += chance - ofOther[score].chance;
    return extraChance * (value - scores[score + 1].value);
  });
  return gains.indexOf(Math.max(...gains));
}

/**
 * Sort every way that a turn can end into a few groups, each with the words that describe it.
 * @type {(setting: Setting, best: Move, other: Move) => EndingGroup[]}
 */
function endingGroups(setting, best, other) {
  const { beat } = setting;
  /** @type {EndingGroup} */
  const moon = ["make the moon", (end) => end === "moon"];
  if (canBust(setting)) {
    return [
      moon,
      ["take the lead", (end) => typeof end === "number" && end !== beat],
      ["tie", (end) => end === beat],
      ["go bust", (end) => end === "bust"],
    ];
  }
  const low = decidingScore(setting, best, other);
  return [
    moon,
    [low ? `score ${low} or less` : "score 0", (end) => typeof end === "number" && end <= low],
    [`score over ${low}`, (end) => typeof end === "number" && end > low],
  ];
}

/**
 * Explain a move's value, in a line for each way that it can end. Nothing is left out, so the lines
 * add up to the value.
 * @type {(setting: Setting, move: Move, groups: EndingGroup[]) => string[]}
 */
function endingLines(setting, move, groups) {
  const endings = endingsAfter(setting, move);
  return groups.flatMap(([label, includes]) => {
    const included = endings.filter(({ outcome }) => includes(outcome));
    const chance = total(included.map((ending) => ending.chance));
    if (!chance) return [];
    const value = total(included.map((ending) => ending.chance * ending.value)) / chance;
    const isScore = move.result === "stop" && !canBust(setting);
    const what = isScore ? `score ${move.after.points}` : label;
    const often = move.result === "throw" ? `${percent(chance)} of the time you` : "You";
    const replay = label === "go bust" ? ", through a replay" : "";
    const result = !value
      ? "lose"
      : value > 1 - 1e-12
        ? "win"
        : `then win ${percent(value)}${replay}`;
    return [`${often} ${what}, and ${result}.`];
  });
}

/**
 * Make a "Why?" that opens to compare two moves. For the lowest average, the values say it all.
 * @type {(setting: Setting, best: Move, other: Move) => Part}
 */
export function reasonPart(setting, best, other) {
  if (goalOf(setting) === "average") return null;
  const groups = endingGroups(setting, best, other);
  const parts = [best, other].flatMap((move) => {
    const name = move.keep.length ? `Keeping ${keepText(move.keep)}` : "Skipping";
    const lines = endingLines(setting, move, groups).map((line) => element("li", {}, line));
    return [
      paragraph("", bold(`${name} wins ${percent(move.value)} in all.`)),
      element("ul", {}, ...lines),
    ];
  });
  return disclosure("Why?", ...parts);
}

/** @type {(best: Move, made: Move) => string} */
export function betterText({ keep }, made) {
  const only = keep.length < made.keep.length ? "only " : "";
  return `better to ${keep.length ? `keep ${only}${keepText(keep)}` : "skip"}`;
}

/** @param {Verdict} verdict */
export function verdictText({ setting, dice, made, best }) {
  const from = `From your ${asRead(dice).join(" ")}`;
  const choice = made.keep.length ? `kept ${keepText(made.keep)}` : "skipped";
  if (!made.loss) return `✓ ${from} you ${choice}: best play.`;
  return `✗ ${from} it was ${betterText(best, made)}. You ${choice}, and your ${changeText(setting, best, made)}.`;
}

/**
 * Draw a verdict, and note that the player has now seen the answer.
 * @param {Verdict} verdict
 */
export function verdictLine(verdict) {
  const { setting, best, made } = verdict;
  noteShown(verdict);
  return element(
    "div",
    { className: "verdict", tabIndex: -1 },
    paragraph(made.loss ? "warning" : "", verdictText(verdict)),
    made.loss > 0 && reasonPart(setting, best, made),
  );
}
