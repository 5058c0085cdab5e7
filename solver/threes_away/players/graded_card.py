"""A card with its grade. Both take a while to find, so the cache keeps them."""

import json
import zlib
from contextlib import suppress
from fractions import Fraction
from typing import Any

from threes_away.advisor.table_source import TableSource
from threes_away.game.position import Position
from threes_away.players.card import CardStrategy, Extra, SeatRule
from threes_away.players.card_search import derive_card
from threes_away.players.grading import SeatGrades, grade_seats
from threes_away.players.mistakes import SeatMistake
from threes_away.store import cache

CARD_REVISION = 1  # raise it with any change to how a card is found or graded


def graded_card(position: Position, source: TableSource) -> tuple[CardStrategy, SeatGrades]:
    """The card for the game that `position` opens. A source with its own folder has no cache."""
    source.solution(position.problem)  # which says so if best play does not settle
    if source.folder.is_shipped:
        with suppress(zlib.error):  # its checksum finds a card that is missing or damaged
            revision, *fields = json.loads(zlib.decompress(cache.load_card(position.problem)))
            if revision == CARD_REVISION:
                return _decoded(position, *fields)
    card = derive_card(position, source)
    grades = grade_seats(card, position, source)
    if source.folder.is_shipped:
        text = json.dumps([CARD_REVISION, card.rows, card.extras, grades], default=_encoded)
        cache.save(position.problem, zlib.compress(text.encode()), cache.CARD)
    return card, grades


def _encoded(value: Fraction | SeatMistake) -> Any:
    """Fractions are in hexadecimal, since Python limits the length of a decimal."""
    return list(map(hex, value.as_integer_ratio())) if isinstance(value, Fraction) else vars(value)


def _decoded(
    position: Position, rows: list[list[int]], extras: list[list[int]], grades: list[Any]
) -> tuple[CardStrategy, SeatGrades]:
    def fractions(pairs: list[list[str]]) -> list[Fraction]:
        return [Fraction(int(above, 16), int(below, 16)) for above, below in pairs]

    def mistake(fields: dict[str, Any]) -> SeatMistake:
        fields |= {key: tuple(fields[key]) for key in ("dice", "kept", "best")}
        return SeatMistake(**fields)

    card = CardStrategy(
        position.rules, tuple(map(SeatRule._make, rows)), tuple(map(Extra._make, extras))
    )
    values, best, error_bound, mistakes = grades
    by_seat = [list(map(mistake, each)) for each in mistakes]
    return card, SeatGrades(fractions(values), fractions(best), error_bound, by_seat)
