"""How a round ends and a game goes on. The expected values follow from docs/rules.md."""

from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import random_rules
from threes_away import Rules
from threes_away.advisor.new_game import new_game
from threes_away.game.game import Standing
from threes_away.game.pot import cap_of, first_play_off, pot_game
from threes_away.game.turn import Keep, State


def settled(outcomes, **house):
    game = pot_game(Rules(**house), len(outcomes))
    return game.settlement(reduce(game.after, outcomes, game.start))


def played(players, *rounds, **house):
    game = new_game(Rules(**house), players)
    for outcomes in rounds:
        for outcome in outcomes:
            game = game.after_turn(outcome)
        game = game.settled()
    return game


def test_cap_schedules():
    assert [cap_of(Rules(progressive="step"), n) for n in range(1, 5)] == [0, 1, 2, 3]
    stretch = [cap for cap in range(1, 46) for _ in range(cap)][:1000]
    assert [cap_of(Rules(progressive="stretch"), n) for n in range(1, 1001)] == stretch


@pytest.mark.parametrize(
    ("outcomes", "house", "winner", "pot"),
    [
        ([7, 4, "bust"], {}, 2, 3),
        ([4, 4, 3], {}, 3, 3),
        ([4, 9, 9], {}, 1, 3),
        ([0, 1, "bust"], {}, 1, 6),
        ([0, 1, "bust"], {"zero_ante": False}, 1, 3),
        ([0, 0, "moon"], {"moon": "throw"}, 3, 9),
        ([2, 1, 2], {"progressive": "stretch"}, 2, 3),
    ],
)
def test_who_takes_the_pot(outcomes, house, winner, pot):
    end = settled(outcomes, **house)
    assert (end.winners, sum(end.collected), end.sequel) == ((winner,), pot, None)


@pytest.mark.parametrize(
    ("outcomes", "house", "playing_on", "gains", "pot", "cap"),
    [
        ([4, 9, 4], {}, (1, 2, 3), [-1, -1, -1], 6, None),
        ([0, 9, 0], {}, (1, 3), [-1, -1, -1], 12, None),
        ([4, 9, 4], {"ties": "tied"}, (1, 3), [-1, 0, -1], 5, None),
        ([0, 9, 0], {"ties": "tied"}, (1, 3), [-1, 0, -1], 11, None),
        ([1, 2, 1], {"progressive": "step", "ties": "tied"}, (1, 2, 3), [-1, -1, -1], 6, 1),
        ([1, 2, 1], {"progressive": "stretch"}, (1, 2, 3), [-1, -1, -1], 6, 2),
        ([1, 2, 1], {"progressive": "stretch", "ties": "tied"}, (1, 3), [-1, 0, -1], 5, None),
    ],
)
def test_who_plays_on_and_who_pays(outcomes, house, playing_on, gains, pot, cap):
    end = settled(outcomes, **house)
    assert (end.winners, end.order) == ((), playing_on)
    assert end.net == [gain - outcomes.count(0) for gain in gains]  # each zero calls an ante
    assert (end.sequel.players, end.sequel.pot, end.sequel.cap) == (len(playing_on), pot, cap)


def test_ties_that_end_the_game():
    assert played(3, [0, 9, 0], ties="split").balances == (1.5, -3, 1.5)
    assert played(3, [0, 9, 0], ties="earliest").balances == (6, -3, -3)
    assert played(4, [5, 4, 4, 4], ties="earliest").winners == (1,)
    assert played(2, [1, 1], ties="split", progressive="step").round == 2


def test_the_least_pot_of_a_play_off():
    assert first_play_off(Rules(), 2, 4).pot == 4 + 2 * 4 + 4
    assert first_play_off(Rules(ties="tied"), 2, 4).pot == 4 + 2


def test_a_game_through_a_replay_and_a_play_off_in_reverse():
    rounds = [5, 5, "bust"], [0, 2, 0], [6, 0]
    assert played(3, *rounds[:1], replay_order="reverse").order == (2, 1, 0)
    assert played(3, *rounds[:2], replay_order="reverse").order == (0, 2)
    game = played(3, *rounds, replay_order="reverse")
    assert (game.winners, game.balances, game.round) == ((2,), (-6, -6, 12), 3)


def test_a_moon_ends_the_round_at_once():
    game = played(4, [3, "moon"], moon="build")
    assert (game.winners, game.balances) == ((1,), (-1, 3, -1, -1))


def test_keeps_move_the_game_on_and_leave_the_old_state_for_undo():
    before = new_game(Rules(), 2).after_turn(3)
    going, bust = before.after_keep(Keep((3, 2), 2)), before.after_keep(Keep((4,), 4))
    assert (going.player, going.state, going.settlement) == (1, State(3, 2), None)
    assert bust.settlement.winners == (1,)
    assert before.position[2:] == (Standing(seat=2, beat=3, holders=(1,)), State(5, 0))


@given(random_rules(), st.integers(2, 5), st.lists(st.sampled_from([0, 0, 1, 2]), max_size=40))
def test_no_ante_is_lost(rules, players, outcomes):
    game = new_game(rules, players, "money")
    for outcome in outcomes:
        assert game.game.stored_as(game.standing) in game.position.problem.standings
        game = game.after_turn(outcome)
        game = game.settled() if game.settlement else game
        assert sum(game.balances) == (0 if game.winners else -game.pot)
        if game.winners:
            break
