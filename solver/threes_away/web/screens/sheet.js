// The score sheet: every game of an evening, round by round.

import { turnOf, turnsIn } from "../game/correction.js";
import { isMatch } from "../game/rules.js";
import { range } from "../game/turn.js";
import { OpenEvening } from "../stored/open_evening.js";
import { resultText, scoreText } from "./board.js";
import { beginCorrection } from "./correcting.js";
import { box, button, element, paragraph } from "./dom.js";
import { capitalised, gameWord, rounded, signed } from "./words.js";

/** @type {(opened: OpenEvening, steps: Step[]) => HTMLElement} */
function gameTable(opened, steps) {
  const [last, turns] = [steps[steps.length - 1], turnsIn(steps)];
  const { names, game, gameNumber } = last;
  /** @type {(round: number, player: number) => HTMLElement} */
  function cell(round, player) {
    const turn = turnOf(turns, round, player);
    if (!turn) return element("td");
    const className = turn.outcome === "bust" ? "over" : "";
    if (turn.outcome === undefined || opened.evening.tab === "play") {
      return element("td", { className }, scoreText(turn));
    }
    const label = `${names[player]}, round ${round}: ${scoreText(turn)}. Put it right`;
    const correct = () => beginCorrection(opened, steps, turn);
    const id = `cell-${gameNumber}-${round}-${player}`;
    return element(
      "td",
      {},
      button(id, scoreText(turn), correct, { className, "aria-label": label }),
    );
  }
  /** @type {(heading: string, cells: HTMLElement[]) => HTMLElement} */
  const row = (heading, cells) => element("tr", {}, element("th", {}, heading), ...cells);
  const rounds = range(1, turns.at(-1)?.round ?? 0);
  const sums = isMatch() ? game.totals.map(rounded) : game.balances.map(signed);
  const table = element(
    "table",
    {},
    row(
      "Round",
      names.map((name) => element("th", {}, element("bdi", {}, name))),
    ),
    ...rounds.map((round) =>
      row(
        String(round),
        names.map((_, player) => cell(round, player)),
      ),
    ),
    row(
      isMatch() ? "Total" : "Antes",
      sums.map((sum) => element("td", {}, sum)),
    ),
  );
  const heading = element(
    "h3",
    {},
    `${capitalised(gameWord())} ${gameNumber}: ${resultText(last)}`,
  );
  return box("sheet", heading, box("sideways", table));
}

/** @type {(opened: OpenEvening) => Part[]} The latest game comes first. */
export function sheetParts(opened) {
  /** @type {Step[][]} */
  const games = [];
  for (const step of opened.steps) {
    if ("players" in step.event) games.unshift([]);
    games[0].push(step);
  }
  return [
    opened.evening.tab === "table" && paragraph("small", "Tap any score to put it right."),
    ...games.map((steps) => gameTable(opened, steps)),
  ];
}
