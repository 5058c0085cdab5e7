// One round of the pot game, by backward induction over the seats, as in solvers/pot/induction.py.
// It assumes only that a turn goes bust, ties or takes the lead. game/game.js has the other rules.

import { awaitsOrder, newGame, settingOf, settled, settlementOf } from "../game/game.js";
import { startState } from "../game/moves.js";
import { remembered } from "../game/rules.js";
import { capOf, countedHolders, limitOf } from "../game/setting.js";
import { range, topScore } from "../game/turn.js";
import { bestTurn } from "./turn.js";

/**
 * @typedef {{players: number, round: number}} Stage A kind of round. `round` is 0 if it has no cap.
 * @typedef {{beat: number | null, held: number}} Lead
 *
 * @typedef {object} Prospect The players' chances of the pot, between two turns.
 * @property {number[]} trailing Each seat's chance, if it does not hold the lead.
 * @property {number[]} bonus The extra chance of the first, second, ... holder of the lead.
 * @property {number} again The chance that the round leads to `nextStage`.
 *
 * @typedef {object} SeatPayoffs A seat's chance of the pot as its turn ends.
 * @property {number[]} leading If it takes the lead with each score.
 * @property {Record<number, [bust: number, tie: number]>} facing Indexed by `indexOfLead`.
 */

/**
 * @template Each
 * @typedef {{leading: Each[], tie: Each, bust: Each, moon: Each}} TurnEnds
 */

/** @param {Stage} stage */
export const nameOfStage = ({ players, round }) => `${players}/${round}`;

/**
 * Return the round that follows if everyone plays again. A round with no cap repeats itself.
 * @type {(stage: Stage) => Stage}
 */
export const nextStage = ({ players, round }) => ({
  players,
  round: round && capOf({ round: round + 1 }) !== null ? round + 1 : 0,
});

/** @param {Lead} lead */
const indexOfLead = (lead) => (lead.beat ?? 0) + (topScore() + 1) * countedHolders(lead);

/**
 * List every lead that a seat can face. Use the seat after the last for the end of the round.
 * @type {(round: number, seat: number) => Lead[]}
 */
function leadsAt(round, seat) {
  const cap = capOf({ round });
  const leads = range(0, cap ?? topScore()).flatMap((beat) =>
    range(1, countedHolders({ beat, held: seat - 1 })).map((held) => ({ beat, held })),
  );
  return seat === 1 || cap !== null ? [{ beat: null, held: 0 }, ...leads] : leads;
}

/** Settle each way that a round can end, taking the holders to be in the first seats. */
const endsOfRound = remembered((/** @type {number} */ players, /** @type {number} */ round) =>
  leadsAt(round, players + 1).map((lead) => {
    /** @type {Game} */
    const game = {
      ...newGame(players),
      roundsBegun: round,
      inPlayOff: round === 0,
      outcomes: Array(players).fill("bust"),
      beat: lead.beat,
      holders: range(0, lead.held - 1),
    };
    const [{ winners, playOff }, next] = [settlementOf(game), settled(game)];
    // Before its order is drawn, another round gives all its players the same chance.
    const isEven = winners.length > 0 || awaitsOrder(game);
    return {
      lead,
      sharers: winners.length ? winners : next.order,
      sequel: isEven ? null : { players: next.order.length, round: settingOf(next).round },
      isForHolders: winners.length > 0 || Boolean(playOff),
    };
  }),
);

/**
 * List the rounds that can follow this one.
 * @type {(stage: Stage) => Stage[]}
 */
export function sequelsOf({ players, round }) {
  const sequels = endsOfRound(players, round).flatMap(({ sequel }) => (sequel ? [sequel] : []));
  return [...new Map(sequels.map((sequel) => [nameOfStage(sequel), sequel])).values()];
}

/**
 * Return the seat order of a replay, or undefined if these rules have no replay in a fixed order.
 * @param {Stage} stage
 */
export const orderOfReplay = ({ players, round }) =>
  endsOfRound(players, round).find(({ sequel }) => sequel?.players === players)?.sharers;

/** @type {(stage: Stage, seatsIn: (sequel: Stage) => number[]) => Prospect[]} */
function prospectsAtEnds(stage, seatsIn) {
  const [prospects, nothing] = [/** @type {Prospect[]} */ ([]), Array(stage.players).fill(0)];
  for (const { lead, sharers, sequel, isForHolders } of endsOfRound(stage.players, stage.round)) {
    const shares = [...nothing];
    for (const [place, seat] of sharers.entries()) {
      shares[seat] = sequel ? seatsIn(sequel)[place] : 1 / sharers.length;
    }
    const again = sequel && nameOfStage(sequel) === nameOfStage(nextStage(stage)) ? 1 : 0;
    prospects[indexOfLead(lead)] = isForHolders
      ? { trailing: nothing, bonus: shares, again }
      : { trailing: shares, bonus: nothing, again };
  }
  return prospects;
}

/**
 * Return the prospect after a seat scores `beat`, with its bonus as a holder added to its chance.
 * @type {(following: Prospect[], seat: number, beat: number, heldBefore: number) => Prospect}
 */
function afterScoring(following, seat, beat, heldBefore) {
  const { trailing, bonus, again } = following[indexOfLead({ beat, held: heldBefore + 1 })];
  return {
    trailing: trailing.map((value, at) => (at === seat - 1 ? value + bonus[heldBefore] : value)),
    bonus: bonus.map((value, place) => (place < heldBefore ? value : 0)),
    again,
  };
}

/**
 * Return the entry of `ends` for an outcome.
 * @type {<Each>(ends: TurnEnds<Each>, beat: number | null, outcome: Outcome) => Each}
 */
function endFor({ leading, tie, bust, moon }, beat, outcome) {
  if (typeof outcome === "number") return outcome === beat ? tie : leading[outcome];
  return outcome === "bust" ? bust : moon;
}

/** @type {(prospects: Prospect[], chances: number[]) => Prospect} */
function mixed(prospects, chances) {
  const trailing = prospects[0].trailing.map(() => 0);
  const bonus = [...trailing];
  let again = 0;
  for (let i = 0; i < chances.length; i++) {
    const [chance, prospect] = [chances[i], prospects[i]];
    if (!chance) continue;
    again += chance * prospect.again;
    for (let place = 0; place < bonus.length; place++) {
      trailing[place] += chance * prospect.trailing[place];
      bonus[place] += chance * prospect.bonus[place];
    }
  }
  return { trailing, bonus, again };
}

/** @type {(payoffs: SeatPayoffs[], setting: Setting) => (outcome: Outcome) => number} */
export function payoffIn(payoffs, setting) {
  const { leading, facing } = payoffs[setting.seat - 1];
  const [bust, tie] = facing[indexOfLead(setting)];
  const ends = { leading, tie, bust, moon: 1 };
  return (outcome) => endFor(ends, setting.beat, outcome);
}

/**
 * Solve one round, given each seat's chance in the rounds that can follow it.
 * @param {Stage} stage
 * @param {(sequel: Stage) => number[]} seatsIn
 * @returns {Work<{seats: number[], again: number, payoffs: SeatPayoffs[]}>}
 */
export function* bestRound(stage, seatsIn) {
  const { players, round } = stage;
  /** @type {SeatPayoffs[]} */
  const payoffs = [];
  let following = prospectsAtEnds(stage, seatsIn);
  for (let seat = players; seat >= 1; seat--) {
    const scores = range(0, capOf(stage) ?? topScore());
    const leading = scores.map((score) => afterScoring(following, seat, score, 0));
    const alone = range(1, players).map((each) => (each === seat ? 1 : 0));
    const moon = { trailing: alone, bonus: alone.map(() => 0), again: 0 };
    /** @param {Prospect} prospect */
    const own = (prospect) => prospect.trailing[seat - 1];
    payoffs[seat - 1] = { leading: leading.map(own), facing: {} };
    const prospects = [];
    for (const lead of leadsAt(round, seat)) {
      const at = { players, round, seat, beat: lead.beat, held: lead.held };
      // Where there can be no bust or no tie, the prospect for it is never used.
      const bust = following[indexOfLead(lead)] ?? leading[0];
      const tie = lead.beat === null ? bust : afterScoring(following, seat, lead.beat, lead.held);
      const ends = { leading, tie, bust, moon };
      payoffs[seat - 1].facing[indexOfLead(lead)] = [own(bust), own(tie)];
      const turn = yield* bestTurn(payoffIn(payoffs, at), limitOf(at));
      const after = turn.outcomes.map((outcome) => endFor(ends, lead.beat, outcome));
      prospects[indexOfLead(lead)] = mixed(after, turn.chancesFrom(startState()));
      yield;
    }
    following = prospects;
  }
  return { seats: following[0].trailing, again: following[0].again, payoffs };
}
