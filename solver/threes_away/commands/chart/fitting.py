"""All of best play as panels, derived from a solution with nothing approximated."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from threes_away import progress
from threes_away.commands.chart.cases import Cases, rows_of
from threes_away.commands.chart.panels import Axis, Cell, Exceptional, Panel
from threes_away.game.die import Faces
from threes_away.game.game import Standing
from threes_away.game.goal import Average, Beat
from threes_away.game.position import Problem
from threes_away.game.solution import Solution
from threes_away.solvers.turn.throws import Array

_UNASKED = -1  # every bit is set, so a cell that cannot occur agrees with any other


def panels_of(solution: Solution, standings: Sequence[Standing]) -> tuple[list[Panel], list[Panel]]:
    """The fewest panels that serve each seat, for programs, and the panels to print.

    A printed panel is for a run of scores to beat. A goal with no opponents has just one.
    """
    problem = solution.problem
    if isinstance(problem.goal, Average | Beat):
        return [panel := _solo_panel(solution)], [panel]
    singles = [
        _Group.of(Cases(solution, standing, any_points=True))
        for standing in progress.track(sorted(standings, key=_in_reading_order), "Charting")
    ]
    fewest = _merged(singles, lambda a, b: a.standings[0].seat == b.standings[0].seat)
    scores = [None, *problem.turn.possible_scores()]
    can_be = [each for each in singles if each.standings[0].beat in scores] or singles
    by_score = _merged(can_be, _differ_by_one_holder)
    in_runs = _merged(by_score, partial(_follows, problem, scores))
    rows = rows_of(problem.turn)
    return [each.panel(rows) for each in fewest], [each.panel(rows) for each in in_runs]


def _merged(
    groups: list["_Group"], may_join: Callable[["_Group", "_Group"], bool]
) -> list["_Group"]:
    """Join each group to the latest before it that `may_join` and that can serve it."""
    merged: list[_Group] = []
    for group in groups:
        for index in reversed(range(len(merged))):
            if may_join(merged[index], group) and (both := merged[index].joined(group)):
                merged[index] = both
                break
        else:
            merged.append(group)
    return merged


def _differ_by_one_holder(earlier: "_Group", later: "_Group") -> bool:
    last, first = earlier.standings[-1], later.standings[0]
    return (last.seat, last.beat, last.held_by + 1) == (first.seat, first.beat, first.held_by)


def _follows(
    problem: Problem, scores: list[int | None], earlier: "_Group", later: "_Group"
) -> bool:
    """Whether a group is for the next score to beat, and for the same numbers of holders."""
    last, first = earlier.standings[-1], later.standings[0]
    if last.seat != first.seat or last.beat is None or first.beat not in scores:
        return False

    def holders(group: _Group, beat: int | None) -> list[int] | None:
        """The numbers of holders that a group has for a score, or None if it has them all."""
        held = [each.held_by for each in group.standings if each.beat == beat]
        listed = sum((each.seat, each.beat) == (first.seat, beat) for each in problem.standings)
        return None if len(held) == listed else held

    is_next = scores[scores.index(first.beat) - 1] == last.beat
    return is_next and holders(earlier, last.beat) == holders(later, first.beat)


def _solo_panel(solution: Solution) -> Panel:
    """Where only the room matters, the states with no points aside stand for all."""
    problem, rows = solution.problem, rows_of(solution.problem.turn)
    for any_points in (problem.rules.moon == "build", True):
        by_cell, exceptions = defaultdict[Cell, list[tuple[int, Cases, int]]](list), []
        for standing in progress.track(problem.standings, "Charting"):
            cases = Cases(solution, standing, any_points)
            listed = np.column_stack([cases.rows, cases.points, cases.best_counts]).tolist()
            for index, (row, points, counts) in enumerate(listed):
                room = 0 if standing.beat is None else standing.beat - points
                if not counts:
                    exceptions.append(cases.exceptional(index))
                elif room >= 0:
                    by_cell[rows[row], room].append((counts, cases, index))
        kept = {}
        for cell, asked in by_cell.items():
            kept[cell] = count = _most_often_best([counts for counts, _, _ in asked])
            exceptions += [of.exceptional(i) for counts, of, i in asked if not counts >> count & 1]
        if any_points or all(each.state == problem.turn.start for each in exceptions):
            break
    return Panel(problem.standings, "room", kept, exceptions)


def _most_often_best(best_counts: list[int]) -> int:
    """The count that is best in the most cases. Of equals it is the most dice, as in advice."""
    counts = reversed(range(max(best_counts).bit_length()))
    return max(counts, key=lambda count: sum([each >> count & 1 for each in best_counts]))


class _Group(NamedTuple):
    """Standings that one panel can serve, with the best counts along each axis that still can."""

    standings: list[Standing]
    allowed: dict[Axis, Array]  # [the room or the points, row]: a bit for each count
    exceptions: list[Exceptional]

    @classmethod
    def of(cls, cases: Cases) -> "_Group":
        """The group of one standing."""
        problem, exceptions = cases.problem, []
        limit = problem.game.limit(cases.standing)
        shape = max(cases.points.max(), limit or 0) + 1, len(rows_of(problem.turn))
        by_points = np.full(shape, _UNASKED, np.int16)
        np.bitwise_and.at(by_points, (cases.points, cases.rows), cases.best_counts)
        # Where a cell's cases have no count in common, the earlier ones have their way.
        [disputed] = (by_points[cases.points, cases.rows] == 0).nonzero()
        by_points[by_points == 0] = _UNASKED
        for index in disputed:
            cell = cases.points[index], cases.rows[index]
            if shared := by_points[cell] & cases.best_counts[index]:
                by_points[cell] = shared
            else:
                exceptions.append(cases.exceptional(index))
        if limit is None:
            return cls([cases.standing], {"points": by_points}, exceptions)
        by_points = by_points[: limit + 1]
        return cls([cases.standing], {"room": by_points[::-1], "points": by_points}, exceptions)

    def joined(self, other: "_Group") -> "_Group | None":
        """Both groups as one, if some entry is best for both in every cell."""
        both = {
            axis: shared
            for axis, cells in self.allowed.items()
            if axis in other.allowed and (shared := _in_common(cells, other.allowed[axis])).all()
        }
        if not both:
            return None
        return _Group(self.standings + other.standings, both, self.exceptions + other.exceptions)

    def panel(self, rows: list[Faces]) -> Panel:
        """The panel along the first axis that serves. Of equal keeps it has the most dice."""
        axis, cells = next(iter(self.allowed.items()))
        is_asked = cells != _UNASKED
        asked = zip(np.argwhere(is_asked).tolist(), cells[is_asked].tolist(), strict=True)
        kept = {(rows[row], at): counts.bit_length() - 1 for (at, row), counts in asked}
        return Panel(self.standings, axis, kept, self.exceptions)


def _in_common(one: Array, other: Array) -> Array:
    """The counts that both allow. Past the end of the shorter, the longer decides."""
    shorter, longer = sorted([one, other], key=len)
    return np.concatenate([shorter & longer[: len(shorter)], longer[len(shorter) :]])


def _in_reading_order(standing: Standing) -> tuple[int, int, int]:
    return standing.seat, -1 if standing.beat is None else standing.beat, standing.held_by
