"""The built-in strategies."""

from collections.abc import Callable, Hashable

from threes_away.advisor.table_source import TableSource
from threes_away.game.die import Faces
from threes_away.game.exact import Weights
from threes_away.game.goal import AVERAGE
from threes_away.game.position import Position, opening, solo_problem
from threes_away.game.rules import Rules
from threes_away.game.solution import SolvedTurn
from threes_away.game.strategy import Strategy, always
from threes_away.game.turn import Keep

HABITS = {"threes": 0, "ones": 1, "twos": 2}  # the most points that each keeps a die for


def thrown_moon(position: Position, throw: Faces) -> Weights[Keep] | None:
    """The keep of a first throw that takes the pot. No habit or bot is left to refuse it."""
    turn = position.turn
    if len(throw) == turn.dice and turn.allows_moon(position.state):
        whole = Keep(throw, turn.die.total(throw))
        if turn.after(position.state, whole).moon:
            return always(whole)
    return None


class Habit(Strategy):
    """Keeps every die worth at most `most`, or else the one lowest."""

    def __init__(self, most: int) -> None:
        super().__init__()
        self._most = most

    def view(self, position: Position) -> Hashable:
        return None

    def keeps(self, position: Position, throw: Faces) -> Weights[Keep]:
        die, faces = position.turn.die, position.turn.lowest_sides(throw)
        wanted = sum(die.points_of(face) <= self._most for face in faces)
        kept = faces[: max(wanted, 1 + position.state.skipped)]
        return thrown_moon(position, throw) or always(Keep(kept, die.total(kept)))


class Stander(Habit):
    """Keeps the whole throw if the total is then low enough, and else follows a habit."""

    def __init__(self, most: int, stands_on: Callable[[Position], int]) -> None:
        super().__init__(most)
        self._stands_on = stands_on

    def view(self, position: Position) -> Hashable:
        return max(-1, self._stands_on(position) - position.state.points)

    def keeps(self, position: Position, throw: Faces) -> Weights[Keep]:
        faces = position.turn.lowest_sides(throw)
        whole = Keep(faces, position.turn.die.total(faces))
        stands = position.state.points + whole.points <= self._stands_on(position)
        return always(whole) if stands else super().keeps(position, throw)


def book() -> Stander:
    """The book's advice: stand on 4 or less, unless that is bust."""
    return Stander(HABITS["threes"], lambda position: min(4, position.limit))


def hasty() -> Stander:
    """Stand on any lead, or on 7 or less with no score to beat."""
    return Stander(
        HABITS["ones"], lambda position: 7 if position.beat is None else position.beat - 1
    )


class BestAverage(Strategy):
    """Best play for the average, blind to the other players."""

    def __init__(self, rules: Rules, source: TableSource) -> None:
        super().__init__()
        self._solved = source.solved(opening(rules, solo_problem(AVERAGE, rules)))

    def view(self, position: Position) -> Hashable:
        return position.state.aside

    def keeps(self, position: Position, throw: Faces) -> Weights[Keep]:
        best = self._solved.best(position.state._replace(points=0), throw)
        return thrown_moon(position, throw) or always(best)

    def follows(self, position: Position) -> SolvedTurn | None:
        return self._solved if position.turn is self._solved.turn else None
