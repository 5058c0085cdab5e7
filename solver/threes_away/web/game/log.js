// An evening as the CSV log of docs/formats.md, which `threes review` reads.

import { DATA } from "../data.js";
import { moverOf } from "./evening.js";
import { IS_MATCH } from "./game.js";

const COLUMNS = "game,round,player,dice,kept,score,threes_players,threes_rules,threes_goal";

/** @param {Faces} faces */
const bracketed = (faces) => `[${faces.join("][")}]`;

/**
 * A name that a spreadsheet would take for a formula is marked as text.
 * @param {string} name
 */
const nameCell = (name) => `"${name.replace(/^[=+\-@']/, "'$&").replaceAll('"', '""')}"`;

/** @param {Step[]} steps */
export function logOf(steps) {
  const rows = steps.flatMap((step) => {
    const { event, before, gameNumber, names } = step;
    if ("players" in event || "order" in event) return [];
    const place = [gameNumber, before.roundsBegun, nameCell(moverOf(step))];
    const deed =
      "keep" in event ? [bracketed(event.dice), bracketed(event.keep), ""] : ["", "", event.score];
    return [[...place, ...deed, names.length, DATA.rules_line, IS_MATCH ? "match" : "win"].join()];
  });
  const text = `${[COLUMNS, ...rows].join("\n")}\n`;
  return /\P{ASCII}/u.test(text) ? `\ufeff${text}` : text; // Excel misreads accents without it
}
