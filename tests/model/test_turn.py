from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from support import random_rules
from threes_away import Rules
from threes_away.model.turn import Keep, State, turn_of


@given(random_rules(most_dice=5))
def test_states_are_numbered_in_order(rules):
    turn = turn_of(rules)
    assert list(map(turn.number, turn.states)) == list(range(turn.size))
    assert turn.states[-1] == turn.start


@given(random_rules(most_dice=4), st.data())
def test_the_keeps_are_every_subset_on_every_allowed_side(rules, data):
    turn = turn_of(rules)
    throw = data.draw(st.tuples(*[st.integers(1, 6)] * rules.dice))
    fates = product(*([0, f, 7 - f] if rules.bottoms == "flip" else [0, f] for f in throw))
    expected = {tuple(sorted(filter(None, fate))) for fate in fates} - {()}
    keeps = turn.keeps(throw)
    assert sorted(tuple(sorted(keep.faces)) for keep in keeps) == sorted(expected)
    for keep in keeps:
        assert turn.keep(throw, keep.faces[::-1]) == keep
        assert turn.number(turn.after(turn.start, keep)) < turn.number(turn.start)


def test_how_a_turn_ends():
    plain, thrown, built = (turn_of(Rules(dice=2, moon=m)) for m in ("none", "throw", "build"))
    assert [plain.outcome(s, 4) for s in (State(1, 4), State(0, 4))] == [None, 4]
    assert [turn.outcome(State(1, 6), 4) for turn in (thrown, built)] == ["bust", None]
    sixes, six = Keep((6, 6), 12), Keep((6,), 6)
    at_once = [turn.after(turn.start, sixes).moon for turn in (plain, thrown, built)]
    by_steps = [turn.after(State(1, 6), six).moon for turn in (plain, thrown, built)]
    assert (at_once, by_steps) == ([False, True, True], [False, False, True])
