// Asking a real table what happened: a turn's score, or the order that it drew.

import { dueAfter } from "../game/evening.js";
import { settingOf, settlementOf } from "../game/game.js";
import { actionHeading, button, element, group } from "./dom.js";
import { redraw } from "./frame.js";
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

/** @type {(step: Step, onScore: (score: Outcome) => void) => Prompt} The turn after this step. */
export function scorePrompt(step, onScore) {
  const [name, pad] = [dueAfter(step), new ScorePad(settingOf(step.game), onScore)];
  return {
    ...asking(`What did ${name === step.me ? "you" : name} score?`),
    pad: pad.keys(),
    buttons: pad.buttons(),
    onDigit: pad.onDigit,
  };
}

/** @type {number[]} */
let placedSoFar = [];

/** Forget a score that is half typed, or an order half given. Gives whether there was one. */
export function dropHalfSaid() {
  const wasOrdering = placedSoFar.length > 0;
  placedSoFar = [];
  return ScorePad.clear() || wasOrdering;
}

/** @type {(step: Step, onOrder: (order: number[]) => void) => Prompt} */
export function orderPrompt({ names, game }, onOrder) {
  const { playingOn } = settlementOf(game);
  const order = placedSoFar.filter((player) => playingOn.includes(player));
  const unplaced = playingOn.filter((player) => !order.includes(player));
  /** @param {number} player */
  const place = (player) => {
    const others = unplaced.filter((each) => each !== player);
    placedSoFar = others.length > 1 ? [...order, player] : [];
    if (others.length > 1) redraw();
    else onOrder([...order, player, ...others]);
  };
  const placed = listed(order.map((player) => names[player]));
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
