"""A program written against release 1.0.0 (commit 23b3ab0). It uses all of that API.

Never edit it: it must print program.txt in every later release.
"""

import sys
from fractions import Fraction

import threes_away
from threes_away import (
    Advice,
    Advisor,
    InputError,
    Move,
    Rules,
    TableError,
    ThreesError,
    advise,
)

MOVE_FIELDS = ("keep", "value", "loss", "exact", "score", "result", "turn_over", "beats", "ties")


def plain(value):
    return f"{value:.9f}" if isinstance(value, float) else repr(value)


def show(advice):
    assert isinstance(advice, Advice) and isinstance(advice.best, Move)
    print(advice, repr(advice.goal), advice.dice, advice.score, advice.keep, plain(advice.value))
    print(" ", advice.has_choice, advice.error_bound < 1e-9, advice.rules.dice, len(advice.moves))
    for move in (advice.best, advice.moves[-1], advice.move(advice.dice[:1])):
        assert tuple(move[:9]) == tuple(getattr(move, name) for name in MOVE_FIELDS)
        print(" ", *map(plain, move[:9]))


def refusal(question):
    try:
        question()
    except (ThreesError, TypeError) as error:
        kinds = (ThreesError, TableError, ValueError) if question.ours else (TypeError,)
        return [kind.__name__ for kind in kinds if isinstance(error, kind)]
    return "answered"


house = Rules(
    dice=3,
    zero_face=2,
    bottoms="flip",
    called_bottoms=True,
    moon="none",
    progressive="step",
    ties="tied",
    zero_ante=False,
    replay_order="reverse",
)
print(house == Rules(**vars(house)), house == Rules(), len({house, Rules(), Rules()}))
print(isinstance(threes_away.__version__, str), issubclass(InputError, ValueError))

show(advise("33146"))
show(advise([1, 4, 6], kept=[3, 3], beat=5, tie_value="1/3"))
show(advise((1, 4, 6), kept="⚂⚂", beat=5, tie_value=Fraction(2, 7)))
show(advise("2-2", score=1, beat=5, tie_value=0.25))
show(advise(iter([6, 1]), score=4, goal="average", beat=3))
show(advise("00146", players=4, seat=3, beat=5, held_by=2))
show(advise("12", score=0, players=2, seat=2, beat=2, exact=True))
show(advise("12", score=0, players=2, at_table=3, pot=20, goal="money"))
show(advise(dice="456", rules=house, players=3, round=3, seat=2, beat=None))
show(Advisor(Rules(dice=3, moon="build")).advise("66", kept="6", beat=1))
show(Advisor(rules=Rules(dice=2), tables=sys.argv[1]).advise("36", exact=True))
show(Advisor().advise("66666", kept=None, score=None, beat=0))

for ours, question in [
    (True, lambda: advise("33147")),
    (True, lambda: advise("33146", players=4, seat=9)),
    (True, lambda: advise("33146").move("55")),
    (True, lambda: Rules(dice=0)),
    (True, lambda: Advisor({"dice": 4})),
    (True, lambda: Advisor(tables=sys.argv[1]).advise("33146")),
    (False, lambda: advise("33146", colour="red")),
    (False, lambda: advise("33146", rules={"dice": 5})),
    (False, lambda: Rules(colour="red")),
]:
    question.ours = ours
    print(refusal(question))
