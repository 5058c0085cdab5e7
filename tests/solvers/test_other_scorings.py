"""Test other dice, scorings and winners against reference values and the solver for points."""

from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import REFERENCE, changed, random_rules
from threes_away import Advisor, InputError, Rules, odds, seats, solve

CASES = REFERENCE["other_scorings"]


def cases(listed):
    return pytest.mark.parametrize("case", listed, ids=lambda case: next(iter(case.values())))


@cases(CASES["solve"]["cases"])
def test_one_turn(threes, case):
    assert threes(f"solve --json {case['flags']}").json["exact"] == case["exact"]


@cases(CASES["seats"]["cases"])
def test_the_pot(threes, case):
    answer = threes(f"seats --json {case['flags']} --players {case['players']}").json
    assert answer["seats"] == pytest.approx(case["seats"], abs=1e-8)
    for position in case.get("positions", []):
        advice = threes(f"advise {position['args']} --json {case['flags']}").json
        assert advice["value"] == pytest.approx(position["value"], abs=1e-8)


@cases(CASES["match"]["first_of_two"])
def test_a_match(threes, case):
    first = threes(f"seats --json --players 2 {case['flags']}").json["seats"][0]
    assert first == pytest.approx(case["value"], abs=1e-8)


@cases(CASES["pay_table"]["cases"])
def test_a_habit_against_a_pay_table(threes, case):
    answer = threes(f"grade {case['strategy']} --players 2 --json --payoff {case['payoff']}").json
    assert answer["payoff"]["value"] == pytest.approx(case["value"], abs=1e-8)
    assert answer["payoff"]["best"] == solve(case["payoff"]).value


def test_the_chance_to_qualify_at_midnight_has_a_closed_form():
    never = 2 * Fraction(5, 6) ** 21 - Fraction(4, 6) ** 21
    assert solve("4+=1", rules=Rules.preset("midnight")).exact == 1 - never


@settings(max_examples=25)
@given(random_rules(), st.data())
def test_the_books_scoring_as_a_function_equals_the_fast_path(rules, data):
    """A tie on 0 has no play-off under a scoring, so `ties="all"` is tested with two players."""
    fast = replace(rules, moon="none", progressive="none", keep_zeros=False, zero_ante=False)
    by_hand = changed(fast, scoring=lambda dice: sum(d for d in dice if d != fast.zero_face))
    players = data.draw(st.integers(2, 2 if rules.ties == "all" else 3))
    assert odds(rules=by_hand).exact == odds(rules=fast).exact
    slow, quick = (seats(players=players, exact=True, rules=each) for each in (by_hand, fast))
    assert slow.seats == quick.seats

    faces = data.draw(st.lists(st.integers(1, 6), min_size=rules.dice, max_size=rules.dice))
    aside = data.draw(st.integers(0, rules.dice - 1))
    for facts in ({}, {"beat": 2}, {"beat": 2, "players": players, "seat": 2}):
        if fast.zero_face == 2 and rules.dice == 1:  # where no hand scores 2
            break
        one, other = (
            Advisor(each).advise(faces[aside:], kept=faces[:aside], **facts)
            for each in (by_hand, fast)
        )
        assert {tuple(sorted(move.keep)): move.value for move in one.moves} == {
            tuple(sorted(move.keep)): move.value for move in other.moves
        }


@settings(max_examples=15)
@given(st.integers(1, 4), st.booleans(), st.integers(0, 6))
def test_the_high_game_mirrors_the_low(dice, skip, beat):
    low, top = Rules(dice=dice, skip=skip), 6 * dice
    high = replace(low, wins="highest")
    assert odds(rules=high).exact == top - odds(rules=low).exact
    assert odds(rules=high, beat=top - beat).exact == odds(rules=low, beat=beat).exact


@settings(max_examples=20)
@given(st.lists(st.integers(-3, 3), min_size=56, max_size=56), st.sampled_from([1, -1]))
def test_any_scoring_against_brute_force_with_its_tie_break(listed, sign):
    hands = sorted({tuple(sorted(each)) for each in product(range(1, 7), repeat=3)})
    score = dict(zip(hands, listed, strict=True))

    @cache
    def value(aside):
        throws = list(product(range(1, 7), repeat=3 - len(aside)))
        if len(aside) == 3:
            return Fraction(sign * score[aside])
        return sum(value(with_kept(aside, best(aside, throw))) for throw in throws) / len(throws)

    def with_kept(aside, keep):
        return tuple(sorted(aside + keep))

    def best(aside, throw):
        keeps = (k for n in range(len(throw)) for k in combinations(sorted(throw), n + 1))
        return min(keeps, key=lambda keep: (-value(with_kept(aside, keep)), -len(keep), keep))

    advisor = Advisor(Rules(dice=3, scoring=score.get, wins="highest" if sign > 0 else "lowest"))
    for hand in hands:
        for aside, throw in ((), hand), (hand[1:2], hand[::2]):
            advice, keep = advisor.advise(throw, kept=aside), best(aside, throw)
            assert (advice.keep, sign * advice.exact) == (keep, value(with_kept(aside, keep)))


@pytest.mark.parametrize("goal", ["win", "money"])
@pytest.mark.parametrize(
    "flags", ["--points 2,2", "--points 0,5 --bottoms flip", "--scoring midnight --dice 1"]
)
def test_a_game_that_always_ties_is_refused(threes, flags, goal):
    result = threes(f"seats --players 2 --goal {goal} {flags}")
    assert (result.status, "tie" in result.err) == (2, True)


@pytest.mark.parametrize(
    ("keywords", "facts", "cause"),
    [
        ({"dice": 11, "scoring": sum}, {}, "10 dice"),
        ({"dice": 10, "scoring": sum}, {}, "3,003 hands"),
        ({"dice": 7, "scoring": lambda dice: int("".join(map(str, dice)))}, {}, "792 scores"),
        ({"scoring": lambda dice: 1000 * dice[0], "rounds": 2}, {"players": 2}, "apart"),
        ({"scoring": "midnight"}, {"beat": 2}, "no hand has that score"),
    ],
)
def test_what_is_past_a_limit_is_refused(keywords, facts, cause):
    with pytest.raises(InputError, match=cause):
        odds(rules=Rules(**keywords), **facts)


def test_of_keeps_with_the_same_score_the_lowest_faces_are_advised():
    """Neither 2 nor its underside qualifies, so every way to keep both dice scores 0."""
    advice = Advisor(Rules.preset("midnight", dice=2, bottoms="flip")).advise("22")
    assert (advice.keep, advice.best.turn_over) == ((2, 2), ())
    assert advice.best == advice.moves[0]
