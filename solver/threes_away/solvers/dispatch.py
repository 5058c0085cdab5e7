"""The only place that picks a solver by the kind of game."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from threes_away import progress
from threes_away.errors import InputError
from threes_away.game.exact import Number
from threes_away.game.game import Game, Standing
from threes_away.game.goal import SoloGoal
from threes_away.game.match import is_match
from threes_away.game.position import Problem
from threes_away.game.rules import Rules
from threes_away.game.solution import RoundValues, Solution, SolvedTurn, Summary
from threes_away.game.strategy import BestPlay, Strategy
from threes_away.solvers.lineup.evening import Evening, evening_of
from threes_away.solvers.lineup.game import LineupSolver
from threes_away.solvers.match.shares import match_shares
from threes_away.solvers.match.table import match_turn, solve_match
from threes_away.solvers.pot.counting import counted_round
from threes_away.solvers.pot.deviation import turns_of, worth_of_deviating
from threes_away.solvers.pot.induction import arrivals, played_by
from threes_away.solvers.pot.replays import last_first
from threes_away.solvers.pot.table import solve_pot_game, turn_in_fractions
from threes_away.solvers.turn.solo import solve_table


class LineupValues(NamedTuple):
    """What each player of a line-up can expect."""

    chances: Sequence[Number]
    antes: Sequence[Number] | None = None
    gain: float | None = None  # the chance that a best reply adds to that player's own strategy
    evening: Evening | None = None


def solve(problem: Problem) -> Solution:
    """Best play at every standing."""
    if isinstance(problem.goal, SoloGoal):
        turns = solve_table(problem, problem.goal)
        return Solution(problem, dict(zip(problem.standings, turns, strict=True)), Summary())
    if is_match(problem.game):
        return solve_match(problem, problem.game)
    return solve_pot_game(problem)


def in_fractions(solution: Solution, standing: Standing) -> SolvedTurn:
    """One turn of an exact solution, with the fractions that its floats were rounded from."""
    if is_match(solution.problem.game):
        return match_turn(solution.problem.game, standing)
    return turn_in_fractions(solution, standing)


def evaluate(
    rules: Rules,
    game: Game,
    strategies: Sequence[Strategy],
    replier: int | None = None,
    exact: bool = False,
    games: int | None = None,
    seed: int = 1,
) -> LineupValues:
    """One game with a strategy in each seat, and with `games` an evening of them for a pot.

    Player `replier` makes a best reply to the others.
    """
    if is_match(game):
        if replier is not None:
            raise InputError("a match has no best; `threes odds` has the value of a plan")
        return LineupValues(match_shares(rules, game, strategies))
    with progress.counter("Working out rounds") as count:
        solver = LineupSolver(rules, game, strategies, replier, exact, count)
        found, gain = solver.whole_game(), None
        if replier is not None:
            plain = LineupSolver(rules, game, strategies, on_round=count).whole_game()
            gain = float(found.chance[replier] - plain.chance[replier])
        evening = evening_of(solver, games, seed) if games else None
    return LineupValues(found.chance.tolist(), found.antes.tolist(), gain, evening)


def deviating(
    strategy: Strategy, rules: Rules, first: Solution, solution_at: Callable[[Game], Solution]
) -> tuple[list[Fraction], float]:
    """A strategy's chance in each seat among players who follow a solution, and how far it is off.

    Past a horizon its chance lies between 0 and 1, so both are carried through.
    """
    if is_match(match := first.problem.game):
        perfect = BestPlay(lambda _, standing: first.turn(standing))
        pairs = [strategy, perfect], [perfect, strategy]
        return [match_shares(rules, match, pair)[seat] for seat, pair in enumerate(pairs)], 0.0
    beyond = [0] if first.problem.is_exact else [0, 1]
    values_by_round: dict[int, dict[Game, RoundValues]] = {each: {} for each in beyond}
    for game in progress.track(last_first(first.values_by_round), "Grading"):
        turns = turns_of(strategy, rules, solution_at(game))
        for unknown, known in values_by_round.items():
            later = partial(_known, known, unknown)
            known[game] = worth_of_deviating(game, turns, later, strategy.counts_holders)
    low, high = (
        values_by_round[each][first.problem.game].seats for each in (beyond[0], beyond[-1])
    )
    width = max(float(most - least) for least, most in zip(low, high, strict=True))
    return [Fraction(value) for value in low], width


def frequencies(solution: Solution, in_full: bool) -> dict[Standing, float]:
    """The chance that best play meets each of a table's standings in the first round."""
    if is_match(solution.problem.game):
        return {}
    seats = counted_round(solution.problem.game, in_full).seats
    chances = arrivals(played_by(solution, in_full), exact=False, in_full=in_full)
    return {
        standing: chance
        for seat, reach in zip(seats, chances, strict=False)
        for standing, chance in zip(seat.standings, reach.tolist(), strict=True)
    }


def _known(values_by_round: dict[Game, RoundValues], unknown: int, game: Game) -> RoundValues:
    return values_by_round.get(game) or RoundValues((Fraction(unknown),) * game.players)
