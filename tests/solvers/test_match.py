import re
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brute_force import brute_force
from support import DATA, REFERENCE, random_rules
from threes_away import Rules, advise, grade, odds, play, review, seats
from threes_away.game.match import plan_text
from threes_away.solvers.match.chains import Chain

MATCH = REFERENCE["match"]


@pytest.mark.parametrize("case", MATCH["first_of_two"], ids=lambda case: case["flags"])
def test_reference_seats(threes, case):
    answer = threes("seats --players 2 --exact --json " + case["flags"]).json
    assert answer["seats"][0] == pytest.approx(case["value"], abs=1e-8)
    assert sum(map(Fraction, answer["exact"])) == 1


@pytest.mark.parametrize("case", MATCH["advise"], ids=lambda case: case["args"])
def test_reference_advice(threes, case):
    answer = threes("advise --json " + case["args"]).json
    assert answer["moves"][0]["value"] == pytest.approx(case["value"], abs=1e-8)
    assert ("assumes" in answer) == (case["args"].count(",") > 1)


def points_of(rules):
    return [*range(6 * rules.dice + 1), -6 * rules.dice]


@settings(max_examples=15)
@given(random_rules(most_dice=2), st.integers(1, 2))
def test_two_players_match_brute_force(rules, rounds):
    @cache
    def share(turns, lead):
        if not turns:
            return Fraction((lead < 0) + (lead <= 0), 2)
        payoff = [1 - share(turns - 1, -lead - points) for points in points_of(rules)]
        return brute_force(rules, payoff)(rules.dice, 0)[0]

    assert seats(players=2, rounds=rounds, rules=rules, exact=True).exact[0] == share(2 * rounds, 0)


@settings(max_examples=10)
@given(random_rules(most_dice=2))
def test_a_plan_matches_brute_force(rules):
    """The planner is seat 2 of 3, with two turns left. Seat 1 has one left, and seat 3 has two."""
    points, first = points_of(rules), 0
    ends = brute_force(rules, [-each for each in points])(rules.dice, 0)[1]
    scores = [(points[score], chance) for score, chance in ends.items()]

    @cache
    def final(mine):
        share = 0
        for (a, p), (b, q), (c, r) in product(scores, repeat=3):
            totals = [first + a, b + c, mine]
            share += p * q * r / totals.count(mine) if mine == min(totals) else 0
        return share

    def best(value_of):
        return brute_force(rules, list(map(value_of, points)))(rules.dice, 0)[0]

    expected = best(lambda one: best(lambda two: final(one + two)))
    assert odds(rounds=2, seat=2, totals=[first, 0, 0], rules=rules, exact=True).exact == expected


def test_watching_the_totals_beats_the_average():
    graded = grade("average", rounds=10)
    assert round(1 - graded.seats[0], 3) == 0.511
    assert graded.best_seats == seats(players=2, rounds=10).seats


def test_a_bot_that_relays_the_totals_loses_nothing(threes):
    flags = "--rounds 2 --dice 2 --moon build --json"
    assert threes(f"grade {DATA / 'bots.py'}:relay {flags}").json["costs"] == [0, 0]


@pytest.mark.parametrize("command", ["advise 33146", "odds", "explain 33146", "chart", "export"])
@pytest.mark.parametrize("form", ["", "--json"])
def test_every_answer_for_three_says_what_it_assumes(threes, command, form):
    out = " ".join(threes(f"{command} --rounds 2 --players 3 {form}").out.replace(",", "").split())
    assert plan_text(Rules()).replace(",", "") in out


def test_a_moon_scores_minus_its_pips(threes):
    answer = threes("advise 66666 --rounds 2 --round 2 --totals -30,9 --moon throw --json").json
    assert (answer["moves"][0]["result"], answer["value"]) == ("moon", 1)
    assert advise("66666", rounds=1, totals=[0, 0], rules=Rules(moon="build")).best.result == "moon"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--rounds 4 --round 5 --players 2", "no round 5 in a match of 4"),
        ("--rounds 4 --totals 3,0", "seat 1 has had no turn"),
        ("--rounds 4 --round 2 --totals 3,31", "its total cannot be 31"),
        ("--rounds 4 --round 2 --totals 3,-30", "its total cannot be -30"),
        ("--rounds 4 --round 2 --totals 3,30 --moon build", "its total cannot be 30"),
        ("--rounds 4 --totals 0,0 --players 3", "2 totals for --players 3"),
        ("--rounds 4 --totals 0,x", "cannot read"),
        ("--rounds 4 --players 9", "from 2 to 8"),
        ("--rounds 4 --seat 2", "give --players or --totals"),
        ("--rounds 21 --players 2", "from 1 to 20"),
        ("--totals 0,0", "give --rounds"),
    ],
)
def test_an_impossible_position_names_the_cause(threes, flags, cause):
    result = threes(f"advise 33146 {flags}")
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


@pytest.mark.parametrize(
    ("command", "instead"),
    [
        ("seats --players 3", "threes odds"),
        ("grade ones --players 3", "--players 2"),
        ("export --format tables --out t --players 2", "CSV and JSON"),
    ],
)
def test_a_command_that_does_not_support_a_match_names_an_alternative(threes, command, instead):
    assert instead in threes(f"{command} --rounds 2").err


@pytest.mark.parametrize(
    "flags", ["--players 2 --moon build", "--players 4 --skip", "--players 3 --moon throw"]
)
def test_verify_proves_and_simulates(threes, flags):
    answer = threes(f"verify --rounds 3 --dice 2 --games 30000 --json {flags}").json
    assert (answer["passed"], len(answer["tests"]), answer["proofs"][0]["gains"][0]) == (True, 1, 0)


@pytest.mark.parametrize("players", [2, 3])
def test_play_for_the_wrong_total_is_caught(threes, monkeypatch, players):
    solved = Chain.solved

    def planted(chain, step, number):
        right = solved(chain, step, number)
        return (
            replace(right, ranks=solved(chain, step, number + 3).ranks)
            if (step, number) == (1, 0)
            else right
        )

    monkeypatch.setattr(Chain, "solved", planted)
    result = threes(f"verify --rounds 2 --dice 3 --players {players}")
    total = "a difference in totals" if players == 2 else "a total"
    assert (result.status, f"failed its proof in turn 2, at {total} of 0:" in result.err) == (
        1,
        True,
    )


@pytest.mark.parametrize("players", [2, 3])
def test_review_agrees_with_the_matches_that_were_played(tmp_path, players):
    rules, log = Rules(dice=2, rounds=3, moon="build"), tmp_path / "log.csv"
    sitting = play(
        players=players, games=4, seed=1, tutor=99, rules=rules, log=log, ask=lambda _: "a", say=len
    )
    reviewed = review(log)
    assert (reviewed.goal, reviewed.games, sum(sitting.balances.values())) == ("match", 4, 4)
    assert reviewed.players["Bot 1"].loss == 0
    assert reviewed.players["You"].loss == pytest.approx(
        sum(each.loss for each in sitting.decisions)
    )
    assert all(reviewed.players[name].pots >= won for name, won in sitting.balances.items())


@pytest.mark.parametrize("first", ["rotate", "winner", "same"])
def test_who_throws_first(threes, first):
    out = threes(f"play --dice 1 --seed 1 --games 9 --first {first}", typed="a\n\n" * 99).out
    orders = [order.split(", ") for order in re.findall(r"round 1\. Pot 3\. Order: (.*)\.", out)]
    winners = re.findall(r"goes to (.*)\.", out)
    assert len(orders) == 9
    for before, after, winner in zip(orders, orders[1:], winners, strict=False):
        start = {"rotate": 1, "winner": before.index(winner), "same": 0}[first]
        assert after == before[start:] + before[:start]


def test_presets_are_flags_and_the_rules_file_takes_them(threes, tmp_path):
    tripps = "--ties tied --replay-order random --no-zero-ante --moon build --first winner"
    (house := tmp_path / "house.toml").write_text('preset = "family"\nrounds = 3\nfirst = "same"')
    for short, long in [
        ("--preset tripps", tripps),
        ("--preset family", "--rounds 10"),
        ("--preset book", ""),
        (f"--rules {house}", "--rounds 3 --first same"),
    ]:
        both = [threes(f"odds --players 2 --dice 2 --json {flags}").json for flags in (short, long)]
        assert both[0] == both[1]


def test_a_preset_adds_to_the_default_rules_file_but_book_ignores_it(threes, tmp_path, monkeypatch):
    (house := tmp_path / "house.toml").write_text("skip = true")
    monkeypatch.setenv("THREES_RULES", str(house))
    family, book = (threes(f"odds --dice 2 --json --preset {each}") for each in ("family", "book"))
    assert (family.json["rules"]["skip"], book.json["rules"]["skip"]) == (True, False)


def test_matches_and_pots_in_one_review_get_a_notice(threes, tmp_path):
    threes("play --rounds 1 --games 1 --tutor 999 --log", log := tmp_path / "a.csv", typed="a\n\n")
    assert "added together" in threes("review", DATA / "evening.csv", log).err
