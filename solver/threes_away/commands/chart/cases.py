"""All that a chart can be asked in one standing, with every answer that is best.

A *case* is a throw in a state, looked up in one row of a panel. A booklet has a million, so they
are arrays, and a set of counts is a number with a bit for each count.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from threes_away.commands.chart.panels import WHOLE, Exceptional, most_thrown, split
from threes_away.game.die import Faces
from threes_away.game.game import Standing
from threes_away.game.solution import Solution
from threes_away.game.turn import Keep, Level, State, Turn
from threes_away.solvers.turn.throws import Array


class _Throws(NamedTuple):
    """Throws as a chart reads them, an entry for each. No standing changes any of this."""

    state: Array  # its number
    place: Array  # among the throws of that many dice
    aside: Array  # the points before the throw
    may_skip: Array
    whole_row: Array
    spares_row: Array
    counts: Array  # all that there are spares for
    totals: Array  # [throw, n]: the points aside once n spares are kept too
    reached: Array  # [throw, n]: and the number of the state that this leads to


class Cases:
    """A standing's cases, by state and then by throw. A throw that may be skipped has two."""

    def __init__(self, solution: Solution, standing: Standing, any_points: bool) -> None:
        """Without `any_points`, only the states with no points aside are asked about."""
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
        throws = _Throws(*map(np.concatenate, zip(*parts, strict=True)))
        numbers: list[int] = []
        for state in states:
            bests = solved.bests(state, turn.die.throws(state.left))
            numbers += map(_number_after(turn, state), bests)
        best = np.array(numbers)

        skips = np.array([state.skipped for state in turn.states])[best]
        asks_to_skip = throws.may_skip & (throws.aside <= limit)
        is_asked = np.column_stack([asks_to_skip, ~(asks_to_skip & skips)])

        def each_case(of_the_skip: Array, of_the_spares: Array) -> Array:
            found: Array = np.column_stack([of_the_skip, of_the_spares])[is_asked]
            return found

        # Exact values are too long for an array, and only their equality matters.
        _, values = np.unique(np.array(list(solved.values.numbers), object), return_inverse=True)
        counts = _best_counts(throws, values[throws.reached] == values[best, None], limit)
        self.rows = each_case(throws.whole_row, throws.spares_row)  # places in `rows_of`
        self.points = each_case(throws.aside, throws.totals[:, 0])
        self.best_counts = each_case(1 << skips, counts).astype(np.int16)
        self._states = each_case(throws.state, throws.state)
        self._places = each_case(throws.place, throws.place)

    def exceptional(self, index: int) -> Exceptional:
        """What to list for a case if the panel says a count that is not best."""
        turn = self.problem.turn
        state = turn.states[self._states[index]]
        throw = _readings(turn, state.left, state.skipped)[self._places[index]].throw
        return Exceptional(self.standing, state, throw, self._solved.best(state, throw).faces)


def _best_counts(throws: _Throws, is_best: Array, limit: int) -> Array:
    """For each throw, the counts that the chart may give."""
    bits = 1 << np.arange(is_best.shape[1])
    counts = (is_best @ bits) & throws.counts
    # Where going bust is no better than not, the chart does not ask for it.
    safe = counts & ((throws.totals <= limit) @ bits)
    is_off_the_chart = throws.totals[:, 0] > limit  # so no spare is kept
    allowed: Array = np.select([is_off_the_chart, safe > 0], [counts & 1, safe], counts)
    return allowed


class _Reading(NamedTuple):
    """A throw, the rows that it is looked up in, and the keeps of 0, 1, 2, ... spares."""

    throw: Faces
    whole: Faces
    spares: Faces
    keeps: list[Keep]


def _charted_levels(turn: Turn) -> list[Level]:
    return [level for level in turn.levels if level.left <= most_thrown(turn)]


@lru_cache(maxsize=8)
def rows_of(turn: Turn) -> list[Faces]:
    """Each row that a panel can have: a set of spares, or a whole throw."""
    readings = [r for v in _charted_levels(turn) for r in _readings(turn, v.left, v.skipped)]
    wholes = {each.whole for each in readings if turn.rules.skip}
    return sorted({each.spares for each in readings} | wholes)


@lru_cache(maxsize=8)
def _row_numbers(turn: Turn) -> dict[Faces, int]:
    return {row: number for number, row in enumerate(rows_of(turn))}


@lru_cache(maxsize=32)
def _readings(turn: Turn, dice: int, skipped: bool) -> list[_Reading]:
    found = []
    for throw in turn.die.throws(dice):
        first, spares = split(turn, throw, skipped)
        keeps = [turn.keep_of(first + spares[:count]) for count in range(len(spares) + 1)]
        found.append(_Reading(throw, (WHOLE, *first, *spares), spares, keeps))
    return found


@lru_cache(maxsize=1024)
def _throws_from(turn: Turn, state: State) -> _Throws:
    rows, number_after, found = _row_numbers(turn), _number_after(turn, state), []
    number, may_skip = turn.index(state), 0 in turn.sizes(state)
    for place, (_, whole, spares, keeps) in enumerate(_readings(turn, state.left, state.skipped)):
        padded = keeps + keeps[-1:] * (most_thrown(turn) - len(keeps))
        found.append(
            (
                number,
                place,
                state.points,
                may_skip and keeps[0].points > 0,
                rows.get(whole, -1),
                rows[spares],
                (1 << len(keeps)) - 1,
                [state.points + keep.points for keep in padded],
                list(map(number_after, padded)),
            )
        )
    return _Throws(*map(np.array, zip(*found, strict=True)))


@lru_cache(maxsize=1024)
def _number_after(turn: Turn, state: State) -> Callable[[Keep], int]:
    """Where each keep leads from a state. Every standing asks the same."""
    return cache(lambda keep: turn.index(turn.after(state, keep)))
