// The card's keep, as players/card.py plays it, for the coach to measure a player against.

import { DATA } from "../data.js";
import { tieMatters } from "./game.js";
import { keepUpTo } from "./opponents.js";
import { RULES } from "./rules.js";
import { capOf } from "./setting.js";
import { afterKeep, fewestToKeep, pointsOf, sumOf } from "./turn.js";

/**
 * The Guide's card for a setting, if it has one for so many players and dice.
 * @param {Setting} setting
 */
export const cardFor = ({ players, totals }) =>
  players && !totals && RULES.dice === DATA.rules.dice ? DATA.cards[players] : undefined;

/** @type {(card: NonNullable<ReturnType<typeof cardFor>>, drill: Drill) => Faces} */
export function cardKeep({ rows, extras }, drill) {
  const { setting, turn } = drill;
  const row = rows[Number(setting.players) - setting.seat];
  const faces = keepUpTo(drill, 6);
  if (!turn.kept.length && !turn.skipped && afterKeep(turn, faces).moon) return faces;
  const first = Math.max(1, faces.filter((face) => pointsOf(face) === 0).length);
  const [points, spares] = [turn.points + sumOf(faces.slice(0, first)), faces.slice(first)];
  const [sum, slack] = [points + sumOf(spares), sumOf(spares) - spares.length];
  const bar = setting.beat ?? (capOf(setting) ?? Infinity) + 1;
  const leads = sum < bar && (sum <= row.stand || slack <= row.slack);
  if (leads || (sum === bar && tieMatters(setting) && slack <= row.tie_slack)) return faces;
  const room = Math.min(bar, Math.max(row.aim, turn.points)) - points;
  const fitting = extras.filter(
    (extra) =>
      extra.spares === spares.length &&
      extra.points === sumOf(spares.slice(0, extra.dice)) &&
      extra.room <= room,
  );
  const more = Math.max(0, ...fitting.map((extra) => extra.dice));
  return faces.slice(0, Math.max(first + more, fewestToKeep(turn)));
}
