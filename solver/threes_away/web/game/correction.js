// Putting a score right: its game is played again, with every other turn as it was made.

import { canHappen, endsTurn, stepAfter } from "./evening.js";
import { playerOf, roundIsOver, settingOf } from "./game.js";
import { canBust } from "./setting.js";

/**
 * @typedef {object} Turn
 * @property {number} round
 * @property {number} player
 * @property {Happening[]} events
 * @property {Outcome | undefined} outcome Undefined while it is being played.
 *
 * @typedef {object} Correction
 * @property {{round: number, player: number, score: Outcome}[]} scores The first is the one put
 *   right. The others are turns that it calls for.
 * @property {{round: number, order: number[]}[]} orders The draws that it calls for.
 */

/** @type {(steps: Step[]) => Turn[]} The turns of one game. */
export function turnsIn(steps) {
  /** @type {Turn[]} */
  const turns = [];
  for (const { event, before, played } of steps) {
    if ("players" in event || "order" in event) continue;
    const begun = turns.at(-1)?.outcome === undefined ? turns.pop() : undefined;
    turns.push({
      round: before.roundsBegun,
      player: playerOf(before),
      events: [...(begun?.events ?? []), event],
      outcome: played.outcomes[before.outcomes.length],
    });
  }
  return turns;
}

/** @type {<Each extends {round: number, player: number}>(turns: Each[], round: number, player: number) => Each | undefined} */
export const turnOf = (turns, round, player) =>
  turns.find((turn) => turn.round === round && turn.player === player);

/**
 * A turn's steps in the game as it now stands. It may now go bust sooner.
 * @type {(last: Step, turn: Turn) => Step[]}
 */
function turnAgain(last, { events, outcome }) {
  /** @type {Step[]} */
  const steps = [];
  for (const event of events) {
    steps.push(stepAfter(steps.at(-1) ?? last, event));
    if (endsTurn(steps[steps.length - 1])) break;
  }
  // One that was given up as bust has no more throws to go on with.
  const wasGivenUp = outcome === "bust" && !endsTurn(steps[steps.length - 1]);
  const again = wasGivenUp ? [stepAfter(last, { score: "bust" })] : steps;
  const isBust = again[again.length - 1].played.outcomes[last.game.outcomes.length] === "bust";
  return isBust && !canBust(settingOf(last.game)) ? [] : again;
}

/**
 * One game's steps after a correction, as far as its turns and draws are known.
 * @type {(before: Step[], correction: Correction) => Step[]}
 */
export function correctedGame(before, { scores, orders }) {
  const turns = turnsIn(before);
  const drawn = before.flatMap(({ event, before }) =>
    "order" in event ? [{ round: before.roundsBegun, order: event.order }] : [],
  );
  /** @type {(last: Step) => Step[]} */
  function stepsAfter(last) {
    const { game } = last;
    if (roundIsOver(game)) {
      const draw = [...orders, ...drawn].find(
        ({ round, order }) => round === game.roundsBegun && canHappen(game, { order }),
      );
      return draw ? [stepAfter(last, { order: draw.order })] : [];
    }
    const given = turnOf(scores, game.roundsBegun, playerOf(game));
    if (given) return [stepAfter(last, { score: given.score })];
    const turn = turnOf(turns, game.roundsBegun, playerOf(game));
    return turn ? turnAgain(last, turn) : [];
  }
  const steps = [before[0]];
  for (let more = stepsAfter(before[0]); more.length; more = stepsAfter(steps[steps.length - 1])) {
    steps.push(...more);
    const last = steps[steps.length - 1];
    if ("keep" in last.event && !endsTurn(last)) break; // the turn in hand
  }
  return steps;
}
