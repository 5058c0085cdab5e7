from fractions import Fraction
from itertools import product
from random import Random

import pytest

from support import DATA, pages_in
from threes_away import Rules, advise, card, grade, seats
from threes_away.advisor.question import read_question
from threes_away.advisor.table_source import TableSource
from threes_away.players import card_search


@pytest.mark.parametrize(("name", "most"), [("threes", 0), ("ones", 1), ("twos", 2)])
def test_habits_match_a_count_over_ordered_throws(threes, name, most):
    means = [Fraction(0)]
    for dice in range(1, 6):
        throws = product([0, 1, 2, 4, 5, 6], repeat=dice)
        keeps = ([p for p in throw if p <= most] or [min(throw)] for throw in throws)
        means.append(sum(sum(keep) + means[dice - len(keep)] for keep in keeps) / 6**dice)
    assert threes(f"grade {name} --players 2 --json").json["exact"] == str(means[5])


def test_the_last_seat_matches_a_direct_sum(threes):
    """A player who ignores the score to beat wins with a lower score, and replays a tie."""
    first, mine = (threes(f"odds --json {flags}").json["scores"] for flags in ("--players 2", ""))
    pairs = [
        (int(a), int(b), Fraction(p) * Fraction(q))
        for a, p in first.items()
        for b, q in mine.items()
    ]
    lower, equal = sum(p for a, b, p in pairs if b < a), sum(p for a, b, p in pairs if b == a)
    answer = threes("grade average --players 2 --json").json
    assert Fraction(answer["seats_exact"][1]) == lower / (1 - equal)


@pytest.mark.parametrize(
    "house",
    [{}, {"ties": "tied", "replay_order": "reverse", "moon": "build"}, {"progressive": "step"}],
)
def test_perfect_play_costs_exactly_nothing(house):
    def perfect(dice, score, rules, **facts):
        play_off = facts["round"] is None and facts["players"]
        return advise(dice, score=score, rules=rules, at_table=play_off or None, **facts)

    rules = Rules(dice=2, **house)
    graded, best = grade(perfect, players=3, rules=rules), seats(players=3, rules=rules, exact=True)
    assert (graded.seats_exact, graded.seat_mistakes) == (best.exact, [])


def test_the_stretch_schedule_is_graded_within_a_bound(threes):
    answer = threes("grade twos --players 2 --dice 3 --progressive stretch --json").json
    assert 0 < answer["error_bound"] < 1e-9
    assert all(
        mine < best for mine, best in zip(answer["seats"], answer["best_seats"], strict=True)
    )


def test_mistakes_add_up_to_the_whole_cost(threes):
    answer = threes("grade threes --dice 2 --players 2 --json").json
    costs = [mistake["cost"] for mistake in answer["mistakes"]]
    assert costs == sorted(costs, reverse=True)
    assert sum(costs) == pytest.approx(answer["average"] - answer["best_average"])


@pytest.mark.parametrize("players", range(2, 7))
def test_the_card_loses_under_a_quarter_point_in_every_seat(threes, players):
    costs = threes(f"card --players {players} --json").json["costs"]
    assert len(costs) == players
    assert 0 < min(costs) <= max(costs) < 0.0025


def test_the_search_and_the_card_read_the_numbers_alike():
    position, source = read_question(Rules(), players=3), TableSource()
    derived = card_search.derive_card(position, source)
    decisions = card_search._decisions(source.solution(position.problem), source)
    pairs = zip(decisions, derived.rows[::-1], strict=True)
    estimates = [card_search._loss(seat, row, list(derived.extras)) for seat, row in pairs]
    exact = card(players=3).costs
    assert estimates == pytest.approx(exact, rel=0.15)


@pytest.mark.parametrize(
    "flags",
    [
        "--dice 3 --bottoms flip --zero-face 1",
        "--dice 3 --progressive step --moon build",
    ],
)
def test_a_card_for_other_rules_beats_keeping_only_zeros(threes, flags):
    learned, habit = (
        threes(f"grade {name} --players 2 --json {flags}").json for name in ("card", "threes")
    )
    assert sum(learned["costs"]) < sum(habit["costs"]) / 2


def test_a_card_for_one_die_has_nothing_to_lose(threes):
    assert threes("card --dice 1 --players 2 --json").json["costs"] == [0, 0]


def test_the_card_prints_on_one_page(threes, tmp_path):
    assert threes("card --players 2 --out", path := tmp_path / "card.pdf").status == 0
    assert path.read_bytes().startswith(b"%PDF")
    assert pages_in(path) == 1


def test_a_strategys_chance_of_each_score(threes):
    command = f"grade {DATA / 'midnight_bot.py'}:choose --preset midnight --goal average"
    answer = threes(command, "--json").json
    scores = {int(score): Fraction(chance) for score, chance in answer["scores"].items()}
    assert (f"{float(scores[0]):.10f}", f"{float(scores[24]):.10f}") == (
        "0.0432729364",
        "0.0451861307",
    )
    assert sum(scores.values()) == 1
    assert sum(score * chance for score, chance in scores.items()) == Fraction(answer["exact"])
    lines = [line.split() for line in threes(command).out.splitlines()]
    assert lines[lines.index(["Score", "20", "21", "22", "23", "24", "other"]) + 1][5] == "4.5%"


def test_the_scores_of_best_play_are_written_as_odds_writes_them(threes):
    graded = threes("grade average --goal average --json").json
    assert graded["scores"] == threes("odds --json").json["scores"]
    assert grade("average", goal="average").scores.mean == Fraction(graded["exact"])


def test_an_estimated_grade_gives_no_fractions_for_its_scores():
    chance = Random(1)
    graded = grade(lambda dice: [chance.choice(dice)], goal="average", rules=Rules(dice=2))
    assert graded.interval and graded.scores is None
