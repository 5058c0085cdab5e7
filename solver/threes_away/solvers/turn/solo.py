"""One turn: the only place that picks among the recursion, the averages and the kernel.

The kernel is imported only when it is picked, since numpy takes longer to load than they to run.
"""

from fractions import Fraction

from threes_away.game.exact import Scaled, scaled
from threes_away.game.goal import AVERAGE, Average, SoloGoal
from threes_away.game.points_turn import PointsTurn
from threes_away.game.position import Position, Problem
from threes_away.game.rules import MOST_TABLE_DICE
from threes_away.game.scores import Scores
from threes_away.game.size import check_steps, throws_per_turn
from threes_away.game.solution import SolvedTurn, ranks_by
from threes_away.game.strategy import BestPlay, Strategy, scores_of
from threes_away.solvers.recursion import best_values
from threes_away.solvers.turn.many_dice import average_scores, listed_average, solved_average

MOST_SCORE_BITS = 3_000_000  # in all the ways to score, for an average
SMALL = 3_000  # throws; the recursion is done with these before numpy has loaded


def solve_table(problem: Problem, goal: SoloGoal) -> list[SolvedTurn]:
    """Best play at each of the problem's standings."""
    if isinstance(goal, Average) and isinstance(turn := problem.turn, PointsTurn):
        return [listed_average(turn, goal.sign(turn))]
    from threes_away.solvers.turn.arrays import solve_standings

    return solve_standings(problem, goal)


def solve_turn(start: Position, goal: SoloGoal) -> tuple[SolvedTurn, Scores | None]:
    """Best play for any payoff and die, and where it ends, unless that is too much to tell."""
    turn, sign = start.turn, goal.sign(start.turn)
    if isinstance(goal, Average) and isinstance(turn, PointsTurn):
        has_scores = (
            turn.dice <= MOST_TABLE_DICE and turn.top * turn.ways.bit_length() <= MOST_SCORE_BITS
        )
        return solved_average(turn, sign), average_scores(start, turn) if has_scores else None
    check_steps(turn)
    if throws_per_turn(turn) > SMALL or turn.dice > 5:
        from threes_away.solvers.turn.arrays import solve_with_scores

        return solve_with_scores(start, goal)
    pays = [Fraction(sign * goal.payoff(outcome, None, turn)) for outcome in turn.outcomes]
    values = list(map(best_values(turn, lambda final: pays[turn.index(final)]), turn.states))
    solved = SolvedTurn(turn, ranks_by(values), scaled(sign * value for value in values))
    return solved, scores_of(BestPlay(lambda *_: solved), start)


def quick_scores(strategy: Strategy, position: Position) -> Scores:
    """The chance of each outcome, without listing throws if the strategy follows a solution."""
    if (solved := strategy.follows(position)) is None:
        return scores_of(strategy, position)
    if position.goal == AVERAGE and position.beat is None and isinstance(position.turn, PointsTurn):
        return average_scores(position, position.turn)
    from threes_away.solvers.turn.arrays import ranked_scores

    return ranked_scores(solved, position)


def ways_of(strategy: Strategy, position: Position) -> Scaled[list[int]]:
    """The ways to each of the turn's outcomes."""
    turn, scores = position.turn, quick_scores(strategy, position)
    ways = [0] * len(turn.outcomes)
    for outcome, count in scores.ways.items():
        if count:
            ways[turn.index(position.final_state(outcome))] += count
    return Scaled(ways, scores.total)
