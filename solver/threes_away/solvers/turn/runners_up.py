"""Find the best and second-best keep from every throw at once, for the strategy `slip`.

It asks the `Turn` for the legal keeps and the states that they lead to, so it contains no rules.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from threes_away.game.exact import Weights
from threes_away.game.solution import SolvedTurn
from threes_away.game.turn import Keep, Level, State, Turn
from threes_away.solvers.turn.throws import Array


class _LevelKeeps(NamedTuple):
    """Every legal keep from every throw of some number of dice, and the states they lead to."""

    keeps: list[Keep]
    options: Array  # [option, throw]: an index into `keeps`, padded by repeating the last one
    reached: Array  # [keep, state]: the index of the next state
    ways: Array  # the ways of each throw


class RunnersUp:
    """Play that chooses at random between the best keep and the second-best keep of each throw.

    The odds are `best_share` to `worse_share`. For example, 9 and 1 give the best keep 90% of the
    time. The second-best keep must have a strictly worse value than the best. If a throw has no
    such keep, the best keep is always made.

    Internally, a move is stored as the rank of the state that it leads to.
    """

    def __init__(self, solved: SolvedTurn, best_share: int, worse_share: int) -> None:
        self._shares = best_share, worse_share
        self._turn, order = solved.turn, np.argsort(solved.ranks)
        self._states = list(map(solved.turn.states.__getitem__, order.tolist()))
        self._rank = np.argsort(order).astype(np.uint16)  # 16 bits, as in a table
        values = np.array(list(solved.values.numbers), object)[order]
        # For each rank, find the first later rank whose value is strictly worse.
        drops = np.append((values[1:] != values[:-1]).nonzero()[0] + 1, len(order))
        self._first_worse = drops[drops.searchsorted(range(len(order)), "right")].astype(np.uint16)
        self._levels = {(each.left, each.skipped): each for each in solved.turn.levels}
        self._moves, self._steps = cache(self._moves_from), cache(self._steps_from)

    def keeps(self, state: State) -> list[tuple[Keep, Keep]]:
        """Return the best and the second-best keep for each possible throw from a state."""
        level, column = self._find(state)
        keeps, options, reached, ways = _level_keeps(self._turn, level)
        ranks = self._rank[reached[:, column]][options]
        first = (ranks[:, None] == self._moves(level)[:, :, column]).argmax(axis=0)
        best, worse = (map(keeps.__getitem__, n) for n in options[first, range(len(ways))].tolist())
        return list(zip(best, worse, strict=True))

    def steps(self, state: State) -> Weights[State]:
        """Return the chance of each state that can follow `state` after one throw and keep."""
        level, column = self._find(state)
        offsets, targets, ways = self._steps(level)
        own = slice(offsets[column], offsets[column + 1])
        return Weights(dict(zip(targets[own], ways[own], strict=True)))

    def _find(self, state: State) -> tuple[Level, int]:
        level = self._levels[state.left, state.skipped]
        return level, self._turn.index(state) - level.indices.start

    def _moves_from(self, level: Level) -> Array:
        """Return the ranks of the states that the best and the second-best keep lead to.

        The result is indexed [best or second best, throw, state in the level].
        """
        _, options, reached, _ = _level_keeps(self._turn, level)
        ranks = self._rank[reached].take(options, axis=0)  # [option, throw, state]
        best = ranks.min(axis=0)
        first_worse = self._first_worse[best]
        # The subtraction is unsigned, so ranks before `first_worse` wrap around to large numbers
        # and the minimum ignores them.
        return np.array([best, (ranks - first_worse).min(axis=0) + first_worse])

    def _steps_from(self, level: Level) -> tuple[list[int], list[State], list[int]]:
        """Return the states that can follow each state of a level, with the ways to reach them.

        The result is three lists: (offsets, next states, ways). The last two are parallel, and hold
        the entries for all the level's states one after another. The entries for the level's state
        i are the slice `offsets[i] : offsets[i + 1]`.
        """
        size, throws = len(self._states), self._turn.die.throws(level.left)
        dtype = np.int64 if throws.total * sum(self._shares) < 2**63 else object
        throw_ways = _level_keeps(self._turn, level).ways.astype(dtype).repeat(len(level.indices))
        offsets = size * np.arange(len(level.indices) + 1)
        ways = np.zeros(offsets[-1], dtype)  # as a flattened [state, rank]
        for share, moves in zip(self._shares, self._moves(level), strict=True):
            np.add.at(ways, (offsets[:-1] + moves).ravel(), share * throw_ways)
        [used] = (ways != 0).nonzero()
        targets = list(map(self._states.__getitem__, (used % size).tolist()))
        return used.searchsorted(offsets).tolist(), targets, ways[used].tolist()


@lru_cache(maxsize=64)
def _level_keeps(turn: Turn, level: Level) -> _LevelKeeps:
    states, throws, index = turn.states_in(level), turn.die.throws(level.left), dict[Keep, int]()
    rows = [[index.setdefault(k, len(index)) for k in turn.keeps(states[0], t)] for t in throws]
    widest = max(map(len, rows))
    return _LevelKeeps(
        list(index),
        np.array([row + row[-1:] * (widest - len(row)) for row in rows]).T,
        np.array([[turn.index(turn.after(state, keep)) for state in states] for keep in index]),
        np.array(list(throws.ways.values()), np.int64 if throws.total < 2**63 else object),
    )
