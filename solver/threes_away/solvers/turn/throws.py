"""All throws at once, by points: for each one, the best-ranked state that a legal keep leads to.

A keep is a multiset of dice. The keeps from a multiset are itself and the keeps from the multisets
with one die fewer, of the dice that are free to be left. So the best rank is a running minimum over
multisets of growing size, in small integers. Faces that count alike are one *kind* of die.
"""

from functools import lru_cache
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from threes_away.game.points_turn import Kind, PointsTurn
from threes_away.game.turn import Level

Array = NDArray[Any]


Kinds = tuple[Kind, ...]


class Multisets(NamedTuple):
    """The multisets of one size, ordered by their highest die and then as the size below."""

    highest: Array  # the kind of the highest die
    repeats: Array  # how many dice are of that kind
    parent: Array  # the multiset without that die
    points: Array  # the least total
    ways: Array  # to throw it


def best_ranks(turn: PointsTurn, level: Level, ranks: Array) -> tuple[Array, Array]:
    """The best rank in reach as [throw, (points aside, payoff)], and each throw's ways.

    `ranks` is [state, payoff], 0 best, for the states before this level.
    """
    kinds, lowest_only = turn.kinds, _fewer_points_never_rank_worse(turn, ranks)
    bound = sum(not kind.free for kind in kinds)  # these kinds come first
    best = _ranks_on_keeping(turn, level, 0, ranks)
    for size in range(1, level.left + 1):
        keeps, smaller = _multisets(kinds, size), best
        by_points = _ranks_on_keeping(turn, level, size, ranks)
        whole, less_the_highest = by_points.take(keeps.points, 0), smaller.take(keeps.parent, 0)
        best = np.minimum(whole, less_the_highest)
        if not lowest_only:
            for less_another in _parents(kinds, size)[bound:-1]:
                np.minimum(best, smaller.take(less_another, 0), out=best)
            for turned_over in _totals(kinds, size)[1:]:
                np.minimum(best, by_points.take(turned_over, 0), out=best)
        if bound:
            best[keeps.highest < bound] = whole[keeps.highest < bound]
    return best, _multisets(kinds, level.left).ways


def _fewer_points_never_rank_worse(turn: PointsTurn, ranks: Array) -> bool:
    """Whether the ranks let only the lowest dice be the best keep of their number."""
    improves = ranks[1:] < ranks[:-1]
    firsts = [each.indices.start for each in turn.levels if each.indices.start < len(ranks)]
    improves[[turn.top, *(first - 1 for first in firsts)]] = (
        False  # the next state there is the moon, or has other dice left
    )
    return turn.rules.moon != "build" and not improves.any()


def _ranks_on_keeping(turn: PointsTurn, level: Level, size: int, ranks: Array) -> Array:
    """The rank of where keeping this many dice leads, as [points kept, (points aside, payoff)]."""
    width = len(level.indices)
    totals = np.arange(turn.most * size + 1)[:, None] + np.arange(width)
    if size not in turn.sizes(level):
        return np.full((len(totals), width * ranks.shape[1]), len(ranks), ranks.dtype)  # the worst
    reached = totals + turn.first_index(level.left - size, skipped=not size)
    if size == level.left and turn.allows_moon(level):
        reached[totals == turn.top] = turn.index(turn.moon)
    return ranks.take(reached, 0).reshape(len(totals), -1)


@lru_cache(maxsize=64)
def _multisets(kinds: Kinds, size: int) -> Multisets:
    if size == 0:
        zero = np.zeros(1, np.int64)
        return Multisets(zero, zero, zero, zero, zero + 1)
    smaller = _multisets(kinds, size - 1)
    counts = [comb(size - 1 + kind, kind) for kind in range(len(kinds))]
    highest = np.arange(len(kinds)).repeat(counts)
    parent = np.concatenate([np.arange(count) for count in counts])
    repeats = smaller.repeats[parent] * (smaller.highest[parent] == highest) + 1
    points = smaller.points[parent] + np.array([kind.points[0] for kind in kinds])[highest]
    fits = size * sum(kind.weight for kind in kinds) ** size < 2**63
    weights = np.array([kind.weight for kind in kinds], np.int64 if fits else object)
    ways = weights[highest] * smaller.ways[parent] * size // repeats
    return Multisets(highest, repeats, parent, points, ways)


@lru_cache(maxsize=64)
def _parents(kinds: Kinds, size: int) -> Array:
    """Each multiset less a die of each kind, or less its highest if it has none of that kind."""
    own = _multisets(kinds, size)
    if size == 1:
        return np.tile(own.parent, (len(kinds), 1))
    smaller, kind = _multisets(kinds, size - 1), np.arange(len(kinds))[:, None]
    from_parent = _parents(kinds, size - 1)[:, own.parent]
    highest_put_back = np.searchsorted(smaller.highest, own.highest) + from_parent
    in_parent = (from_parent != smaller.parent[own.parent]) | (kind == smaller.highest[own.parent])
    return np.where(in_parent & (kind < own.highest), highest_put_back, own.parent)


@lru_cache(maxsize=64)
def _totals(kinds: Kinds, size: int) -> Array:
    """Every total that turning dice over can give, some of them twice, as [choice, multiset]."""
    own = _multisets(kinds, size)
    if size == 0 or all(len(kind.points) == 1 for kind in kinds):
        return own.points[None, :]
    smaller = _totals(kinds, size - 1).T.tolist()
    totals = [
        sorted({total + points for total in smaller[parent] for points in kinds[kind].points})
        for parent, kind in zip(own.parent, own.highest, strict=True)
    ]
    most = max(map(len, totals))
    return np.array([each + each[-1:] * (most - len(each)) for each in totals]).T
