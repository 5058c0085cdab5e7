"""Choose the fastest solver for a single turn: recursion.py, averages.py or kernel.py.

kernel.py is imported only when it is needed, because loading numpy takes longer than the other two
solvers usually take to run.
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

MOST_SCORE_BITS = 3_000_000  # leave out the chances of the scores if they need more bits
# With up to this many pairs of a state and a throw, the recursion is quicker than loading numpy.
MOST_THROWS_FOR_RECURSION = 3_000


def solve_table(problem: Problem, goal: SoloGoal) -> list[SolvedTurn]:
    """Return best play at each standing of a one-player problem, such as each score to beat."""
    if isinstance(goal, Average) and isinstance(turn := problem.turn, PointsTurn):
        return [listed_average(turn, goal.sign(turn))]
    from threes_away.solvers.turn.arrays import solve_standings

    return solve_standings(problem, goal)


def solve_turn(start: Position, goal: SoloGoal) -> tuple[SolvedTurn, Scores | None]:
    """Solve one turn for a goal. Return best play and the chance of each final score.

    If the goal is the lowest or highest average, None may be returned in place of the chances. That
    happens with more than 20 dice, or if the exact fractions would have too many digits.
    """
    turn, sign = start.turn, goal.sign(start.turn)
    if isinstance(goal, Average) and isinstance(turn, PointsTurn):
        has_scores = (
            turn.dice <= MOST_TABLE_DICE and turn.top * turn.ways.bit_length() <= MOST_SCORE_BITS
        )
        return solved_average(turn, sign), average_scores(start, turn) if has_scores else None
    check_steps(turn)
    if throws_per_turn(turn) > MOST_THROWS_FOR_RECURSION or turn.dice > 5:
        from threes_away.solvers.turn.arrays import solve_with_scores

        return solve_with_scores(start, goal)
    pays = [Fraction(sign * goal.payoff(outcome, None, turn)) for outcome in turn.outcomes]
    values = list(map(best_values(turn, lambda final: pays[turn.index(final)]), turn.states))
    solved = SolvedTurn(turn, ranks_by(values), scaled(sign * value for value in values))
    return solved, scores_of(BestPlay(lambda *_: solved), start)


def quick_scores(strategy: Strategy, position: Position) -> Scores:
    """Return the chance of each outcome of a turn that a strategy plays from `position`.

    The result is the same as from `scores_of`, but it is found faster if the strategy is best play.
    """
    if (solved := strategy.follows(position)) is None:
        return scores_of(strategy, position)
    if position.goal == AVERAGE and position.beat is None and isinstance(position.turn, PointsTurn):
        return average_scores(position, position.turn)
    from threes_away.solvers.turn.arrays import ranked_scores

    return ranked_scores(solved, position)


def ways_of(strategy: Strategy, position: Position) -> Scaled[list[int]]:
    """Return a strategy's chance of each outcome of a turn, in the order of `turn.outcomes`.

    The chances are integers over one denominator. `turn.outcomes` has no entry for a bust, so all
    busts are counted under the nearest score that is a bust. With 5 to beat, that is 6.
    """
    turn, scores = position.turn, quick_scores(strategy, position)
    ways = [0] * len(turn.outcomes)
    for outcome, count in scores.ways.items():
        if count:
            ways[turn.index(position.final_state(outcome))] += count
    return Scaled(ways, scores.total)
