"""Choose the right solver for a problem: a single turn, a pot game, a line-up or a match."""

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
from threes_away.solvers.pot.deviation import outcomes_by_seat, values_of_deviating
from threes_away.solvers.pot.induction import played_by, reach_chances
from threes_away.solvers.pot.replays import last_first
from threes_away.solvers.pot.table import solve_pot_game, turn_in_fractions
from threes_away.solvers.turn.solo import solve_table


class LineupValues(NamedTuple):
    """The expected results of a line-up, with one entry for each player."""

    chances: Sequence[Number]  # of winning; a shared win counts as its share
    antes: Sequence[Number] | None = None  # net winnings in one game; None for a match
    gain: float | None = None  # the chance that the replier gains over playing their own strategy
    evening: Evening | None = None


def solve(problem: Problem) -> Solution:
    """Return best play at every standing of a problem, using the right solver for its game."""
    if isinstance(problem.goal, SoloGoal):
        turns = solve_table(problem, problem.goal)
        return Solution(problem, dict(zip(problem.standings, turns, strict=True)), Summary())
    if is_match(problem.game):
        return solve_match(problem, problem.game)
    return solve_pot_game(problem)


def in_fractions(solution: Solution, standing: Standing) -> SolvedTurn:
    """Return best play at one standing, with its values as exact fractions in place of floats.

    `solution` must have been solved in fractions, and not just to an error bound. Even then it
    stores only floats, so this computes the fractions again.
    """
    if is_match(solution.problem.game):
        return match_turn(solution.problem.game, standing)
    return turn_in_fractions(solution, standing)


def evaluate_lineup(
    rules: Rules,
    game: Game,
    strategies: Sequence[Strategy],
    replier: int | None = None,
    exact: bool = False,
    games: int | None = None,
    seed: int = 1,
) -> LineupValues:
    """Return each player's chance to win and expected antes, given a strategy for each seat.

    If `replier` is the index of a player, that player's strategy is replaced by the best reply to
    the others. `exact` asks for fractions. If `games` is given, also work out an evening of that
    many games, simulated from `seed`. A match gives only the chances, and cannot have a `replier`.
    """
    if is_match(game):
        if replier is not None:
            raise InputError(
                "the strategy `best` cannot play in a match. Choose another strategy, "
                "or use `threes odds` for the value of best play"
            )
        return LineupValues(match_shares(rules, game, strategies))
    with progress.counter("Working out rounds") as count:
        solver = LineupSolver(rules, game, strategies, replier, exact, count)
        found, gain = solver.whole_game(), None
        if replier is not None:
            plain = LineupSolver(rules, game, strategies, on_round=count).whole_game()
            gain = float(found.chance[replier] - plain.chance[replier])
        evening = evening_of(solver, games, seed) if games else None
    return LineupValues(found.chance.tolist(), found.antes.tolist(), gain, evening)


def chances_against_perfect(
    strategy: Strategy, rules: Rules, first: Solution, solution_at: Callable[[Game], Solution]
) -> tuple[list[Fraction], float]:
    """Return a strategy's chance to win in each seat against perfect players, and an error bound.

    `first` is the solution of the first round, and `solution_at` returns the solution of any later
    round.

    The bound is 0 unless the solver left out some very unlikely rounds. In that case the chances
    are computed twice: once as if the strategy lost all those rounds, and once as if it won them
    all. The lower chances are returned, and the bound is the largest gap between the two results
    for any seat.
    """
    if is_match(match := first.problem.game):
        perfect = BestPlay(lambda _, standing: first.turn(standing))
        pairs = [strategy, perfect], [perfect, strategy]
        return [match_shares(rules, match, pair)[seat] for seat, pair in enumerate(pairs)], 0.0
    defaults = [0] if first.problem.is_exact else [0, 1]
    values_by_round: dict[int, dict[Game, RoundValues]] = {each: {} for each in defaults}
    for game in progress.track(last_first(first.values_by_round), "Grading"):
        turns = outcomes_by_seat(strategy, rules, solution_at(game))
        for unknown, known in values_by_round.items():
            later = partial(_values_or_default, known, unknown)
            known[game] = values_of_deviating(game, turns, later, strategy.counts_holders)
    low, high = (
        values_by_round[each][first.problem.game].seats for each in (defaults[0], defaults[-1])
    )
    width = max(float(most - least) for least, most in zip(low, high, strict=True))
    return [Fraction(value) for value in low], width


def standing_chances(solution: Solution, all_holders: bool) -> dict[Standing, float]:
    """Return the chance that each standing arises in the first round, if everyone plays best.

    A table merges standings that play alike. For example, if everyone replays a tie, a 5 held by
    three players is stored as a 5 held by two. If `all_holders` is true, the result lists such
    standings separately. For a match, the result is empty.
    """
    if is_match(solution.problem.game):
        return {}
    seats = counted_round(solution.problem.game, all_holders).seats
    chances = reach_chances(played_by(solution, all_holders), exact=False, all_holders=all_holders)
    return {
        standing: chance
        for seat, reach in zip(seats, chances, strict=False)
        for standing, chance in zip(seat.standings, reach.tolist(), strict=True)
    }


def _values_or_default(
    values_by_round: dict[Game, RoundValues], unknown: int, game: Game
) -> RoundValues:
    """Return a round's values if they have been computed, or else `unknown` for every seat."""
    return values_by_round.get(game) or RoundValues((Fraction(unknown),) * game.players)
