"""From a problem to its solution."""

from array import array
from dataclasses import replace
from functools import partial

from threes_away import progress
from threes_away.game.exact import Scaled
from threes_away.game.goal import SoloGoal
from threes_away.game.match import Match
from threes_away.game.position import Problem
from threes_away.game.pot import Round
from threes_away.game.situation import OPENING, Situation, sequels_of
from threes_away.game.solution import NEAREST_FLOAT, Solution, SolvedTurn, Summary, Worth
from threes_away.solvers.match.chains import chain_for
from threes_away.solvers.pot.counting import seat_of
from threes_away.solvers.pot.effort import solving_seconds
from threes_away.solvers.pot.horizon import MARGIN, bounded_worths, rounding_error, worth_within
from threes_away.solvers.pot.induction import BestRound, Induction, played_by, settlement_chances
from threes_away.solvers.pot.replays import exact_worths
from threes_away.solvers.turn.kernel import solve_turns
from threes_away.solvers.turn.solo import solve_solo
from threes_away.solvers.turn.turns import solved_turns


def solve_problem(problem: Problem) -> Solution:
    """Best play in every situation."""
    if isinstance(problem.goal, SoloGoal):
        turns = solve_solo(problem, problem.goal)
        return Solution(problem, dict(zip(problem.situations, turns, strict=True)), Summary())
    if isinstance(problem.goal, Match):
        turns_by_situation = {
            OPENING: _in_floats(_match_turn(problem, problem.goal), NEAREST_FLOAT)
        }
        return Solution(problem, turns_by_situation, Summary(error_bound=NEAREST_FLOAT))
    progress.warn_if_long("Solving", solving_seconds(problem))
    worths = exact_worths(problem.round) if problem.is_exact else bounded_worths(problem.round)
    return solve_round(problem, worths)


def solve_round(problem: Problem, worths: dict[Round, Worth]) -> Solution:
    """Best play in one round, given what the rounds after it are worth.

    Its values are kept as floats: as fractions, a large table's would take gigabytes.
    """
    round, worth_of = problem.round, partial(worth_within, worths)
    own = worths[round]
    rounding, error_bound, gain = 0.0, NEAREST_FLOAT, own.gain
    if own.assumed:  # the play, and so its values, take a replay to be worth this
        worth_of = partial(worth_within, worths | {round: Worth(own.assumed)})
        gaps = (abs(float(a - b)) for a, b in zip(own.assumed, own.seats, strict=True))
        error_bound += max(gaps) * MARGIN
    if not problem.is_exact:
        gain = max((each.gain for each in worths.values() if each.gain is not None), default=None)
        rounding = rounding_error(round, worth_of)
        inherited = max((worth_of(each).error for each in sequels_of(round)), default=0.0)
        error_bound = (rounding + inherited) * MARGIN

    best, turns = BestRound(round, worth_of, problem.is_exact), {}
    for situations, flow, values in best.batches():
        solved = solved_turns(problem, situations, flow, values)
        for situation, turn in zip(situations, solved, strict=True):
            turns[situation] = _in_floats(turn, error_bound)
    chances = settlement_chances(best.played(), problem.is_exact).items()
    replay = float(sum(chance for each, chance in chances if each.sequel and not each.play_off))
    play_off = float(sum(chance for each, chance in chances if each.play_off))
    summary = Summary(replay, play_off, rounding, error_bound, gain)
    return Solution(problem, turns, summary, lambda: worths)


def in_fractions(solution: Solution, situation: Situation) -> SolvedTurn:
    """One situation of an exact round, with the fractions that its floats were rounded from."""
    if isinstance(solution.problem.goal, Match):
        return _match_turn(solution.problem, solution.problem.goal)
    round, ways = solution.problem.round, played_by(solution).ways
    induction = Induction(round, solution.worths.__getitem__, exact=True)
    while induction.seat > situation.seat:
        own = ways[induction.seat - 1]
        induction.step_back_by_ways(own, Scaled(own, solution.problem.turn.ways))
    row = seat_of(round, situation.seat).situations.index(situation)
    payoffs, denominator = induction.payoffs()
    _, values = solve_turns(solution.problem.turn, Scaled(payoffs[[row]], denominator))
    exact = Scaled(values.numbers[0].tolist(), values.denominator)
    return replace(solution.turn(situation), values=exact)


def _match_turn(problem: Problem, match: Match) -> SolvedTurn:
    chain, step, number = chain_for(problem.turn, match)
    return chain.solved(step, number)


def _in_floats(solved: SolvedTurn, error_bound: float) -> SolvedTurn:
    return replace(
        solved, values=Scaled(array("d", solved.floats()), None), error_bound=error_bound
    )
