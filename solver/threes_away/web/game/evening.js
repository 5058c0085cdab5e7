// An evening is stored as a list of events. Replaying them gives a step for each, and everything on
// screen is computed from the steps.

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
import { remembered } from "./rules.js";
import { asRead, keepsOf, possibleScores } from "./turn.js";

/** @import {Verdict} from "./advice.js" */

/** @type {(last: Step | undefined, event: Happening) => Step} Throw if the event is illegal. */
export function stepAfter(last, event) {
  if ("players" in event) {
    const game = newGame(event.players.length);
    const gameNumber = (last?.gameNumber ?? 0) + 1;
    const { players: names, me } = event;
    return { event, gameNumber, names, me, before: game, played: game, game };
  }
  if (!last || !canHappen(last.game, event)) throw new RangeError("that cannot happen now");
  const { gameNumber, names, me, game: before } = last;
  if ("order" in event) {
    return {
      event,
      gameNumber,
      names,
      me,
      before,
      played: before,
      game: settled(before, event.order),
    };
  }
  const played = "score" in event ? withOutcome(before, event.score) : withKeep(before, event.keep);
  const game = roundIsOver(played) && !awaitsOrder(played) ? settled(played) : played;
  return { event, gameNumber, names, me, before, played, game };
}

/**
 * Replay a list of events.
 * @param {Happening[]} events
 * @param {Step[]} known The steps of an earlier replay. They are reused as far as the events match.
 */
export function stepsOf(events, known = []) {
  const firstNew = known.findIndex((step, index) => step.event !== events[index]);
  const steps = known.slice(0, firstNew < 0 ? known.length : firstNew);
  for (const event of events.slice(steps.length)) steps.push(stepAfter(steps.at(-1), event));
  return steps;
}

/** @param {Faces} dice */
export const areDice = (dice) => dice.every((die) => Number.isInteger(die) && die >= 1 && die <= 6);

/** @param {Faces} faces Return 331 for [3, 3, 1]. */
const facesAsNumber = (faces) => faces.reduce((number, face) => 10 * number + face, 0);

/** Return a function that checks a keep. It caches by throw, since a season has 15,000 to check. */
const keepChecker = remembered(() => {
  /** @type {Map<number, Set<number>>} */
  const keepsByThrow = new Map();
  /** @type {(dice: Faces, keep: Faces, skipped: boolean) => boolean} */
  return (dice, keep, skipped) => {
    const key = dice.reduce((sum, die) => sum + (1 << (4 * die)), Number(skipped)); // 4 bits a face
    if (!keepsByThrow.has(key)) {
      keepsByThrow.set(key, new Set(keepsOf(asRead(dice), skipped).map(facesAsNumber)));
    }
    return Boolean(keepsByThrow.get(key)?.has(facesAsNumber(keep)));
  };
});

/** @type {(game: Game, event: Exclude<Happening, {players: string[]}>) => boolean} */
function canHappen(game, event) {
  if ("order" in event) {
    const due = awaitsOrder(game) ? settlementOf(game).playingOn : [];
    return due.length > 0 && String([...due].sort()) === String([...event.order].sort());
  }
  if (roundIsOver(game)) return false;
  if ("score" in event) {
    const { score } = event;
    return score === "bust" || score === "moon" || possibleScores().includes(score);
  }
  if (event.dice.length !== game.turn.left || !areDice(event.dice)) return false;
  return areDice(event.keep) && keepChecker()(event.dice, event.keep, game.turn.skipped);
}

/**
 * Return the name of the player who made a step.
 * @param {Step} step
 */
export const moverOf = ({ names, before }) => names[playerOf(before)];

/**
 * Return the name of the player who throws after a step, or null if the round is over.
 * @param {Step} step
 */
export const dueAfter = ({ names, game }) => (roundIsOver(game) ? null : names[playerOf(game)]);

/** @param {Step} step */
export const endsTurn = ({ before, played }) => played.outcomes.length > before.outcomes.length;

/** @param {Step[]} steps Return the steps of the last turn. */
export function lastTurnIn(steps) {
  let first = steps.length - 1;
  while ("keep" in steps[first - 1].event && !endsTurn(steps[first - 1])) first--;
  return steps.slice(first);
}

/** @param {Happening[]} events Return whether anyone has played, and not just sat down. */
export const hasPlay = (events) => events.some((event) => !("players" in event));

/** @param {Happening[]} events Leave out the last game if nothing has been played in it. */
export const withoutUnplayedGame = (events) =>
  hasPlay(events.slice(-1)) ? events : events.slice(0, -1);

/**
 * Return the last step of each game.
 * @param {Step[]} steps
 */
const gamesIn = (steps) => steps.filter((step, i) => steps[i + 1]?.gameNumber !== step.gameNumber);

/** @param {Step[]} steps */
export const finishedGamesIn = (steps) => gamesIn(steps).filter(({ game }) => game.winners.length);

/**
 * Return each player's finished games, wins and balance. A split pot counts as a share of a win. The
 * balance includes the antes paid into an unfinished game.
 * @param {Step[]} steps
 */
export function standingsOf(steps) {
  /** @type {Map<string, {games: number, won: number, balance: number}>} */
  const standings = new Map();
  for (const { names, game } of gamesIn(steps)) {
    names.forEach((name, player) => {
      const standing = standings.get(name) ?? { games: 0, won: 0, balance: 0 };
      if (game.winners.length) standing.games++;
      if (game.winners.includes(player)) standing.won += 1 / game.winners.length;
      standing.balance += game.balances[player];
      standings.set(name, standing);
    });
  }
  return standings;
}

/**
 * Return the verdict on each keep that a player made in these steps.
 * @param {Step[]} steps
 * @param {string | null} name
 * @returns {Work<(Verdict & {isHinted: boolean})[]>}
 */
export function* verdictsOf(steps, name) {
  const verdicts = [];
  for (const [index, step] of steps.entries()) {
    const { event, before } = step;
    if (!("keep" in event) || moverOf(step) !== name) continue;
    const drill = drillOf(before, event.dice);
    yield index / steps.length;
    for (const _ of solving(drill.setting)) yield;
    verdicts.push({ ...verdictOn(drill, event.keep), isHinted: Boolean(event.hinted) });
  }
  return verdicts;
}
