// Asking what happened at a real table: a turn's score, or the order drawn for a replay.

import { settlementOf } from "../game/game.js";
import { actionHeading, button, element, group } from "./dom.js";
import { redraw } from "./frame.js";
import { nameOrYou } from "./ledger_words.js";
import { ScorePad } from "./score_pad.js";
import { listed } from "./words.js";

/**
 * @typedef {object} Prompt
 * @property {Part[]} parts
 * @property {Part} [pad]
 * @property {Part[]} buttons
 * @property {string} spoken
 * @property {string} [phase]
 * @property {(digit: number) => void} [onDigit]
 */

/** @type {(text: string, ...more: Part[]) => {parts: Part[], spoken: string}} */
export const asking = (text, ...more) => ({
  parts: [element("div", { id: "answer" }, actionHeading(text), ...more)],
  spoken: text,
});

/** @type {(question: string, setting: Setting, onScore: (score: Outcome) => void) => Prompt} */
export function scorePrompt(question, setting, onScore) {
  const pad = new ScorePad(setting, onScore);
  return {
    ...asking(question),
    pad: pad.keys(),
    buttons: pad.buttons(),
    onDigit: pad.onDigit,
  };
}

/** @type {number[]} The players who have been tapped so far, for a replay's order. */
let partialOrder = [];

/** Clear a score or an order that is only partly entered. Return whether there was one. */
export function clearPartialEntry() {
  const wasOrdering = partialOrder.length > 0;
  partialOrder = [];
  return ScorePad.clear() || wasOrdering;
}

/** @type {(step: Step, onOrder: (order: number[]) => void) => Prompt} */
export function orderPrompt({ names, game }, onOrder) {
  const { playingOn } = settlementOf(game);
  const order = partialOrder.filter((player) => playingOn.includes(player));
  const unplaced = playingOn.filter((player) => !order.includes(player));
  /** @param {number} player */
  const place = (player) => {
    const others = unplaced.filter((each) => each !== player);
    partialOrder = others.length > 1 ? [...order, player] : [];
    if (others.length > 1) redraw();
    else onOrder([...order, player, ...others]);
  };
  const placed = listed(order.map((player) => nameOrYou(names[player])));
  const keys = unplaced.map((player) =>
    button(`next-${player}`, names[player], () => place(player)),
  );
  return {
    ...asking(placed ? `Who throws after ${placed}?` : "Draw for the order. Who throws first?"),
    pad: group("row", "The players", keys),
    buttons: [],
    phase: placed,
  };
}
