"""Between the kernel's arrays and the game's payoffs, solved turns and scores."""

from array import array
from collections import Counter
from collections.abc import Sequence

import numpy as np

from threes_away import progress
from threes_away.game.exact import Scaled, scaled
from threes_away.game.game import Standing
from threes_away.game.goal import Beat, SoloGoal
from threes_away.game.points_turn import PointsTurn
from threes_away.game.position import Position, Problem
from threes_away.game.scores import MOON, Outcome, Scores
from threes_away.game.solution import SolvedTurn
from threes_away.game.strategy import scores_at
from threes_away.game.turn import Turn
from threes_away.solvers.turn.kernel import (
    Flow,
    counting_type,
    evaluate,
    outcomes,
    ranked_outcomes,
    ranks_of,
    solve_in_batches,
    solve_turns,
)
from threes_away.solvers.turn.throws import Array


def payoffs_of(goal: SoloGoal, turn: Turn, beats: Sequence[int | None]) -> Scaled[Array]:
    """The payoffs as [score to beat, outcome], with the sign that makes higher better."""
    sign = goal.sign(turn)
    flat = scaled(sign * goal.payoff(end, b, turn) for b in beats for end in turn.outcomes)
    return Scaled(np.array(flat.numbers, object).reshape(len(beats), -1), flat.denominator)


def solved_turns(
    problem: Problem, standings: Sequence[Standing], flow: Flow, values: Scaled[Array]
) -> list[SolvedTurn]:
    """A solved turn for each standing, from the kernel's answer for their payoffs."""
    ranks, numbers = ranks_of(values.numbers), problem.goal.sign(flow.turn) * values.numbers
    tallies = _leads_and_ties(problem, standings, flow) if problem.goal.has_rivals else ()
    return [
        SolvedTurn(
            flow.turn,
            array("H", ranks[row].tolist()),
            Scaled(numbers[row].tolist(), values.denominator, values.exact),
            *(tally[row].tolist() for tally in tallies),
        )
        for row in range(flow.batch)
    ]


def solve_with_scores(start: Position, goal: SoloGoal) -> tuple[SolvedTurn, Scores]:
    """Best play in one turn, and where it ends."""
    flow, values = solve_turns(start.turn, payoffs_of(goal, start.turn, [start.beat]))
    [solved] = solved_turns(start.problem, [start.standing], flow, values)
    return solved, _scores_from(start, outcomes(flow)[0])


def solve_standings(problem: Problem, goal: SoloGoal) -> list[SolvedTurn]:
    """Best play at each of the problem's standings."""
    turn, standings, solved = problem.turn, problem.standings, []
    if isinstance(goal, Beat) and isinstance(turn, PointsTurn) and turn.rules.moon == "none":
        return every_target(problem, turn, goal)
    batches = solve_in_batches(turn, payoffs_of(goal, turn, [each.beat for each in standings]))
    for rows, flow, values in progress.counting(batches, "Solving"):
        solved += solved_turns(problem, standings[rows], flow, values)
    return solved


def every_target(problem: Problem, turn: PointsTurn, goal: Beat) -> list[SolvedTurn]:
    """Every score to beat from one long turn.

    With no moon, only the room between the points aside and the target matters. So a target
    of t is the top target with (top - t) more points aside.
    """
    top = turn.top
    long_turn = PointsTurn(turn.rules, headroom=top)
    flow, values = solve_turns(long_turn, payoffs_of(goal, long_turn, [top]))
    [solved] = solved_turns(problem, [problem.game.standing_of(1, top, 1)], flow, values)
    return [with_head_start(solved, turn, top - target) for target in range(top + 1)]


def ranked_scores(solved: SolvedTurn, position: Position) -> Scores:
    """Where the play that follows a solved turn ends."""
    [ways] = ranked_outcomes(solved.turn, np.array([solved.ranks]), position.state)
    return _scores_from(position, ways)


def with_head_start(long: SolvedTurn, turn: PointsTurn, points: int) -> SolvedTurn:
    """The part of a turn with headroom that begins with these points aside."""
    moon = long.turn.outcomes.index(MOON)
    parts = [slice(points, points + turn.top + 1), slice(moon, moon + 1)]
    for level, long_level in zip(turn.levels, long.turn.levels, strict=True):
        first = long_level.indices.start + points
        parts.append(slice(first, first + len(level.indices)))

    def cut(numbers: Sequence[int]) -> list[int]:
        return [number for part in parts for number in numbers[part]]

    values = Scaled(cut(long.values.numbers), long.values.denominator)
    return SolvedTurn(turn, cut(long.ranks), values, cut(long.leads), cut(long.ties))


def _scores_from(position: Position, ways: Array) -> Scores:
    """The scores, from the ways to each of the turn's outcomes."""
    turn, counted = position.turn, Counter[Outcome]()
    for outcome, count in zip(turn.outcomes, ways.tolist(), strict=True):
        counted[position.at(turn.final_state(outcome)).outcome or outcome] += count
    return scores_at(position, counted)


def _leads_and_ties(problem: Problem, standings: Sequence[Standing], flow: Flow) -> list[Array]:
    """From each state, the ways to take the lead and the ways to equal the score to beat."""
    ends, leads, ties = flow.turn.outcomes, [], []
    for standing in standings:
        beat, limit = standing.beat, problem.limit(standing)
        fails = [isinstance(end, int) and flow.turn.beats(limit, end) for end in ends]
        leads.append([not failed and end != beat for end, failed in zip(ends, fails, strict=True)])
        ties.append([end == beat for end in ends])
    marks: Array = np.array([leads, ties], int).astype(counting_type(flow.turn))
    return [evaluate(flow, Scaled(each, 1)).numbers for each in marks]
