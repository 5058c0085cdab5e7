// An evening is a list of happenings. Everything else is worked out from them, a step at a time.

import { solving } from "../solve/solved.js";
import { verdictOn } from "./advice.js";
import {
  awaitsOrder,
  drillOf,
  newGame,
  playerOf,
  roundIsOver,
  settled,
  settlementOf,
  withKeep,
  withOutcome,
} from "./game.js";
import { asRead, keepsOf, possibleScores, range } from "./turn.js";

/** @import {Verdict} from "./advice.js" */

/** @type {(last: Step | undefined, event: Happening) => Step} */
export function stepAfter(last, event) {
  if ("players" in event) {
    const game = newGame(event.players.length);
    const gameNumber = (last?.gameNumber ?? 0) + 1;
    const { players: names, me } = event;
    return { event, gameNumber, names, me, before: game, played: game, game };
  }
  if (!last || !canHappen(last.game, event)) throw new RangeError("that cannot happen now");
  const before = last.game;
  if ("order" in event) {
    return { ...last, event, before, played: before, game: settled(before, event.order) };
  }
  const played = "score" in event ? withOutcome(before, event.score) : withKeep(before, event.keep);
  const game = roundIsOver(played) && !awaitsOrder(played) ? settled(played) : played;
  return { ...last, event, before, played, game };
}

/**
 * @param {Happening[]} events
 * @param {Step[]} known Earlier steps, of which any with the same events are not worked out again.
 */
export function stepsOf(events, known = []) {
  const firstNew = known.findIndex((step, place) => step.event !== events[place]);
  const steps = known.slice(0, firstNew < 0 ? known.length : firstNew);
  for (const event of events.slice(steps.length)) steps.push(stepAfter(steps.at(-1), event));
  return steps;
}

/** @param {Faces} dice */
export const areDice = (dice) => dice.every((die) => range(1, 6).includes(die));

/** @type {(game: Game, event: Exclude<Happening, {players: string[]}>) => boolean} */
export function canHappen(game, event) {
  if ("order" in event) {
    const due = awaitsOrder(game) ? settlementOf(game).playingOn : [];
    return due.length > 0 && String([...due].sort()) === String([...event.order].sort());
  }
  if (roundIsOver(game)) return false;
  if ("score" in event) return [...possibleScores(), "bust", "moon"].includes(event.score);
  if (event.dice.length !== game.turn.left || !areDice(event.dice)) return false;
  const keeps = keepsOf(asRead(event.dice), game.turn.skipped);
  return keeps.map(String).includes(String(event.keep));
}

/**
 * Who took a step.
 * @param {Step} step
 */
export const moverOf = ({ names, before }) => names[playerOf(before)];

/**
 * Whose throw it is after a step, if anyone's.
 * @param {Step} step
 */
export const dueAfter = ({ names, game }) => (roundIsOver(game) ? null : names[playerOf(game)]);

/** @param {Step} step */
export const endsTurn = ({ before, played }) => played.outcomes.length > before.outcomes.length;

/** @param {Step[]} steps */
export function lastTurnIn(steps) {
  let first = steps.length - 1;
  while ("keep" in steps[first - 1].event && !endsTurn(steps[first - 1])) first--;
  return steps.slice(first);
}

/**
 * The last step of each game.
 * @param {Step[]} steps
 */
export const gamesIn = (steps) =>
  steps.filter((step, i) => steps[i + 1]?.gameNumber !== step.gameNumber);

/** @param {Step[]} steps */
export const finishedGamesIn = (steps) => gamesIn(steps).filter(({ game }) => game.winners.length);

/**
 * Each player's games finished, shares of them won, and balance with the game in hand.
 * @param {Step[]} steps
 */
export function standingsOf(steps) {
  /** @type {Map<string, {games: number, won: number, balance: number}>} */
  const standings = new Map();
  for (const { names, game } of gamesIn(steps)) {
    for (const [player, name] of names.entries()) {
      const { games, won, balance } = standings.get(name) ?? { games: 0, won: 0, balance: 0 };
      standings.set(name, {
        games: games + (game.winners.length ? 1 : 0),
        won: won + (game.winners.includes(player) ? 1 / game.winners.length : 0),
        balance: balance + game.balances[player],
      });
    }
  }
  return standings;
}

/**
 * The verdict on each keep that a player made in these steps.
 * @param {Step[]} steps
 * @param {string | null} name
 * @returns {Work<(Verdict & {isHinted: boolean})[]>}
 */
export function* verdictsOf(steps, name) {
  const verdicts = [];
  for (const [place, step] of steps.entries()) {
    const { event, before } = step;
    if (!("keep" in event) || moverOf(step) !== name) continue;
    const drill = drillOf(before, event.dice);
    yield place / steps.length;
    for (const _ of solving(drill.setting)) yield;
    verdicts.push({ ...verdictOn(drill, event.keep), isHinted: Boolean(event.hinted) });
  }
  return verdicts;
}
