"""Present best play for the lowest or highest average, from averages.py, as a `SolvedTurn`."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import prod
from typing import Any

from threes_away import progress
from threes_away.game.die import Faces
from threes_away.game.exact import Scaled
from threes_away.game.points_turn import PointsTurn
from threes_away.game.position import Position
from threes_away.game.rules import MOST_TABLE_DICE
from threes_away.game.scores import Scores
from threes_away.game.solution import SolvedTurn, ranks_by
from threes_away.game.strategy import scores_at
from threes_away.game.turn import Keep, State
from threes_away.solvers.turn.averages import averages_of

MOST_KEEPS = 10_000  # if a throw has more keeps than this, only the best of each size is listed


@dataclass
class _Computed(Sequence[Any]):
    """A lazy sequence, whose item i is `function(numbers[i])`.

    With 200 dice, a real list of every state's value would take gigabytes.
    """

    function: Callable[[int], int]
    numbers: range

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, index: int | slice) -> Any:
        found = self.numbers[index]
        return self.function(found) if isinstance(found, int) else _Computed(self.function, found)


class _ManyDice(PointsTurn):
    """A turn whose `keeps` method returns a shorter list if a throw has too many possible keeps.

    The shorter list has only the best keep of one die, the best keep of two dice, and so on.
    """

    def __init__(self, turn: PointsTurn, sign: int) -> None:
        super().__init__(turn.rules)
        self._turn, self._sign = turn, sign

    def __reduce__(self) -> tuple[object, ...]:
        return _ManyDice, (self._turn, self._sign)

    def favours_low(self, ranks: Sequence[int]) -> bool:
        return False  # always safe, and checking would compute the value of every state

    def keeps(self, state: State, throw: Faces) -> list[Keep]:
        subsets = prod(count + 1 for count in Counter(throw).values())
        if len(throw) <= MOST_TABLE_DICE and subsets <= MOST_KEEPS:
            return super().keeps(state, throw)
        progress.notice(
            "this throw has too many possible keeps to list, so only the best keep of each size "
            "(one die, two dice and so on) is shown"
        )

        def cost(face: int) -> int:
            return -self._sign * self.die.points_of(face)

        forced = list(filter(self.must_keep, throw))
        free = (min(self.sides(face), key=cost) for face in throw if not self.must_keep(face))
        return self.leading_keeps(state, throw, (*forced, *sorted(free, key=cost)))


def solved_average(turn: PointsTurn, sign: int) -> SolvedTurn:
    """Return best play for the highest (`sign` 1) or lowest (`sign` -1) average score.

    A state's value and rank are computed only when they are read. The ranks sort the states
    correctly, but are not consecutive numbers.
    """
    values = _Computed(partial(_value, turn, sign), range(turn.size))
    ranks = _Computed(partial(_rank, turn, sign), range(turn.size))
    return SolvedTurn(_ManyDice(turn, sign), ranks, Scaled(values, turn.ways))


def _value(turn: PointsTurn, sign: int, index: int) -> int:
    return averages_of(turn, sign).value(turn.state(index))


def _rank(turn: PointsTurn, sign: int, index: int) -> int:
    return -sign * _value(turn, sign, index) * turn.size + index


def listed_average(turn: PointsTurn, sign: int) -> SolvedTurn:
    """Return best play for the highest (`sign` 1) or lowest (-1) average, ready to be stored.

    Unlike `solved_average`, this computes the value and rank of every state at once.
    """
    values = list(map(averages_of(turn, sign).value, turn.states))
    return SolvedTurn(turn, ranks_by([sign * value for value in values]), Scaled(values, turn.ways))


def average_scores(position: Position, turn: PointsTurn) -> Scores:
    """Return the chance of each final score from a position, playing for the best average."""
    ways = averages_of(turn, position.goal.sign(turn)).outcome_ways(position.state)
    return scores_at(position, Counter(ways))
