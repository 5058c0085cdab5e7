"""Convert between the game's objects (goals, solved turns, scores) and the arrays of kernel.py."""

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
    """Return a goal's payoff for each outcome of a turn, with a row for each score to beat.

    If the goal prefers low values, the payoffs are negated, so that higher is always better.
    """
    sign = goal.sign(turn)
    flat = scaled(sign * goal.payoff(end, b, turn) for b in beats for end in turn.outcomes)
    return Scaled(np.array(flat.numbers, object).reshape(len(beats), -1), flat.denominator)


def solved_turns(
    problem: Problem, standings: Sequence[Standing], flow: Flow, values: Scaled[Array]
) -> list[SolvedTurn]:
    """Convert the arrays from `solve_turns` into one `SolvedTurn` for each standing.

    Row i of `flow` and `values` must be for `standings[i]`.
    """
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
    """Solve one turn for a goal. Return best play and the chance of each final score."""
    flow, values = solve_turns(start.turn, payoffs_of(goal, start.turn, [start.beat]))
    [solved] = solved_turns(start.problem, [start.standing], flow, values)
    return solved, _scores_from(start, outcomes(flow)[0])


def solve_standings(problem: Problem, goal: SoloGoal) -> list[SolvedTurn]:
    """Return best play at each standing of a one-player problem, such as each score to beat."""
    turn, standings, solved = problem.turn, problem.standings, []
    if isinstance(goal, Beat) and isinstance(turn, PointsTurn) and turn.rules.moon == "none":
        return every_target(problem, turn, goal)
    batches = solve_in_batches(turn, payoffs_of(goal, turn, [each.beat for each in standings]))
    for rows, flow, values in progress.counting(batches, "Solving"):
        solved += solved_turns(problem, standings[rows], flow, values)
    return solved


def every_target(problem: Problem, turn: PointsTurn, goal: Beat) -> list[SolvedTurn]:
    """Return best play against every possible score to beat, by solving only one turn.

    With no moon, only the room matters: the score to beat minus the points aside. For example,
    having 0 points with 5 to beat plays like having 25 points with 30 to beat.

    So this solves one turn against the highest score, which is 30 with five dice. That turn has
    extra states, so that it can start with points already aside. Best play against 5 is then read
    from the states that start with 25 points aside.
    """
    top = turn.top
    long_turn = PointsTurn(turn.rules, headroom=top)
    flow, values = solve_turns(long_turn, payoffs_of(goal, long_turn, [top]))
    [solved] = solved_turns(problem, [problem.game.standing_of(1, top, 1)], flow, values)
    return [with_head_start(solved, turn, top - target) for target in range(top + 1)]


def ranked_scores(solved: SolvedTurn, position: Position) -> Scores:
    """Return the chance of each final score from a position, if play follows `solved`."""
    [ways] = ranked_outcomes(solved.turn, np.array([solved.ranks]), position.state)
    return _scores_from(position, ways)


def with_head_start(long: SolvedTurn, turn: PointsTurn, points: int) -> SolvedTurn:
    """Return best play for a turn that starts with `points` already aside, copied from `long`.

    `long` is a solved turn with extra states, for more points than the dice alone can add up to.
    The result has only the states of the ordinary `turn`. For example, if `points` is 25, the
    result's state with 2 points gets the rank and value that `long` has for 27 points and the same
    dice left.
    """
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
    """Convert `ways`, the chance of each of a turn's outcomes, to `Scores`.

    Any score that is a bust in `position`, because of the score to beat or the cap, is counted as a
    bust.
    """
    turn, counted = position.turn, Counter[Outcome]()
    for outcome, count in zip(turn.outcomes, ways.tolist(), strict=True):
        counted[position.at(turn.final_state(outcome)).outcome or outcome] += count
    return scores_at(position, counted)


def _leads_and_ties(problem: Problem, standings: Sequence[Standing], flow: Flow) -> list[Array]:
    """Return two arrays: the chances of taking the lead, and the chances of tying for it.

    Each is indexed [standing, state], for play that goes on from that state. The chances are
    numerators over `turn.ways`.
    """
    ends, leads, ties = flow.turn.outcomes, [], []
    for standing in standings:
        beat, limit = standing.beat, problem.limit(standing)
        fails = [isinstance(end, int) and flow.turn.beats(limit, end) for end in ends]
        leads.append([not failed and end != beat for end, failed in zip(ends, fails, strict=True)])
        ties.append([end == beat for end in ends])
    marks: Array = np.array([leads, ties], int).astype(counting_type(flow.turn))
    return [evaluate(flow, Scaled(each, 1)).numbers for each in marks]
