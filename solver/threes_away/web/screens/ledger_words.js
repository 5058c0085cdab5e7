// Evenings, games and players in words, for the ledger's screens.

import { withoutUnplayedGame } from "../game/evening.js";
import { rulesWith, shortRulesText } from "../game/house_rules.js";
import { peopleIn, seatingsIn } from "../game/people.js";
import { isMatch } from "../game/rules.js";
import { counted, countedGames, dayText, listed } from "./words.js";

const TIME_OF_DAY = new Intl.DateTimeFormat("en-GB", { timeStyle: "short" });

/** @param {Evening} evening Return its date and starting time. */
export const eveningTitle = (evening) =>
  dayText(evening) + (evening.day ? `, ${TIME_OF_DAY.format(evening.began)}` : "");

/** @param {Evening} evening Say who played, how many games, and under which rules. */
export function eveningText({ tab, rules, events, ended }) {
  const played = withoutUnplayedGame(events);
  const games = countedGames(seatingsIn(played).length, Boolean(rules.rounds));
  const who = tab === "play" ? "Against the computer" : listed(peopleIn(played));
  const rulesName = Object.keys(rules).length
    ? `Rules: ${shortRulesText(rulesWith(rules))}`
    : "Standard rules";
  return `${who}. ${games}${ended ? "" : " so far"}. ${rulesName}.`;
}

/** @type {(name: string, me?: string | null) => string} Return a name for the middle of a sentence. */
export const nameOrYou = (name, me) => (name === me || name === "You" ? "you" : name);

/** @type {(name: string, me?: string | null) => string} Return "Ann's" or "your". */
export const possessiveOf = (name, me) => (nameOrYou(name, me) === "you" ? "your" : `${name}'s`);

/** @param {string[]} names A column must be this wide, since names wrap only between words. */
export const longestWordLength = (names) =>
  Math.max(...names.flatMap((name) => name.split(" ")).map((word) => word.length));

/**
 * Return a turn's score as it was entered, even if that score was bust.
 * @param {import("../game/correction.js").Turn} turn
 */
export function enteredScoreText({ steps: [{ event }], outcome }) {
  const entered = "score" in event ? event.score : outcome;
  return entered === undefined ? "…" : String(entered);
}

/** @type {(last: Step) => string} Say how a game ended, as in "6 antes to Ben". */
export function gameResultText({ names, game }) {
  const winners = listed(game.winners.map((player) => nameOrYou(names[player])));
  if (!winners) return "not finished";
  if (isMatch()) return `won by ${winners}`;
  return `${counted(game.pot, "ante")} ${game.winners.length > 1 ? "split between" : "to"} ${winners}`;
}
