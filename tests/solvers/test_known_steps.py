import numpy as np
import pytest

from threes_away import Die, Rules
from threes_away.game.exact import floats
from threes_away.game.game import turn_of
from threes_away.solvers.turn import known_steps
from threes_away.solvers.turn.kernel import outcomes, solve_turns
from threes_away.solvers.turn.known_steps import KnownSteps

TURNS = [
    turn_of(Rules(dice=3)),
    turn_of(Rules(dice=3, bottoms="flip")),  # with the same levels as the first
    turn_of(Rules(dice=3, skip=True, moon="build")),
    turn_of(Rules.preset("midnight", dice=3)),
    turn_of(Rules(dice=7, die=Die([0, 1, 2], [999, 1000, 998]))),  # its ways overflow 64 bits
]


def batches(turn):
    """Return three batches of payoffs: new ones, a mix of old and new, and the first doubled."""
    payoffs = np.random.default_rng(1).random((6, len(turn.outcomes)))
    return [payoffs[:4], payoffs[[5, 1, 1, 4, 0]], 2 * payoffs[:4]]


@pytest.mark.parametrize("most_bytes", [0, 20_000, known_steps.MOST_BYTES])
def test_cached_steps_give_identical_floats(monkeypatch, most_bytes):
    monkeypatch.setattr(known_steps, "MOST_BYTES", most_bytes)
    known = KnownSteps()
    for turn in TURNS:
        for payoffs in map(floats, batches(turn)):
            flow, values = solve_turns(turn, payoffs, known)
            fresh_flow, fresh_values = solve_turns(turn, payoffs)
            assert values.numbers.tolist() == fresh_values.numbers.tolist()
            assert outcomes(flow).tolist() == outcomes(fresh_flow).tolist()


@pytest.mark.parametrize(("most_bytes", "is_cached"), [(0, False), (10**6, True)])
def test_an_order_is_worked_out_once_while_there_is_room(monkeypatch, most_bytes, is_cached):
    monkeypatch.setattr(known_steps, "MOST_BYTES", most_bytes)
    turn, known, asked, best_step = TURNS[0], KnownSteps(), [], known_steps.best_step
    monkeypatch.setattr(known_steps, "best_step", lambda *a: asked.append(a) or best_step(*a))
    payoffs = batches(turn)[0]
    for rows in (payoffs, 2 * payoffs, payoffs[::-1]):
        solve_turns(turn, floats(rows), known)
    assert len(asked) == len(turn.levels) * (1 if is_cached else 3)
