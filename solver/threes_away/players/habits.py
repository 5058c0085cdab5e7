"""Simple built-in strategies: `threes`, `ones`, `twos`, `book`, `hasty` and `average`."""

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

HABITS = {"threes": 0, "ones": 1, "twos": 2}  # each habit keeps dice of up to this many points


def thrown_moon(position: Position, throw: Faces) -> Weights[Keep] | None:
    """Return a keep of all the dice if this one throw makes a moon, or else None.

    Habits and bots check this first, so that they always take a moon that is thrown at once.
    """
    turn = position.turn
    if len(throw) == turn.dice and turn.allows_moon(position.state):
        whole = Keep(throw, turn.die.total(throw))
        if turn.after(position.state, whole).moon:
            return always(whole)
    return None


class Habit(Strategy):
    """A strategy that keeps every die that counts `most` points or fewer.

    If the throw has no such die, it keeps the lowest one.
    """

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


class StoppingHabit(Habit):
    """A habit that keeps the whole throw, ending the turn, if the final score would be low enough.

    `stops_on(position)` gives the highest score to stop on. When the habit does not stop, it keeps
    every die that counts `most` points or fewer, or if there is none the lowest die.
    """

    def __init__(self, most: int, stops_on: Callable[[Position], int]) -> None:
        super().__init__(most)
        self._stops_on = stops_on

    def view(self, position: Position) -> Hashable:
        return max(-1, self._stops_on(position) - position.state.points)

    def keeps(self, position: Position, throw: Faces) -> Weights[Keep]:
        faces = position.turn.lowest_sides(throw)
        whole = Keep(faces, position.turn.die.total(faces))
        stops = position.state.points + whole.points <= self._stops_on(position)
        return always(whole) if stops else super().keeps(position, throw)


def book() -> StoppingHabit:
    """Return the strategy `book`, which stops on a score of 4 or less unless that is bust.

    When it does not stop, it keeps every 3, or if there is none the lowest die.
    """
    return StoppingHabit(HABITS["threes"], lambda position: min(4, position.limit))


def hasty() -> StoppingHabit:
    """Return the strategy `hasty`, which stops on any score that takes the lead.

    With no score to beat it stops on 7 or less. When it does not stop, it keeps every 3 and every
    1, or if there are none the lowest die.
    """
    return StoppingHabit(
        HABITS["ones"], lambda position: 7 if position.beat is None else position.beat - 1
    )


class BestAverage(Strategy):
    """The strategy `average`, which plays for the best average score and ignores other players."""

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
