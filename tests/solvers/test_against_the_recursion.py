"""Each fast solver of a game equals the plain recursion, on random mixes of all the rules."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from support import any_rules, following, one_round_of
from threes_away.advisor.new_game import new_game
from threes_away.advisor.question import read_question
from threes_away.advisor.table_source import TableSource
from threes_away.game.rules import fewest_points_win
from threes_away.game.solution import RoundValues
from threes_away.game.supported import is_supported
from threes_away.players.bots import Bot
from threes_away.players.built_in import built_in
from threes_away.solvers.dispatch import chances_against_perfect, evaluate_lineup, solve
from threes_away.solvers.game_recursion import game_values
from threes_away.solvers.match.chains import chain_for
from threes_away.solvers.recursion import best_chances

SOURCE, RULES = TableSource(), any_rules(most_dice=2)
HABITS = st.sampled_from(["threes", "twos", "book", "hasty", "average"])


def seated(names, rules):
    return [
        built_in(name, rules, len(names), SOURCE)
        if is_supported(rules, f"strategy {name}")
        else Bot(wary)
        for name in names
    ]


def wary(dice, kept, beat, skipped=False, rules=None):
    if skipped or rules.keep_zeros or sum(kept) % 2:
        return dice
    return dice[-1:] if beat else dice[:1]


def assert_within_the_rounds_left_out(found, game, take_turn, rounds=3):
    """Assert that each chance lies between its values if all later rounds are lost or all won."""
    least = game_values(game, rounds, take_turn)
    assert all(
        low - 1e-12 <= x <= low + 1 - sum(least) + 1e-12
        for x, low in zip(found, least, strict=True)
    )


@settings(max_examples=40)
@given(
    RULES, st.integers(2, 4), st.sampled_from(["win", "money"]), st.integers(1, 6), st.booleans()
)
def test_a_round_among_perfect_players(rules, players, goal, round, is_a_play_off):
    has_play_offs = rules.ties == "tied" or (rules.ties == "all" and fewest_points_win(rules))
    at_table = 5 if is_a_play_off and has_play_offs else None
    round = None if rules.progressive == "none" else round
    facts = {"players": players, "goal": goal, "round": round, "at_table": at_table}
    solution = solve(read_question(rules, **facts).problem)
    assume(not solution.values.assumed)
    within = solution.summary.rounding  # which is 0 for an exact solution
    assert one_round_of(solution) == pytest.approx(solution.values.seats, abs=within, rel=0)


@settings(max_examples=30)
@given(RULES, st.lists(HABITS, min_size=2, max_size=3))
def test_a_line_up(rules, names):
    game, strategies = new_game(rules, len(names)).game, seated(names, rules)
    found = evaluate_lineup(rules, game, strategies)
    rounds = 4 if rules.progressive == "none" else 8
    assert_within_the_rounds_left_out(
        found.chances, game.without_antes(), following(strategies), rounds
    )


@settings(max_examples=25)
@given(
    any_rules(most_dice=2, progressive=("none",)),
    st.lists(HABITS, min_size=2, max_size=3),
    st.sampled_from(["split", "earliest"]),
)
def test_a_line_ups_antes_in_a_game_of_one_round(rules, names, ties):
    rules = replace(rules, ties=ties)
    game, strategies = new_game(rules, len(names)).game, seated(names, rules)
    antes = [value - 1 for value in game_values(game, 1, following(strategies))]
    assert evaluate_lineup(rules, game, strategies, exact=True).antes == antes


@settings(max_examples=10)
@given(any_rules(most_dice=1, progressive=("none",)), st.lists(HABITS, min_size=2, max_size=2))
def test_a_line_ups_antes_through_replays(rules, names):
    game, strategies = new_game(rules, 2).game, seated(names, rules)
    antes = [value - 1 for value in game_values(game, 14, following(strategies))]
    assert evaluate_lineup(rules, game, strategies).antes == pytest.approx(antes, abs=1e-4)


@settings(max_examples=15)
@given(
    any_rules(most_dice=2, progressive=("none",)),
    st.lists(HABITS, min_size=2, max_size=3),
    st.integers(0, 1),
)
def test_a_best_reply(rules, names, best):
    assume(rules.replay_order != "random")  # the recursion, unlike a player, would know the order
    game, strategies = new_game(rules, len(names)).game, seated(names, rules)

    def take_turn(player, game, now, payoffs, habit=following(strategies)):  # noqa: B008
        return (
            best_chances(game.turn, payoffs)
            if player == best
            else habit(player, game, now, payoffs)
        )

    chance = evaluate_lineup(rules, game, strategies, best).chances[best]
    least, most = (
        game_values(
            game.without_antes(), 4, take_turn, lambda g, n=n: RoundValues((n,) * g.players)
        )[best]
        for n in (0, 1)
    )
    assert least - 1e-12 <= chance <= most + 1e-12


@settings(max_examples=15)
@given(any_rules(most_dice=2, progressive=("none",)), HABITS, st.integers(2, 3))
def test_one_player_who_deviates(rules, name, players):
    first, [habit] = (
        SOURCE.solution(read_question(rules, players=players).problem),
        seated([name], rules),
    )
    graded, _ = chances_against_perfect(
        habit, rules, first, lambda game: SOURCE.sequel(first, game)
    )
    take_turn = following([*[SOURCE.best_play()] * (players - 1), habit])
    least = game_values(first.problem.game, 4, take_turn)
    assert least[-1] <= graded[-1] <= least[-1] + 1 - sum(least)


@settings(max_examples=24)
@given(RULES, st.integers(1, 2))
def test_a_match_of_two(rules, rounds):
    problem = read_question(rules, players=2, rounds=rounds if rules.dice == 1 else 1).problem
    assert list(solve(problem).values.seats) == game_values(problem.game, 1)


@settings(max_examples=12)
@given(RULES, st.lists(HABITS | st.just("perfect"), min_size=2, max_size=3))
def test_a_line_up_in_a_match(rules, names):
    assume(len(names) == 2 or "perfect" not in names)
    rules = replace(rules, rounds=2 if rules.dice * len(names) == 2 else 1)
    game, strategies = new_game(rules, len(names)).game, seated(names, rules)
    assert evaluate_lineup(rules, game, strategies).chances == game_values(
        game, 1, following(strategies)
    )


@settings(max_examples=8)
@given(RULES)
def test_a_plan_for_the_last_round(rules):
    """With one turn left, a plan is the best reply to opponents who play for the best average."""
    match = new_game(replace(rules, rounds=1), 3).game
    for_average = best_chances(
        match.turn,
        {e: Fraction(match.turn.sign * match.points_for(e)) for e in match.turn.outcomes},
    )

    def take_turn(player, game, now, payoffs):
        return for_average if player else best_chances(game.turn, payoffs)

    chain, step, number = chain_for(match, match.start)
    assert chain.solved(step, number).exact(match.turn.start) == game_values(match, 1, take_turn)[0]
