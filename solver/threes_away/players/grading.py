"""The exact worth of a strategy: alone, and in each seat against players who follow the tables."""

from fractions import Fraction
from functools import partial
from math import lcm
from typing import NamedTuple

import numpy as np

from threes_away import progress
from threes_away.advisor.table_source import TableSource
from threes_away.game.goal import SoloGoal
from threes_away.game.match import Match
from threes_away.game.position import Position, opening
from threes_away.game.pot import Round
from threes_away.game.rules import Rules
from threes_away.game.size import throws_in
from threes_away.game.solution import Solution, Worth
from threes_away.game.strategy import Strategy
from threes_away.players.mistakes import Mistake, SeatMistake, costliest, mistakes_in
from threes_away.solvers.match.chains import chain_for
from threes_away.solvers.match.shares import duel_share
from threes_away.solvers.pot.counting import seat_of
from threes_away.solvers.pot.deviation import SeatTurns, worth_of_departing
from threes_away.solvers.pot.induction import arrivals, played_by
from threes_away.solvers.pot.replays import last_first
from threes_away.solvers.turn.turns import quick_endings, ways_of


class TurnGrade(NamedTuple):
    """A strategy's value in one turn beside the best, and its costliest mistakes."""

    value: Fraction
    best: float
    mistakes: list[Mistake]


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
    scores = quick_endings(strategy, position).items()
    value = sum((p * goal.payoff(s, position.beat, position.turn) for s, p in scores), Fraction(0))
    return TurnGrade(value, solved.value(position.state), mistakes_in(strategy, position, solved))


def grade_seats(strategy: Strategy, position: Position, source: TableSource) -> SeatGrades:
    """The grade for goal `win`."""
    problem, first = position.problem, source.solution(position.problem)
    progress.warn_if_long("Grading", throws_in(map(problem.at, first.worths)) * 2e-6)
    # Past a horizon the strategy's chance lies between 0 and 1, so both are carried through.
    beyond = [0] if problem.is_exact else [0, 1]
    worths: dict[int, dict[Round, Worth]] = {each: {} for each in beyond}
    for round in progress.track(last_first(first.worths), "Grading"):
        turns = _turns(strategy, position.rules, source.sequel(first, round))
        for unknown, known in worths.items():
            known[round] = worth_of_departing(round, turns, partial(_known, known, unknown))
    low, high = (worths[each][problem.round].seats for each in (beyond[0], beyond[-1]))
    width = max(float(most - least) for least, most in zip(low, high, strict=True))
    return SeatGrades(
        [Fraction(value) for value in low],
        [Fraction(value) for value in first.worth.seats],
        0.0 if first.is_exact else width + first.summary.error_bound,
        _seat_mistakes(strategy, position.rules, first),
    )


def _known(worths: dict[Round, Worth], unknown: int, round: Round) -> Worth:
    return worths.get(round) or Worth((Fraction(unknown),) * round.players)


def _turns(strategy: Strategy, rules: Rules, solution: Solution) -> list[SeatTurns]:
    problem, turn, found = solution.problem, solution.problem.turn, []
    for seat, expected in enumerate(played_by(solution).ways, 1):
        positions = [opening(rules, problem, s) for s in seat_of(problem.round, seat).situations]
        rows = [ways_of(strategy, position) for position in positions]
        total = lcm(turn.ways, *(each or 1 for _, each in rows))
        own = np.array([[n * (total // (each or 1)) for n in ways] for ways, each in rows], object)
        found.append(SeatTurns(own, expected.astype(object) * (total // turn.ways), total))
    return found


def _seat_mistakes(strategy: Strategy, rules: Rules, solution: Solution) -> list[list[SeatMistake]]:
    """Each seat's costliest in the first round. A frequency is for a player in that seat."""
    problem, found = solution.problem, []
    for seat, chances in enumerate(arrivals(played_by(solution), exact=False)[:-1], 1):
        for situation, reach in zip(seat_of(problem.round, seat).situations, chances, strict=True):
            if reach > 1e-4:
                position, solved = opening(rules, problem, situation), solution.turn(situation)
                mistakes = mistakes_in(strategy, position, solved, float(reach))
                found += [SeatMistake(**vars(each), **situation._asdict()) for each in mistakes]
    return [costliest(each for each in found if each.seat == seat) for seat in problem.round.seats]


def grade_match(strategy: Strategy, position: Position) -> SeatGrades:
    """From the match that `position` opens. No mistakes are listed."""
    assert isinstance(position.goal, Match)
    duel, _, _ = chain_for(position.turn, position.goal)
    best = Fraction(duel.worths(0)[0], duel.denominator(0))
    first, second = (duel_share(pair, position) for pair in ((strategy, None), (None, strategy)))
    return SeatGrades([first, 1 - second], [best, 1 - best], 0.0, [])
