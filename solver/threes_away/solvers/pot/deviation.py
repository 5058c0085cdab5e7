"""One player who departs from the play of the others, in each seat in turn, for goal `win`.

They keep to their own way through every replay and play-off. So a round is worth to them what
`Induction` finds when their own turn ends their way, the others' turns end as expected, and later
rounds are worth what they make of them.
"""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from threes_away.game.exact import Scaled
from threes_away.game.pot import Round
from threes_away.game.solution import Worth
from threes_away.game.turn import turn_of
from threes_away.solvers.equations import solve_replays
from threes_away.solvers.pot.induction import Induction, Played, WorthOf
from threes_away.solvers.turn.kernel import in_batches, outcomes, solve_turns
from threes_away.solvers.turn.throws import Array


class SeatTurns(NamedTuple):
    """[situation, outcome]: how one seat's turns end, as ways over one total."""

    own: Array  # if that seat is the one that departs
    expected: Array  # if another is
    total: int


def worth_of_departing(round: Round, seats: list[SeatTurns], later: WorthOf) -> Worth:
    """Each seat's chance if it alone plays its own way. `later` gives the same of other rounds."""

    def seats_if(replay: int) -> list[Fraction]:
        stand_in = Worth((Fraction(replay),) * round.players)
        induction = Induction(round, lambda r: stand_in if r == round else later(r), exact=True)
        for own, expected, total in reversed(seats):
            induction.step_back_by_ways(own, Scaled(expected, total))
        return [Fraction(value) for value in induction.worth.seats]

    at_once = seats_if(replay=0)
    if round.cap is not None:  # so it never comes again
        return Worth(tuple(at_once))
    again = [more - less for more, less in zip(seats_if(replay=1), at_once, strict=True)]
    return Worth(solve_replays(round, at_once, again))


def best_replies(played: Played, guess: Worth, later: WorthOf) -> tuple[Fraction, ...]:
    """Each seat's chance under its best reply. With one free player, policy iteration must end."""
    while True:
        worth = worth_of_departing(played.round, _best_turns(played, guess, later), later)
        if worth.seats == guess.seats:
            return tuple(Fraction(value) for value in worth.seats)
        guess = worth


def _best_turns(played: Played, replay: Worth, later: WorthOf) -> list[SeatTurns]:
    round, turn, found = played.round, turn_of(played.round.rules), []
    induction = Induction(round, lambda r: replay if r == round else later(r), exact=True)
    for expected in reversed(played.ways):
        payoffs, denominator = induction.payoffs()
        batches = (Scaled(payoffs[part], denominator) for part in in_batches(turn, payoffs))
        own = np.concatenate([outcomes(solve_turns(turn, batch)[0]) for batch in batches])
        induction.step_back_by_ways(own, Scaled(expected, turn.ways))
        found.append(SeatTurns(own, expected, turn.ways))
    return found[::-1]
