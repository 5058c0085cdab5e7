"""A table on disk: a line with the version and a checksum, a line of JSON, then the records.

docs/formats.md has the details. Nothing in a file is ever run.
"""

import json
from fractions import Fraction
from hashlib import sha256
from math import isfinite, lcm
from typing import Any

from threes_away.errors import TableError
from threes_away.game.pot import Game, Situation, Stage, situations_of
from threes_away.game.rules import POT_GOALS, Rules, changes
from threes_away.lookup.table import Summary, Table, Worth, layout_of

MAGIC = b"threes-away-table"
VERSION = 1
SUFFIX = ".table"
_MALFORMED = (ValueError, TypeError, LookupError, ArithmeticError, RecursionError)


def file_name(game: Game) -> str:
    """The name under which a game's table is kept."""
    players, at_table, pot, number = game.stage
    parts: dict[str, object] = {}
    if game.tie_value is not None:
        parts["tie"] = f"{game.tie_value.numerator}_{game.tie_value.denominator}"
    if game.goal in POT_GOALS:
        parts["players"] = players
    if game.goal == "money":
        parts |= {"table": at_table, "pot": pot}
    if number:
        parts["round"] = number
    named = (f"-{name}_{value}".lower() for name, value in (parts | changes(game.rules)).items())
    return game.goal + "".join(named) + SUFFIX


def encode(table: Table) -> bytes:
    """A table's file."""
    header = {
        **_identity(table.game),
        "layout": layout_of(table.game)._asdict()
        | {"denominator": hex(layout_of(table.game).denominator)},
        "summary": table.summary._asdict(),
        "situations": list(table.situations),
        "rounds": [_encode_worth(stage, worth) for stage, worth in table.worths.items()],
    }
    content = json.dumps(header, separators=(",", ":")).encode() + b"\n" + table.records
    return b"%s %d %s\n%s" % (MAGIC, VERSION, sha256(content).hexdigest().encode(), content)


def decode(data: bytes, game: Game) -> Table:
    """The table in a file, which must be whole and must be this game's."""
    header, records = _open(data)
    try:
        if _game_in(header) != game:
            raise TableError("it holds another game than its name says")
        situations = [Situation(*each) for each in header["situations"]]
        summary = Summary(**header["summary"])
        whole = len(records) == len(situations) * layout_of(game).record_bytes
        if not (whole and situations == situations_of(game) and all(map(isfinite, summary))):
            raise TableError("its header does not fit its records")
    except _MALFORMED:
        raise TableError("its header is malformed") from None
    return Table(game, situations, records, summary, lambda: _decode_worths(game, header))


def game_in_file(data: bytes) -> Game:
    """The game that a file says it holds."""
    try:
        return _game_in(_open(data)[0])
    except _MALFORMED:
        raise TableError("its header is malformed") from None


def _open(data: bytes) -> tuple[Any, memoryview]:
    if not data:
        raise TableError("it is empty")
    header_start = data.find(b"\n", 0, 200) + 1
    words = data[:header_start].removesuffix(b"\n").split(b" ")
    if len(words) < 2 or words[0] != MAGIC or not words[1].isdigit():
        raise TableError("it does not begin as a table does")
    if int(words[1]) > VERSION:
        raise TableError(
            f"it has format {int(words[1])}, newer than this program's {VERSION}; "
            "upgrade threes-away to read it"
        )
    view = memoryview(data)
    if words[1:] != [b"%d" % VERSION, sha256(view[header_start:]).hexdigest().encode()]:
        raise TableError("its checksum is wrong, so it was cut short or altered")
    header_end = data.find(b"\n", header_start) + 1
    try:
        return json.loads(data[header_start:header_end]), view[header_end:]
    except _MALFORMED:
        raise TableError("its header is malformed") from None


def _identity(game: Game) -> dict[str, Any]:
    return {
        "goal": game.goal,
        "rules": vars(game.rules),
        "stage": game.stage._asdict(),
        "tie_value": None if game.tie_value is None else str(game.tie_value),
    }


def _game_in(header: Any) -> Game:
    """The inverse of `_identity`. A rule that the header does not name has its default."""
    tie = header["tie_value"]
    tie_value = None if tie is None else Fraction(*map(int, str(tie).split("/")))
    return Game(header["goal"], Rules(**header["rules"]), Stage(**header["stage"]), tie_value)


def _encode_worth(stage: Stage, worth: Worth) -> dict[str, Any]:
    # Hexadecimal, because parsers limit long decimal numbers, and these reach thousands of digits.
    values = [Fraction(value) for value in (*worth.seats, worth.outsider)]
    denominator = lcm(*(value.denominator for value in values))
    *seats, outsider = (hex(v.numerator * (denominator // v.denominator)) for v in values)
    return {
        "stage": stage._asdict(),
        "denominator": hex(denominator),
        "seats": seats,
        "outsider": outsider,
        "error": worth.error,
    }


def _decode_worths(game: Game, header: Any) -> dict[Stage, Worth]:
    worths = {}
    try:
        for entry in header["rounds"]:
            stage, denominator = Stage(**entry["stage"]), int(entry["denominator"], 16)
            *seats, outsider = (
                Fraction(int(value, 16), denominator)
                for value in (*entry["seats"], entry["outsider"])
            )
            if len(seats) != stage.players or not isfinite(entry["error"]):
                raise ValueError
            worths[stage] = Worth(tuple(seats), outsider, entry["error"])
        if game.goal in POT_GOALS and game.stage not in worths:
            raise ValueError
    except _MALFORMED:
        raise TableError(f"{file_name(game)} has a malformed list of rounds; replace it") from None
    return worths
