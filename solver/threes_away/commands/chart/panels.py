"""What a chart is made of.

First the zeros, or else the lowest die, are set aside. The other dice are the *spares*. A *panel*
says how many spares to keep too, lowest first, by the spares and one number: the room left, or the
points aside. Under the skip rule it first says whether to skip a throw with no zero. Where no such
entry is best, the position is listed as an exception.
"""

from typing import Literal, NamedTuple

from threes_away.game.die import Faces
from threes_away.game.game import Standing
from threes_away.game.turn import State, Turn

Axis = Literal["room", "points"]
Cell = tuple[Faces, int]  # the spares, and the room or the points
WHOLE = 0  # in front of a whole throw, in place of spares. Its entry is 1 for a skip.
MOST_DICE, DICE_CHARTED_PAST_THAT = 8, 5


class Exceptional(NamedTuple):
    """A position in which the panel's entry is not best."""

    standing: Standing
    state: State
    throw: Faces
    keep: Faces


class Panel(NamedTuple):
    """Best play in some standings."""

    standings: list[Standing]
    axis: Axis
    kept: dict[Cell, int]  # how many spares to keep, wherever that can be asked
    exceptions: list[Exceptional]


def most_thrown(turn: Turn) -> int:
    """The largest throw that a chart covers."""
    return turn.dice if turn.dice <= MOST_DICE else DICE_CHARTED_PAST_THAT


def split(turn: Turn, throw: Faces, skipped: bool = False) -> tuple[Faces, Faces]:
    """The dice that are set aside first, and the spares, each on its cheapest side."""
    faces = turn.lowest_sides(throw)
    count = max(1 + skipped, sum(turn.die.points_of(face) == 0 for face in faces))
    return faces[:count], faces[count:]
