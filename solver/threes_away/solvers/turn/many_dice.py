"""The best average as a solved turn, whose states are valued only when they are asked for."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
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

MOST_KEEPS = 10_000  # that advice lists


@dataclass
class _Computed(Sequence[Any]):
    """A function of each of some numbers. With 200 dice, a list of values would take gigabytes."""

    function: Callable[[int], int]
    numbers: range

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, index: int | slice) -> Any:
        found = self.numbers[index]
        return self.function(found) if isinstance(found, int) else _Computed(self.function, found)


class _ManyDice(PointsTurn):
    """A throw can have billions of keeps. This turn then lists only the best of each size."""

    def __init__(self, turn: PointsTurn, sign: int) -> None:
        super().__init__(turn.rules)
        self._sign = sign

    def favours_low(self, ranks: Sequence[int]) -> bool:
        return False  # which is always safe, and finding out would value every state

    def keeps(self, state: State, throw: Faces) -> list[Keep]:
        subsets = prod(alike + 1 for alike in Counter(throw).values())
        if len(throw) <= MOST_TABLE_DICE and subsets <= MOST_KEEPS:
            return super().keeps(state, throw)
        progress.notice("with so many dice, only the best keep of each size is listed")

        def cost(face: int) -> int:
            return -self._sign * self.die.points_of(face)

        bound = list(filter(self.must_keep, throw))
        free = (min(self.sides(face), key=cost) for face in throw if not self.must_keep(face))
        return self.leading_keeps(state, throw, (*bound, *sorted(free, key=cost)))


def solved_average(turn: PointsTurn, sign: int) -> SolvedTurn:
    """Best play. Its ranks are in the right order, but are not 0, 1, 2 and so on."""
    averages, numbers = averages_of(turn, sign), range(turn.size)

    def value(number: int) -> int:
        return averages.value(turn.state(number))

    def rank(number: int) -> int:
        return -sign * value(number) * turn.size + number

    values = Scaled(_Computed(value, numbers), turn.ways)
    return SolvedTurn(_ManyDice(turn, sign), _Computed(rank, numbers), values)


def listed_average(turn: PointsTurn, sign: int) -> SolvedTurn:
    """Best play with every state listed, as a table needs it."""
    values = list(map(averages_of(turn, sign).value, turn.states))
    return SolvedTurn(turn, ranks_by([sign * value for value in values]), Scaled(values, turn.ways))


def average_scores(position: Position, turn: PointsTurn) -> Scores:
    """Where best play for the position's average ends."""
    ways = averages_of(turn, position.goal.sign(turn)).endings(position.state)
    return scores_at(position, Counter(ways))
