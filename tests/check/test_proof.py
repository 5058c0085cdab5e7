import math
import struct
from fractions import Fraction
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import random_rules
from threes_away import Rules
from threes_away.check.proof import prove
from threes_away.check.turn_proof import ProofError
from threes_away.check.verify import prove_game
from threes_away.game.position import setting_of
from threes_away.game.pot import Situation, is_exact
from threes_away.game.turn import state_of
from threes_away.lookup.table import Table, layout_of
from threes_away.lookup.table_file import encode, file_name
from threes_away.shelf import Shelf

RULES, SHELF = Rules(dice=3), Shelf()
GOALS = {
    "average": {},
    "beat": {"beat": 4},
    "win": {"players": 2, "seat": 2, "beat": 4},
    "money": {"players": 2, "seat": 2, "beat": 4, "pot": 2},
}


def forged(table, **changes):
    parts = {"game": table.game, "records": table.records, "summary": table.summary}
    worths = changes.pop("worths", table.worths)
    return Table(situations=list(table.situations), read_worths=lambda: worths, **parts | changes)


def tampered(goal, change):
    """A table with one record changed by `change(record, layout)`."""
    setting = setting_of(RULES, **GOALS[goal])
    table, layout = SHELF.table(setting.game), layout_of(setting.game)
    records = bytearray(table.records)
    change(memoryview(records)[table.situations[setting.situation] * layout.record_bytes :], layout)
    return forged(table, records=bytes(records))


@pytest.fixture
def verify(threes, tmp_path):
    def run(*tables):
        for table in tables:
            (tmp_path / file_name(table.game)).write_bytes(encode(table))
        return threes("verify --games 100 --tables", tmp_path)

    return run


@settings(max_examples=25)
@given(random_rules(most_dice=2), st.integers(2, 4), st.sampled_from(["win", "money"]))
def test_the_solver_passes_for_any_rules(rules, players, goal):
    table = SHELF.table(setting_of(rules, players=players, goal=goal).game)
    gains = prove(table).gains
    assert len(gains) == players
    assert max(gains) <= (0 if is_exact(table.game) else table.summary.error_bound)


@pytest.mark.parametrize("goal", GOALS)
def test_an_untouched_table_passes(verify, goal):
    assert verify(tampered(goal, lambda record, layout: None)).status == 0


@pytest.mark.parametrize("goal", GOALS)
def test_one_wrong_move_is_named(verify, goal):
    def swap(record, layout):
        ranks = record[: 2 * layout.states].cast("H")
        stop, go_on = state_of(RULES, 0, 1), state_of(RULES, 1, 0)
        ranks[stop], ranks[go_on] = ranks[go_on], ranks[stop]

    result = verify(tampered(goal, swap))
    assert result.status == 1
    assert "0 points aside, throw " in result.err
    assert goal == "average" or "4 to beat" in result.err


@pytest.mark.parametrize("goal", GOALS)
def test_one_value_off_in_a_late_digit_is_named(verify, goal):
    def nudge(record, layout):
        start = 2 * layout.states + layout.value_bytes * state_of(RULES, 2, 1)
        if layout.denominator:
            record[start] ^= 1
        else:
            [value] = struct.unpack_from("<d", record, start)
            off = math.nextafter(value, 9) if goal == "win" else value + 1e-11
            struct.pack_into("<d", record, start, off)

    result = verify(tampered(goal, nudge))
    assert result.status == 1
    assert "2 dice left and 1 points aside: the value is" in result.err


def test_a_wrong_chance_to_tie_is_caught():
    def nudge(record, layout):
        record[layout.record_bytes - layout.ways_bytes] ^= 1

    with pytest.raises(ProofError, match="chances to beat and to tie"):
        prove(tampered("beat", nudge))


@pytest.mark.parametrize(
    "other", [{"zero_face": 4}, {"bottoms": "flip"}, {"moon": "throw"}, {"replay_order": "reverse"}]
)
def test_a_table_of_other_rules_is_caught(verify, other):
    table = SHELF.table(setting_of(Rules(dice=3, **other), players=2).game)
    result = verify(forged(table, game=setting_of(RULES, players=2).game))
    assert result.status == 1
    assert "fails at seat 2" in result.err


def test_a_wrong_fraction_for_a_seat_is_caught():
    table = SHELF.table(setting_of(RULES, players=2).game)
    [(stage, worth)] = table.worths.items()
    seats = (worth.seats[0] + Fraction(1, 10**40), worth.seats[1])
    with pytest.raises(ProofError, match="seat 1 is worth"):
        prove(forged(table, worths={stage: worth._replace(seats=seats)}))


def test_a_later_round_must_be_worth_what_the_table_says():
    table = SHELF.table(setting_of(RULES, players=3).game)
    two = next(stage for stage in table.worths if stage.players == 2)
    wrong = SHELF.table(setting_of(Rules(dice=3, zero_face=1), players=2).game)
    assert wrong.worths[two] != table.worths[two]
    with pytest.raises(ProofError, match="disagree"):
        prove_game(table, lambda stage: wrong, {})


def test_an_error_bound_that_claims_too_much_is_caught():
    table = SHELF.table(setting_of(RULES, players=2, goal="money").game)
    with pytest.raises(ProofError, match="error bound"):
        prove(forged(table, summary=table.summary._replace(error_bound=table.summary.rounding)))
    last = max(table.worths, key=lambda stage: stage.pot)
    boastful = forged(table, worths=table.worths | {last: table.worths[last]._replace(error=0.0)})
    with pytest.raises(ProofError, match="error bound"):
        prove_game(boastful, partial(SHELF.sequel, boastful), {})


def test_the_proof_reports_the_chance_of_each_situation():
    proof = prove(SHELF.table(setting_of(Rules(dice=1), players=2).game))
    assert proof.reach[Situation(3, 0, 2)] == Fraction(1, 36)
