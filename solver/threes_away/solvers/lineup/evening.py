"""Work out an evening of games for a line-up. The mean is calculated, and the spread is simulated.

The simulation throws no dice. It draws the result of each round from its calculated chances.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from threes_away import progress
from threes_away.game.playthrough import next_starter
from threes_away.solvers.lineup.game import LineupSolver
from threes_away.solvers.lineup.settlements import Seating
from threes_away.solvers.turn.throws import Array

MOST_GAMES = 1000
_GAMES_DRAWN, _FEWEST_EVENINGS, _MOST_EVENINGS = 2_000_000, 2_000, 50_000


class Evening(NamedTuple):
    """Each player's winnings over an evening of games, in antes."""

    mean: Array  # [player]: the calculated mean
    results: Array  # [evening, player]: net winnings in each simulated evening
    most_down: Array  # [evening, player]: the most that the player was down at any time


def evening_of(solver: LineupSolver, games: int, seed: int) -> Evening:
    """Return the players' mean and simulated winnings over `games` games. Player 0 starts."""
    size = solver.game.players
    following = np.array(  # [who threw first, who won]: who throws first next
        [[next_starter(solver.rules, size, s, w) for w in range(size)] for s in range(size)]
    )
    mean = _mean(solver, following, games)
    count = min(max(_GAMES_DRAWN // games, _FEWEST_EVENINGS), _MOST_EVENINGS)
    generator, starter = np.random.default_rng(seed), np.zeros(count, int)
    results, most_down = np.zeros((count, size)), np.zeros((count, size))
    for _ in progress.track(range(games), "Simulating games"):
        paid, collected, winner = _one_game_each(solver, starter, generator)
        most_down = np.maximum(most_down, paid - results)
        results += collected - paid
        starter = following[starter, winner]
    # Round the results, so that float error from split pots cannot turn 0 into a tiny loss.
    return Evening(mean, results.round(9), most_down)


def _mean(solver: LineupSolver, following: Array, games: int) -> Array:
    """Return each player's expected winnings over `games` games.

    `following[starter, winner]` is the player who throws first in the next game.
    """
    size = solver.game.players
    starts = np.eye(size)[0]  # each player's chance of throwing first in the next game
    mean, prospects = np.zeros(size), {}
    for _ in range(games):
        before, starts = starts, np.zeros(size)
        for starter in before.nonzero()[0].tolist():
            if starter not in prospects:
                prospects[starter] = solver.whole_game(starter)
            mean += before[starter] * prospects[starter].antes.astype(float)
            np.add.at(
                starts, following[starter], before[starter] * prospects[starter].first.astype(float)
            )
    return mean


def _one_game_each(
    solver: LineupSolver, starter: Array, generator: np.random.Generator
) -> tuple[Array, Array, Array]:
    """Simulate the next game of many evenings at once.

    `starter[i]` is the player who throws first in evening i's game. Return three arrays: the antes
    paid, the antes collected, and each game's winner. The first two are indexed [evening, player].
    If a pot is split, the winner is whichever of those who share it threw earliest.
    """
    game, count = solver.game, len(starter)
    paid = np.full((count, game.players), game.ante, float)
    collected = np.zeros((count, game.players))
    pot, winner = np.full(count, game.pot, float), np.zeros(count, int)
    waiting = {solver.opening(int(s)): [(starter == s).nonzero()[0]] for s in np.unique(starter)}
    while waiting:
        before, waiting = waiting, defaultdict[Seating, list[Array]](list)
        for seating, parts in before.items():
            evenings = generator.permutation(np.concatenate(parts))
            settlements = solver.settlements[seating]
            chances = np.array(list(settlements.values()), float)
            counts = generator.multinomial(len(evenings), chances / chances.sum())
            for settlement, these in zip(
                settlements, np.split(evenings, counts.cumsum()[:-1]), strict=True
            ):
                if not len(these):
                    continue
                money = np.array([settlement.paid, settlement.collected, settlement.take], float)
                pays, collects, pot_shares = money[:, : game.players]
                paid[these] += pays
                collected[these] += collects + pot[these, None] * pot_shares
                pot[these] += settlement.added
                if settlement.sequel:
                    waiting[settlement.sequel].append(these)
                else:
                    winner[these] = settlement.first_winner
    return paid, collected, winner
