"""A card and its grade as a file: JSON, compressed with zlib for the sake of its checksum."""

import json
import zlib
from fractions import Fraction
from typing import Any, NamedTuple

from threes_away.game.rules import Rules
from threes_away.players.card import CardStrategy, Extra, SeatRule
from threes_away.players.grading import SeatGrades
from threes_away.players.mistakes import SeatMistake

CARD_REVISION = 1  # raise it with any change to how a card is found or graded


class GradedCard(NamedTuple):
    """A card, and what it is worth in each seat."""

    strategy: CardStrategy
    grades: SeatGrades


def encode_card(card: GradedCard) -> bytes:
    """A card's file."""
    fields = [CARD_REVISION, card.strategy.rows, card.strategy.extras, card.grades]
    return zlib.compress(json.dumps(fields, default=_encoded).encode())


def decode_card(data: bytes, rules: Rules) -> GradedCard | None:
    """The card in a file, if it is whole and of this revision."""
    try:
        revision, *fields = json.loads(zlib.decompress(data))
    except zlib.error:
        return None
    return _decoded(rules, *fields) if revision == CARD_REVISION else None


def same_card(one: bytes, other: bytes) -> bool:
    """Whether two files say the same. Machines differ in their zlib and in a float's last bits."""

    def content(data: bytes) -> object:
        return json.loads(zlib.decompress(data), parse_float=lambda text: f"{float(text):.8e}")

    try:
        return content(one) == content(other)
    except zlib.error:
        return False


def _encoded(value: Fraction | SeatMistake) -> Any:
    """Fractions are in hexadecimal, since Python limits the length of a decimal."""
    return list(map(hex, value.as_integer_ratio())) if isinstance(value, Fraction) else vars(value)


def _decoded(
    rules: Rules, rows: list[list[int]], extras: list[list[int]], grades: list[Any]
) -> GradedCard:
    def fractions(pairs: list[list[str]]) -> list[Fraction]:
        return [Fraction(int(above, 16), int(below, 16)) for above, below in pairs]

    def mistake(fields: dict[str, Any]) -> SeatMistake:
        fields |= {key: tuple(fields[key]) for key in ("dice", "kept", "best")}
        return SeatMistake(**fields)

    card = CardStrategy(rules, tuple(map(SeatRule._make, rows)), tuple(map(Extra._make, extras)))
    values, best, error_bound, mistakes = grades
    by_seat = [list(map(mistake, each)) for each in mistakes]
    return GradedCard(card, SeatGrades(fractions(values), fractions(best), error_bound, by_seat))
