"""Advice on one throw, read from a table."""

from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

from threes_away.game.dice import Dice, Faces, read_dice
from threes_away.game.position import Setting
from threes_away.game.rules import Goal, Rules, as_read
from threes_away.game.turn import (
    Keep,
    dice_to_turn,
    is_bust,
    is_moon,
    keep_of,
    legal_keeps,
    state_after,
    steps_for,
    turn_ways,
)
from threes_away.lookup.table import TurnTable

Result = Literal["throw", "stop", "bust", "moon"]


class Move(NamedTuple):
    """A keep and its worth. Read its fields by name: more may be added."""

    keep: Faces  # as they lie once set aside, lowest first
    value: float
    loss: float  # the distance from the best value
    exact: Fraction | None  # the value, where it is known as a fraction
    score: int  # all points aside after this keep
    result: Result
    turn_over: Faces  # the thrown dice to turn over
    beats: float | None  # the chance of ending with the lowest score alone, so far
    ties: float | None  # the chance of equalling the score to beat


def result_of(setting: Setting, left: int, points: int, keep: Keep) -> Result:
    """What a keep does to the turn."""
    total, rest = points + keep.points, left - len(keep.faces)
    if is_moon(setting.rules, left, total):
        return "moon"
    if is_bust(setting.rules, setting.limit, rest, total):
        return "bust"
    return "throw" if rest else "stop"


class Advice:
    """The best keep from a throw, and on request every other keep."""

    def __init__(self, setting: Setting, turn: TurnTable, throw: Faces, score: int) -> None:
        self._setting, self._turn = setting, turn
        self.goal: Goal = setting.game.goal
        self.rules: Rules = setting.rules
        self.dice: Faces = as_read(setting.rules, throw)
        self.score: int = score
        self._best = turn.best(self.dice, score)
        self.keep: Faces = self._best.faces

    def __repr__(self) -> str:
        return f"Advice(goal={self.goal!r}, keep={self.keep}, value={self.value:.4f})"

    @property
    def value(self) -> float:
        """The best keep's value."""
        return self._turn.value(self._state(self._best))

    @property
    def error_bound(self) -> float:
        """The most that a value is off by, or 0 if the moves have exact fractions."""
        return 0.0 if self.best.exact is not None else self._turn.error_bound

    @cached_property
    def best(self) -> Move:
        """The best move."""
        return self._move(self._best)

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """Every distinct keep, best first."""
        keeps = legal_keeps(self._turn.rules, self.dice)
        ranked = sorted(keeps, key=lambda keep: self._turn.ranks[self._state(keep)])
        return tuple(map(self._move, ranked))

    @property
    def has_choice(self) -> bool:
        """Whether it matters which dice are kept."""
        keeps = steps_for(self._turn.rules)(tuple(sorted(self.dice))).values()
        return any(self._turn.value(self._state(keep)) != self.value for keep in keeps)

    def move(self, keep: Dice) -> Move:
        """The move that sets these dice aside."""
        return self._move(keep_of(self.rules, self.dice, read_dice(keep, self.rules.zero_face)))

    def _state(self, keep: Keep) -> int:
        return state_after(self.rules, len(self.dice), self.score, keep)

    def _move(self, keep: Keep) -> Move:
        state, turn = self._state(keep), self._turn
        value, exact, best = (
            turn.value(state),
            turn.exact(state),
            turn.exact(self._state(self._best)),
        )
        loss = abs(self.value - value if exact is None or best is None else float(best - exact))
        beats = ties = None
        if self.goal != "average":
            beats, ties = (ways / turn_ways(self.rules.dice) for ways in turn.ways(state))
        result = result_of(self._setting, len(self.dice), self.score, keep)
        turned = dice_to_turn(self.dice, keep.faces)
        return Move(
            keep.faces, value, loss, exact, self.score + keep.points, result, turned, beats, ties
        )
