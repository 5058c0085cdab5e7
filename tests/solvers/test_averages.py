"""The lowest and highest average, found without listing throws."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import REFERENCE, changed, random_dice, random_rules
from threes_away import InputError, Rules, solve
from threes_away.cli.main import COMMANDS
from threes_away.game.turn import Turn
from threes_away.solvers.turn import averages

PLAIN = [1, 2, 3, 4, 5, 6]


@settings(max_examples=150)
@given(random_rules(most_dice=7), random_dice(), st.sampled_from([-1, 1]), st.data())
def test_it_equals_the_methods_that_list_every_throw(rules, die, sign, data):
    rules = changed(rules, moon="none", die=die)
    quick = solve("highest" if sign > 0 else "lowest", rules=rules, die=die)
    listed = solve(lambda score: sign * score, rules=rules, die=die)
    assert (sign * quick.exact, quick.scores) == (listed.exact, listed.scores)
    assert quick.values == {
        left: {points: sign * value for points, value in row.items()}
        for left, row in listed.values.items()
    }
    throw = data.draw(st.sampled_from(list(die.throws(rules.dice))))
    assert [m.keep for m in quick.advise(throw).moves] == [
        m.keep for m in listed.advise(throw).moves
    ]


def test_with_199_dice_it_pays_to_throw_a_6_again():
    solved = solve("highest", rules=Rules(dice=200), points=PLAIN)
    excess = solved.by_dice[198] - solved.by_dice[197] - 6
    assert f"{float(excess):.10e}" == REFERENCE["many_dice"]["excess"]
    assert solved.advise([6, 6] + [1] * 198).keep == (6,)
    assert solved.advise([6, 6, 1, 1, 1], score=900).keep == (6, 6)


@pytest.mark.parametrize("rules", [Rules(dice=21), Rules(dice=21, keep_zeros=True, skip=True)])
@pytest.mark.parametrize("payoff", ["lowest", "highest"])
def test_advice_on_many_dice_averages_to_the_value(rules, payoff):
    solved = solve(payoff, rules=rules, points=[0, 1, 3])
    throws = solved.die.throws(21).items()
    assert sum(chance * solved.advise(throw).exact for throw, chance in throws) == solved.exact


def test_past_20_dice_the_scores_are_left_out_and_it_says_so(threes):
    answer = threes("solve --dice 21 --json").json
    assert answer.keys().isdisjoint({"scores", "mean", "variance", "values"})
    assert list(map(Fraction, answer["by_dice"][:20])) == solve(rules=Rules(dice=20)).by_dice
    assert "not calculated for a turn this large" in threes("solve --dice 21").out
    assert threes("solve --dice 99", "33146" * 19 + "3333").out.startswith("Keep 42 3s and")
    assert "only the best keep of each size" in threes("solve --dice 21", "123456" * 3 + "333").err


@pytest.mark.parametrize("flags", ["", "--all"])
def test_advice_on_many_dice_is_printed_without_listing_the_keeps(threes, monkeypatch, flags):
    monkeypatch.setattr(Turn, "keeps", lambda *_: pytest.fail("there are 1,771,560 of them"))
    assert "throw the other 50." in threes(f"solve --dice 60 {flags}", "123456" * 10).out


@pytest.mark.parametrize("command", sorted(COMMANDS.keys() - {"solve", "review"}))
def test_only_solve_takes_many_dice(threes, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    needed = {"advise": "1" * 21, "explain": "1" * 21, "grade": "ones", "lineup": "ones twos"}
    needed |= {"seats": "--players 2"}
    needed |= {"plot": "scores --out a.png", "page": "--out a.html", "export": "--format csv"}
    result = threes(f"{command} {needed.get(command, '')} --dice 21")
    assert (result.status, "from 1 to 20 here" in result.err) == (2, True)


def test_scores_with_very_long_fractions_are_left_out():
    solved = solve(rules=Rules(dice=20), points=[0, 17, 100], weights=[10**8, 1, 77])
    assert (solved.scores, 0 < solved.value < 1) == (None, True)


def test_too_much_work_is_refused(monkeypatch):
    monkeypatch.setattr(averages, "MOST_WORK", 10**7)
    with pytest.raises(InputError, match="too much work"):
        solve(rules=Rules(dice=33))
