from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import REFERENCE, random_rules
from threes_away import Rules, ThreesError, lineup
from threes_away.advisor.question import read_question
from threes_away.solvers.dispatch import solve
from threes_away.solvers.equations import through_replays
from threes_away.solvers.pot import horizon
from threes_away.solvers.pot.table import solve_round

POT_GAME = REFERENCE["pot_game"]


@pytest.mark.parametrize(
    "case", POT_GAME["seats"], ids=lambda c: "{players} {goal} {flags}".format(**c)
)
def test_reference_seats(threes, case):
    answer = threes("seats --json --players {players} --goal {goal} {flags}".format(**case)).json
    assert answer["seats"] == pytest.approx(case["values"], abs=1e-8)
    assert answer["error_bound"] < 1e-9


@pytest.mark.parametrize("case", REFERENCE["seats"]["cases"], ids=lambda case: case["flags"])
def test_reference_seats_under_house_rules(threes, case):
    answer = threes("seats --json --players {players} --goal {goal} {flags}".format(**case)).json
    assert answer["seats"] == pytest.approx(case["seats"], abs=1e-8)


def test_the_exact_fixed_point(threes):
    fraction = POT_GAME["first_of_two_wins"]
    assert threes("seats --players 2 --exact --json").json["exact"][0] == fraction
    assert threes("odds --players 2 --exact --json").json["exact"] == fraction


@pytest.mark.parametrize(("players", "percent"), [(2, 69), (8, 8)])
def test_the_first_players_chance_with_a_four(threes, players, percent):
    assert (
        round(100 * threes(f"seats --players {players} --json").json["first_stands_on"][4])
        == percent
    )


def test_one_die_by_hand():
    """With no choices, two players tie one time in six, and the game is even."""
    solution = solve(read_question(Rules(dice=1), players=2).problem)
    assert solution.values.seats == (Fraction(1, 2), Fraction(1, 2))
    assert (solution.summary.replay, solution.summary.play_off) == (5 / 36, 1 / 36)


def test_money_with_more_ways_than_fit_in_64_bits(threes):
    flags = "seats --players 2 --goal money --dice 7 --points 0,1,2 --json --weights"
    heavy, like = (threes(flags, each).json for each in ("9999,10000,9998", "1,1,1"))
    assert heavy["seats"] == pytest.approx(like["seats"], abs=1e-3)


def test_equations_by_hand():
    again = [[Fraction(n, 4) for n in row] for row in ([0, 1, 0], [0, 1, 1], [2, 0, 0])]
    assert through_replays(again, [Fraction(n, 4) for n in (2, 3, 10)]) == [1, 2, 3]


@settings(max_examples=40)
@given(random_rules(), st.integers(2, 4))
def test_chances_sum_to_one(rules, players):
    problem = read_question(rules, players=players).problem
    for values in solve(problem).values_by_round.values():
        assert abs(sum(values.seats) - 1) <= (0 if problem.is_exact else players * values.error)


@settings(max_examples=20)
@given(random_rules(), st.integers(2, 4), st.sampled_from([None, 6]))
def test_money_sums_to_zero(rules, players, at_table):
    at_table = at_table if rules.ties in ("all", "tied") else None
    problem = read_question(rules, players=players, at_table=at_table, goal="money").problem
    solution, size = solve(problem), problem.game.at_table
    total = sum(solution.values.seats) + (size - players) * solution.values.outsider
    assert abs(total - problem.game.pot) <= size * solution.summary.error_bound
    assert solution.summary.error_bound < 1e-9


@settings(max_examples=15)
@given(random_rules(), st.integers(2, 3), st.sampled_from([1e-1, 1e-5, horizon.TOLERANCE]))
def test_a_larger_horizon_stays_inside_the_bound(rules, players, tolerance):
    goal = "win" if rules.progressive == "stretch" and rules.zero_ante else "money"
    problem = read_question(rules, players=players, goal=goal).problem
    near, far = (
        solve_round(problem, horizon.bounded_values(problem.game, t)) for t in (tolerance, 1e-16)
    )
    assert far.values_by_round.keys() >= near.values_by_round.keys()
    for standing in problem.standings:
        pairs = zip(near.turn(standing).floats(), far.turn(standing).floats(), strict=True)
        assert max(abs(short - long) for short, long in pairs) <= near.summary.error_bound


def test_a_horizon_that_never_suffices_is_an_error(monkeypatch):
    monkeypatch.setattr(horizon, "_plan", lambda first, *_: [first])
    with pytest.raises(ThreesError, match="cannot be solved accurately"):
        solve(read_question(Rules(), players=2, pot=777).problem)


def test_the_pot_given_includes_the_zero_antes(threes):
    """The last seat cannot tie a zero with a 1, and pays nothing more for losing."""
    flags = "--score 0 --players 2 --seat 2 --beat 0 --pot 10 --json"
    assert threes(f"advise 1 {flags}").json["moves"][0]["value"] == 0
    # A tie costs a zero ante and a tie ante, for a play-off with 10 + 2 + 2 in the pot.
    play_off = threes("seats --players 2 --at-table 2 --pot 14 --json").json["seats"][1] + 7
    assert threes(f"advise 3 {flags}").json["moves"][0]["value"] == pytest.approx(play_off - 2)


def test_the_earliest_of_several_winners_throws_first_in_the_next_game():
    def players(order, ties):
        return lineup(order, exact=True, rules=Rules(dice=2, ties=ties)).players

    order = ["hasty", "threes"]  # neither strategy depends on the rule for ties
    first, second = players(order, "split")[0].antes, players(order[::-1], "split")[1].antes
    stays_first = players(order, "earliest")[0].chance  # a win, alone or shared
    evening = lineup(order, games=2, first="winner", rules=Rules(dice=2, ties="split")).evening
    assert abs(first - second) > 0.01
    expected = first + stays_first * first + (1 - stays_first) * second
    assert evening[0].mean == pytest.approx(expected, abs=1e-9)
