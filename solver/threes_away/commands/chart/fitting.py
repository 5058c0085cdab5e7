"""Compress a solution into as few grids, called panels, as will still give exact best play.

1. For each standing, fill an array [column, row] with bit masks of the best counts (numbers of
   spares to keep) in each cell. cases.py lists the lookups that fall in each cell.
2. Merge standings by ANDing their arrays. If one allows counts 0 or 2 in a cell (0b101) and
   another allows only 2 (0b100), they can share the cell. If any cell becomes 0, they cannot
   share a panel.
3. In each cell of a merged array, print the highest count that is left.

The columns can be the room or the points aside. Both are tried, and the room is used if both work.
A lookup that disagrees with the rest of its cell in its own standing becomes an exception.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from threes_away import progress
from threes_away.commands.chart.cases import Cases, rows_of
from threes_away.commands.chart.panels import Axis, Cell, Panel, PanelException
from threes_away.game.die import Faces
from threes_away.game.game import Standing
from threes_away.game.goal import Average, Beat
from threes_away.game.position import Problem
from threes_away.game.solution import Solution
from threes_away.solvers.turn.throws import Array

_UNUSED_CELL = -1  # for a cell that cannot occur: every bit is set, so it agrees with any other


def panels_of(solution: Solution, standings: Sequence[Standing]) -> tuple[list[Panel], list[Panel]]:
    """Build the chart grids for these standings in two ways, and return both lists of grids.

    Standings of one seat can share a grid if each cell has a keep that is best for them all. The
    first list is for JSON, and merges any such standings. The second is for printing. It merges
    only consecutive scores to beat, so that a heading can say "against 3-5".

    For goals `average` and `beat`, each list has one grid.
    """
    problem = solution.problem
    if isinstance(problem.goal, Average | Beat):
        return [panel := _solo_panel(solution)], [panel]
    singles = [
        _StandingGroup.of(Cases(solution, standing, any_points=True))
        for standing in progress.track(sorted(standings, key=_in_reading_order), "Charting")
    ]
    fewest = _merged(singles, lambda a, b: a.standings[0].seat == b.standings[0].seat)
    scores = [None, *problem.turn.possible_scores()]
    possible = [each for each in singles if each.standings[0].beat in scores] or singles
    by_score = _merged(possible, _differ_by_one_holder)
    in_runs = _merged(by_score, partial(_has_next_score, problem, scores))
    rows = rows_of(problem.turn)
    return [each.panel(rows) for each in fewest], [each.panel(rows) for each in in_runs]


def _merged(
    groups: list["_StandingGroup"], may_join: Callable[["_StandingGroup", "_StandingGroup"], bool]
) -> list["_StandingGroup"]:
    """Merge groups of standings that can share one grid of a chart, and return the new groups.

    Two groups can merge if `may_join(earlier, later)` is true, and each cell of the grid has a keep
    that is best for both. Each group tries the groups before it, the most recent first. If it can
    merge with none of them, it stays separate.
    """
    merged: list[_StandingGroup] = []
    for group in groups:
        for index in reversed(range(len(merged))):
            if may_join(merged[index], group) and (both := merged[index].joined(group)):
                merged[index] = both
                break
        else:
            merged.append(group)
    return merged


def _differ_by_one_holder(earlier: "_StandingGroup", later: "_StandingGroup") -> bool:
    last, first = earlier.standings[-1], later.standings[0]
    return (last.seat, last.beat, last.held_by + 1) == (first.seat, first.beat, first.held_by)


def _has_next_score(
    problem: Problem, scores: list[int | None], earlier: "_StandingGroup", later: "_StandingGroup"
) -> bool:
    """Return whether the group of standings `later` starts at the score after `earlier` ends.

    For example, if `earlier` is seat 2 against 3 or 4, then `later` must start with seat 2 against
    5. The two groups must also cover the same numbers of holders for the 4 and the 5. `scores`
    lists the possible scores to beat, in order.
    """
    last, first = earlier.standings[-1], later.standings[0]
    if last.seat != first.seat or last.beat is None or first.beat not in scores:
        return False

    def holders(group: _StandingGroup, beat: int | None) -> list[int] | None:
        """List the number of holders in each of the group's standings with `beat` to beat.

        Return None instead if the group covers every possible number of holders of that score.
        """
        held = [each.held_by for each in group.standings if each.beat == beat]
        listed = sum((each.seat, each.beat) == (first.seat, beat) for each in problem.standings)
        return None if len(held) == listed else held

    is_next = scores[scores.index(first.beat) - 1] == last.beat
    return is_next and holders(earlier, last.beat) == holders(later, first.beat)


def _solo_panel(solution: Solution) -> Panel:
    """Build the one grid of a chart for goal `average` or `beat`, with a column for each room.

    The best keep usually depends only on the room, and not on the points aside. So the grid is
    first built from just the states with no points aside. If that grid is wrong for any throw after
    a turn's first, it is built again from all the states.

    All the states are used from the start if a moon can be built over several throws.
    """
    problem, rows = solution.problem, rows_of(solution.problem.turn)
    for any_points in (problem.rules.moon == "build", True):
        by_cell, exceptions = defaultdict[Cell, list[tuple[int, Cases, int]]](list), []
        for standing in progress.track(problem.standings, "Charting"):
            cases = Cases(solution, standing, any_points)
            listed = np.column_stack([cases.rows, cases.points, cases.best_counts]).tolist()
            for index, (row, points, counts) in enumerate(listed):
                room = 0 if standing.beat is None else standing.beat - points
                if not counts:
                    exceptions.append(cases.exception_for(index))
                elif room >= 0:
                    by_cell[rows[row], room].append((counts, cases, index))
        kept = {}
        for cell, asked in by_cell.items():
            kept[cell] = count = _most_often_best([counts for counts, _, _ in asked])
            exceptions += [
                of.exception_for(i) for counts, of, i in asked if not counts >> count & 1
            ]
        if any_points or all(each.state == problem.turn.start for each in exceptions):
            break
    return Panel(problem.standings, "room", kept, exceptions)


def _most_often_best(best_counts: list[int]) -> int:
    """Choose what to print in a chart cell that covers several positions.

    Return the number of spares to keep that is best in most of them. `best_counts` has a bit mask
    for each position, in which bit n is set if keeping n spares is best there. A tie goes to the
    larger number, as it does in advice.
    """
    counts = reversed(range(max(best_counts).bit_length()))
    return max(counts, key=lambda count: sum([each >> count & 1 for each in best_counts]))


class _StandingGroup(NamedTuple):
    """Standings that can share one grid of a chart, with the keeps that are best for them all.

    A grid's columns can count either the room or the points aside. `allowed` has the key "room",
    "points" or both, according to which layouts work for the whole group. Each value is an array
    with a bit mask for each cell, in which bit n is set if keeping n spares is best.
    """

    standings: list[Standing]
    allowed: dict[Axis, Array]  # [column, row]: a bit mask of the best counts
    exceptions: list[PanelException]

    @classmethod
    def of(cls, cases: Cases) -> "_StandingGroup":
        """Return a group with just one standing, ready to merge with others into one chart grid.

        `cases` lists the best numbers of spares to keep, for every throw in that standing.
        """
        problem, exceptions = cases.problem, []
        limit = problem.game.limit(cases.standing)
        shape = max(cases.points.max(), limit or 0) + 1, len(rows_of(problem.turn))
        by_points = np.full(shape, _UNUSED_CELL, np.int16)
        np.bitwise_and.at(by_points, (cases.points, cases.rows), cases.best_counts)
        # If a cell's cases share no best count, go through them in order. Any that disagrees with
        # those before it becomes an exception.
        [conflicting] = (by_points[cases.points, cases.rows] == 0).nonzero()
        by_points[by_points == 0] = _UNUSED_CELL
        for index in conflicting:
            cell = cases.points[index], cases.rows[index]
            if shared := by_points[cell] & cases.best_counts[index]:
                by_points[cell] = shared
            else:
                exceptions.append(cases.exception_for(index))
        if limit is None:
            return cls([cases.standing], {"points": by_points}, exceptions)
        by_points = by_points[: limit + 1]
        return cls([cases.standing], {"room": by_points[::-1], "points": by_points}, exceptions)

    def joined(self, other: "_StandingGroup") -> "_StandingGroup | None":
        """Merge two groups of standings, or return None if they cannot share a chart's grid.

        They can share one if every cell has a keep that is best for both groups. This is tested
        once with a column for each room, and once with a column for each number of points aside.
        Passing either test is enough.
        """
        both = {
            axis: shared
            for axis, cells in self.allowed.items()
            if axis in other.allowed and (shared := _in_common(cells, other.allowed[axis])).all()
        }
        if not both:
            return None
        return _StandingGroup(
            self.standings + other.standings, both, self.exceptions + other.exceptions
        )

    def panel(self, rows: list[Faces]) -> Panel:
        """Build the chart's grid for this group of standings. `rows` has the key of each row.

        If several keeps are equally good in a cell, the grid gives the one that keeps the most
        dice.
        """
        axis, cells = next(iter(self.allowed.items()))
        is_used = cells != _UNUSED_CELL
        asked = zip(np.argwhere(is_used).tolist(), cells[is_used].tolist(), strict=True)
        kept = {(rows[row], at): counts.bit_length() - 1 for (at, row), counts in asked}
        return Panel(self.standings, axis, kept, self.exceptions)


def _in_common(one: Array, other: Array) -> Array:
    """Return the bitwise AND of two arrays of bit masks, which may differ in length.

    Past the end of the shorter array, the longer array's entries are copied unchanged.
    """
    shorter, longer = sorted([one, other], key=len)
    return np.concatenate([shorter & longer[: len(shorter)], longer[len(shorter) :]])


def _in_reading_order(standing: Standing) -> tuple[int, int, int]:
    return standing.seat, -1 if standing.beat is None else standing.beat, standing.held_by
