"""Simulate whole matches by throwing dice, many matches at a time."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from threes_away import progress
from threes_away.check.match_proof import SolvedAt, outcome_costs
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
    """Simulate `games` matches, to test the first seat's average share of the win.

    The result pairs the simulated shares with `exact`, the average that they should have.

    `solved_at` returns the solver's play for each turn of the match. With two players, both follow
    it. With more, only the first seat does. The others follow `best_average`, which is a turn
    solved for the best average score.
    """
    rules, rounds = problem.rules, problem.rules.rounds or 1
    game = statement_of(rules)
    top, costs = len(game.scores) - 1, outcome_costs(game)
    # A `Thrower` indexes outcomes from the best score to the worst, and then the moon.
    points = np.array(sorted(costs[: top + 1]) + costs[top + 1 :])

    def player(solved: Callable[[int], SolvedTurn]) -> Thrower:
        """Return a simulated player who looks up the play for each turn with `solved(number)`.

        With two players, `number` is the player's total minus the opponent's. With more, it is the
        player's own total. A `Thrower` accepts only standings, so callers pass the number as
        `Standing(totals=(number,))`.
        """
        return Thrower(BestPlay(lambda _, standing: solved(standing.totals[0])), rules, problem)

    def scores(mover: Thrower, numbers: Array) -> Array:
        distinct, which = np.unique(numbers, return_inverse=True)
        standings = [Standing(totals=(number,)) for number in distinct.tolist()]
        added_now: Array = points[
            mover.take_turns(standings, which, np.full(len(which), top), roll)
        ]
        return added_now

    player_at = lru_cache(None)(lambda step: player(lambda number: solved_at(step, number)))
    average_player, total, squares = player(lambda _: best_average), 0.0, 0.0
    for start in progress.track(range(0, games, BATCH), "Simulating"):
        totals = np.zeros((players, min(BATCH, games - start)), int)
        for round, seat in np.ndindex(rounds, players):
            if players == 2:
                totals[seat] += scores(player_at(2 * round + seat), totals[seat] - totals[1 - seat])
            elif seat == 0:
                totals[seat] += scores(player_at(round), totals[seat])
            else:
                totals[seat] += scores(average_player, 0 * totals[seat])
        lowest = totals == totals.min(axis=0)
        shares = lowest[0] / lowest.sum(axis=0)
        total, squares = total + shares.sum(), squares + (shares**2).sum()
    return Mean("seat 1's share of the win", exact, float(total), float(squares), games)
