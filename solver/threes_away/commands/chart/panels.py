"""All of best play as a chart, derived from a solution with nothing approximated.

First the zeros, or else the lowest die, are set aside. The other dice are the *spares*. A *panel*
says how many spares to keep too, lowest first, by the spares and one number: the room left, or the
points aside. Under the skip rule it first says whether to skip a throw with no zero. Where no such
entry is best, the position is listed as an exception.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Literal, NamedTuple

from threes_away import progress
from threes_away.game.die import Faces
from threes_away.game.game import Standing
from threes_away.game.goal import Average, Beat
from threes_away.game.position import Problem
from threes_away.game.solution import Solution
from threes_away.game.turn import Keep, Level, State, Turn

Axis = Literal["room", "points"]
Cell = tuple[Faces, int]  # the spares, and the room or the points
WHOLE = 0  # in front of a whole throw, in place of spares. Its entry is 1 for a skip.
MOST_DICE, DICE_CHARTED_PAST_THAT = 8, 5


class Exceptional(NamedTuple):
    """A position in which the panel's entry is not best."""

    standing: Standing
    state: State
    throw: Faces
    keep: Faces


class Panel(NamedTuple):
    """Best play in some standings."""

    standings: list[Standing]
    axis: Axis
    kept: dict[Cell, int]  # how many spares to keep, wherever that can be asked
    exceptions: list[Exceptional]


class _Case(NamedTuple):
    """A throw in a position, and the numbers of spares that it is best to keep."""

    spares: Faces
    points: int  # once the first dice are aside
    best_counts: frozenset[int]
    exceptional: Exceptional  # what to list if the panel says another number


def most_thrown(turn: Turn) -> int:
    """The largest throw that a chart covers."""
    return turn.dice if turn.dice <= MOST_DICE else DICE_CHARTED_PAST_THAT


def panels_of(solution: Solution, standings: Sequence[Standing]) -> tuple[list[Panel], list[Panel]]:
    """The fewest panels that serve each seat, for programs, and the panels to print.

    A printed panel is for a run of scores to beat. A goal with no opponents has just one.
    """
    problem = solution.problem
    if isinstance(problem.goal, Average | Beat):
        return [panel := _solo_panel(solution)], [panel]
    singles = [
        _Group.of(problem, standing, _cases(solution, standing, any_points=True))
        for standing in progress.track(sorted(standings, key=_in_reading_order), "Charting")
    ]
    fewest = _merged(singles, lambda a, b: a.standings[0].seat == b.standings[0].seat)
    scores = [None, *problem.turn.possible_scores()]
    can_be = [each for each in singles if each.standings[0].beat in scores] or singles
    by_score = _merged(can_be, _differ_by_one_holder)
    in_runs = _merged(by_score, partial(_follows, problem, scores))
    return [each.panel() for each in fewest], [each.panel() for each in in_runs]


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
    problem = solution.problem
    for any_points in (problem.rules.moon == "build", True):
        by_cell, exceptions = defaultdict[Cell, list[_Case]](list), []
        for standing in progress.track(problem.standings, "Charting"):
            for case in _cases(solution, standing, any_points):
                room = 0 if standing.beat is None else standing.beat - case.points
                if case.best_counts and room >= 0:
                    by_cell[case.spares, room].append(case)
                elif not case.best_counts:
                    exceptions.append(case.exceptional)
        kept = {cell: _most_often_best(cases) for cell, cases in by_cell.items()}
        for cell, cases in by_cell.items():
            exceptions += [each.exceptional for each in cases if kept[cell] not in each.best_counts]
        if any_points or all(each.state == problem.turn.start for each in exceptions):
            break
    return Panel(problem.standings, "room", kept, exceptions)


def _most_often_best(cases: list[_Case]) -> int:
    """The count that is best in the most cases. Of equals it is the most dice, as in advice."""
    counts = Counter(count for case in cases for count in case.best_counts)
    return max(counts, key=lambda count: (counts[count], count))


class _Group(NamedTuple):
    """Standings that one panel can serve, with the best counts along each axis that still can."""

    standings: list[Standing]
    allowed: dict[Axis, dict[Cell, frozenset[int]]]
    exceptions: list[Exceptional]

    @classmethod
    def of(cls, problem: Problem, standing: Standing, cases: Iterable[_Case]) -> "_Group":
        """The group of one standing."""
        limit, exceptions = problem.game.limit(standing), []
        by_points: dict[Cell, frozenset[int]] = {}
        for spares, points, counts, exceptional in cases:
            if not (shared := counts & by_points.get((spares, points), counts)):
                exceptions.append(exceptional)
            elif limit is None or points <= limit:
                by_points[spares, points] = shared
        allowed: dict[Axis, dict[Cell, frozenset[int]]] = {}
        if limit is not None:
            allowed["room"] = {(s, limit - points): c for (s, points), c in by_points.items()}
        allowed["points"] = by_points
        return cls([standing], allowed, exceptions)

    def joined(self, other: "_Group") -> "_Group | None":
        """Both groups as one, if some entry is best for both in every cell."""
        both = {
            axis: cells | {c: counts & cells.get(c, counts) for c, counts in theirs.items()}
            for axis, cells in self.allowed.items()
            if (theirs := other.allowed.get(axis)) is not None
            and all(counts & cells.get(cell, counts) for cell, counts in theirs.items())
        }
        if not both:
            return None
        return _Group(self.standings + other.standings, both, self.exceptions + other.exceptions)

    def panel(self) -> Panel:
        """The panel along the first axis that serves. Of equal keeps it has the most dice."""
        axis, cells = next(iter(self.allowed.items()))
        return Panel(self.standings, axis, {c: max(n) for c, n in cells.items()}, self.exceptions)


def _in_reading_order(standing: Standing) -> tuple[int, int, int]:
    return standing.seat, -1 if standing.beat is None else standing.beat, standing.held_by


def _cases(solution: Solution, standing: Standing, any_points: bool) -> Iterator[_Case]:
    turn, solved = solution.problem.turn, solution.turn(standing)
    exact, limit = solved.values.numbers, solution.problem.limit(standing)
    values = dict(zip(turn.states, exact, strict=True))
    for level in (level for level in turn.levels if level.left <= most_thrown(turn)):
        for state in turn.live_states(level, limit) if any_points else turn.states_in(level)[:1]:
            for throw, spares, keeps in _chart_keeps(turn, level):
                best = solved.best(state, throw)
                value = values[turn.after(state, best)]
                exceptional = Exceptional(standing, state, throw, best.faces)
                counts = [n for n, k in enumerate(keeps) if values[turn.after(state, k)] == value]
                # Where going bust is no better than not, the chart does not ask for it.
                counts = [n for n in counts if state.points + keeps[n].points <= limit] or counts
                if 0 in turn.sizes(state) and keeps[0].points and state.points <= limit:
                    skips = not best.faces
                    whole = (WHOLE, *keeps[-1].faces)
                    yield _Case(whole, state.points, frozenset([int(skips)]), exceptional)
                    if skips:
                        continue
                if state.points + keeps[0].points > limit:  # off the chart, so no spare is kept
                    counts = [0] if 0 in counts else []
                yield _Case(spares, state.points + keeps[0].points, frozenset(counts), exceptional)


@lru_cache(maxsize=32)
def _chart_keeps(turn: Turn, level: Level) -> list[tuple[Faces, Faces, list[Keep]]]:
    """Each throw, its spares, and the keeps that take 0, 1, 2, ... of them."""
    found = []
    for throw in turn.die.throws(level.left):
        first, spares = split(turn, throw, level.skipped)
        kept = (first + spares[:count] for count in range(len(spares) + 1))
        found.append((throw, spares, [Keep(faces, turn.die.total(faces)) for faces in kept]))
    return found


def split(turn: Turn, throw: Faces, skipped: bool = False) -> tuple[Faces, Faces]:
    """The dice that are set aside first, and the spares, each on its cheapest side."""
    faces = turn.lowest_sides(throw)
    count = max(1 + skipped, sum(turn.die.points_of(face) == 0 for face in faces))
    return faces[:count], faces[count:]
