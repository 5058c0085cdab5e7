// The strategy card that the Guide shows, and its keep from a throw, as players/card.py plays it.

import { DATA } from "../data.js";
import { tieMatters } from "./game.js";
import { guideFits } from "./house_rules.js";
import { keepUpTo } from "./opponents.js";
import { isMatch, RULES } from "./rules.js";
import { capOf } from "./setting.js";
import { afterKeep, fewestToKeep, pointsOf, sumOf } from "./turn.js";

/**
 * Return the cards that fit the current rules, by number of players, with the start of their
 * templates' ids. They are the page's own cards, or else the standard cards, or else none.
 */
export function cardsInForce() {
  /** @param {Rules} rules */
  const fits = (rules) => !isMatch() && guideFits(rules, "win");
  if (fits(DATA.rules) && DATA.cards[2]) return { cards: DATA.cards, template: "card" };
  // commands/page/standard_card.py has the standard card's loss under every mix of these three.
  const { ties, replay_order, keep_zeros } = RULES;
  const isCovered = fits({ ...DATA.book, ties, replay_order, keep_zeros });
  return { cards: isCovered ? DATA.standard_cards : {}, template: `standard-${ties}` };
}

/** @type {(card: CardNumbers, drill: Drill) => Faces} */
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
