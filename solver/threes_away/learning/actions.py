"""Encode keeps as the learner's actions, and give the value of each action.

An action is a bit mask over the sorted throw, in which bit i keeps die i. From 1 3 3 4 6, the
action 0b00110 keeps both 3s. If the rules let dice be turned over, bit N + i also turns die i over,
where N is the number of dice in the game.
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
_CACHED_ACTIONS = 2**21


class ActionValues(np.ndarray[Any, Any]):
    """A numpy array in which NaN equals NaN, when it is compared with another of this class.

    Illegal actions have the value NaN. Gymnasium's `check_env` compares the infos of two runs with
    ==, which would always fail with ordinary NaNs.
    """

    def __eq__(self, other: Any) -> Any:
        same = np.asarray(self) == np.asarray(other)
        return (
            same | (np.isnan(self) & np.isnan(other)) if isinstance(other, ActionValues) else same
        )

    def __array_wrap__(self, array: Any, *_: Any, **__: Any) -> Any:
        """Return a reduction, such as a maximum, as a scalar instead of a 0-dimensional array."""
        return array[()] if array.ndim == 0 else array.view(ActionValues)


class Actions:
    """Converts the learner's actions, which are bit masks over a throw, to legal keeps."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self.count: int = 2 ** (turn.dice * len(turn.sides(1)))
        if self.count > MOST_ACTIONS:
            raise InputError(
                f"the environment would have {self.count:,} actions, and the limit is "
                f"{MOST_ACTIONS:,}: use fewer dice"
            )
        self.cache_size = _CACHED_ACTIONS // max(32, self.count)  # in throws
        self.keeps = lru_cache(maxsize=self.cache_size)(self._keeps_from)

    def values(self, position: Position, solved: SolvedTurn, throw: Faces) -> Array:
        """Return an array with the value of each action for a throw, and NaN for illegal ones.

        Higher is always better, so the values are negated for a goal such as the lowest average.
        """
        turn, state = self._turn, position.state
        keeps, sign = self.keeps(throw, state.skipped), position.goal.sign(turn)
        value_of = {
            keep: sign * solved.value(turn.after(state, keep)) for keep in {*keeps.values()}
        }
        values = np.full(self.count, np.nan)
        values[list(keeps)] = list(map(value_of.__getitem__, keeps.values()))
        return values

    def _keeps_from(self, throw: Faces, skipped: bool) -> dict[int, Keep]:
        """Return a dict from each legal action (a bit mask) to the keep that it makes."""
        turn, found = self._turn, {}
        legal = {k.faces: k for k in turn.keeps(State(len(throw), 0, skipped=skipped), throw)}
        choices = []  # for each die, its options as (the action's bits, the face that is kept)
        for die, face in enumerate(throw):
            keep_bit, turn_over_bit = 1 << die, 1 << (turn.dice + die)
            masks = keep_bit, keep_bit | turn_over_bit
            choices.append([(0, 0), *zip(masks, turn.sides(face), strict=False)])
        for chosen in product(*choices):
            faces = turn.die.lowest_first(face for bits, face in chosen if bits)
            if faces in legal:
                found[sum(bits for bits, _ in chosen)] = legal[faces]
        return found
