"""Where cards come from: those that ship, the user's cache, or a search, which takes a while."""

from threes_away.advisor.table_source import TableSource
from threes_away.game.position import Position
from threes_away.players.card import CardStrategy
from threes_away.players.card_file import GradedCard, decode_card, encode_card
from threes_away.players.card_search import derive_card
from threes_away.players.grading import grade_seats
from threes_away.store import cache
from threes_away.store.folder import shipped_card


def graded_card(position: Position, source: TableSource) -> GradedCard:
    """The card for the game that `position` opens, with its grade."""
    if stored := _stored(position, source):
        return stored
    strategy = derive_card(position, source)
    card = GradedCard(strategy, grade_seats(strategy, position, source))
    if source.folder.is_shipped:
        cache.save(position.problem, encode_card(card), cache.CARD)
    return card


def card_strategy(position: Position, source: TableSource) -> CardStrategy:
    """The same card, without the wait for a grade."""
    stored = _stored(position, source)
    return stored.strategy if stored else derive_card(position, source)


def _stored(position: Position, source: TableSource) -> GradedCard | None:
    """A source with its own folder has no cards: they are found from the tables there."""
    problem, rules = position.problem, position.rules
    source.solution(problem)  # which says so if best play does not settle
    if not source.folder.is_shipped:
        return None
    return decode_card(shipped_card(problem), rules) or decode_card(cache.load_card(problem), rules)
