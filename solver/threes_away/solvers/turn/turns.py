"""Between the kernel's arrays and the model's solved turns."""

from array import array
from collections import Counter
from collections.abc import Sequence

import numpy as np

from threes_away.game.exact import Scaled
from threes_away.game.goal import AVERAGE
from threes_away.game.position import Position, Problem
from threes_away.game.scores import BUST, MOON, Outcome, Scores
from threes_away.game.situation import Situation
from threes_away.game.solution import SolvedTurn
from threes_away.game.strategy import Strategy, endings, scores_at
from threes_away.solvers.turn.kernel import (
    Flow,
    counting_type,
    evaluate,
    flow_of,
    outcomes,
    ranks_of,
)
from threes_away.solvers.turn.solved_averages import average_endings
from threes_away.solvers.turn.throws import Array


def solved_turns(
    problem: Problem, situations: Sequence[Situation], flow: Flow, values: Scaled[Array]
) -> list[SolvedTurn]:
    """A solved turn for each situation, from the kernel's answer for their payoffs."""
    ranks, numbers = ranks_of(values.numbers), problem.goal.sign * values.numbers
    tallies = _leads_and_ties(problem, situations, flow) if problem.goal.has_rivals else ()
    return [
        SolvedTurn(
            flow.turn,
            array("H", ranks[row].tolist()),
            Scaled(numbers[row].tolist(), values.denominator),
            *(tally[row].tolist() for tally in tallies),
        )
        for row in range(flow.batch)
    ]


def quick_endings(strategy: Strategy, position: Position) -> Scores:
    """`endings`, without listing throws if the strategy follows a solution."""
    if (solved := strategy.follows(position)) is None:
        return endings(strategy, position)
    if position.goal == AVERAGE:
        return average_endings(position)
    flow = flow_of(solved.turn, np.array([solved.ranks]))
    return scores_of(position, outcomes(flow, position.state)[0])


def ways_of(strategy: Strategy, position: Position) -> Scaled[list[int]]:
    """The ways to each of the turn's outcomes. A bust counts as the first score too high."""
    ways, scores = [0] * len(position.turn.outcomes), quick_endings(strategy, position)
    for outcome, count in scores.ways.items():
        ways[-1 if outcome == MOON else position.limit + 1 if outcome == BUST else outcome] += count
    return Scaled(ways, scores.total)


def scores_of(position: Position, ways: Array) -> Scores:
    """The scores, from the ways to each of the turn's outcomes."""
    *finals, moon = ways.tolist()
    counted = Counter[Outcome](dict(enumerate(finals[: position.limit + 1])))
    counted[BUST], counted[MOON] = sum(finals[position.limit + 1 :]), moon
    return scores_at(position, counted)


def _leads_and_ties(problem: Problem, situations: Sequence[Situation], flow: Flow) -> list[Array]:
    """From each state, the ways to take the lead and the ways to tie."""
    scores = np.arange(len(flow.turn.outcomes))
    ties = scores == np.array([[-1 if s.beat is None else s.beat] for s in situations])
    leads = (scores <= np.array([[problem.limit(s.beat)] for s in situations])) & ~ties
    leads[:, -1] = True  # the moon
    marks = (each.astype(int).astype(counting_type(flow.turn)) for each in (leads, ties))
    return [evaluate(flow, Scaled(each, 1)).numbers for each in marks]
