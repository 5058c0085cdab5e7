// Solve the pot game with its replays and play-offs, like solvers/pot/replays.py and horizon.py.

import { bestRound, nameOfStage, nextStage, orderOfReplay, sequelsOf } from "./round.js";
import { rememberedWork, solverCache } from "./work.js";

/** @import {Stage} from "./round.js" */

/**
 * @typedef {object} RoundValue
 * @property {number[]} seats Each seat's chance of the pot.
 * @property {number} error The most that rounds beyond the horizon can change those chances.
 * @property {boolean} isUnsettled Whether the search for best play cycled, here or in a later round.
 */

const TOLERANCE = 1e-10; // the error allowed for rounds beyond the horizon
const SAME_GUESS = 1e-12;
const MOST_GUESSES = 20;
const FIRST_HORIZON = 10; // in capped rounds

/** @type {(stage: Stage) => RoundValue} A round that is not yet solved has even shares. */
const valueOfStage = (stage) =>
  solverCache().get(nameOfStage(stage)) ?? {
    seats: Array(stage.players).fill(1 / stage.players),
    error: 1,
    isUnsettled: false,
  };

/** @param {Record<number, number[]>} seatsBySize Each seat's chance in a round with no cap. */
export function useKnownSeats(seatsBySize) {
  for (const seats of Object.values(seatsBySize)) {
    const stage = { players: seats.length, round: 0 };
    solverCache().set(nameOfStage(stage), { seats, error: 0, isUnsettled: false });
  }
}

/** @param {Stage} stage */
const isUnsolved = (stage) => valueOfStage(stage).error > TOLERANCE;

/** @param {Stage} stage */
const hasUnsettledSequel = (stage) =>
  sequelsOf(stage).some((each) => valueOfStage(each).isUnsettled);

/** @type {(a: number[], b: number[]) => number} */
const gapBetween = (a, b) => Math.max(...a.map((value, seat) => Math.abs(value - b[seat])));

/** @type {(stage: Stage) => Work<RoundValue>} */
function* cappedValue(stage) {
  const { seats, again } = yield* bestRound(stage, (sequel) => valueOfStage(sequel).seats);
  const error = again * valueOfStage(nextStage(stage)).error;
  return { seats, error, isUnsettled: hasUnsettledSequel(stage) };
}

/**
 * Solve a round with no cap, which can lead to a replay of itself. Guess its value, find the best
 * play for that guess, and use that play's true value as the next guess, until the two agree.
 * @type {(stage: Stage) => Work<RoundValue>}
 */
function* uncappedValue(stage) {
  /** @type {{guess: number[], miss: number}[]} */
  const tried = [];
  const order = orderOfReplay(stage);
  /** @param {number[]} values */
  const inReplay = (values) => values.map((_, seat) => values[order?.indexOf(seat) ?? seat]);
  let guess = valueOfStage(stage).seats;
  /** @param {Stage} sequel */
  const seatsIn = (sequel) =>
    sequel.players === stage.players ? guess : valueOfStage(sequel).seats;
  do {
    const { seats, again } = yield* bestRound(stage, seatsIn);
    const miss = gapBetween(seats, guess);
    if (miss < SAME_GUESS) return { seats, error: 0, isUnsettled: hasUnsettledSequel(stage) };
    tried.push({ guess, miss });
    // This play's true value v has v = atOnce + again · inReplay(v). Two replays put everyone back
    // in their seats, so v = atOnce + again · inReplay(atOnce) + again² · v.
    const atOnce = inReplay(guess).map((value, seat) => seats[seat] - again * value);
    guess = inReplay(atOnce).map((next, seat) => (atOnce[seat] + again * next) / (1 - again ** 2));
  } while (
    tried.length < MOST_GUESSES &&
    tried.every((old) => gapBetween(old.guess, guess) >= SAME_GUESS)
  );
  tried.sort((a, b) => a.miss - b.miss);
  return { seats: tried[0].guess, error: 0, isUnsettled: true };
}

/**
 * List the later rounds that are not yet solved. Each comes after the rounds that it depends on.
 * @type {(stage: Stage, lastRound: number) => Stage[]}
 */
function unsolvedStagesAfter(stage, lastRound) {
  /** @type {Stage[]} */
  const stages = [];
  const seen = new Set();
  /** @param {Stage} before */
  function addSequelsOf(before) {
    for (const sequel of sequelsOf(before)) {
      if (seen.has(nameOfStage(sequel)) || sequel.round > lastRound || !isUnsolved(sequel))
        continue;
      seen.add(nameOfStage(sequel));
      addSequelsOf(sequel);
      stages.push(sequel);
    }
  }
  addSequelsOf(stage);
  return stages;
}

/** Solve a round, and return each seat's payoff for each way that its turn can end. */
export const solvedRound = rememberedWork(
  function* (/** @type {number} */ players, /** @type {number} */ round) {
    const stage = { players, round };
    for (let horizon = FIRST_HORIZON; sequelsOf(stage).some(isUnsolved); horizon *= 2) {
      const stages = unsolvedStagesAfter(stage, round + horizon);
      for (const [done, each] of stages.entries()) {
        yield done / (stages.length + 1);
        solverCache().set(
          nameOfStage(each),
          yield* (each.round ? cappedValue : uncappedValue)(each),
        );
      }
    }
    const name = `payoffs/${nameOfStage(stage)}`;
    if (!solverCache().has(name)) {
      solverCache().set(
        name,
        (yield* bestRound(stage, (sequel) => valueOfStage(sequel).seats)).payoffs,
      );
    }
    return { payoffs: solverCache().get(name), isUnsettled: hasUnsettledSequel(stage) };
  },
);
