"""Find the chance to win of one player who plays differently from the others, for goal `win`.

The player is tried in each seat, and keeps their strategy through every replay and play-off. The
method is the backward induction of induction.py. The player's own turn uses their own chances of
each score, and the other turns use the chances under the solution.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

import numpy as np

from threes_away.game.exact import Number, Scaled
from threes_away.game.game import Game
from threes_away.game.position import opening
from threes_away.game.rules import Rules
from threes_away.game.solution import RoundValues, Solution
from threes_away.game.strategy import Strategy
from threes_away.solvers.equations import through_replays
from threes_away.solvers.pot.counting import counted_round, places_in_replay, sequels_of
from threes_away.solvers.pot.induction import Induction, PlayedRound, ValuesOf, played_by
from threes_away.solvers.turn.kernel import best_outcomes
from threes_away.solvers.turn.solo import ways_of
from threes_away.solvers.turn.throws import Array


class SeatOutcomes(NamedTuple):
    """The chance of each outcome of one seat's turn, under two strategies.

    `own` is for a strategy that this seat alone switches to. `expected` is for the strategy that
    everyone else follows. Both arrays are indexed [standing, outcome], and hold numerators over
    `total`.
    """

    own: Array  # if this seat is the one that deviates
    expected: Array  # if this seat plays as the others expect
    total: int


def with_replays(game: Game, at_once: Sequence[Number], again: Sequence[Number]) -> RoundValues:
    """Return each seat's exact value in a round that a tie can repeat any number of times.

    `at_once[seat]` is the seat's value if a replay paid nothing, and `again[seat]` is the chance of
    a replay. The result R is the solution of these equations:

        R[seat] = at_once[seat] + again[seat] · R[that player's seat in the replay]

    For example, if both seats have `at_once` 15/36 and `again` 6/36, each has the value 1/2.
    """
    matrix = [
        [
            Fraction(chance) / len(places) if n in places else Fraction(0)
            for n in range(game.players)
        ]
        for places, chance in zip(places_in_replay(game), again, strict=True)
    ]
    return RoundValues(tuple(through_replays(matrix, [Fraction(value) for value in at_once])))


def values_of_deviating(
    game: Game, seats: list[SeatOutcomes], later: ValuesOf, all_holders: bool = False
) -> RoundValues:
    """Return each seat's chance to win if it alone switches to another strategy.

    `seats` has an item for each seat, with the chances of that turn's outcomes under both the new
    strategy and the usual one. `later(round)` returns the switching player's chance to win from
    each seat of a different round, such as a play-off.

    Set `all_holders` if the arrays in `seats` have a row for every number of tied leaders.
    Otherwise they have a row for each standing that a table stores.
    """

    def values_given(replay: int) -> list[Fraction]:
        replay_values = RoundValues((Fraction(replay),) * game.players)
        induction = Induction(
            game, lambda g: replay_values if g == game else later(g), True, all_holders
        )
        for own, expected, total in reversed(seats):
            induction.step_back_by_ways(own, Scaled(expected, total))
        return [Fraction(value) for value in induction.values.seats]

    at_once = values_given(replay=0)
    if game not in sequels_of(game):
        return RoundValues(tuple(at_once))
    again = [more - less for more, less in zip(values_given(replay=1), at_once, strict=True)]
    return with_replays(game, at_once, again)


def outcomes_by_seat(strategy: Strategy, rules: Rules, solution: Solution) -> list[SeatOutcomes]:
    """Return each seat's chance of each outcome, both under `strategy` and under `solution`."""
    problem, turn, found = solution.problem, solution.problem.turn, []
    seats = counted_round(problem.game, strategy.counts_holders).seats
    for seat, expected in zip(
        seats, played_by(solution, strategy.counts_holders).ways, strict=True
    ):
        rows = [ways_of(strategy, opening(rules, problem, each)) for each in seat.standings]
        total = lcm(turn.ways, *(row.denominator for row in rows))
        own = np.array([[n * (total // r.denominator) for n in r.numbers] for r in rows], object)
        found.append(SeatOutcomes(own, expected.astype(object) * (total // turn.ways), total))
    return found


def best_replies(played: PlayedRound, guess: RoundValues, later: ValuesOf) -> tuple[Fraction, ...]:
    """Return each seat's chance to win if it plays its best reply while the others follow `played`.

    A best reply depends on the seat's chance to win a replay of this round, and `guess` is a first
    estimate of those chances. Each pass finds the best replies for the estimate, and uses their
    true chances as the next estimate. The loop stops when the chances stop changing. It always does
    stop, because the opponents' play is fixed.

    `later(round)` returns each seat's chance with a best reply in a different round, such as a
    play-off.
    """
    while True:
        values = values_of_deviating(played.game, _best_turns(played, guess, later), later)
        if values.seats == guess.seats:
            return tuple(Fraction(value) for value in values.seats)
        guess = values


def _best_turns(played: PlayedRound, replay: RoundValues, later: ValuesOf) -> list[SeatOutcomes]:
    """Return each seat's chance of each outcome if it plays best while the others do not adapt.

    `played` says how the others play the round. `replay` has each seat's assumed chance to win if
    the round is played again, and `later` returns the chances in any other round that follows.
    """
    game, turn, found = played.game, played.game.turn, []
    induction = Induction(game, lambda g: replay if g == game else later(g), exact=True)
    for expected in reversed(played.ways):
        own = best_outcomes(turn, induction.payoffs())
        induction.step_back_by_ways(own, Scaled(expected, turn.ways))
        found.append(SeatOutcomes(own, expected, turn.ways))
    return found[::-1]
