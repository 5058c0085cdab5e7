from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brute_force import brute_force
from support import REFERENCE, ROOT, random_rules
from threes_away import Rules
from threes_away.game.turn import state_of, turn_ways
from threes_away.solve.solo import beat_payoffs, every_target, lowest_average
from threes_away.solve.turn import outcomes, policy_of, ranks_of, solve_turns


def chances(rules, ways):
    return {score: Fraction(int(n), turn_ways(rules.dice)) for score, n in enumerate(ways) if n}


def assert_matches_brute_force(rules, payoffs):
    turns = solve_turns(rules, np.array(payoffs, object))
    for payoff, values, ways in zip(payoffs, turns.values, outcomes(turns.policy), strict=True):
        solve = brute_force(rules, payoff)
        assert chances(rules, ways) == solve(rules.dice, 0)[1]
        for left in range(rules.dice + 1):
            for points in range(6 * (rules.dice - left) + 1):
                value = Fraction(values[state_of(rules, left, points)], turn_ways(rules.dice))
                assert value == solve(left, points)[0]
    stored = policy_of(rules, ranks_of(turns.values))
    assert (outcomes(stored) == outcomes(turns.policy)).all()


@settings(max_examples=120)
@given(random_rules(), st.data())
def test_any_payoff_matches_brute_force(rules, data):
    size = 6 * rules.dice + 2
    numbers = data.draw(st.sampled_from([st.integers(0, 2), st.integers(-(10**30), 10**30)]))
    payoffs = data.draw(
        st.lists(st.lists(numbers, min_size=size, max_size=size), min_size=1, max_size=2)
    )
    shape = data.draw(st.sampled_from([list, sorted, lambda row: sorted(row, reverse=True)]))
    assert_matches_brute_force(rules, [shape(payoff) for payoff in payoffs])


@pytest.mark.parametrize("slope", [-1, 0, 3])
@pytest.mark.parametrize("rules", [Rules(dice=4), Rules(dice=3, bottoms="flip", zero_face=1)])
def test_linear_payoffs_match_brute_force(rules, slope):
    assert_matches_brute_force(rules, [[slope * score for score in range(6 * rules.dice + 2)]])


def test_five_dice_with_a_built_moon_match_brute_force():
    assert_matches_brute_force(Rules(moon="build"), beat_payoffs(30, [5], Fraction(1, 2)).tolist())


def test_one_long_turn_serves_every_target():
    rules, tie = Rules(dice=4, zero_face=2), Fraction(1, 3)
    turns, states = every_target(rules, tie)
    one_by_one = solve_turns(rules, beat_payoffs(24, list(range(25)), tie))
    assert (turns.values[0, states] == one_by_one.values).all()


@pytest.mark.parametrize(("dice", "mean"), REFERENCE["lowest_average"]["mean_by_dice"].items())
def test_published_means(threes, dice, mean):
    assert threes(f"odds --dice {dice} --json").json["exact"] == mean


def test_published_distribution(threes):
    reference = REFERENCE["lowest_average_distribution"]
    expected = [Fraction(ways, reference["denominator"]) for ways in reference["ways_by_score"]]
    assert threes("odds --json").json["scores"] == {str(s): str(p) for s, p in enumerate(expected)}


def test_best_chances_found_by_storm(threes):
    reference = REFERENCE["best_chance_of_at_most"]
    for target, ways in enumerate(reference["ways_by_target"]):
        answer = threes(f"odds --beat {target} --tie-value 1 --json").json
        assert Fraction(answer["exact"]) == Fraction(ways, reference["denominator"])
        assert 1 - Fraction(answer["scores"]["bust"]) == Fraction(answer["exact"])


@pytest.mark.parametrize(("dice", "zero_face"), [*((n, 3) for n in range(1, 9)), (6, 1), (6, 6)])
def test_icepool_agrees(monkeypatch, dice, zero_face):
    monkeypatch.syspath_prepend(ROOT / "scripts" / "peers")
    import with_icepool

    rules = Rules(dice=dice, zero_face=zero_face)
    ours = chances(rules, outcomes(lowest_average(rules).policy)[0])
    assert ours == with_icepool.lowest_average(dice, zero_face)


def test_twenty_dice_stay_exact(threes):
    answer = threes("odds --dice 20 --json").json
    scores = {int(score): Fraction(chance) for score, chance in answer["scores"].items()}
    assert sum(scores.values()) == 1
    assert sum(score * chance for score, chance in scores.items()) == Fraction(answer["exact"])
