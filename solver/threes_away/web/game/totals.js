// Adding up one or more evenings, each at its own stake, into standings and payments.

import { finishedGamesIn, standingsOf } from "./evening.js";
import { commonUnit, paymentsFor, roundedToCoins, winningsIn } from "./payments.js";
import { foldedName, isDefaultName } from "./people.js";

/**
 * @import {Stake} from "./payments.js"
 * @typedef {ReturnType<typeof resultsOfEvening>} EveningResults
 */

/**
 * Return what the finished games of an evening come to. Its rules must be in force.
 * @param {Step[]} steps
 */
export function resultsOfEvening(steps) {
  const finished = finishedGamesIn(steps);
  const last = steps[steps.length - 1];
  return {
    games: finished.length,
    isUnfinished: !last.game.winners.length && !("players" in last.event),
    owner: last.me,
    standings: standingsOf(finished),
    winnings: winningsIn(finished),
  };
}

/**
 * Add up evenings, given the oldest first. Players are matched by name, in any letter case, and the
 * phone's owner also where they gave no name. Amounts are in coins of `unit`. Return null if the
 * stakes are in different currencies.
 * @param {{results: EveningResults, stake: Stake}[]} evenings
 */
export function addUpEvenings(evenings) {
  const unit = commonUnit(evenings.map(({ stake }) => stake));
  if (!unit) return null;
  const owners = evenings.map(({ results }) => results.owner ?? "").filter(Boolean);
  const owner = owners.filter((name) => !isDefaultName(name)).at(-1) ?? owners.at(-1) ?? "";
  /** @type {Map<string, {name: string, games: number, won: number, coins: number}>} */
  const players = new Map();
  for (const { results, stake } of evenings) {
    const hasOwnersName = [...results.standings.keys()].map(foldedName).includes(foldedName(owner));
    for (const [given, { games, won }] of results.standings) {
      const name =
        given === results.owner && isDefaultName(given) && !hasOwnersName ? owner : given;
      const player = players.get(foldedName(name)) ?? { name, games: 0, won: 0, coins: 0 };
      const coins = stake.coins * 10 ** (unit.places - stake.places);
      player.games += games;
      player.won += won;
      player.coins += (results.winnings.get(given) ?? 0) * coins;
      players.set(foldedName(name), player);
    }
  }
  const rows = [...players.values()];
  const balances = roundedToCoins(rows.map(({ coins }) => coins));
  const standings = rows.map((row, index) => ({ ...row, coins: balances[index] }));
  const payments = paymentsFor(standings);
  return { unit, payments, standings: standings.sort((a, b) => b.coins - a.coins) };
}
