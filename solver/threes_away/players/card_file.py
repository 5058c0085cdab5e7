"""Store a card and its grade as JSON, compressed with zlib so that a checksum detects damage."""

import json
import zlib
from fractions import Fraction
from typing import Any, NamedTuple

from threes_away.game.rules import Rules
from threes_away.players.card import CardStrategy, Extra, SeatRule
from threes_away.players.grading import SeatGrades
from threes_away.players.mistakes import SeatMistake

CARD_REVISION = 1  # increase this after any change to how a card is found or graded


class GradedCard(NamedTuple):
    """A card, with its chance of the pot in each seat against perfect players."""

    strategy: CardStrategy
    grades: SeatGrades


def encode_card(card: GradedCard) -> bytes:
    """Return the bytes of the file that stores a card and its grade."""
    fields = [CARD_REVISION, card.strategy.rows, card.strategy.extras, card.grades]
    return zlib.compress(json.dumps(fields, default=_to_json).encode())


def decode_card(data: bytes, rules: Rules) -> GradedCard | None:
    """Parse the bytes of a card file, and return the card with its grade.

    Return None if the file is damaged, or if it was written under a different `CARD_REVISION`. That
    number changes whenever the way of finding or grading a card changes.
    """
    try:
        revision, *fields = json.loads(zlib.decompress(data))
    except zlib.error:
        return None
    return _from_json(rules, *fields) if revision == CARD_REVISION else None


def same_card(one: bytes, other: bytes) -> bool:
    """Return whether two card files hold the same card and grade, comparing floats to 9 digits.

    The bytes cannot be compared, because zlib's output and the last bits of a float vary by
    machine.
    """

    def content(data: bytes) -> object:
        return json.loads(zlib.decompress(data), parse_float=lambda text: f"{float(text):.8e}")

    try:
        return content(one) == content(other)
    except zlib.error:
        return False


def _to_json(value: Fraction | SeatMistake) -> Any:
    """Convert a Fraction or a mistake to a value that JSON can store.

    A Fraction becomes two hexadecimal strings, because Python refuses to write very long integers
    in decimal.
    """
    return list(map(hex, value.as_integer_ratio())) if isinstance(value, Fraction) else vars(value)


def _from_json(
    rules: Rules, rows: list[list[int]], extras: list[list[int]], grades: list[Any]
) -> GradedCard:
    def fractions(pairs: list[list[str]]) -> list[Fraction]:
        return [Fraction(int(top, 16), int(bottom, 16)) for top, bottom in pairs]

    def mistake(fields: dict[str, Any]) -> SeatMistake:
        fields |= {key: tuple(fields[key]) for key in ("dice", "kept", "best")}
        return SeatMistake(**fields)

    card = CardStrategy(rules, tuple(map(SeatRule._make, rows)), tuple(map(Extra._make, extras)))
    values, best, error_bound, mistakes = grades
    by_seat = [list(map(mistake, each)) for each in mistakes]
    return GradedCard(card, SeatGrades(fractions(values), fractions(best), error_bound, by_seat))
