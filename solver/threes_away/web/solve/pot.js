// The pot game through its replays and play-offs, as in solvers/pot/replays.py and horizon.py.

import { bestRound, nameOfStage, nextStage, orderOfReplay, sequelsOf } from "./round.js";
import { hardWon, rememberedWork } from "./work.js";

/** @import {Stage} from "./round.js" */

/**
 * @typedef {object} Worth
 * @property {number[]} seats Each one's chance of the pot.
 * @property {number} error The most that the rounds past the horizon can change them by.
 * @property {boolean} isUnsettled Whether best play goes round in a cycle, here or later.
 */

const TOLERANCE = 1e-10; // for what the horizon leaves out
const SAME_GUESS = 1e-12;
const MOST_GUESSES = 20;
const FIRST_HORIZON = 10; // in capped rounds

/** @type {(stage: Stage) => Worth} A round that is not yet solved has even shares. */
const worthOf = (stage) =>
  hardWon().get(nameOfStage(stage)) ?? {
    seats: Array(stage.players).fill(1 / stage.players),
    error: 1,
    isUnsettled: false,
  };

/** @param {Record<number, number[]>} seatsBySize Each seat's chance in a round with no cap. */
export function useKnownSeats(seatsBySize) {
  for (const seats of Object.values(seatsBySize)) {
    const stage = { players: seats.length, round: 0 };
    hardWon().set(nameOfStage(stage), { seats, error: 0, isUnsettled: false });
  }
}

/** @param {Stage} stage */
const isOpen = (stage) => worthOf(stage).error > TOLERANCE;

/** @param {Stage} stage */
const hasUnsettledSequel = (stage) => sequelsOf(stage).some((each) => worthOf(each).isUnsettled);

/** @type {(a: number[], b: number[]) => number} */
const gapBetween = (a, b) => Math.max(...a.map((value, seat) => Math.abs(value - b[seat])));

/** @type {(stage: Stage) => Work<Worth>} */
function* cappedWorth(stage) {
  const { seats, again } = yield* bestRound(stage, (sequel) => worthOf(sequel).seats);
  const error = again * worthOf(nextStage(stage)).error;
  return { seats, error, isUnsettled: hasUnsettledSequel(stage) };
}

/**
 * A round with no cap can lead to itself. So guess its worth, find the best play for that guess,
 * and take that play's true worth as the next guess, until one gives itself back.
 * @type {(stage: Stage) => Work<Worth>}
 */
function* uncappedWorth(stage) {
  /** @type {{guess: number[], miss: number}[]} */
  const tried = [];
  const order = orderOfReplay(stage);
  /** @param {number[]} values */
  const inReplay = (values) => values.map((_, seat) => values[order?.indexOf(seat) ?? seat]);
  let guess = worthOf(stage).seats;
  /** @param {Stage} sequel */
  const seatsIn = (sequel) => (sequel.players === stage.players ? guess : worthOf(sequel).seats);
  do {
    const { seats, again } = yield* bestRound(stage, seatsIn);
    const miss = gapBetween(seats, guess);
    if (miss < SAME_GUESS) return { seats, error: 0, isUnsettled: hasUnsettledSequel(stage) };
    tried.push({ guess, miss });
    // This play's true worth v has v = atOnce + again · inReplay(v). Two replays put everyone back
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
 * The rounds after this one that are still to be solved, each after those that it rests on.
 * @type {(stage: Stage, lastRound: number) => Stage[]}
 */
function openStagesAfter(stage, lastRound) {
  /** @type {Stage[]} */
  const stages = [];
  const seen = new Set();
  /** @param {Stage} before */
  function addSequelsOf(before) {
    for (const sequel of sequelsOf(before)) {
      if (seen.has(nameOfStage(sequel)) || sequel.round > lastRound || !isOpen(sequel)) continue;
      seen.add(nameOfStage(sequel));
      addSequelsOf(sequel);
      stages.push(sequel);
    }
  }
  addSequelsOf(stage);
  return stages;
}

/** What each way to end a turn is worth in a round. */
export const solvedRound = rememberedWork(
  function* (/** @type {number} */ players, /** @type {number} */ round) {
    const stage = { players, round };
    for (let horizon = FIRST_HORIZON; sequelsOf(stage).some(isOpen); horizon *= 2) {
      const stages = openStagesAfter(stage, round + horizon);
      for (const [done, each] of stages.entries()) {
        yield done / (stages.length + 1);
        hardWon().set(nameOfStage(each), yield* (each.round ? cappedWorth : uncappedWorth)(each));
      }
    }
    const name = `payoffs/${nameOfStage(stage)}`;
    if (!hardWon().has(name)) {
      hardWon().set(name, (yield* bestRound(stage, (sequel) => worthOf(sequel).seats)).payoffs);
    }
    return { payoffs: hardWon().get(name), isUnsettled: hasUnsettledSequel(stage) };
  },
);
