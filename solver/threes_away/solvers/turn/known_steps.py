"""The kernel's steps, remembered by the orders of preference that led to them.

A step depends on the order of the states and not on their values. Rounds that differ only in their
pot mostly have the same orders for a whole batch, and nearly always for any one payoff in it.
"""

import numpy as np

from threes_away.game.turn import Level, Turn
from threes_away.solvers.turn.kernel import Step, best_step
from threes_away.solvers.turn.throws import Array

MOST_BYTES = 60_000_000  # for batches, and as much again for single payoffs


class KnownSteps:
    """Stands in for `best_step`, with the same moves from each state in the same order."""

    def __init__(self) -> None:
        self._batches: dict[tuple[Turn, Level, bytes], Step] = {}  # the latest used comes last
        self._singles: dict[tuple[Turn, bytes], Array] = {}  # an order's length tells its level
        self._batch_bytes = self._single_bytes = 0

    def __call__(self, turn: Turn, level: Level, order: Array) -> Step:
        order = order.astype(np.int16)
        key = turn, level, order.tobytes()
        if (step := self._batches.pop(key, None)) is None:
            step = _joined(self._moves(turn, level, order), turn.size)
            self._batch_bytes += _bytes_in(step)
        self._batches[key] = step
        while self._batch_bytes > MOST_BYTES:
            self._batch_bytes -= _bytes_in(self._batches.pop(next(iter(self._batches))))
        return step

    def _moves(self, turn: Turn, level: Level, order: Array) -> list[Array]:
        """Each payoff's moves, as the rows source, target and ways."""
        if self._single_bytes > MOST_BYTES:
            self._singles, self._single_bytes = {}, 0
        keys = [(turn, row.tobytes()) for row in order]
        if new := {key: row for row, key in enumerate(keys) if key not in self._singles}:
            step = best_step(turn, level, order[list(new.values())])
            self._singles.update(zip(new, _by_payoff(step, turn.size), strict=True))
            self._single_bytes += _bytes_in(step)
        return [self._singles[key] for key in keys]


def _by_payoff(step: Step, size: int) -> list[Array]:
    """The moves of each payoff of a batch, with its states numbered from 0."""
    payoff = step.source // size
    moves = np.array([step.source - payoff * size, step.target - payoff * size, step.ways])
    starts = np.bincount(payoff).cumsum()[:-1]
    return np.split(moves.take(np.argsort(payoff, kind="stable"), axis=1), starts, axis=1)


def _joined(parts: list[Array], size: int) -> Step:
    """The step of a batch whose payoffs have these moves."""
    moves = np.concatenate(parts, axis=1)
    moves[:2] += np.arange(0, len(parts) * size, size).repeat([each.shape[1] for each in parts])
    source, target = moves[:2].astype(np.intp, copy=False)  # the ways may be Python integers
    is_first = np.concatenate([[True], source[1:] != source[:-1]])
    return Step(source, target, moves[2], is_first.nonzero()[0])


def _bytes_in(step: Step) -> int:
    return sum(each.nbytes for each in step)
