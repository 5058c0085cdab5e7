"""Find the best keep from every throw at once, in games such as Midnight that score the hand.

This does for a scoring what throws.py does for points. It asks the `Turn` for the legal keeps and
the states that they lead to, so it contains no rules itself.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from threes_away.game.turn import Keep, Level, Turn
from threes_away.solvers.turn.throws import Array


class Successors(NamedTuple):
    """The legal keeps from every throw of some number of dice, and the states they lead to."""

    reached: Array  # [keep, state]: the index of the next state
    # Throws are grouped by how many keeps they have. Each group has an array of rows of `reached`,
    # indexed [which keep, throw].
    keeps: list[Array]
    ways: Array  # the ways of each throw, group by group


def best_ranks(turn: Turn, level: Level, ranks: Array) -> tuple[Array, Array]:
    """Return, for every throw, the rank of the state that its best keep leads to.

    The throws are made from the states in `level`. `ranks` ranks every state that a keep can lead
    to, with 0 the best. It is indexed [state, payoff], since several payoffs are solved at once.

    Return two arrays. The first has the best ranks, with a row for each throw and a column for each
    pair (state in `level`, payoff). The second has the ways of each throw.
    """
    reached, keeps, ways = _successors(turn, level)
    by_keep = ranks.take(reached, 0).reshape(len(reached), -1)
    return np.concatenate([by_keep.take(group, 0).min(axis=0) for group in keeps]), ways


@lru_cache(maxsize=64)
def _successors(turn: Turn, level: Level) -> Successors:
    states, throws = turn.states_in(level), turn.die.throws(level.left)
    rows: dict[Keep, int] = {}
    by_count: dict[int, list[tuple[list[int], int]]] = {}
    for throw, ways in throws.ways.items():
        keeps = [rows.setdefault(keep, len(rows)) for keep in turn.keeps(states[0], throw)]
        by_count.setdefault(len(keeps), []).append((keeps, ways))
    reached = [[turn.index(turn.after(state, keep)) for state in states] for keep in rows]
    in_order = [ways for group in by_count.values() for _, ways in group]
    return Successors(
        np.array(reached),
        [np.array([keeps for keeps, _ in group]).T for group in by_count.values()],
        np.array(in_order, np.int64 if throws.total < 2**63 else object),
    )
