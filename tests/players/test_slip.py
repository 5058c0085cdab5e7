from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings

from support import REFERENCE, any_rules
from threes_away import Rules, advise, grade, lineup, verify
from threes_away.advisor.question import read_question
from threes_away.advisor.ranking import Ranking
from threes_away.advisor.table_source import TableSource
from threes_away.game.position import Position
from threes_away.game.rules import as_counted
from threes_away.players.built_in import built_in

SMALL = Rules(dice=2)


def mixed(moves, chance):
    """The definition."""
    worse = next((move for move in moves if move.loss), moves[0])
    return Counter({moves[0].keep: 1 - chance}) + Counter({worse.keep: chance})


def slipping(chance):
    def choose(dice, **facts):
        return mixed(advise(dice, **facts).moves, chance)

    return choose


def figures(graded):
    return graded.to_json() | {"strategy": None}


@pytest.mark.parametrize("case", REFERENCE["slip"]["cases"])
def test_the_reference_average(threes, case):
    answer = threes(f"grade {case['strategy']} --players 2 --json").json
    assert answer["average"] == pytest.approx(case["average"], abs=1e-9)


@settings(max_examples=15)
@given(any_rules(progressive=["none"]))
def test_it_makes_the_first_worse_move_of_the_advisor(rules):
    source, problem = TableSource(), read_question(rules, players=2).problem
    slip, turn = built_in("slip:1/3", rules, 2, source), problem.turn
    for standing, state in product(problem.standings[::4], turn.states[len(turn.outcomes) :]):
        position = Position(as_counted(rules), problem, standing, state)
        steps = Counter()
        for throw, chance in turn.die.throws(state.left).items():
            moves = Ranking(position, source.solved(position), throw).moves
            keeps = slip.keeps(position, throw)
            assert {keep.faces: p for keep, p in keeps.items()} == mixed(moves, Fraction(1, 3))
            for keep, share in keeps.items():
                steps[turn.after(state, keep)] += chance * share
        assert dict(slip.steps(position)) == steps


@pytest.mark.parametrize(
    "asked",
    [
        {"rules": SMALL, "players": 3, "beat": 4},
        {"rules": Rules(dice=2, ties="split", bottoms="flip", skip=True), "players": 2},
        {"rules": SMALL, "rounds": 2},
    ],
)
def test_its_grade_is_that_of_a_bot_that_asks_the_advisor(asked):
    chance = Fraction("0.1234567890123456789")  # which no float holds
    assert figures(grade(f"slip:{chance}", **asked)) == figures(grade(slipping(chance), **asked))


def test_with_no_slips_it_is_perfect():
    assert figures(grade("slip:0", rules=SMALL)) == figures(grade("perfect", rules=SMALL))


def test_it_takes_a_seat_wherever_a_strategy_does(threes):
    players = ["perfect", "Ann=slip:0.5", "perfect"]
    ann = lineup(players, rules=SMALL, exact=True).players[1]
    assert ann.exact == grade("slip:1/2", players=3, rules=SMALL).seats_exact[1]
    assert verify(lineup=players, rules=SMALL, games=20_000).passed
    played = threes("play --dice 2 --opponents slip:1 --games 1 --tutor 100", typed="a\n\n" * 40)
    assert (played.status, "slip:1: " in played.out) == (0, True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        *((f"slip:{p}", "a chance from 0 to 1") for p in ("", "P", "1.5", "-0.1", "nan", "1/0")),
        ("slip", "slip:P"),
        ("slip:0.5 --dice 13", "12 dice"),
    ],
)
def test_what_is_no_chance_is_refused(threes, words, cause):
    result = threes(f"grade {words}")
    assert (result.status, result.out, cause in result.err) == (2, "", True)
