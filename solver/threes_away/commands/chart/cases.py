"""List every lookup that a player can make in a chart in one standing, with its best answers.

A *case* is one throw in one state. It is looked up in one cell of a panel (see panels.py), and the
answer is a *count*: how many spares to keep. Several counts can be equally good, so a case's best
counts are stored as a bit mask. For example, 0b101 means that keeping 0 spares and keeping 2 are
both best.

A booklet has about a million cases, so they are held in numpy arrays, with an entry for each.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from threes_away.commands.chart.panels import WHOLE, PanelException, most_thrown, split
from threes_away.game.die import Faces
from threes_away.game.game import Standing
from threes_away.game.solution import Solution
from threes_away.game.turn import Keep, Level, State, Turn
from threes_away.solvers.turn.throws import Array


class _ChartThrows(NamedTuple):
    """Parallel arrays of data for building a chart, with an entry for each throw from each state.

    An entry says which chart row covers the throw, and which state each possible keep leads to.
    This does not depend on the standing, so the arrays are built once for each state and cached.
    """

    state: Array  # the state's index
    throw_index: Array  # the throw's index among the throws of that many dice
    aside: Array  # the points before the throw
    may_skip: Array
    whole_row: Array  # the index of the row that says whether to skip, or -1
    spares_row: Array  # the index of the row for the throw's spares
    counts: Array  # a bit mask of the possible counts, from 0 to the number of spares
    totals: Array  # [throw, n]: the points aside once n spares are kept too
    reached: Array  # [throw, n]: the index of the state after keeping n spares


class Cases:
    """Every lookup that a player can make in a chart in one standing, with its best answers.

    A lookup is one throw in one state. Its answer is the number of spares to keep. These arrays
    each have an entry for every lookup:

    - `rows`: the chart row to read, as an index into `rows_of(turn)`.
    - `points`: the points aside, which decide the column to read.
    - `best_counts`: a bit mask, in which bit n is set if keeping n spares is best.

    A throw that may be skipped has a lookup for whether to skip, whose answer is 1 to skip or else
    0. Unless skipping is best, that throw has the usual lookup too.
    """

    def __init__(self, solution: Solution, standing: Standing, any_points: bool) -> None:
        """Find the best answers for each throw that a chart covers in `standing`.

        If `any_points` is true, cover every state that is not bust. If it is false, cover only the
        states with no points aside.
        """
        self.problem, self.standing = solution.problem, standing
        self._solved = solved = solution.turn(standing)
        turn, limit = self.problem.turn, self.problem.limit(standing)
        states = [
            state
            for level in _charted_levels(turn)
            for state in (
                turn.live_states(level, limit) if any_points else turn.states_in(level)[:1]
            )
        ]
        parts = [_throws_from(turn, state) for state in states]
        throws = _ChartThrows(*map(np.concatenate, zip(*parts, strict=True)))
        indices: list[int] = []
        for state in states:
            bests = solved.bests(state, turn.die.throws(state.left))
            indices += map(_index_after(turn, state), bests)
        best = np.array(indices)

        skips = np.array([state.skipped for state in turn.states])[best]
        asks_to_skip = throws.may_skip & (throws.aside <= limit)
        is_asked = np.column_stack([asks_to_skip, ~(asks_to_skip & skips)])

        def each_case(for_skip: Array, for_spares: Array) -> Array:
            found: Array = np.column_stack([for_skip, for_spares])[is_asked]
            return found

        # Exact values overflow numpy's integers. Only equality matters, so use their ranks.
        _, values = np.unique(np.array(list(solved.values.numbers), object), return_inverse=True)
        counts = _best_counts(throws, values[throws.reached] == values[best, None], limit)
        self.rows = each_case(throws.whole_row, throws.spares_row)
        self.points = each_case(throws.aside, throws.totals[:, 0])
        self.best_counts = each_case(1 << skips, counts).astype(np.int16)
        self._states = each_case(throws.state, throws.state)
        self._throw_indices = each_case(throws.throw_index, throws.throw_index)

    def exception_for(self, index: int) -> PanelException:
        """Return the position, the throw and the best keep of entry `index` in these arrays.

        A chart lists these as an exception when its grid gives the wrong keep for that throw.
        """
        turn = self.problem.turn
        state = turn.states[self._states[index]]
        throw = _split_throws(turn, state.left, state.skipped)[self._throw_indices[index]].throw
        return PanelException(self.standing, state, throw, self._solved.best(state, throw).faces)


def _best_counts(throws: _ChartThrows, is_best: Array, limit: int) -> Array:
    """Return a bit mask for each throw. Bit n is set if a chart may say to keep n spares.

    `is_best[throw, n]` says whether keeping n spares has the best value. `limit` is the most points
    that are not bust. If some best keeps go bust and others do not, only the others count.

    The mask is 0 if none of the keeps that a chart can give is best. The chart must then list that
    throw as an exception.
    """
    bits = 1 << np.arange(is_best.shape[1])
    counts = (is_best @ bits) & throws.counts
    # If a best count avoids going bust, drop the counts that go bust.
    safe = counts & ((throws.totals <= limit) @ bits)
    # With the points already over the limit there is no column, and the reader keeps no spare.
    is_off_the_chart = throws.totals[:, 0] > limit
    allowed: Array = np.select([is_off_the_chart, safe > 0], [counts & 1, safe], counts)
    return allowed


class _SplitThrow(NamedTuple):
    """One throw, with its spares and each keep that a chart can recommend for it.

    `keeps[n]` has the dice that a chart always keeps, plus the n lowest spares. For 1 3 3 4 6, the
    keeps are 3 3, then 3 3 1, and so on up to all five dice. `whole` is the key of the chart row
    that says whether to skip this throw.
    """

    throw: Faces
    whole: Faces
    spares: Faces
    keeps: list[Keep]


def _charted_levels(turn: Turn) -> list[Level]:
    return [level for level in turn.levels if level.left <= most_thrown(turn)]


@lru_cache(maxsize=8)
def rows_of(turn: Turn) -> list[Faces]:
    """Return the key of every row that a chart's grid can have, sorted.

    A row's key is the spares that it is for, such as (1, 4). If skips are allowed, each throw also
    has a row that says whether to skip it. That row's key is the marker `WHOLE` and then the dice.
    """
    splits = [r for v in _charted_levels(turn) for r in _split_throws(turn, v.left, v.skipped)]
    wholes = {each.whole for each in splits if turn.rules.skip}
    return sorted({each.spares for each in splits} | wholes)


@lru_cache(maxsize=8)
def _row_indices(turn: Turn) -> dict[Faces, int]:
    return {row: index for index, row in enumerate(rows_of(turn))}


@lru_cache(maxsize=32)
def _split_throws(turn: Turn, dice: int, skipped: bool) -> list[_SplitThrow]:
    found = []
    for throw in turn.die.throws(dice):
        first, spares = split(turn, throw, skipped)
        keeps = [turn.keep_of(first + spares[:count]) for count in range(len(spares) + 1)]
        found.append(_SplitThrow(throw, (WHOLE, *first, *spares), spares, keeps))
    return found


@lru_cache(maxsize=1024)
def _throws_from(turn: Turn, state: State) -> _ChartThrows:
    rows, index_after, found = _row_indices(turn), _index_after(turn, state), []
    index, may_skip = turn.index(state), 0 in turn.sizes(state)
    for throw_index, (_, whole, spares, keeps) in enumerate(
        _split_throws(turn, state.left, state.skipped)
    ):
        padded = keeps + keeps[-1:] * (most_thrown(turn) - len(keeps))
        found.append(
            (
                index,
                throw_index,
                state.points,
                may_skip and keeps[0].points > 0,
                rows.get(whole, -1),
                rows[spares],
                (1 << len(keeps)) - 1,
                [state.points + keep.points for keep in padded],
                list(map(index_after, padded)),
            )
        )
    return _ChartThrows(*map(np.array, zip(*found, strict=True)))


@lru_cache(maxsize=1024)
def _index_after(turn: Turn, state: State) -> Callable[[Keep], int]:
    """Return a cached function that gives the index of the next state, after a keep in `state`."""
    return cache(lambda keep: turn.index(turn.after(state, keep)))
