"""The game log: a CSV file with a row for each throw. docs/formats.md has the details."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from io import StringIO
from itertools import islice
from typing import NamedTuple

from threes_away.errors import InputError, quoted
from threes_away.files import read_bytes
from threes_away.model.die import Faces, usual_die
from threes_away.model.notation import bracketed, read_dice
from threes_away.model.rules import Rules
from threes_away.model.rules_file import rules_line
from threes_away.saved_text import text_of

MOST_BYTES = 50_000_000
MOST_TITLE_LINES = 100
REQUIRED = ("game", "player", "dice", "kept")
_FORMULA_STARTS = ("=", "+", "-", "@", "'")
# Five digits from 30000 are how a spreadsheet counts the days of recent years.
_DATE = re.compile(
    r"\d+/\d+|\d+\.\d+\.\d+|\d{4}-\d\d-\d\d|\d+-\d+-\d{2,4}\b|\d:\d\d|^[34]\d{4}$"
    r"|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)",
    re.IGNORECASE,
)


class Entry(NamedTuple):
    """One throw, as text. The last two columns are those that `threes play` adds."""

    line: int
    game: str
    round: str
    player: str
    dice: str
    kept: str
    threes_players: str = ""
    threes_rules: str = ""


COLUMNS = Entry._fields[1:]


def read_log(path: str) -> Iterator[Entry]:
    """The rows of a log file."""
    return parse_log(text_of(path, read_bytes(path, MOST_BYTES)))


def parse_log(text: str) -> Iterator[Entry]:
    """The rows of a log. An empty game, round or player is the one above it."""
    skipped, delimiter = _find_header(text)
    reader = csv.reader(
        islice(_lines(text), skipped, None), delimiter=delimiter, skipinitialspace=True
    )
    above, line = Entry(0, "", "", "", "", ""), skipped + 1
    try:
        header = _names(next(reader))
        if twice := [name for name in COLUMNS if header.count(name) > 1]:
            raise InputError(f"line {line}: there are two columns named {twice[0]}")
        places = [header.index(name) if name in header else None for name in COLUMNS]
        read = reader.line_num
        for cells in reader:
            line, read = skipped + read + 1, reader.line_num
            if any(cell.strip() for cell in cells[len(header) :]):
                raise InputError(
                    f"line {line}: more cells than the header has; put quotes around dice "
                    f"that contain {delimiter!r}"
                )
            cells += [""] * len(header)
            row = Entry(line, *("" if i is None else _cell(cells[i]) for i in places))
            if not (row.player or row.dice or row.kept) or row.dice.lower() == "dice":
                continue  # an empty row, a note in the margin, or the header again
            same_game = row.game in ("", above.game)
            above = row._replace(
                game=row.game or above.game,
                round=row.round or (above.round if same_game else ""),
                player=row.player or above.player,
            )
            if not (above.game and above.player):
                raise InputError(f"line {line}: the first row needs its game and its player")
            yield above
    except csv.Error as error:
        raise InputError(f"line {line}: cannot be read as CSV ({error})") from None


def dice_in(cell: str, column: str, rules: Rules) -> Faces:
    """The dice in a cell."""
    if not cell:
        raise InputError(f"the {column} cell is empty")
    try:
        return read_dice(cell, usual_die(rules.zero_face))
    except InputError:
        if not _DATE.search(cell):
            raise
    raise InputError(
        f"{column} {quoted(cell)} looks like dice that a spreadsheet turned into a date; "
        "type them again as [3][1][4]"
    )


def logged(game: int, number: int, player: str, throw: Faces, keep: Faces) -> list[str]:
    """A throw's cells. A name that a spreadsheet would take for a formula is marked as text."""
    name = f"'{player}" if player.startswith(_FORMULA_STARTS) else player
    return [str(game), str(number), name, bracketed(throw), bracketed(keep)]


def log_text(rows: Iterable[list[str]], players: int, rules: Rules) -> str:
    """A log of rows from `logged`."""
    buffer, common = StringIO(), [str(players), rules_line(rules)]
    csv.writer(buffer, lineterminator="\n").writerows([COLUMNS, *(row + common for row in rows)])
    return buffer.getvalue()


@lru_cache(maxsize=256)
def plain_name(name: str) -> str:
    """A name with single spaces and nothing that could steer a terminal."""
    words = unicodedata.normalize("NFC", name).split()
    return "".join(c for c in " ".join(words) if unicodedata.category(c) not in ("Cc", "Cs"))


def _cell(text: str) -> str:
    """A cell without its padding, or the marks that tell a spreadsheet that it is text."""
    text = text.strip().strip("\u200b\ufeff\x1a")
    if text.startswith('="') and text.endswith('"'):
        return text[2:-1]
    marked = text.startswith("'") and (text[1:2].isdigit() or text[1:].startswith(_FORMULA_STARTS))
    return text[1:] if marked else text


def _names(cells: list[str]) -> list[str]:
    return [_cell(cell).lower() for cell in cells]


def _lines(text: str) -> Iterator[str]:
    return (match[0] for match in re.finditer(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+", text))


def _find_header(text: str) -> tuple[int, str]:
    """How many lines stand above the header, and its delimiter."""
    missing = list(REQUIRED)
    for number, line in enumerate(islice(_lines(text), MOST_TITLE_LINES)):
        for delimiter in ",;\t|":
            cells = csv.reader(
                [line[:10_000].strip("\r\n")], delimiter=delimiter, skipinitialspace=True
            )
            names = _names(next(cells, []))
            missing = min(missing, [name for name in REQUIRED if name not in names], key=len)
            if not missing:
                return number, delimiter
    raise InputError(
        f"no header with the column {missing[0]} was found; "
        "a log begins with the line game,round,player,dice,kept"
    )
