"""The goals that know no opponents."""

from collections.abc import Sequence

import numpy as np

from threes_away import progress
from threes_away.game.exact import Scaled, scaled
from threes_away.game.goal import Average, Beat, SoloGoal
from threes_away.game.position import Problem
from threes_away.game.situation import Situation
from threes_away.game.solution import SolvedTurn
from threes_away.game.turn import Turn
from threes_away.solvers.turn.kernel import in_batches, solve_turns
from threes_away.solvers.turn.solved_averages import listed_average
from threes_away.solvers.turn.throws import Array
from threes_away.solvers.turn.turns import solved_turns


def payoffs_of(goal: SoloGoal, turn: Turn, beats: Sequence[int | None]) -> Scaled[Array]:
    """[score to beat, outcome]: the payoffs, with the sign that makes higher better."""
    flat = (goal.sign * goal.payoff(each, beat, turn) for beat in beats for each in turn.outcomes)
    numbers, denominator = scaled(flat)
    return Scaled(np.array(numbers, object).reshape(len(beats), -1), denominator)


def solve_solo(problem: Problem, goal: SoloGoal) -> list[SolvedTurn]:
    """Best play in each of the problem's situations."""
    if isinstance(goal, Average):
        return [listed_average(problem.turn, goal.sign)]
    if isinstance(goal, Beat) and problem.rules.moon == "none":
        return every_target(problem, goal)
    turn, situations, solved = problem.turn, problem.situations, []
    payoffs, denominator = payoffs_of(goal, turn, [each.beat for each in situations])
    for batch in progress.track(list(in_batches(turn, payoffs)), "Solving"):
        flow, values = solve_turns(turn, Scaled(payoffs[batch], denominator))
        solved += solved_turns(problem, situations[batch], flow, values)
    return solved


def every_target(problem: Problem, goal: Beat) -> list[SolvedTurn]:
    """Every score to beat from one long turn.

    With no moon, only the room between the points aside and the target matters. So a target
    of t is the top target with (top - t) more points aside.
    """
    turn, top = problem.turn, problem.turn.top
    long_turn = Turn(turn.rules, turn.die, headroom=top)
    flow, values = solve_turns(long_turn, payoffs_of(goal, long_turn, [top]))
    [solved] = solved_turns(problem, [Situation(1, top, 1)], flow, values)
    return [with_head_start(solved, turn, top - target) for target in range(top + 1)]


def with_head_start(long: SolvedTurn, turn: Turn, points: int) -> SolvedTurn:
    """The part of a turn with headroom that begins with these points aside."""
    moon = long.turn.number(long.turn.moon)
    parts = [slice(points, points + turn.top + 1), slice(moon, moon + 1)]
    for level, long_level in zip(turn.levels, long.turn.levels, strict=True):
        first = long_level.numbers.start + points
        parts.append(slice(first, first + len(level.numbers)))

    def cut(numbers: Sequence[int]) -> list[int]:
        return [number for part in parts for number in numbers[part]]

    values = Scaled(cut(long.values.numbers), long.values.denominator)
    return SolvedTurn(turn, cut(long.ranks), values, cut(long.leads), cut(long.ties))
