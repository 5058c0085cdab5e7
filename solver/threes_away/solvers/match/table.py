"""Build the `Solution` of a match. Its standings are too many to list, so each is solved lazily."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from threes_away.game.game import Game, Standing
from threes_away.game.match import Match
from threes_away.game.position import Problem
from threes_away.game.solution import NEAREST_FLOAT, RoundValues, Solution, SolvedTurn, Summary
from threes_away.solvers.match.chains import chain_for


class _Turns(Mapping[Standing, SolvedTurn]):
    """A lazy mapping from a match's standings to best play, which solves each turn on lookup.

    A match has too many standings to list, so the length is 0 and iteration yields nothing.
    """

    def __init__(self, match: Match) -> None:
        self._match = match

    def __getitem__(self, standing: Standing) -> SolvedTurn:
        return match_turn(self._match, standing).in_floats(NEAREST_FLOAT)

    def __iter__(self) -> Iterator[Standing]:
        return iter(())

    def __len__(self) -> int:
        return 0


def solve_match(problem: Problem, match: Match) -> Solution:
    """Return the solution of a match: the equilibrium for two players, or the best plan for more.

    With three or more players, the solution gives best play but no values for the seats.
    """

    def values_by_round() -> dict[Game, RoundValues]:
        if match.assumption:
            return {}
        first = Fraction(match_turn(match, match.start).exact_or_float(match.turn.start))
        return {match: RoundValues((first, 1 - first))}

    return Solution(problem, _Turns(match), Summary(error_bound=NEAREST_FLOAT), values_by_round)


def match_turn(match: Match, standing: Standing) -> SolvedTurn:
    """Return best play at one standing of a match, with its values as exact fractions."""
    chain, step, number = chain_for(match, standing)
    return chain.solved(step, number)
