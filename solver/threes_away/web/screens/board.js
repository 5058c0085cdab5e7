// The state of the table: who sits where, what each has scored, and what has just happened.

import { dueAfter, endsTurn, moverOf, standingsOf } from "../game/evening.js";
import { roundIsOver, settingOf, settlementOf } from "../game/game.js";
import { isMatch, RULES } from "../game/rules.js";
import { capOf } from "../game/setting.js";
import { bold, element, paragraph } from "./dom.js";
import { counted, facingText, listed, rounded, signed } from "./words.js";

/** @import {OpenEvening} from "../stored/open_evening.js" */

/** @param {Step} step */
export function statusText({ game, gameNumber }) {
  const setting = settingOf(game);
  if (game.winners.length) return `${isMatch() ? "Match" : "Game"} ${gameNumber} is over.`;
  if (isMatch()) return `Match ${gameNumber}. ${facingText(setting)}`;
  const isReplay = game.roundsBegun > 1 && capOf(setting) === null;
  const round = game.inPlayOff ? ", play-off" : isReplay ? `, round ${game.roundsBegun}` : "";
  return `Game ${gameNumber}${round}. Pot ${game.pot}. ${facingText(setting)}`;
}

/**
 * A place for each player: those in this round in their order, then any who sit it out.
 * @param {OpenEvening} opened
 */
export function boardOf({ steps, last }) {
  const [{ names, game }, standings] = [last, standingsOf(steps)];
  const sittingOut = [...names.keys()].filter((player) => !game.order.includes(player));
  const places = [...game.order, ...sittingOut].map((player, seat) => {
    const name = names[player];
    const outcome = seat < game.order.length ? (game.outcomes[seat] ?? "·") : "out";
    const isAhead = (game.winners.length ? game.winners : game.holders).includes(player);
    const balance = standings.get(name)?.balance ?? 0;
    return element(
      "li",
      { className: isAhead ? "ahead" : "", "aria-current": name === dueAfter(last) },
      element("bdi", { className: name === last.me ? "me" : "" }, name),
      bold(isMatch() ? rounded(game.totals[player]) : String(outcome)),
      element("span", {}, isMatch() ? `${rounded(balance)} won` : signed(balance), antesWord()),
    );
  });
  const label = `The players, each with ${isMatch() ? "their total" : "their score and balance"}`;
  const longestWord = Math.max(...names.flatMap((name) => name.split(" ")).map((w) => w.length));
  const style = `--name: ${Math.min(longestWord, 14)}ch`;
  return [
    paragraph("status", statusText(last)),
    element("ol", { className: "board", "aria-label": label, style }, ...places),
  ];
}

const antesWord = () => !isMatch() && element("span", { className: "unseen" }, " antes");

/**
 * The turns and rounds that these steps end, as sentences.
 * @type {(steps: Step[]) => string[]}
 */
export function storyOf(steps) {
  return steps.filter(endsTurn).flatMap((step) => {
    const { played, names, me } = step;
    /** @param {number[]} players */
    const called = (players) => listed(players.map((p) => (names[p] === me ? "you" : names[p])));
    const turn = turnStory(step, moverOf(step) === me ? "You" : moverOf(step));
    const round = roundIsOver(played) && roundStory(played, called);
    return round ? [turn, round] : [turn];
  });
}

/** @type {(step: Step, who: string) => string} */
function turnStory({ before, played, event }, who) {
  const outcome = played.outcomes.at(-1);
  const aside = "keep" in event ? ` (${[...before.turn.kept, ...event.keep].join("\u00a0")})` : "";
  if (outcome === "bust") return `${who} went bust.`;
  if (outcome === "moon") return `${who} shot the moon!`;
  if (isMatch()) return `${who} scored ${outcome}${aside}.`;
  const ante = outcome === 0 && RULES.zero_ante ? " A zero calls an ante from everyone." : "";
  return `${who} ${outcome === before.beat ? "tied on" : "took the lead with"} ${outcome}${aside}.${ante}`;
}

/** @type {(game: Game, called: (players: number[]) => string) => string} */
function roundStory(game, called) {
  const { winners, playingOn, paying, playOff } = settlementOf(game);
  if (isMatch()) return winners.length ? `The match goes to ${called(winners)}.` : "";
  const pot = `The pot of ${counted(game.pot, "ante")}`;
  if (winners.length > 1) return `${pot} is split between ${called(winners)}.`;
  if (winners.length) return `${pot} goes to ${called(winners)}.`;
  if (!playOff) {
    const cause = game.holders.length ? "A tie" : "Nobody made the cap";
    return `${cause}: everyone antes and plays again.`;
  }
  const everyone = paying.length > playingOn.length;
  return `A tie: ${everyone ? "everyone antes, and " : ""}${called(playingOn)} ${everyone ? "" : "ante and "}play off.`;
}

/**
 * A score as it was given, even if it turned out to be bust.
 * @param {import("../game/correction.js").Turn} turn
 */
export function scoreText({ events: [first], outcome }) {
  const given = "score" in first ? first.score : outcome;
  return given === undefined ? "…" : String(given);
}

/** @type {(step: Step) => string} How a game stands after this step. */
export function resultText({ names, game }) {
  const winners = listed(game.winners.map((player) => names[player]));
  if (!winners) return "not finished";
  return isMatch() ? `won by ${winners}` : `${counted(game.pot, "ante")} to ${winners}`;
}
