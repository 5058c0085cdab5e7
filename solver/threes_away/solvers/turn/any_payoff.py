"""One turn with any die and payoff, by the method that suits it."""

from fractions import Fraction

from threes_away.errors import InputError
from threes_away.game.exact import scaled
from threes_away.game.goal import Average, SoloGoal
from threes_away.game.position import Position
from threes_away.game.rules import MOST_TABLE_DICE
from threes_away.game.scores import Scores
from threes_away.game.size import throw_count, throws_in_turn
from threes_away.game.solution import SolvedTurn, ranks_by
from threes_away.game.strategy import BestPlay, endings
from threes_away.game.turn import Turn
from threes_away.solvers.recursion import best_values
from threes_away.solvers.turn.solved_averages import average_endings, solved_average

MOST_STEPS = 200_000_000  # keeps the kernel within seconds, and under 1 GB
MOST_SCORE_BITS = 3_000_000  # in all the ways to score, for an average
SMALL = 3_000  # throws; the recursion is done with these before numpy has loaded


def solve_turn(start: Position, goal: SoloGoal) -> tuple[SolvedTurn, Scores | None]:
    """Best play, and where it ends, unless that is too much to tell."""
    turn = start.turn
    if isinstance(goal, Average):
        has_scores = (
            turn.dice <= MOST_TABLE_DICE and turn.top * turn.ways.bit_length() <= MOST_SCORE_BITS
        )
        return solved_average(turn, goal.sign), average_endings(start) if has_scores else None
    if (steps := kernel_steps(turn)) > MOST_STEPS:
        raise InputError(
            f"that takes {steps / 1e6:,.0f} million steps, and the limit is "
            f"{MOST_STEPS // 10**6}: use fewer dice, fewer faces or smaller points"
        )
    small = throws_in_turn(turn) <= SMALL and turn.dice <= 5
    return (by_recursion if small else by_kernel)(start, goal)


def by_recursion(start: Position, goal: SoloGoal) -> tuple[SolvedTurn, Scores]:
    """The plain way."""
    turn = start.turn
    pays = [Fraction(goal.sign * goal.payoff(outcome, None, turn)) for outcome in turn.outcomes]
    values = list(map(best_values(turn, lambda final: pays[turn.number(final)]), turn.states))
    solved = SolvedTurn(turn, ranks_by(values), scaled(goal.sign * value for value in values))
    return solved, endings(BestPlay(lambda *_: solved), start)


def by_kernel(start: Position, goal: SoloGoal) -> tuple[SolvedTurn, Scores]:
    """The fast way."""
    from threes_away.solvers.turn.kernel import outcomes, solve_turns
    from threes_away.solvers.turn.solo import payoffs_of
    from threes_away.solvers.turn.turns import scores_of, solved_turns

    flow, values = solve_turns(start.turn, payoffs_of(goal, start.turn, [None]))
    [solved] = solved_turns(start.problem, [start.situation], flow, values)
    return solved, scores_of(start, outcomes(flow)[0])


def kernel_steps(turn: Turn) -> int:
    """The kernel's work: for each level, on its throws and on the states that they lead to."""
    steps, faces = 0, len(turn.die.falling)
    for level in turn.levels:
        width, throws = len(level.numbers), throw_count(turn, level.left)
        steps += throws * faces * (4 + width) + 2 * width * level.numbers.start
    return steps
