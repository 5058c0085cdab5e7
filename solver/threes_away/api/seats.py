"""seats()"""

from fractions import Fraction
from typing import Unpack

from threes_away.advisor.question import RoundFacts
from threes_away.advisor.table_source import Path, Shelf
from threes_away.api.arguments import check_exactness, picture_path, pot_game, public
from threes_away.errors import InputError
from threes_away.game.match import Match
from threes_away.game.position import Position
from threes_away.game.rules import STANDARD, Rules
from threes_away.game.solution import Solution, Worth
from threes_away.game.turn import State
from threes_away.show.seats import Seats


@public
def seats(
    *,
    exact: bool = False,
    plot: Path | None = None,
    rules: Rules = STANDARD,
    tables: Path | None = None,
    **facts: Unpack[RoundFacts],
) -> Seats:
    """What each seat is worth among perfect `players`, and each score to the first of them.

    >>> [round(chance, 3) for chance in seats(players=4).seats]
    [0.238, 0.245, 0.252, 0.265]
    """
    picture, position = picture_path("plot", plot), pot_game(rules, facts)
    result = seats_at(position, Shelf(tables), exact)
    if picture:
        from threes_away.show import plots

        plots.save(plots.seats(position, result), picture)
    return result


def seats_at(position: Position, shelf: Shelf, exact: bool = False) -> Seats:
    """The worth of the round that a position opens."""
    if position.goal.assumption:
        raise InputError(
            "only a match of two has an equilibrium to give seats from; "
            "`threes odds` has the value of one player's best plan"
        )
    solution, round, turn = shelf.solution(position.problem), position.round, position.turn
    if exact:
        check_exactness(solution)
    in_fractions = exact and solution.is_exact
    worth, first = _worth(position, solution, shelf), shelf.solved(position)
    paid = Fraction(round.pot, round.at_table) if round.ante else 0
    stands = [first.value(State(0, score)) for score in range(turn.top + 1)]
    if position.rules.moon == "build":
        stands[-1] = first.value(turn.moon)
    return Seats(
        goal=position.goal.name,
        seats=[float(value - paid) for value in worth.seats],
        exact=[Fraction(value) for value in worth.seats] if in_fractions else None,
        outsider=float(worth.outsider - paid) if round.at_table > round.players else None,
        first_stands_on=stands,
        replay=solution.summary.replay,
        play_off=solution.summary.play_off,
        error_bound=None if in_fractions else solution.summary.error_bound,
        gain=solution.summary.gain,
        rules=position.rules,
        _position=position,
    )


def _worth(position: Position, solution: Solution, shelf: Shelf) -> Worth:
    if not isinstance(position.goal, Match):
        return solution.worth
    first = shelf.solved(position, exact=True).exact(position.state) or Fraction(0)
    return Worth((first, 1 - first))
