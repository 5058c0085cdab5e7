"""A value as a sum over the ways for the turn to end."""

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
    """One way for a turn to end, or a run of scores that are worth the same."""

    ending: str
    chance: Fraction
    worth: Number


def terms_of(position: Position, solved: SolvedTurn) -> list[Term]:
    """The endings of best play from a position."""

    if position.goal == AVERAGE:  # to which a bust is worth its score
        position = position._replace(standing=position.game.start)

    def worth(outcome: Outcome) -> Number:
        return solved.exact_or_float(position.final_state(outcome))

    scores, terms = quick_scores(BestPlay(lambda *_: solved), position), []
    possible = (outcome for outcome in scores if scores[outcome])
    for (named, each), group in groupby(possible, key=lambda o: (isinstance(o, str), worth(o))):
        run = list(group)
        label = f"{run[0]} {'or' if named else 'to'} {run[-1]}" if run[1:] else str(run[0])
        terms.append(Term(label, sum((scores[outcome] for outcome in run), Fraction(0)), each))
    return terms
