"""All throws at once, for a turn that follows the dice aside. It does the job of throws.py.

The turn lists each throw's keeps, and where each keep leads from each hand. So no rule is restated.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from threes_away.game.turn import Keep, Level, Turn
from threes_away.solvers.turn.throws import Array


class Successors(NamedTuple):
    """Where the keeps from one level lead."""

    reached: Array  # [keep, state]: the number of the state that follows
    keeps: list[Array]  # for throws with equally many keeps: [which keep, throw]
    ways: Array  # of each throw, in that order


def best_ranks(turn: Turn, level: Level, ranks: Array) -> tuple[Array, Array]:
    """The best rank in reach as [throw, (state, payoff)], and each throw's ways.

    `ranks` is [state, payoff], 0 best, for the states before this level.
    """
    reached, keeps, ways = _successors(turn, level)
    by_keep = ranks.take(reached, 0).reshape(len(reached), -1)
    return np.concatenate([by_keep.take(alike, 0).min(axis=0) for alike in keeps]), ways


@lru_cache(maxsize=64)
def _successors(turn: Turn, level: Level) -> Successors:
    states, throws = turn.states_in(level), turn.die.throws(level.left)
    rows: dict[Keep, int] = {}
    by_count: dict[int, list[tuple[list[int], int]]] = {}
    for throw, ways in throws.ways.items():
        keeps = [rows.setdefault(keep, len(rows)) for keep in turn.keeps(states[0], throw)]
        by_count.setdefault(len(keeps), []).append((keeps, ways))
    reached = [[turn.index(turn.after(state, keep)) for state in states] for keep in rows]
    in_order = [ways for alike in by_count.values() for _, ways in alike]
    return Successors(
        np.array(reached),
        [np.array([keeps for keeps, _ in alike]).T for alike in by_count.values()],
        np.array(in_order, np.int64 if throws.total < 2**63 else object),
    )
