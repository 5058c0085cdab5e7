// Describing what an edit changes in a game, for the user to confirm.

import { findTurn, turnsByPlayerId, turnsIn } from "../game/correction.js";
import { range } from "../game/turn.js";
import { enteredScoreText, gameResultText, nameOrYou, possessiveOf } from "./ledger_words.js";
import { listed } from "./words.js";

/** @import {Draft, Turn} from "../game/correction.js" */

/** @type {(names: string[], seats: Draft["seats"]) => string[]} */
function seatChanges(names, seats) {
  const removed = names.filter((_, id) => !seats.some((seat) => seat.id === id));
  const isReordered = seats.some(({ id }, index) => id < seats[index - 1]?.id);
  return [
    ...removed.map((name) => `Take out ${nameOrYou(name)}`),
    ...seats
      .filter(({ id, name }) => names[id] !== name)
      .map(({ id, name }) =>
        id < names.length ? `Give ${possessiveOf(names[id])} scores to ${name}` : `Add ${name}`,
      ),
    ...(isReordered ? [`Change the order to ${listed(seats.map(({ name }) => name))}`] : []),
  ];
}

/** @param {Turn} turn */
const countThrows = ({ steps }) => steps.filter(({ event }) => "keep" in event).length;

/** @type {(name: string, old: Turn | undefined, now: Turn) => string[]} */
function turnChanges(name, old, now) {
  const [who, score] = [`${name}, round ${now.round}`, enteredScoreText(now)];
  if (!old) return [`${who}: ${score}`];
  const lost = countThrows(now) < countThrows(old) ? ", and throws that were entered are lost" : "";
  if (enteredScoreText(old) !== score) {
    return [`${who}: from ${enteredScoreText(old)} to ${score}${lost}`];
  }
  const [oldBeat, beat] = [old, now].map(({ steps }) => steps[0].before.beat);
  const isEnteredBust = score === "bust" && !countThrows(now);
  if (isEnteredBust && oldBeat !== null && Number(beat) > oldBeat) {
    return [`${who}: stays bust, although the score to beat is now ${beat}`];
  }
  if (old.outcome === now.outcome) return lost ? [`${who}: still ${score}${lost}`] : [];
  return [`${who}: ${score} ${now.outcome === "bust" ? "is now bust" : "now counts"}`];
}

/**
 * List the changes to a game's players, turns and rounds, each without a full stop.
 * @type {(original: Step[], replayed: Step[], seats: Draft["seats"]) => string[]}
 */
export function gameChanges(original, replayed, seats) {
  const oldTurns = turnsIn(original);
  const newTurns = turnsByPlayerId(replayed, seats);
  const names = new Map(seats.map(({ id, name }) => [id, name]));
  const lastRound = newTurns.at(-1)?.round ?? 0;
  const lostTurns = oldTurns.filter(
    ({ round, player }) =>
      round <= lastRound && names.has(player) && !findTurn(newTurns, round, player),
  );
  const lostRounds = range(lastRound + 1, oldTurns.at(-1)?.round ?? 0).map(String);
  return [
    ...seatChanges(original[0].names, seats),
    ...newTurns.flatMap((turn) =>
      turnChanges(names.get(turn.player) ?? "", findTurn(oldTurns, turn.round, turn.player), turn),
    ),
    ...lostTurns.map(({ round, player }) => `${names.get(player)}, round ${round}: turn removed`),
    ...(lostRounds.length === 1 ? [`Round ${lostRounds[0]} is removed`] : []),
    ...(lostRounds.length > 1 ? [`Rounds ${listed(lostRounds)} are removed`] : []),
  ];
}

/** @type {(original: Step[], replayed: Step[]) => string} */
export function resultChangeText(original, replayed) {
  const [old, now] = [original, replayed].map((steps) => gameResultText(steps[steps.length - 1]));
  return old === now ? `The result stays: ${now}.` : `New result: ${now}. It was: ${old}.`;
}
