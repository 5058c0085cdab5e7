import random
from collections import Counter
from fractions import Fraction
from itertools import count
from math import exp

import numpy
import pytest
from scipy import stats

from support import DATA
from threes_away import Rules, advise, grade
from threes_away.players import estimate

BOTS, SMALL = DATA / "bots.py", "--players 2 --beat 3 --dice 3 --json"


@pytest.fixture
def bot(tmp_path):
    def write(source):
        (path := tmp_path / "bot.py").write_text(source)
        return f"{path}:choose"

    return write


def test_a_users_function_is_graded_like_a_built_in(threes, bot):
    source = """
def choose(dice, score):
    print("thinking")
    return [die for die in dice if die == 3] or [min(dice)]
"""
    built_in = threes(f"grade threes {SMALL}").json
    for name in (bot(source), f"{BOTS}:local_class"):
        assert threes(f"grade {SMALL}", name).json | {"strategy": "threes"} == built_in


def test_a_built_in_function_that_gives_one_die(threes, bot):
    """The lowest face of two dice averages 70/36 points, and the last die 3."""
    answer = threes("grade --dice 2 --players 2 --json", bot("choose = min")).json
    assert Fraction(answer["exact"]) == Fraction(11 + 2 * 9 + 4 * 5 + 5 * 3 + 6, 36) + 3


def test_weighted_keeps_by_hand():
    """With two dice, `threes` and `ones` differ only on 1 1 and 3 1, each time by 2 points."""
    rules = Rules(dice=2)

    def mostly_threes(dice):
        threes = tuple(die for die in dice if die == 3) or dice[:1]
        return {threes: 0.75, "".join(map(str, dice if {*dice} <= {1, 3} else threes)): 1 / 4}

    threes = grade("threes", rules=rules, players=2).exact
    assert grade(mostly_threes, rules=rules, players=2).exact == threes - Fraction(3 * 2, 36) / 4


def test_hidden_chance_gives_an_interval_around_the_weighted_bots_grade(threes):
    random.seed(1)
    stated, hidden = (threes(f"grade {SMALL} {BOTS}:{name}") for name in ("weighted", "coin"))
    assert (stated.err, "exact" in hidden.out) == ("", False)
    assert "estimate" in hidden.err
    stated, hidden = stated.json, hidden.json
    intervals = [hidden["interval"], hidden["beat"]["interval"], *hidden["seat_intervals"]]
    exact = [stated["exact"], stated["beat"]["exact"], *stated["seats_exact"]]
    for (low, high), value in zip(intervals, map(Fraction, exact), strict=True):
        assert low < value < high < low + 0.05
    assert abs(hidden["average"] - stated["average"]) < hidden["error_bound"]
    assert "estimated: " in threes(f"grade --dice 2 {BOTS}:coin").out


def test_the_intervals_width_is_students():
    tail = (1 - estimate.CONFIDENCE) / 2
    assert stats.t.isf(tail, estimate.SAMPLES - 1) == pytest.approx(estimate.STUDENT_T, abs=1e-3)


def test_chance_is_noticed_however_it_is_hidden():
    own, calls = random.Random(1), count()
    random.seed(1)
    for is_odd in (
        lambda seat: own.random() < 0.01,
        lambda seat: random.random() < 0.001,
        lambda seat: next(calls) % 2,
        lambda seat: seat == 2 and own.random() < 0.3,
    ):

        def choose(dice, seat, is_odd=is_odd):
            return dice if is_odd(seat) else dice[:1]

        assert grade(choose, rules=Rules(dice=3), players=2).exact is None


def test_weights_too_fine_for_fractions_come_with_a_bound():
    def soft(dice, score):
        moves = advise(dice, score=score, rules=Rules(dice=3)).moves
        return {move: exp(-40 * move.loss) for move in moves}

    graded = grade(soft, rules=Rules(dice=3), players=2)
    assert (graded.exact, graded.seats_exact, graded.error_bound) == (None, None, 1e-12)
    assert graded.average == pytest.approx(graded.best_average, abs=1e-3)


@pytest.mark.parametrize(
    "flags",
    [
        "--progressive step",
        "--called-bottoms --bottoms flip",
        "--progressive step --called-bottoms --moon build --ties tied --players 3",
        "--beat 2 --tie-value 1/9",
        "--ties split --progressive step",
        "--replay-order random --players 3",
        "--skip --keep-zeros --dice 3",
    ],
)
def test_a_bot_is_told_enough_to_ask_the_advisor(threes, flags):
    small = [f"{flag} 2" for flag in ("--players", "--dice") if flag not in flags]
    result = threes(f"grade {BOTS}:relay {' '.join(small)} --json {flags}")
    assert (set(result.json["costs"]), result.json["mistakes"], result.err) == ({0}, [], "")
    assert result.json.get("beat", {"mistakes": []})["mistakes"] == []


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def choose(dice, score): return [3]", "3 cannot be kept from a throw of 1 1 1 1 1"),
        ("def choose(dice, score): return []", "with dice 1 1 1 1 1, score=0"),
        ("def choose(dice): pass", "illegal keep"),
        ("def choose(dice): return [True]", "True or False for each of 5 dice"),
        ("def choose(dice): return [True, 1, 1, 1, 1]", "True or False for each of 5 dice"),
        ("def choose(dice): return [False] * 5", "at least one die"),
        ("def choose(dice): return [1, 0, 0, 0, 0]", "1 and 0 are read as faces"),
        ("def choose(dice): return {dice: -1}", "below 0"),
        ("def choose(dice): return {dice: 'a'}", "a weight must be a number"),
        ("def choose(dice):\n return 1 / 0", "bot.py, line 2 (ZeroDivisionError"),
        ("import json\ndef choose(dice):\n json.loads('')", "bot.py, line 3 (JSONDecodeError"),
        ("from threes_away import *\ndef choose(d): advise('7')", "bot.py, line 2 (InputError"),
        ("\n\nimport nothing_at_all", "bot.py, line 3: ModuleNotFoundError"),
        ("def choose(dice, luck): pass", "unknown parameter 'luck'"),
        ("def other(dice): pass", "has no function 'choose'"),
        ("def choose(", "SyntaxError"),
    ],
)
def test_a_faulty_bot_is_reported(threes, bot, source, cause):
    result = threes("grade", bot(source))
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert cause in result.err


def test_a_stuck_bot_is_named_on_ctrl_c(threes, bot):
    result = threes("grade", bot("def choose(dice):\n    raise KeyboardInterrupt"))
    assert result.status == 130
    assert "bot.py, line 2 when called with dice 1 1 1 1 1" in result.err


def test_a_windows_drive_is_not_taken_for_a_file(threes):
    assert r"as in C:\x\bot.py:choose" in threes("grade", r"C:\x\bot.py").err
    assert r"no file C:\x\bot.py" in threes("grade", r"C:\x\bot.py:choose").err


def test_counted_dice_are_dice_and_a_misnamed_fact_gets_a_notice(caplog):
    def choose(dice, to_beat=None):
        return Counter(dice)

    assert grade(choose, rules=Rules(dice=2), players=2).exact == 6
    assert "to_beat will always be None" in caplog.text


def test_a_bot_is_told_the_true_number_of_holders():
    told = set()

    def counts_holders(dice, beat, held_by):
        told.add(held_by)
        return dice if beat and held_by >= 3 else lowest(dice)

    def lowest(dice):
        return [min(dice, key=lambda die: die * (die != 3))]

    counting, plain = (
        grade(bot, players=5, rules=Rules(dice=2)) for bot in (counts_holders, lowest)
    )
    assert told >= {1, 2, 3, 4}
    assert counting.seats[-1] != plain.seats[-1]


@pytest.mark.parametrize("flags", ["", "--called-bottoms --bottoms flip", "--scoring midnight"])
def test_a_yes_or_no_for_each_die_is_the_same_keep(threes, flags):
    marked, named = (threes(f"grade {BOTS}:{bot} {SMALL} {flags}") for bot in ("mask", "lowest"))
    assert marked.json | {"strategy": None} == named.json | {"strategy": None}


def test_marks_may_be_numpys_or_weighted_and_none_at_all_is_a_skip():
    def faces(dice, skipped=False):
        return dice if skipped or len(dice) == 1 else [die for die in dice if die < 4]

    def array(dice, skipped=False):
        return numpy.array(dice) < (7 if skipped or len(dice) == 1 else 4)

    def weighted(dice, skipped=False):
        return {tuple(array(dice, skipped)): 2}

    rules = Rules(dice=3, skip=True)
    assert len({grade(b, goal="average", rules=rules).exact for b in (faces, array, weighted)}) == 1


def test_ones_and_zeros_are_still_faces():
    def digits(dice):
        return [1, 0] if dice == (1, 3) else dice

    assert grade(digits, goal="average", rules=Rules(dice=2)).exact == 6  # as for keeping all


def test_a_bot_for_one_question_is_asked_no_other(threes):
    assert "AssertionError" in threes(f"grade {BOTS}:against_five --beat 5").err
    result = threes(f"grade {BOTS}:against_five --goal beat --beat 5 --json")
    assert (result.err, result.json.keys()) == ("", {"strategy", "beat", "rules"})
    assert (
        result.json["beat"]
        == threes(f"grade {BOTS}:lowest --beat 5 --players 2 --json").json["beat"]
    )


@pytest.mark.parametrize(
    ("goal", "rounds", "key", "tables"),
    [("average", 2, "exact", {None}), ("win", None, "seats", {2}), ("match", 2, "seats", {2})],
)
def test_a_goal_gives_its_part_of_the_whole_grade(goal, rounds, key, tables):
    met, asked = set(), {"players": 2, "rules": Rules(dice=2, rounds=rounds)}

    def choose(dice, players):
        met.add(players)
        return dice[:1]

    part = grade(choose, goal=goal, **asked).to_json()
    assert (met, part.keys() & {"exact", "seats"}) == (tables, {key})
    assert part.items() <= grade(choose, **asked).to_json().items()


@pytest.mark.parametrize("facts", [{"goal": "beat", "beat": 3}, {"goal": "win", "players": 2}])
def test_an_estimate_for_one_goal_has_no_average(facts):
    random.seed(1)
    graded = grade(f"{BOTS}:coin", rules=Rules(dice=2), **facts)
    assert (graded.average, graded.interval, "Average" in graded.text()) == (None, None, False)
    assert all(row["low"] < row["value"] < row["high"] for row in graded.rows())


@pytest.mark.parametrize(
    ("flags", "status", "word"),
    [
        ("--goal average --beat 3 --players 3", 0, "--players, --beat have no effect"),
        ("--goal win --payoff 0=1", 0, "--payoff has no effect"),
        ("--goal average --ties tied", 0, "goal average does not depend on that rule"),
        ("--goal beat", 2, "give --beat"),
        ("--goal match", 2, "--rounds"),
        ("--goal money", 2, "one of average, beat, win, match"),
    ],
)
def test_what_a_goal_cannot_use_is_reported(threes, flags, status, word):
    result = threes(f"grade ones --dice 2 {flags}")
    assert (result.status, word in result.err) == (status, True), result.err
