"""Find the best keep from every throw at once, in games where the dice's points are added up.

A throw and a keep are both multisets: collections of dice in which order does not matter. The keeps
from a throw are the whole throw, and the keeps from each throw that has one die fewer. With
rank(keep) for the rank of the state that a keep leads to, where 0 is the best:

    best(1 4 6) = min(rank(1 4 6), best(1 4), best(1 6), best(4 6))

So the best ranks are built up for multisets of 0, 1, 2, ... dice, with a few array operations for
each size. Faces that count the same points are treated as one *kind* of die. A die that the rules
force the player to keep is never removed.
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
    """Every distinct throw of a given number of dice, ignoring order, as parallel arrays.

    The throws are sorted by their highest die, then by their next highest, and so on. For example,
    throws of two dice run 1 1, 1 2, 2 2, 1 4, 2 4, 4 4 if the only faces are 1, 2 and 4.
    """

    highest: Array  # the kind of the highest die
    repeats: Array  # how many dice are of that kind
    parent: Array  # the index of the throw without that die, among throws of one die fewer
    points: Array  # the total points, with each die on its lowest side
    ways: Array  # the ways to throw these dice


def best_ranks(turn: PointsTurn, level: Level, ranks: Array) -> tuple[Array, Array]:
    """Return, for every throw, the rank of the state that its best keep leads to.

    The throws are made from the states in `level`. `ranks` ranks every state that a keep can lead
    to, with 0 the best. It is indexed [state, payoff], since several payoffs are solved at once.

    Return two arrays. The first has the best ranks, with a row for each throw and a column for each
    pair (points already aside, payoff). The second has the ways of each throw.
    """
    kinds, lowest_only = turn.kinds, _fewer_points_never_rank_worse(turn, ranks)
    forced = sum(not kind.free for kind in kinds)  # kinds that must be kept; they come first
    best = _ranks_on_keeping(turn, level, 0, ranks)
    for size in range(1, level.left + 1):
        keeps, smaller = _multisets(kinds, size), best
        by_points = _ranks_on_keeping(turn, level, size, ranks)
        whole, without_highest = by_points.take(keeps.points, 0), smaller.take(keeps.parent, 0)
        best = np.minimum(whole, without_highest)
        if not lowest_only:
            for without_another in _parents(kinds, size)[forced:-1]:
                np.minimum(best, smaller.take(without_another, 0), out=best)
            for turned_over in _totals(kinds, size)[1:]:
                np.minimum(best, by_points.take(turned_over, 0), out=best)
        if forced:
            best[keeps.highest < forced] = whole[keeps.highest < forced]
    return best, _multisets(kinds, level.left).ways


def _fewer_points_never_rank_worse(turn: PointsTurn, ranks: Array) -> bool:
    """Return whether fewer points aside always rank better, given the same number of dice left.

    If so, the best keep of k dice is the k lowest, and no other keep needs to be tried. This is
    never assumed under `--moon build`, where keeping 6s can win.
    """
    improves = ranks[1:] < ranks[:-1]
    firsts = [each.indices.start for each in turn.levels if each.indices.start < len(ranks)]
    # Do not compare the top score with the moon, or the end of one level with the next.
    improves[[turn.top, *(first - 1 for first in firsts)]] = False
    return turn.rules.moon != "build" and not improves.any()


def _ranks_on_keeping(turn: PointsTurn, level: Level, size: int, ranks: Array) -> Array:
    """Return the ranks of the states reached by keeping `size` dice from the states in `level`.

    `ranks` is indexed [state, payoff]. Row p of the result is for a keep that counts p points.
    There is a column for each pair (points already aside, payoff). If the rules forbid a keep of
    `size` dice, every entry is worse than any real rank.
    """
    width = len(level.indices)
    totals = np.arange(turn.most * size + 1)[:, None] + np.arange(width)
    if size not in turn.sizes(level):
        return np.full((len(totals), width * ranks.shape[1]), len(ranks), ranks.dtype)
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
    """Return, for each throw of `size` dice, the smaller throws left by removing one die.

    `kinds` lists the groups of faces that count the same points. The result is indexed
    [kind of die removed, throw], and each entry is an index among the throws of `size` - 1 dice. If
    a throw has no die of that kind, its highest die is removed instead.
    """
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
    """Return the totals that each throw of `size` dice can have, if dice may be turned over.

    The result has a column for each throw, which lists its totals from lowest to highest. A throw
    with few totals repeats its highest, to fill the column.
    """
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
