"""The exact worth of a strategy: alone, and in each seat against players who follow the tables."""

from fractions import Fraction
from functools import partial
from typing import NamedTuple

from threes_away import progress
from threes_away.advisor.table_source import TableSource
from threes_away.game.goal import SoloGoal
from threes_away.game.position import Position, opening
from threes_away.game.rules import Rules
from threes_away.game.scores import Scores
from threes_away.game.size import throws_in
from threes_away.game.solution import Solution
from threes_away.game.strategy import Strategy
from threes_away.players.mistakes import Mistake, SeatMistake, costliest, mistakes_in
from threes_away.solvers.dispatch import deviating, frequencies
from threes_away.solvers.turn.solo import quick_scores


class TurnGrade(NamedTuple):
    """A strategy's value in one turn beside the best, and its costliest mistakes."""

    value: Fraction
    best: float
    mistakes: list[Mistake]
    scores: Scores


class SeatGrades(NamedTuple):
    """A strategy's chance of the pot in each seat beside the best, and its costliest mistakes."""

    values: list[Fraction]
    best: list[Fraction]
    error_bound: float
    mistakes: list[list[SeatMistake]]  # for each seat

    @property
    def costs(self) -> list[float]:
        """The distance from the best, for each seat."""
        return [float(best - own) for own, best in zip(self.values, self.best, strict=True)]


def grade_turn(strategy: Strategy, position: Position, source: TableSource) -> TurnGrade:
    """The grade for goal `average` or `beat`."""
    goal, solved = position.goal, source.solved(position)
    assert isinstance(goal, SoloGoal)
    scores = quick_scores(strategy, position)
    paid = (p * goal.payoff(score, position.beat, position.turn) for score, p in scores.items())
    mistakes = mistakes_in(strategy, position, solved)
    return TurnGrade(sum(paid, Fraction(0)), solved.value(position.state), mistakes, scores)


def grade_seats(strategy: Strategy, position: Position, source: TableSource) -> SeatGrades:
    """The grade in each seat of the game that `position` opens."""
    problem, first = position.problem, source.solution(position.problem)
    progress.warn_if_long("Grading", throws_in(map(problem.at, first.values_by_round)) * 2e-6)
    values, width = deviating(strategy, position.rules, first, partial(source.sequel, first))
    return SeatGrades(
        values,
        [Fraction(value) for value in first.values.seats],
        0.0 if first.is_exact else width + first.summary.error_bound,
        _seat_mistakes(strategy, position.rules, first),
    )


def _seat_mistakes(strategy: Strategy, rules: Rules, solution: Solution) -> list[list[SeatMistake]]:
    """Each seat's costliest in the first round. A frequency is for a player in that seat."""
    by_seat: dict[int, list[SeatMistake]] = {}
    for standing, reach in frequencies(solution, strategy.counts_holders).items():
        found = by_seat.setdefault(standing.seat, [])
        if reach > 1e-4:
            position, solved = opening(rules, solution.problem, standing), solution.turn(standing)
            for each in mistakes_in(strategy, position, solved, reach):
                seat, beat, held_by = standing.seat, standing.beat, standing.held_by
                found.append(SeatMistake(**vars(each), seat=seat, beat=beat, held_by=held_by))
    return list(map(costliest, by_seat.values()))
