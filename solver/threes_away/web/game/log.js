// An evening as the CSV log of docs/logs.md, which `threes review` reads.

import { playerOf, roundIsOver } from "./game.js";
import { rulesLine } from "./house_rules.js";
import { isMatch, RULES } from "./rules.js";

const COLUMNS = "game,round,player,dice,kept,score,threes_players,threes_rules,threes_goal";

/** @param {Faces} faces */
const bracketed = (faces) => `[${faces.join("][")}]`;

/**
 * A name that a spreadsheet would take for a formula is marked as text.
 * @param {string} name
 */
const nameCell = (name) => `"${name.replace(/^[=+\-@']/, "'$&").replaceAll('"', '""')}"`;

/** @type {(step: Step) => string[]} */
function rowsOf({ event, before, played, gameNumber, names }) {
  if ("players" in event || "order" in event) return [];
  const about = [names.length, rulesLine(RULES), isMatch() ? "match" : "win"];
  /** @type {(player: number, ...deed: (string | number)[]) => string} */
  const row = (player, ...deed) =>
    [gameNumber, before.roundsBegun, nameCell(names[player]), ...deed, ...about].join();
  const deed =
    "keep" in event ? [bracketed(event.dice), bracketed(event.keep), ""] : ["", "", event.score];
  // Those whom a moon leaves without a turn are named too, since they have paid.
  const cutOff = roundIsOver(played) ? played.order.slice(played.outcomes.length) : [];
  return [row(playerOf(before), ...deed), ...cutOff.map((player) => row(player, "", "", "-"))];
}

/** @param {Step[]} steps */
export function logOf(steps) {
  const rows = steps.flatMap(rowsOf);
  const text = `${[COLUMNS, ...rows].join("\n")}\n`;
  return /\P{ASCII}/u.test(text) ? `\ufeff${text}` : text; // Excel misreads accents without it
}
