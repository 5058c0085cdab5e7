// The score sheet: every game of an evening, round by round, with running totals.

import { findTurn, turnsIn } from "../game/correction.js";
import { withoutUnplayedGame } from "../game/evening.js";
import { peopleIn } from "../game/people.js";
import { isMatch } from "../game/rules.js";
import { range } from "../game/turn.js";
import { beginCorrection } from "./correcting.js";
import { button, element, paragraph } from "./dom.js";
import { enteredScoreText, gameResultText } from "./ledger_words.js";
import { scoreGrid } from "./score_grid.js";
import { capitalised, gameWord, rounded, signed } from "./words.js";

/** @import {OpenEvening} from "../stored/open_evening.js" */

/**
 * Return one game's part of the sheet. `totals` has each player's balance after that game.
 * @type {(opened: OpenEvening, steps: Step[], people: string[], totals: Map<string, number>) => HTMLElement}
 */
function gameSection(opened, steps, people, totals) {
  const [last, turns] = [steps[steps.length - 1], turnsIn(steps)];
  const { names, game, gameNumber } = last;
  /** @type {(round: number, player: number) => Part} */
  function scoreCell(round, player) {
    const turn = findTurn(turns, round, player);
    if (!turn) return null;
    const [text, className] = [enteredScoreText(turn), turn.outcome === "bust" ? "over" : ""];
    if (opened.evening.tab === "play") return element("span", { className }, text);
    const edit = () => beginCorrection(opened, steps, { round, player });
    const label = `${names[player]}, round ${round}: ${text}. Edit`;
    const id = `cell-${gameNumber}-${round}-${player}`;
    return button(id, text, edit, { className, "aria-label": label });
  }
  /** @type {Parameters<typeof scoreGrid>[1]} */
  const rows = range(1, turns.at(-1)?.round ?? 0).map((round) => [
    String(round),
    (name) => scoreCell(round, names.indexOf(name)),
  ]);
  const sums = isMatch() ? game.totals.map(rounded) : game.balances.map(signed);
  rows.push([isMatch() ? "Total" : "Antes", (name) => sums[names.indexOf(name)]]);
  if (game.winners.length) {
    const [heading, format] = isMatch() ? ["Wins so far", rounded] : ["So far", signed];
    rows.push([heading, (name) => totals.has(name) && format(totals.get(name) ?? 0)]);
  }
  const title = `${capitalised(gameWord())} ${gameNumber}: ${gameResultText(last)}`;
  return element(
    "div",
    { id: `game-${gameNumber}`, className: "sheet", tabIndex: -1 },
    element("h3", {}, title),
    scoreGrid(people, rows),
  );
}

/** @type {(opened: OpenEvening) => Part[]} The latest game comes first. */
export function sheetParts(opened) {
  const events = withoutUnplayedGame(opened.evening.events);
  /** @type {Step[][]} */
  const games = [];
  for (const step of opened.steps.slice(0, events.length)) {
    if ("players" in step.event) games.push([]);
    games[games.length - 1].push(step);
  }
  if (!games.length) return [paragraph("", "Nothing has been played yet.")];
  const [people, totals] = [peopleIn(events), new Map()];
  const sections = games.map((steps) => {
    const { names, game } = steps[steps.length - 1];
    for (const [player, name] of game.winners.length ? names.entries() : []) {
      totals.set(name, (totals.get(name) ?? 0) + game.balances[player]);
    }
    return gameSection(opened, steps, people, totals);
  });
  const hint = `Tap a score to edit or delete its ${gameWord()}.${isMatch() ? "" : " Grey scores were bust."}`;
  return [opened.evening.tab === "table" && paragraph("small", hint), ...sections.reverse()];
}
