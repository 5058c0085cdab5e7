"""One player who deviates from the play of the others, in each seat in turn, for goal `win`.

They keep to their own way through every replay and play-off. So a round is worth to them what
`Induction` finds when their own turn ends their way, the others' turns end as expected, and later
rounds are worth what they make of them.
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
from threes_away.solvers.pot.induction import Induction, Played, WorthOf, played_by
from threes_away.solvers.turn.kernel import best_outcomes
from threes_away.solvers.turn.solo import ways_of
from threes_away.solvers.turn.throws import Array


class SeatTurns(NamedTuple):
    """How one seat's turns end, as [standing, outcome], in ways over one total."""

    own: Array  # if that seat is the one that deviates
    expected: Array  # if another is
    total: int


def with_replays(game: Game, at_once: Sequence[Number], again: Sequence[Number]) -> RoundValues:
    """The R with R[seat] = at_once[seat] + again[seat] · R[the seat's place in the replay]."""
    matrix = [
        [
            Fraction(chance) / len(places) if n in places else Fraction(0)
            for n in range(game.players)
        ]
        for places, chance in zip(places_in_replay(game), again, strict=True)
    ]
    return RoundValues(tuple(through_replays(matrix, [Fraction(value) for value in at_once])))


def worth_of_deviating(
    game: Game, seats: list[SeatTurns], later: WorthOf, in_full: bool = False
) -> RoundValues:
    """Each seat's chance if it alone plays its own way. `later` gives the same of other rounds."""

    def seats_if(replay: int) -> list[Fraction]:
        stand_in = RoundValues((Fraction(replay),) * game.players)
        induction = Induction(game, lambda g: stand_in if g == game else later(g), True, in_full)
        for own, expected, total in reversed(seats):
            induction.step_back_by_ways(own, Scaled(expected, total))
        return [Fraction(value) for value in induction.worth.seats]

    at_once = seats_if(replay=0)
    if game not in sequels_of(game):
        return RoundValues(tuple(at_once))
    again = [more - less for more, less in zip(seats_if(replay=1), at_once, strict=True)]
    return with_replays(game, at_once, again)


def turns_of(strategy: Strategy, rules: Rules, solution: Solution) -> list[SeatTurns]:
    """Each seat's turns in a round, by a strategy and by the solution."""
    problem, turn, found = solution.problem, solution.problem.turn, []
    seats = counted_round(problem.game, strategy.counts_holders).seats
    for seat, expected in zip(
        seats, played_by(solution, strategy.counts_holders).ways, strict=True
    ):
        rows = [ways_of(strategy, opening(rules, problem, each)) for each in seat.standings]
        total = lcm(turn.ways, *(row.denominator for row in rows))
        own = np.array([[n * (total // r.denominator) for n in r.numbers] for r in rows], object)
        found.append(SeatTurns(own, expected.astype(object) * (total // turn.ways), total))
    return found


def best_replies(played: Played, guess: RoundValues, later: WorthOf) -> tuple[Fraction, ...]:
    """Each seat's chance under its best reply. With one free player, policy iteration must end."""
    while True:
        worth = worth_of_deviating(played.game, _best_turns(played, guess, later), later)
        if worth.seats == guess.seats:
            return tuple(Fraction(value) for value in worth.seats)
        guess = worth


def _best_turns(played: Played, replay: RoundValues, later: WorthOf) -> list[SeatTurns]:
    game, turn, found = played.game, played.game.turn, []
    induction = Induction(game, lambda g: replay if g == game else later(g), exact=True)
    for expected in reversed(played.ways):
        own = best_outcomes(turn, induction.payoffs())
        induction.step_back_by_ways(own, Scaled(expected, turn.ways))
        found.append(SeatTurns(own, expected, turn.ways))
    return found[::-1]
