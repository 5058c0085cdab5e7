import random
import re
import shlex
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import DATA, REFERENCE, random_rules
from threes_away import Rules, export, grade, lineup, play, review, seats
from threes_away.solvers.lineup.game import LineupSolver

HABITS = st.sampled_from(["threes", "ones", "twos", "book", "hasty", "average"])
RULES = random_rules(most_dice=2, progressive=("none", "none", "step"))
SMALL = Rules(dice=3)


def chances(players, **keywords):
    return [each.chance for each in lineup(players, **keywords).players]


@pytest.mark.parametrize("case", REFERENCE["lineup"]["cases"], ids=lambda case: case["players"])
def test_reference_values(threes, case):
    players = threes("lineup {players} {flags} --json".format(**case)).json["players"]
    for key in ("chance", "antes"):
        assert [each[key] for each in players] == pytest.approx(case[key], abs=1e-8)


@settings(max_examples=20)
@given(RULES, st.lists(HABITS, min_size=2, max_size=4))
def test_chances_sum_to_one_and_antes_to_nothing(rules, players):
    exact, quick = (lineup(players, rules=rules, exact=each).players for each in (True, False))
    assert (sum(p.exact for p in exact), sum(p.antes_exact for p in exact)) == (1, 0)
    for fractions, floats in zip(exact, quick, strict=True):
        assert (floats.chance, floats.antes) == pytest.approx(
            (fractions.chance, fractions.antes), abs=1e-12
        )


@settings(max_examples=15)
@given(random_rules(most_dice=2), HABITS, st.integers(0, 2))
def test_it_agrees_with_seats_and_with_grade(rules, habit, seat):
    players = ["perfect"] * 3
    assert chances(players, rules=rules) == pytest.approx(
        seats(players=3, rules=rules).seats, abs=1e-9
    )
    players[seat] = habit
    assert chances(players, rules=rules)[seat] == pytest.approx(
        grade(habit, players=3, rules=rules).seats[seat], abs=1e-9
    )


@settings(max_examples=15)
@given(RULES, st.lists(HABITS, min_size=1, max_size=2), st.integers(0, 1))
def test_best_never_does_worse_than_perfect(rules, others, seat):
    best = lineup([*others[:seat], "best", *others[seat:]], rules=rules).players[seat]
    perfect = chances([*others[:seat], "perfect", *others[seat:]], rules=rules)[seat]
    assert best.gain == pytest.approx(best.chance - perfect, abs=1e-12)
    assert best.gain > -1e-12


def test_a_function_and_a_policy_file_take_a_seat(tmp_path):
    export(out=(path := tmp_path / "ones.csv"), strategy="ones", rules=SMALL)
    players = {"A": lambda dice: [d for d in dice if d == 3] or [min(dice)], "B": path}
    assert chances(players, rules=SMALL) == chances(["threes", "ones"], rules=SMALL)


def test_hidden_chance_makes_the_whole_answer_an_estimate(threes):
    random.seed(1)
    stated, hidden = (
        threes(f"lineup --dice 3 --exact --json hasty Sue={DATA / 'bots.py'}:{name}")
        for name in ("weighted", "coin")
    )
    low, high = hidden.json["players"][0]["interval"]
    assert low < Fraction(stated.json["players"][0]["exact"]) < high
    assert ("exact" in hidden.out, "estimate" in hidden.err) == (False, True)


def test_matches():
    rules = replace(SMALL, rounds=2)
    assert chances(["perfect"] * 2, rules=rules) == seats(players=2, rules=rules).seats
    blind = lineup(["ones", "twos"], rules=rules, exact=True).players[0].exact

    def ones(dice, totals=None):
        return [die for die in dice if die in (1, 3)] or [min(dice)]

    assert lineup([ones, "twos"], rules=rules, exact=True).players[0].exact == blind
    assert chances(["book"] * 3, rules=rules) == [1 / 3] * 3


def test_an_evening_by_hand():
    """With one die and no replay, each game is worth -1 or +1, and a tie 0."""
    rules = Rules(dice=1, ties="split", zero_ante=False)
    [me, _] = lineup(["ones", "ones"], rules=rules, games=2, stake=5).evening
    assert (me.mean, me.bankroll) == (pytest.approx(0, abs=1e-12), 10)
    assert me.deviation == pytest.approx(5 * (2 * 5 / 6) ** 0.5, abs=4 * me.deviation_error)
    assert me.down == pytest.approx((1 - 1 / 36 - 2 * (5 / 12) ** 2) / 2, abs=4 * me.down_error)


@pytest.mark.parametrize("first", ["same", "rotate", "winner"])
def test_an_evenings_mean_follows_who_throws_first(first):
    ab, ba = (lineup(order, rules=SMALL).players for order in (["book", "twos"], ["twos", "book"]))
    stays = {"same": 1, "rotate": 0, "winner": ab[0].chance}[first]
    mean = lineup(["book", "twos"], rules=SMALL, games=2, first=first, stake=2).evening[0].mean
    assert mean == pytest.approx(2 * ((1 + stays) * ab[0].antes + (1 - stays) * ba[1].antes))


def test_the_bankroll_lasts_19_evenings_in_20():
    """One die and split ties make a walk of steps -1, 0 and +1, each begun by paying an ante."""
    lows = {(0, 0): Fraction(1)}  # the balance, and the lowest that any game began with
    for _ in range(12):
        before, lows = lows, Counter()
        for (balance, low), chance in before.items():
            for step, ways in ((-1, 5), (0, 2), (1, 5)):
                lows[balance + step, min(low, balance)] += chance * ways / 12
    lasts = {n: sum(p for (_, low), p in lows.items() if 1 - low <= n) for n in range(14)}
    least = min(n for n, chance in lasts.items() if chance >= 0.95)
    rules = Rules(dice=1, ties="split", zero_ante=False)
    assert lineup(["ones", "ones"], rules=rules, games=12).evening[0].bankroll == least


@pytest.mark.parametrize("first", ["same", "rotate", "winner"])
def test_simulated_evenings_follow_who_throws_first(first):
    """With one die the first seat wins every tie, and so 7 games in 12."""
    wins, stays = 7 / 12, {"same": (1, 1), "rotate": (0, 0), "winner": (1, 0)}[first]
    loses_both = (1 - wins) * (1 - wins if stays[1] else wins)
    wins_both = wins * (wins if stays[0] else 1 - wins)
    rules = Rules(dice=1, ties="earliest", zero_ante=False)
    one, other = lineup(["ones", "ones"], rules=rules, games=2, first=first).evening
    assert one.down == pytest.approx(loses_both, abs=4 * one.down_error)
    assert other.down == pytest.approx(wins_both, abs=4 * other.down_error)


def test_names_stay_text_in_a_plot(threes, tmp_path):
    result = threes(
        "lineup $x^$=ones <b>=twos --dice 2 --games 3 --plot", svg := tmp_path / "a.svg"
    )
    assert (result.status, "<b>" in svg.read_text().replace("<!-- <b> -->", "")) == (0, False)


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        ("ones", "from 2 to 8 players"),
        ("best best", "only one player"),
        ("A=ones a=twos", "two players are named"),
        ("Dave=wuns ones", "unknown strategy 'wuns'"),
        ("ones ones --games 3 --stake 0", "above 0"),
        ("perfect ones ones --rounds 2", "only a match of two"),
    ],
)
def test_refusals(threes, players, cause):
    result = threes(f"lineup {players}")
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


@pytest.mark.parametrize(
    "flags",
    [
        "--dice 3",
        "--dice 2 --ties tied --replay-order reverse --moon build --no-zero-ante",
        "--dice 2 --ties tied --replay-order random --skip",
        "--dice 2 --ties split --progressive stretch",
        "--dice 2 --ties earliest --progressive step --replay-order random",
    ],
)
def test_the_simulator_agrees(threes, flags):
    players = f"hasty perfect twos {DATA / 'bots.py'}:weighted"
    answer = threes(f"verify --json --games 60000 {flags} --lineup {players}").json
    assert (answer["passed"], len(answer["tests"])) == (True, 8)


def test_the_simulator_catches_a_calculation_for_another_order(threes, monkeypatch):
    opening = LineupSolver.opening
    monkeypatch.setattr(LineupSolver, "opening", lambda solver, starter: opening(solver, 1))
    assert threes("verify --dice 3 --games 60000 --lineup hasty book").status == 1


def test_from_last_night_to_next_week(threes, tmp_path):
    rules, log = Rules(dice=4, ties="tied"), tmp_path / "log.csv"
    opponents = ["-Dave; $x=twos", "Sue=hasty", "perfect"]
    quiet = {"ask": lambda _: "a", "say": len, "tutor": 999, "rules": rules, "first": "same"}
    sitting = play(opponents=opponents, games=40, seed=1, log=log, **quiet)
    table = lineup(["Me=perfect", *opponents], rules=rules)
    assert sitting.expected == pytest.approx(40 * table.players[0].antes)
    assert "would have expected" in str(sitting)

    reviewed = review(log)
    found = [(each.habit, each.agreement) for each in reviewed.players.values()]
    assert found[1:] == [("twos", 1), ("hasty", 1), ("perfect", 1)]
    _, command, *words = shlex.split(reviewed.lineup)
    names = [each["name"] for each in threes(f"{command} --json", *words).json["players"]]
    assert names == ["You", "-Dave; $x", "Sue", "perfect"]


def test_too_few_decisions_tell_no_habit():
    reviewed = review(DATA / "evening.csv")
    assert (reviewed.players["Ann"].habit, reviewed.lineup) == (None, None)
    assert "Cannot tell the habit of Ann, Ben, Zoë" in str(reviewed)


def test_grade_lists_each_seats_mistakes():
    graded = grade("twos", players=3, rules=SMALL)
    assert [{each.seat for each in seat} for seat in graded.mistakes_by_seat] == [{1}, {2}, {3}]
    assert graded.seat_mistakes[0] in [seat[0] for seat in graded.mistakes_by_seat]


def test_a_name_that_the_font_lacks_gets_one_notice(threes, tmp_path, recwarn):
    result = threes("lineup 太郎=ones twos --dice 2 --games 3 --plot", tmp_path / "a.png")
    assert (result.status, result.err.count("\n"), len(recwarn)) == (0, 1, 0)
    assert "太郎, so it shows seat 1" in result.err
    assert not re.search(r"± 0(\.0)?\s", result.out)
