"""All throws at once: the best keep from each, and the best of the keeps that are worth less.

The turn lists each throw's keeps, and where each keep leads. So no rule is restated.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from threes_away.game.exact import Weights
from threes_away.game.solution import SolvedTurn
from threes_away.game.turn import Keep, Level, State, Turn
from threes_away.solvers.turn.throws import Array


class _Listed(NamedTuple):
    """The keeps from one level's throws, in the turn's order."""

    keeps: list[Keep]
    options: Array  # [option, throw]: an index into `keeps`. A throw with few repeats its last.
    reached: Array  # [keep, state]: the number of the state that follows
    ways: Array  # of each throw


class RunnersUp:
    """Play that mixes those two keeps in these shares. If none is worth less, both are the best.

    A move is held as the place of its state in the order of preference.
    """

    def __init__(self, solved: SolvedTurn, best_share: int, worse_share: int) -> None:
        self._shares = best_share, worse_share
        self._turn, order = solved.turn, np.argsort(solved.ranks)
        self._states = list(map(solved.turn.states.__getitem__, order.tolist()))
        self._place = np.argsort(order).astype(np.uint16)  # as a table's ranks are
        values = np.array(list(solved.values.numbers), object)[order]
        drops = np.append((values[1:] != values[:-1]).nonzero()[0] + 1, len(order))
        self._first_worse = drops[drops.searchsorted(range(len(order)), "right")].astype(np.uint16)
        self._levels = {(each.left, each.skipped): each for each in solved.turn.levels}
        self._moves, self._steps = cache(self._moves_from), cache(self._steps_from)

    def keeps(self, state: State) -> list[tuple[Keep, Keep]]:
        """The two keeps from each of the die's throws, in order."""
        level, column = self._find(state)
        keeps, options, reached, ways = _listed(self._turn, level)
        places = self._place[reached[:, column]][options]
        first = (places[:, None] == self._moves(level)[:, :, column]).argmax(axis=0)
        best, worse = (map(keeps.__getitem__, n) for n in options[first, range(len(ways))].tolist())
        return list(zip(best, worse, strict=True))

    def steps(self, state: State) -> Weights[State]:
        """The state that the next keep leads to, before the throw is seen."""
        level, column = self._find(state)
        bounds, targets, ways = self._steps(level)
        own = slice(bounds[column], bounds[column + 1])
        return Weights(dict(zip(targets[own], ways[own], strict=True)))

    def _find(self, state: State) -> tuple[Level, int]:
        level = self._levels[state.left, state.skipped]
        return level, self._turn.index(state) - level.indices.start

    def _moves_from(self, level: Level) -> Array:
        """The two moves, as [which, throw, state]."""
        _, options, reached, _ = _listed(self._turn, level)
        places = self._place[reached].take(options, axis=0)  # [option, throw, state]
        best = places.min(axis=0)
        first_worse = self._first_worse[best]
        # The places before the first worse one wrap around to the top, where a minimum misses them.
        return np.array([best, (places - first_worse).min(axis=0) + first_worse])

    def _steps_from(self, level: Level) -> tuple[list[int], list[State], list[int]]:
        """Where each state's steps begin, and then every step's target and ways."""
        size, throws = len(self._states), self._turn.die.throws(level.left)
        kind = np.int64 if throws.total * sum(self._shares) < 2**63 else object
        throw_ways = _listed(self._turn, level).ways.astype(kind).repeat(len(level.indices))
        firsts = size * np.arange(len(level.indices) + 1)
        ways = np.zeros(firsts[-1], kind)  # as a flattened [state, place]
        for share, moves in zip(self._shares, self._moves(level), strict=True):
            np.add.at(ways, (firsts[:-1] + moves).ravel(), share * throw_ways)
        [used] = (ways != 0).nonzero()
        targets = list(map(self._states.__getitem__, (used % size).tolist()))
        return used.searchsorted(firsts).tolist(), targets, ways[used].tolist()


@lru_cache(maxsize=64)
def _listed(turn: Turn, level: Level) -> _Listed:
    states, throws, index = turn.states_in(level), turn.die.throws(level.left), dict[Keep, int]()
    rows = [[index.setdefault(k, len(index)) for k in turn.keeps(states[0], t)] for t in throws]
    widest = max(map(len, rows))
    return _Listed(
        list(index),
        np.array([row + row[-1:] * (widest - len(row)) for row in rows]).T,
        np.array([[turn.index(turn.after(state, keep)) for state in states] for keep in index]),
        np.array(list(throws.ways.values()), np.int64 if throws.total < 2**63 else object),
    )
