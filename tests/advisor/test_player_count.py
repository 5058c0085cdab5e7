"""Advice against a score says when the number of players changes the best keep."""

from itertools import combinations_with_replacement

import pytest

from support import ROOT
from threes_away import Rules, advise


def caution(advice):
    return dict(advice.about()).get("Caution")


def test_stopping_on_a_tie_comes_with_the_keep_for_more_players(threes):
    lines = threes("advise 2 2 --kept 3 3 3 --beat 4").out.splitlines()
    assert lines[0] == "Stop here: keep 2 2 for a score of 4."
    assert lines[2].endswith("depends on the number of players. With 3 or more, keep 2 instead.")
    assert "players" not in threes("advise 2 2 --kept 3 3 3 --beat 4 --json").out


@pytest.mark.parametrize("beat", [0, 1, 4, 7, 12])
def test_it_names_exactly_the_keeps_that_the_pot_games_tables_prefer(beat):
    """The last seat's play depends only on the room, so a few scores cover nearly all of it."""
    for left, score in [(2, 0), (3, 0), (4, 0), (5, 0), (2, 1)]:
        for dice in combinations_with_replacement(range(1, 7), left):
            advice, better = advise(dice, score=score, beat=beat), {}
            for players in range(2, 9):
                real = advise(dice, score=score, beat=beat, players=players, seat=players)
                if real.move(advice.keep).loss > 1e-12:
                    better.setdefault(" ".join(map(str, real.keep)), players)
            said = caution(advice) or ""
            assert said.count("instead") == len(better)
            for keep, fewest in better.items():
                assert f"With {fewest}" in said and f"keep {keep} instead" in said


@pytest.mark.parametrize(
    "question",
    [
        {"tie_value": "1/4"},
        {"players": 4, "seat": 4},
        {"goal": "average"},
        *({"rules": Rules(ties=ties)} for ties in ("tied", "split", "earliest")),
    ],
    ids=str,
)
def test_nothing_is_added_where_the_number_of_players_cannot_matter(question):
    assert caution(advise("22", score=0, beat=4, **question)) is None


@pytest.mark.parametrize("question", [{"rules": Rules(zero_face=4)}, {"tables": ROOT / "tables"}])
def test_without_the_shipped_tables_it_is_marked_as_an_estimate(question):
    said = caution(advise("22", score=0, beat=4, **question))
    assert "probably" in said and "keep 2 instead" in said
