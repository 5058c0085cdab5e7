"""Get the card for a game: from the cards that ship, from the user's cache, or by a search."""

from threes_away.advisor.table_source import TableSource
from threes_away.game.position import Position
from threes_away.players.card import CardStrategy
from threes_away.players.card_file import GradedCard, decode_card, encode_card
from threes_away.players.card_search import derive_card
from threes_away.players.grading import grade_seats
from threes_away.store import cache
from threes_away.store.folder import shipped_card


def graded_card(position: Position, source: TableSource) -> GradedCard:
    """Return the card and its grade for the game that starts at `position`.

    A card that is not stored is searched for and graded. It is then cached, unless the user named
    their own folder of tables.
    """
    if stored := _stored_card(position, source):
        return stored
    strategy = derive_card(position, source)
    card = GradedCard(strategy, grade_seats(strategy, position, source))
    if source.folder.is_shipped:
        cache.save(position.problem, encode_card(card), cache.CARD)
    return card


def card_strategy(position: Position, source: TableSource) -> CardStrategy:
    """Return the card for the game that starts at `position`, skipping the slow step of grading."""
    stored = _stored_card(position, source)
    return stored.strategy if stored else derive_card(position, source)


def _stored_card(position: Position, source: TableSource) -> GradedCard | None:
    """Return the shipped or cached card for a game, or None if there is none.

    Always return None if the user named their own folder of tables, so that the card is made from
    those tables.
    """
    problem, rules = position.problem, position.rules
    source.solution(problem)  # opening the table warns if the solver found no equilibrium
    if not source.folder.is_shipped:
        return None
    return decode_card(shipped_card(problem), rules) or decode_card(cache.load_card(problem), rules)
