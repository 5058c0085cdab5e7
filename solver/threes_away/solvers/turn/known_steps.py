"""Cache the best moves of a turn, to speed up solving many rounds that differ only in their pot.

The best moves depend on the order of the states by value, and not on the values themselves. A
larger pot changes the values but seldom their order, so most moves can be reused.
"""

import numpy as np

from threes_away.game.turn import Level, Turn
from threes_away.solvers.turn.kernel import LevelStep, best_step
from threes_away.solvers.turn.throws import Array

MOST_BYTES = 60_000_000  # the size limit of each of the two caches


class KnownSteps:
    """A caching replacement for `kernel.best_step`, which finds the best move from each throw.

    It has two caches. The first holds the result for a whole batch of payoffs. If the batch is not
    there, each payoff is looked up separately in the second cache.

    Each state's moves are listed in the same order as `best_step` lists them. So using the cache
    never changes how floats are rounded.
    """

    def __init__(self) -> None:
        self._batches: dict[tuple[Turn, Level, bytes], LevelStep] = {}  # least recently used first
        # This key needs no level, because each level's order has a different length.
        self._singles: dict[tuple[Turn, bytes], Array] = {}
        self._batch_bytes = self._single_bytes = 0

    def __call__(self, turn: Turn, level: Level, order: Array) -> LevelStep:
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
        """Return the best moves between states for each payoff, from the cache where possible.

        Each row of `order` lists the states from best to worst under one payoff. Each result has a
        column for each move, and three rows: its source state, target state and ways.
        """
        if self._single_bytes > MOST_BYTES:
            self._singles, self._single_bytes = {}, 0
        keys = [(turn, row.tobytes()) for row in order]
        if new := {key: row for row, key in enumerate(keys) if key not in self._singles}:
            step = best_step(turn, level, order[list(new.values())])
            self._singles.update(zip(new, _by_payoff(step, turn.size), strict=True))
            self._single_bytes += _bytes_in(step)
        return [self._singles[key] for key in keys]


def _by_payoff(step: LevelStep, size: int) -> list[Array]:
    """Split a batch's moves into one array for each payoff. `size` is the number of states.

    Each array has a column for each move, and three rows: its source state, target state and ways.
    """
    payoff = step.source // size
    moves = np.array([step.source - payoff * size, step.target - payoff * size, step.ways])
    starts = np.bincount(payoff).cumsum()[:-1]
    return np.split(moves.take(np.argsort(payoff, kind="stable"), axis=1), starts, axis=1)


def _joined(parts: list[Array], size: int) -> LevelStep:
    """Combine the moves of several payoffs into one `LevelStep` for the whole batch.

    Each part has three rows: the moves' source states, target states and ways. `size` is the number
    of states in the turn.
    """
    moves = np.concatenate(parts, axis=1)
    moves[:2] += np.arange(0, len(parts) * size, size).repeat([each.shape[1] for each in parts])
    source, target = moves[:2].astype(np.intp, copy=False)  # the ways may be Python integers
    is_first = np.concatenate([[True], source[1:] != source[:-1]])
    return LevelStep(source, target, moves[2], is_first.nonzero()[0])


def _bytes_in(step: LevelStep) -> int:
    return sum(each.nbytes for each in step)
