// One round of the pot game, by backward induction over the seats, as in solvers/pot/induction.py.
// It assumes that a turn misses, joins the holders or takes the lead, and asks the game the rest.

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
 * @typedef {object} Prospect What a moment of the round is worth.
 * @property {number[]} trailing To each seat, if it does not hold the lead.
 * @property {number[]} bonus On top of that, to the first, second, ... holder.
 * @property {number} again The chance that the round leads to `nextStage`.
 */

/** @param {Stage} stage */
export const nameOfStage = ({ players, round }) => `${players}/${round}`;

/**
 * The round that all of these players would play next. With no cap, it is the same again.
 * @type {(stage: Stage) => Stage}
 */
export const nextStage = ({ players, round }) => ({
  players,
  round: round && capOf({ round: round + 1 }) !== null ? round + 1 : 0,
});

/** @param {Lead} lead */
const numberOfLead = (lead) => (lead.beat ?? 0) + (topScore() + 1) * countedHolders(lead);

/**
 * All that a seat can face. The seat past the last faces the round's end.
 * @type {(round: number, seat: number) => Lead[]}
 */
function leadsAt(round, seat) {
  const cap = capOf({ round });
  const leads = range(0, cap ?? topScore()).flatMap((beat) =>
    range(1, countedHolders({ beat, held: seat - 1 })).map((held) => ({ beat, held })),
  );
  return seat === 1 || cap !== null ? [{ beat: null, held: 0 }, ...leads] : leads;
}

/** How each end of a round is settled, with the holders in the first seats. */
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
    // Before its order is drawn, another round is worth the same to all who are in it.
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
 * The rounds whose worth this one's depends on.
 * @type {(stage: Stage) => Stage[]}
 */
export function sequelsOf({ players, round }) {
  const sequels = endsOfRound(players, round).flatMap(({ sequel }) => (sequel ? [sequel] : []));
  return [...new Map(sequels.map((sequel) => [nameOfStage(sequel), sequel])).values()];
}

/**
 * Who sits in each seat when a round is played again, if it can be.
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
    prospects[numberOfLead(lead)] = isForHolders
      ? { trailing: nothing, bonus: shares, again }
      : { trailing: shares, bonus: nothing, again };
  }
  return prospects;
}

/**
 * The prospect once a seat has scored, with its own place among the holders paid to it.
 * @type {(following: Prospect[], seat: number, beat: number, heldBefore: number) => Prospect}
 */
function afterScoring(following, seat, beat, heldBefore) {
  const { trailing, bonus, again } = following[numberOfLead({ beat, held: heldBefore + 1 })];
  return {
    trailing: trailing.map((value, at) => (at === seat - 1 ? value + bonus[heldBefore] : value)),
    bonus: bonus.map((value, place) => (place < heldBefore ? value : 0)),
    again,
  };
}

/**
 * For one seat's turn: the prospect after each outcome, for any lead that it faces.
 * @type {(stage: Stage, seat: number, following: Prospect[]) => (lead: Lead, outcome: Outcome) => Prospect}
 */
function afterTurn({ players, round }, seat, following) {
  const scores = range(0, capOf({ round }) ?? topScore());
  const leading = scores.map((score) => afterScoring(following, seat, score, 0));
  const alone = range(1, players).map((each) => (each === seat ? 1 : 0));
  const moon = { trailing: alone, bonus: alone.map(() => 0), again: 0 };
  return (lead, outcome) => {
    if (outcome === "moon") return moon;
    // The first seat of a round with no cap cannot go bust, so any prospect will do.
    if (outcome === "bust") return following[numberOfLead(lead)] ?? leading[0];
    if (outcome === lead.beat) return afterScoring(following, seat, outcome, lead.held);
    return leading[outcome];
  };
}

/** @type {(prospects: Prospect[], chances: number[]) => Prospect} */
function mixed(prospects, chances) {
  const [trailing, bonus] = [0, 0].map(() => prospects[0].bonus.map(() => 0));
  let again = 0;
  for (let i = 0; i < chances.length; i++) {
    if (!chances[i]) continue;
    again += chances[i] * prospects[i].again;
    for (let place = 0; place < bonus.length; place++) {
      trailing[place] += chances[i] * prospects[i].trailing[place];
      bonus[place] += chances[i] * prospects[i].bonus[place];
    }
  }
  return { trailing, bonus, again };
}

/**
 * A round in which every seat plays its best, given each seat's chance in the rounds after it.
 * @param {Stage} stage
 * @param {(sequel: Stage) => number[]} seatsIn
 * @returns {Work<{seats: number[], again: number, payoff: (at: Setting, outcome: Outcome) => number}>}
 */
export function* bestRound(stage, seatsIn) {
  let following = prospectsAtEnds(stage, seatsIn);
  /** @type {ReturnType<typeof afterTurn>[]} */
  const after = [];
  /** @type {(at: Setting, outcome: Outcome) => number} */
  const payoff = (at, outcome) => after[at.seat](at, outcome).trailing[at.seat - 1];
  for (let seat = stage.players; seat >= 1; seat--) {
    after[seat] = afterTurn(stage, seat, following);
    following = [];
    for (const lead of leadsAt(stage.round, seat)) {
      const at = { players: stage.players, round: stage.round, seat, ...lead };
      const turn = yield* bestTurn((outcome) => payoff(at, outcome), limitOf(at));
      const prospects = turn.outcomes.map((outcome) => after[seat](lead, outcome));
      following[numberOfLead(lead)] = mixed(prospects, turn.chancesFrom(startState()));
      yield;
    }
  }
  return { seats: following[0].trailing, again: following[0].again, payoff };
}
