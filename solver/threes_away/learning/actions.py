"""Actions as bit masks over a sorted throw, and what each is worth.

Bit i keeps die i. Where dice may be turned over, bit i + N turns it too, with N dice in the game.
"""

from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np

from threes_away.errors import InputError
from threes_away.game.die import Faces
from threes_away.game.position import Position
from threes_away.game.solution import SolvedTurn
from threes_away.game.turn import Keep, State, Turn
from threes_away.solvers.turn.throws import Array

MOST_ACTIONS = 2**16
_REMEMBERED_ACTIONS = 2**21


class ActionValues(np.ndarray[Any, Any]):
    """An array in which NaN equals the NaN of another like it.

    Gymnasium's `check_env` compares the infos of two runs with ==, which plain NaNs always fail.
    """

    def __eq__(self, other: Any) -> Any:
        same = np.asarray(self) == np.asarray(other)
        return (
            same | (np.isnan(self) & np.isnan(other)) if isinstance(other, ActionValues) else same
        )

    def __array_wrap__(self, array: Any, *_: Any, **__: Any) -> Any:
        """A maximum or a sum is a number, as it is for a plain array."""
        return array[()] if array.ndim == 0 else array.view(ActionValues)


class Actions:
    """The turn says which keeps are legal. This only numbers them."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self.count: int = 2 ** (turn.dice * len(turn.sides(1)))
        if self.count > MOST_ACTIONS:
            raise InputError(
                f"these dice make {self.count:,} actions, and the limit is {MOST_ACTIONS:,}"
            )
        self.remembered = _REMEMBERED_ACTIONS // max(32, self.count)  # throws, in any one cache
        self.keeps = lru_cache(maxsize=self.remembered)(self._keeps_from)

    def values(self, position: Position, solved: SolvedTurn, throw: Faces) -> Array:
        """Each action's value, where higher is better. An illegal one has NaN."""
        turn, state = self._turn, position.state
        keeps, sign = self.keeps(throw, state.skipped), position.goal.sign(turn)
        worth = {keep: sign * solved.value(turn.after(state, keep)) for keep in {*keeps.values()}}
        values = np.full(self.count, np.nan)
        values[list(keeps)] = list(map(worth.__getitem__, keeps.values()))
        return values

    def _keeps_from(self, throw: Faces, skipped: bool) -> dict[int, Keep]:
        """The keep that each legal action makes."""
        turn, found = self._turn, {}
        legal = {k.faces: k for k in turn.keeps(State(len(throw), 0, skipped=skipped), throw)}
        choices = [
            [(0, 0), *zip((1 << die, (1 | 1 << turn.dice) << die), turn.sides(face), strict=False)]
            for die, face in enumerate(throw)
        ]
        for chosen in product(*choices):
            faces = turn.die.lowest_first(face for bits, face in chosen if bits)
            if faces in legal:
                found[sum(bits for bits, _ in chosen)] = legal[faces]
        return found
