"""The book's cards come with the package, and are what a search finds."""

import pytest

from support import ROOT
from threes_away import Rules, card, grade, lineup
from threes_away.advisor.question import read_question
from threes_away.advisor.table_source import TableSource
from threes_away.players import card_file, graded_card
from threes_away.players.card_file import decode_card, encode_card, same_card
from threes_away.store.folder import shipped_card

FOR_TWO = read_question(Rules(), players=2)


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("THREES_CACHE_DIR", str(tmp_path))


def test_no_command_searches_for_the_books_card(monkeypatch, tmp_path):
    monkeypatch.setattr(graded_card, "derive_card", None)
    cards = {players: card(players=players) for players in range(2, 9)}
    assert grade("card", players=2).seats_exact == cards[2].seats_exact
    lineup(["card", "ones"])
    assert not list(tmp_path.glob("*.card"))


def test_a_named_folder_is_searched_and_gives_the_shipped_card(monkeypatch):
    monkeypatch.setattr(graded_card, "shipped_card", None)
    found = graded_card.graded_card(FOR_TWO, TableSource(ROOT / "tables"))
    assert same_card(encode_card(found), shipped_card(FOR_TWO.problem))


def test_other_rules_have_no_shipped_card():
    assert not shipped_card(read_question(Rules(ties="tied"), players=2).problem)


def test_a_damaged_card_is_found_again(monkeypatch):
    whole, damaged = card(players=2), shipped_card(FOR_TWO.problem)[:-1]
    monkeypatch.setattr(graded_card, "shipped_card", lambda problem: damaged)
    assert card(players=2).text() == whole.text()


def test_a_card_that_differs_at_all_is_stale(monkeypatch):
    stored = shipped_card(FOR_TWO.problem)
    assert not same_card(stored, stored[:-1])
    regraded = decode_card(stored, Rules())
    regraded.grades.values[0] += regraded.grades.values[0] / 10**30
    assert not same_card(stored, encode_card(regraded))
    unchanged = decode_card(stored, Rules())
    monkeypatch.setattr(card_file, "CARD_REVISION", card_file.CARD_REVISION + 1)
    assert not same_card(stored, encode_card(unchanged))
    assert decode_card(stored, Rules()) is None
