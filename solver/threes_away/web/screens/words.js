// Positions, moves and values in plain words.

import { DATA } from "../data.js";
import { allBust } from "../game/advice.js";
import { pointsAdded, usualTieValue } from "../game/game.js";
import { rulesText } from "../game/house_rules.js";
import { moonFirst, passesOverAMoon, turnedOver } from "../game/moves.js";
import { isMatch, RULES } from "../game/rules.js";
import { capOf, endOf, goalOf, limitOf } from "../game/setting.js";
import { asRead } from "../game/turn.js";

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** @type {(count: number, areMatches?: boolean) => string} */
export const countedGames = (count, areMatches = isMatch()) =>
  areMatches ? counted(count, "match", "matches") : counted(count, "game");

export const gameWord = () => (isMatch() ? "match" : "game");

/** @param {string} text */
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** @param {number} chance To a whole number, unless that would make it look certain. */
export function percent(chance) {
  if (chance > 0 && chance < 0.01)
    return chance < 0.001 ? "under 0.1%" : `${(100 * chance).toFixed(1)}%`;
  return chance < 1 - 1e-12 && chance > 0.99 ? "over 99%" : `${Math.round(100 * chance)}%`;
}

const LONG_DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "full" });

/** @param {Evening} evening */
export const dayText = ({ day }) =>
  day ? LONG_DATE.format(new Date(`${day}T12:00`)) : "An earlier evening, with no date";

/** @param {string[]} names */
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);

/**
 * To two places at most.
 * @param {number} number
 */
export const rounded = (number) => String(Number(number.toFixed(2))).replace("-", "−");

/** @param {number} number */
export const signed = (number) => (number >= 0.005 ? "+" : "") + rounded(number);

/** @type {(setting: Setting, value: number) => string} */
export function valueText(setting, value) {
  if (goalOf(setting) === "average") return value.toFixed(2);
  if (value > 0 && value < 0.0005) return "<0.1%";
  return value < 1 && value >= 0.9995 ? ">99.9%" : `${(100 * value).toFixed(1)}%`;
}

/** @param {number} loss Of a chance. */
export const pointsText = (loss) =>
  `${loss > 0 && loss < 0.001 ? "<0.1" : (100 * loss).toFixed(1)} pts`;

/** @type {(setting: Setting, loss: number) => string} */
export function lossText(setting, loss) {
  if (goalOf(setting) !== "average") return pointsText(loss);
  return loss > 0 && loss < 0.01 ? "<0.01" : loss.toFixed(2);
}

/**
 * What follows a value, to say what it is.
 * @param {Setting} setting
 */
export const valueMeaning = (setting) =>
  ({
    average: " is your average score from here",
    beat: ` against ${setting.beat} if you throw last, a tie ${["losing", "counting half", "winning"][2 * usualTieValue()]}`,
    win: RULES.ties === "split" ? " of the pot, on average" : " chance of the pot",
    match: " chance of the match, with a tie shared",
  })[goalOf(setting)];

/**
 * What the advice aims at, and what it takes for granted.
 * @param {Setting} setting
 */
export function goalText(setting) {
  const aim = {
    average: "the lowest average score",
    beat: "the best chance against one score. It assumes that you throw last: if not, set Players",
    win: `the best ${RULES.ties === "split" ? "share" : "chance"} of the pot, against perfect players`,
    match: `the lowest total. It assumes ${setting.players === 2 ? "a perfect opponent" : `that ${DATA.plan}`}`,
  }[goalOf(setting)];
  const toWin = isMatch() && !setting.players ? " To win the match, set Players." : "";
  return `Goal: ${aim}.${toWin} Rules: ${rulesText(RULES)}.`;
}

export const UNSETTLED =
  "Best play does not settle under these rules: every way to play has a slightly better reply. This is the nearest that was found, so its chances are approximate.";

/** @param {Setting} setting */
export function facingText(setting) {
  const { beat, held, totals, round } = setting;
  if (totals) return `Round ${round} of ${RULES.rounds}.`;
  if (isMatch() && beat === null) return "";
  const cap = capOf(setting) === null ? "" : `Round ${round}, cap ${capOf(setting)}. `;
  const tied = held > 2 ? `, held by ${held}` : held === 2 ? ", tied" : "";
  return cap + (beat === null ? "No score to beat." : `${beat} to beat${tied}.`);
}

/** @param {Setting} setting */
export function settingText(setting) {
  const { players, seat, totals } = setting;
  const place = players ? `Seat ${seat} of ${players}. ` : "";
  const marked = totals?.map((sum, at) => rounded(sum) + (at + 1 === seat ? " (yours)" : ""));
  return place + facingText(setting) + (marked ? ` Totals ${marked.join(", ")}.` : "");
}

/**
 * "Keep 3" could be read as three dice.
 * @param {Faces} keep
 */
export const keepText = (keep) =>
  keep.length === 0 ? "nothing" : keep.length === 1 ? `the ${keep[0]}` : keep.join(" ");

/** @param {Move} move */
export function acceptText({ keep, result }) {
  if (!keep.length) return "Skip, and throw again";
  return `Keep ${keepText(keep)}${result === "stop" ? " and stop" : ""}`;
}

/** @type {(drill: Drill, moves: Move[]) => string} */
export function bestPlayText({ setting, dice }, moves) {
  const [{ keep, after, result }] = moves;
  if (allBust(moves)) return `You are bust: every keep is above ${limitOf(setting)}`;
  if (!keep.length) return "Skip: keep nothing, and throw them all again";
  const turned = turnedOver(asRead(dice), keep);
  const others = ["", "die", "two", "three", "four"][after.left] ?? `${after.left} dice`;
  const action = {
    moon: "The moon! Keep them all",
    bust: `Keep ${keepText(keep)} and go bust: nothing does better`,
    stop: `Stop here, on a score of ${after.points}`,
    throw: `Keep ${keepText(keep)} and throw the other ${others}`,
  }[result];
  const best = turned.length ? `Turn over ${turned.join(" ")}. ${action}` : action;
  return passesOverAMoon(moves) ? `${moonFirst()}. Only for the lowest average: ${best}` : best;
}

const TIE_FOLLOWS = {
  all: "everyone antes and plays again",
  tied: "those who tied play off",
  split: "you split the pot",
  earliest: "the earlier player takes the pot",
};

/**
 * What a finished turn has come to.
 * @type {(setting: Setting, turn: State) => string}
 */
export function endText(setting, turn) {
  const { players, seat, beat, totals } = setting;
  const [end, score] = [endOf(setting, turn), turn.points];
  if (totals) {
    const added = pointsAdded(end ?? score);
    return `You score ${rounded(added)}, for a total of ${rounded(totals[seat - 1] + added)}`;
  }
  if (end === "moon") return "The moon takes the pot";
  if (end === "bust") return `You are bust: ${score} is above ${limitOf(setting)}`;
  if (!players && beat === null) return `Your score is ${score}`;
  if (!players) return `Your ${score} ${score === beat ? "ties" : "beats"} the ${beat}`;
  if (seat === players && score !== beat) return `You take the pot, with ${score}`;
  if (seat === players) {
    const follows = TIE_FOLLOWS[RULES.ties === "all" && score === 0 ? "tied" : RULES.ties];
    return `You tie on ${score}: ${follows}`;
  }
  const standing = score === beat ? "tie on" : "lead with";
  return `You ${standing} ${score}, and ${players - seat} ${players - seat > 1 ? "are" : "is"} still to throw`;
}

/** @param {Setting} setting */
export const whyBustHasAChance = (setting) =>
  setting.beat === null
    ? ": if nobody makes the cap, or there is a tie, everyone plays again"
    : ": if the round ends in a tie, everyone plays again";
