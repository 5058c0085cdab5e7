"""The parts of a chart, and how a player reads one.

The player first sets aside every die that counts 0, or if there is none the lowest die. The other
dice are the *spares*. A *panel* is a grid that says how many spares to keep too, lowest first. It
has a row for each set of spares, and a column for each value of its *axis*, which is either the
room or the points aside.

For example, from 3 3 3 1 4 against a 4, the spares are 1 4 and the room is 4. That cell holds 1, so
the player keeps the 1 and throws the 4 again.

If skips are allowed, a panel also has rows for whole throws with no zero, which say whether to
skip. A position whose best keep the grid cannot give is listed as an *exception*.
"""

from typing import Literal, NamedTuple

from threes_away.game.die import Faces
from threes_away.game.game import Standing
from threes_away.game.turn import State, Turn

Axis = Literal["room", "points"]
Cell = tuple[Faces, int]  # the spares, and the room or the points
# A row that says whether to skip has the key (WHOLE, *throw). Its cells are 1 to skip, or else 0.
WHOLE = 0
MOST_DICE, DICE_CHARTED_PAST_THAT = 8, 5


class PanelException(NamedTuple):
    """A position and a throw for which a chart's grid is wrong, with the best keep instead."""

    standing: Standing
    state: State
    throw: Faces
    keep: Faces


class Panel(NamedTuple):
    """One grid of a chart, which gives best play for one or more standings."""

    standings: list[Standing]
    axis: Axis
    kept: dict[Cell, int]  # how many spares to keep, for each cell that can occur
    exceptions: list[PanelException]


def most_thrown(turn: Turn) -> int:
    """Return the number of dice in the largest throw that a chart covers.

    With up to 8 dice, a chart covers every throw. With more, it covers only throws of up to 5 dice.
    """
    return turn.dice if turn.dice <= MOST_DICE else DICE_CHARTED_PAST_THAT


def split(turn: Turn, throw: Faces, skipped: bool = False) -> tuple[Faces, Faces]:
    """Split a throw into the dice that a chart always keeps and the spares, each lowest first.

    A chart always keeps the dice that count 0, or else the lowest die. For example, 1 3 3 4 6 gives
    (3, 3) and (1, 4, 6). If the last throw was `skipped`, it keeps at least two dice. If dice may
    be turned over, each is first put on the side that counts less.
    """
    faces = turn.lowest_sides(throw)
    count = max(1 + skipped, sum(turn.die.points_of(face) == 0 for face in faces))
    return faces[:count], faces[count:]
