// The state of one game. It follows game/playthrough.py, pot.py and match.py, and is tested against
// them. A Game is never modified: each event returns a new one.

import { isMatch, RULES, underRules } from "./rules.js";
import { capOf, limitOf } from "./setting.js";
import { afterKeep, freshTurn, outcomeOf, range, topScore } from "./turn.js";

const roundStart = () => ({ outcomes: [], turn: freshTurn(), beat: null, holders: [] });

/**
 * Start a game. In a pot game, everyone has already paid the opening ante.
 * @type {(players: number) => Game}
 */
export function newGame(players) {
  const order = range(0, players - 1);
  return {
    ...roundStart(),
    roundsBegun: 1,
    order,
    balances: order.map(() => (isMatch() ? 0 : -1)),
    winners: [],
    totals: order.map(() => 0),
    pot: isMatch() ? 0 : players,
    inPlayOff: false,
  };
}

/** @param {Game} game */
export const playerOf = (game) => game.order[game.outcomes.length];

/** @param {Game} game */
export const roundIsOver = ({ order, outcomes }) =>
  outcomes.length === order.length || (!isMatch() && outcomes.includes("moon"));

/** @type {(game: Game) => Setting} */
export function settingOf(game) {
  const { order, outcomes, beat, holders, roundsBegun, totals } = game;
  const place = { players: order.length, seat: outcomes.length + 1, beat, held: holders.length };
  if (isMatch()) return { ...place, round: roundsBegun, totals };
  const isCapped = !game.inPlayOff && capOf({ round: roundsBegun }) !== null;
  return { ...place, round: isCapped ? roundsBegun : 0 };
}

/** @type {(game: Game, dice: Faces) => Drill} */
export const drillOf = (game, dice) => ({ setting: settingOf(game), turn: game.turn, dice });

/** @type {(game: Game, keep: Faces) => Game} */
export function withKeep(game, keep) {
  const turn = afterKeep(game.turn, keep);
  const outcome = outcomeOf(turn, limitOf(settingOf(game)));
  return outcome === null ? { ...game, turn } : withOutcome(game, outcome);
}

/**
 * Return the points that a turn adds to a total in a match. A moon subtracts the top score.
 * @param {Outcome} outcome
 */
export const pointsAdded = (outcome) => (typeof outcome === "number" ? outcome : -topScore());

/** @type {(game: Game, stated: Outcome) => Game} */
export function withOutcome(game, stated) {
  const player = playerOf(game);
  const outcome = typeof stated === "number" && stated > limitOf(settingOf(game)) ? "bust" : stated;
  const next = { ...game, outcomes: [...game.outcomes, outcome], turn: freshTurn() };
  if (outcome === "bust") return next;
  if (isMatch()) {
    const points = pointsAdded(outcome);
    return { ...next, totals: game.totals.map((sum, p) => (p === player ? sum + points : sum)) };
  }
  if (outcome === "moon") return { ...next, holders: [player] };
  const holders = outcome === game.beat ? [...game.holders, player] : [player];
  const scored = { ...next, beat: outcome, holders };
  return outcome === 0 && RULES.zero_ante ? withAntes(scored, everyoneIn(game)) : scored;
}

/**
 * Return the result of a finished round: the winners, or else who plays on and who antes.
 * @type {(game: Game) => {winners: number[], playingOn: number[], paying: number[], playOff?: true}}
 */
export function settlementOf(game) {
  const { order, holders, totals } = game;
  /** @param {number[]} winners */
  const wonBy = (winners) => ({ winners, playingOn: [], paying: [] });
  if (isMatch()) {
    if (game.roundsBegun !== RULES.rounds) return { winners: [], playingOn: order, paying: [] };
    return wonBy(order.filter((player) => totals[player] === Math.min(...totals)));
  }
  if (holders.length === 1 || (holders.length && RULES.ties === "split")) return wonBy(holders);
  if (holders.length && RULES.ties === "earliest") return wonBy(holders.slice(0, 1));
  if (holders.length && RULES.ties === "tied") {
    return { winners: [], playingOn: holders, paying: holders, playOff: true };
  }
  if (holders.length && RULES.ties !== "all") throw new RangeError("bug: unknown rule for ties");
  const allAnte = { winners: [], paying: everyoneIn(game) };
  return game.beat === 0
    ? { ...allAnte, playingOn: holders, playOff: true }
    : { ...allAnte, playingOn: order };
}

/**
 * Settle an imaginary round in which the first `held` players score `beat`, and one more is bust.
 * @type {(beat: number, held: number) => ReturnType<typeof settlementOf>}
 */
const settlementOfLead = (beat, held) =>
  underRules({ ...RULES, rounds: null }, () =>
    settlementOf({ ...newGame(held + 1), beat, holders: range(0, held - 1) }),
  );

/** Return whether a tie leads to another round. */
export const tiesArePlayedOn = () => settlementOfLead(1, 2).playingOn.length > 0;

/** Return the value of a tie to the later of two players, counting a replay as half a win. */
export function usualTieValue() {
  const { winners } = settlementOfLead(1, 2);
  return tiesArePlayedOn() ? 0.5 : Number(winners.includes(1)) / winners.length;
}

/**
 * Return whether a player who throws last is better off with a tie than with a bust.
 * @param {Setting} setting
 */
export function tieMatters({ beat, held }) {
  if (beat === null) return false;
  const [tied, bust] = [held + 1, held].map((holders) => settlementOfLead(beat, holders));
  /** @param {typeof tied} settlement */
  const resultFor = ({ winners, playingOn }) =>
    `${winners.includes(held)} ${playingOn.includes(held)}`;
  return resultFor(tied) !== resultFor(bust);
}

/**
 * Return whether the next round's order has yet to be drawn.
 * @param {Game} game
 */
export const awaitsOrder = (game) =>
  !isMatch() &&
  RULES.replay_order === "random" &&
  roundIsOver(game) &&
  settlementOf(game).winners.length === 0;

/**
 * Pay the winners, or start the next round. `drawn` is its order, if the rules make that random.
 * @type {(game: Game, drawn?: number[]) => Game}
 */
export function settled(game, drawn) {
  const { winners, playingOn, paying, playOff } = settlementOf(game);
  if (winners.length) {
    const share = (isMatch() ? 1 : game.pot) / winners.length;
    const balances = game.balances.map((sum, p) => (winners.includes(p) ? sum + share : sum));
    return { ...game, balances, winners };
  }
  const reversed = !isMatch() && RULES.replay_order === "reverse";
  return {
    ...withAntes(game, paying),
    ...roundStart(),
    roundsBegun: game.roundsBegun + 1,
    order: drawn ?? (reversed ? [...playingOn].reverse() : playingOn),
    inPlayOff: game.inPlayOff || Boolean(playOff),
  };
}

/**
 * Return the order of the players for the game after this finished one.
 * @type {(names: string[], game: Game) => string[]}
 */
export function nextOrder(names, game) {
  const first = { rotate: 1, winner: game.winners[0], same: 0 }[RULES.first];
  return [...names.slice(first), ...names.slice(0, first)];
}

/** @param {Game} game */
const everyoneIn = (game) => range(0, game.balances.length - 1);

/** @type {(game: Game, paying: number[]) => Game} */
function withAntes(game, paying) {
  const balances = game.balances.map((sum, player) => (paying.includes(player) ? sum - 1 : sum));
  return { ...game, balances, pot: game.pot + paying.length };
}
