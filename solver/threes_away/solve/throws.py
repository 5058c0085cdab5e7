"""All throws at once: for each one, the best-ranked state that a legal keep leads to.

Keeps are multisets of dice, and a multiset's keeps are itself and the keeps of the multisets with
one die fewer. So the best rank is a running minimum over multisets of growing size, in small
integers. Where fewer points never rank worse, only the highest die need be dropped.
"""

from functools import cache
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from threes_away.game.rules import FACES, Rules, points_of, sides_of
from threes_away.game.turn import is_moon, row_starts

Array = NDArray[Any]
Kinds = tuple[tuple[int, ...], ...]  # for each kind of die, the points that it may count


class Multisets(NamedTuple):
    """The multisets of one size, ordered by their highest die and then as the size below."""

    highest: Array  # the kind of the highest die
    repeats: Array  # how many dice are of that kind
    parent: Array  # the multiset without that die
    points: Array  # the least total
    orders: Array  # in how many orders its kinds can fall


@cache
def _kinds(rules: Rules) -> Kinds:
    sides = (sorted(points_of(rules, side) for side in sides_of(rules, face)) for face in FACES)
    return tuple(sorted(set(map(tuple, sides))))


@cache
def _multisets(kinds: Kinds, size: int) -> Multisets:
    if size == 0:
        zero = np.zeros(1, np.int64)
        return Multisets(zero, zero, zero, zero, zero + 1)
    smaller = _multisets(kinds, size - 1)
    counts = [comb(size - 1 + kind, kind) for kind in range(len(kinds))]
    highest = np.arange(len(kinds)).repeat(counts)
    parent = np.concatenate([np.arange(count) for count in counts])
    repeats = smaller.repeats[parent] * (smaller.highest[parent] == highest) + 1
    points = smaller.points[parent] + np.array([kind[0] for kind in kinds])[highest]
    return Multisets(highest, repeats, parent, points, smaller.orders[parent] * size // repeats)


@cache
def _parents(kinds: Kinds, size: int) -> Array:
    """[kind, multiset]: the multiset less a die of that kind, or less some die if it has none."""
    own = _multisets(kinds, size)
    if size == 1:
        return np.tile(own.parent, (len(kinds), 1))
    blocks = np.searchsorted(_multisets(kinds, size - 1).highest, own.highest)
    highest_put_back = blocks + _parents(kinds, size - 1)[:, own.parent]
    return np.where(np.arange(len(kinds))[:, None] < own.highest, highest_put_back, own.parent)


@cache
def _totals(kinds: Kinds, size: int) -> Array:
    """[choice, multiset]: every total that turning dice over can give, some of them twice."""
    own = _multisets(kinds, size)
    if size == 0 or len(kinds[0]) == 1:
        return own.points[None, :]
    smaller = _totals(kinds, size - 1).T.tolist()
    totals = [
        sorted({total + points for total in smaller[parent] for points in kinds[kind]})
        for parent, kind in zip(own.parent, own.highest, strict=True)
    ]
    most = max(map(len, totals))
    return np.array([each + each[-1:] * (most - len(each)) for each in totals]).T


def best_ranks(rules: Rules, top: int, left: int, ranks: Array, width: int) -> tuple[Array, Array]:
    """The best rank in reach as [throw, (points aside, payoff)], and each throw's ways.

    `ranks` is [state, payoff], 0 best, for the states with fewer than `left` dice.
    The points aside run from 0 up to `width`.
    """
    kinds, starts = _kinds(rules), row_starts(rules.dice, top)
    improves = ranks[1:] < ranks[:-1]
    improves[[top, *(start - 1 for start in starts[1:left])]] = False  # where a row ends
    lowest_only = rules.moon != "build" and not improves.any()

    totals = np.arange(6 * left + 1)[:, None] + np.arange(width)
    best = np.full((1, width * ranks.shape[1]), len(ranks), ranks.dtype)
    for size in range(1, left + 1):
        reached = totals[: 6 * size + 1] + starts[left - size]
        if size == left and is_moon(rules, left, top):
            reached[reached == top] = top + 1
        by_points = ranks.take(reached, axis=0).reshape(6 * size + 1, -1)
        keeps, smaller = _multisets(kinds, size), best
        best = np.minimum(by_points.take(keeps.points, axis=0), smaller.take(keeps.parent, axis=0))
        if not lowest_only:
            for parents in _parents(kinds, size)[:-1]:
                np.minimum(best, smaller.take(parents, axis=0), out=best)
            for points in _totals(kinds, size)[1:]:
                np.minimum(best, by_points.take(points, axis=0), out=best)
    return best, _multisets(kinds, left).orders * (len(FACES) // len(kinds)) ** left
