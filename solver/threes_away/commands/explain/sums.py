"""Break a position's value into a sum: the chance of each way to end, times its payoff."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from threes_away.game.exact import Number
from threes_away.game.goal import AVERAGE
from threes_away.game.position import Position
from threes_away.game.scores import Outcome
from threes_away.game.solution import SolvedTurn
from threes_away.game.strategy import BestPlay
from threes_away.solvers.turn.solo import quick_scores


@dataclass(frozen=True)
class Term:
    """One term in the sum that gives a keep's value: a chance times a payoff.

    `ending` names a way for the turn to end, such as "5" or "bust", and `worth` is its payoff.
    Consecutive scores with the same payoff share one term, whose `ending` is then like "0 to 4".
    """

    ending: str
    chance: Fraction
    worth: Number


def value_terms(position: Position, solved: SolvedTurn) -> list[Term]:
    """Break a position's value under best play into a sum, and return the terms of the sum.

    Each term is a way that the turn can end, with its chance and its payoff.
    """
    if position.goal == AVERAGE:  # a bust still counts as its score, so drop the score to beat
        position = position._replace(standing=position.game.start)

    def payoff(outcome: Outcome) -> Number:
        return solved.exact_or_float(position.final_state(outcome))

    scores, terms = quick_scores(BestPlay(lambda *_: solved), position), []
    possible = (outcome for outcome in scores if scores[outcome])
    # Outcomes that are words ("bust" and "moon") are never merged with numbered scores.
    for (is_word, value), group in groupby(possible, key=lambda o: (isinstance(o, str), payoff(o))):
        run = list(group)
        label = f"{run[0]} {'or' if is_word else 'to'} {run[-1]}" if run[1:] else str(run[0])
        terms.append(Term(label, sum((scores[outcome] for outcome in run), Fraction(0)), value))
    return terms
