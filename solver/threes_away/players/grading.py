"""Grade a strategy exactly: for a single turn, or in each seat against perfect players."""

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
from threes_away.solvers.dispatch import chances_against_perfect, standing_chances
from threes_away.solvers.turn.solo import quick_scores


class TurnGrade(NamedTuple):
    """A strategy's value for one turn, the best possible value, and its costliest mistakes."""

    value: Fraction
    best: float
    mistakes: list[Mistake]
    scores: Scores  # the chance of each score under the strategy


class SeatGrades(NamedTuple):
    """A strategy's chance of the pot in each seat, best play's chance, and the worst mistakes."""

    values: list[Fraction]
    best: list[Fraction]
    error_bound: float  # 0 if the chances are exact
    mistakes: list[list[SeatMistake]]  # for each seat

    @property
    def costs(self) -> list[float]:
        """How much lower the strategy's chance is than best play's, for each seat."""
        return [float(best - own) for own, best in zip(self.values, self.best, strict=True)]


def grade_turn(strategy: Strategy, position: Position, source: TableSource) -> TurnGrade:
    """Grade a strategy on one turn from `position`, for goal `average` or `beat`, or a payoff."""
    goal, solved = position.goal, source.solved(position)
    assert isinstance(goal, SoloGoal)
    scores = quick_scores(strategy, position)
    paid = (p * goal.payoff(score, position.beat, position.turn) for score, p in scores.items())
    mistakes = mistakes_in(strategy, position, solved)
    return TurnGrade(sum(paid, Fraction(0)), solved.value(position.state), mistakes, scores)


def grade_seats(strategy: Strategy, position: Position, source: TableSource) -> SeatGrades:
    """Grade a strategy in each seat of the game that starts at `position`.

    The players in all the other seats are perfect.
    """
    problem, first = position.problem, source.solution(position.problem)
    progress.warn_if_long("Grading", throws_in(map(problem.at, first.values_by_round)) * 2e-6)
    values, width = chances_against_perfect(
        strategy, position.rules, first, partial(source.sequel, first)
    )
    return SeatGrades(
        values,
        [Fraction(value) for value in first.values.seats],
        0.0 if first.is_exact else width + first.summary.error_bound,
        _seat_mistakes(strategy, position.rules, first),
    )


def _seat_mistakes(strategy: Strategy, rules: Rules, solution: Solution) -> list[list[SeatMistake]]:
    """Return a list of the strategy's costliest first-round mistakes for each seat.

    A mistake's frequency is the chance that a player in that seat makes it during the round.
    """
    by_seat: dict[int, list[SeatMistake]] = {}
    for standing, reach in standing_chances(solution, strategy.counts_holders).items():
        found = by_seat.setdefault(standing.seat, [])
        if reach > 1e-4:
            position, solved = opening(rules, solution.problem, standing), solution.turn(standing)
            for each in mistakes_in(strategy, position, solved, reach):
                seat, beat, held_by = standing.seat, standing.beat, standing.held_by
                found.append(SeatMistake(**vars(each), seat=seat, beat=beat, held_by=held_by))
    return list(map(costliest, by_seat.values()))
