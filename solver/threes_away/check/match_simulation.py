"""Whole matches with real dice."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from threes_away import progress
from threes_away.check.match_proof import SolvedAt, added
from threes_away.check.simulation import BATCH
from threes_away.check.statement import statement_of
from threes_away.check.statistics import Mean
from threes_away.check.thrower import Array, Roll, Thrower
from threes_away.game.game import Standing
from threes_away.game.position import Problem
from threes_away.game.solution import SolvedTurn
from threes_away.game.strategy import BestPlay


def simulate_match(
    problem: Problem,
    players: int,
    solved_at: SolvedAt,
    best_average: SolvedTurn,
    exact: float,
    games: int,
    roll: Roll,
) -> Mean:
    """The first seat's share. Two players both watch the lead; among more, only the first plans."""
    rules, rounds = problem.rules, problem.rules.rounds or 1
    game = statement_of(rules)
    top, adds = len(game.scores) - 1, added(game)
    points = np.array(sorted(adds[: top + 1]) + adds[top + 1 :])  # as a thrower numbers them

    def player(solved: Callable[[int], SolvedTurn]) -> Thrower:
        """Someone whose turn depends on the running number, which a standing has as its total."""
        return Thrower(BestPlay(lambda _, standing: solved(standing.totals[0])), rules, problem)

    def scores(mover: Thrower, numbers: Array) -> Array:
        met, which = np.unique(numbers, return_inverse=True)
        standings = [Standing(totals=(number,)) for number in met.tolist()]
        added_now: Array = points[
            mover.take_turns(standings, which, np.full(len(which), top), roll)
        ]
        return added_now

    watching = lru_cache(None)(lambda step: player(lambda number: solved_at(step, number)))
    blind, total, squares = player(lambda _: best_average), 0.0, 0.0
    for start in progress.track(range(0, games, BATCH), "Simulating"):
        totals = np.zeros((players, min(BATCH, games - start)), int)
        for round, seat in np.ndindex(rounds, players):
            if players == 2:
                totals[seat] += scores(watching(2 * round + seat), totals[seat] - totals[1 - seat])
            elif seat == 0:
                totals[seat] += scores(watching(round), totals[seat])
            else:
                totals[seat] += scores(blind, 0 * totals[seat])
        lowest = totals == totals.min(axis=0)
        shares = lowest[0] / lowest.sum(axis=0)
        total, squares = total + shares.sum(), squares + (shares**2).sum()
    return Mean("seat 1's share of the win", exact, float(total), float(squares), games)
