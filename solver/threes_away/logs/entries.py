"""The rows of a log or of a list of scores as entries, and its entries as games."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from threes_away import progress
from threes_away.errors import InputError, quoted
from threes_away.game.die import Die, Faces
from threes_away.game.notation import read_dice
from threes_away.logs.headings import Header, header_of, is_a_total, missing_from_a_list
from threes_away.logs.sheets import UNSAVED, Sheet, unsaved_formula

# Five digits from 30000 are how a spreadsheet counts the days of recent years.
_DATE = re.compile(
    r"\d+/\d+|\d+\.\d+\.\d+|\d{4}-\d\d-\d\d|\d+-\d+-\d{2,4}\b|\d:\d\d|^[34]\d{4}$"
    r"|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)",
    re.IGNORECASE,
)
_RULE = re.compile(r"[\w-]+\s*=")
# A quick test for a header, which has a column for the keep or for the score.
_HEADING = re.compile(r"\W*(k|h[eo]ld|set|dice|score|final|total|result|points|pts)", re.IGNORECASE)
_FLOAT = re.compile(r"(?<![\d.])(\d+)\.0(?![\d.])")  # as a data frame writes whole numbers


class Entry(NamedTuple):
    """A throw or a final score, as text. A column that the log lacks is None, or else empty."""

    line: int
    after_header: bool
    game: str = ""
    round: str = ""
    player: str = ""
    dice: str = ""
    kept: str = ""
    score: str = ""
    players: str = ""
    seat: str | None = None
    beat: str | None = None
    held_by: str = ""
    tied: str = ""
    at_table: str = ""
    pot: str = ""
    rules: str = ""
    goal: str = ""
    fault: str = ""  # why the row cannot be read, if it cannot

    @property
    def who(self) -> str:
        """The player, in whatever case the name was typed."""
        return self.player.casefold()


class LineError(InputError):
    """A row that cannot be right."""

    def __init__(self, line: int, cause: object) -> None:
        super().__init__(f"line {line}: {cause}")
        self.line = line


def games_in(sheet: Sheet) -> Iterator[list[Entry]]:
    """Each game's entries."""
    game: list[Entry] = []
    for entry in _entries(sheet):
        if game and _begins_another(game, entry):
            yield game
            game = []
        game.append(entry)
    if game:
        yield game


def parse_dice(cell: str, column: str, die: Die) -> Faces:
    """The dice in a cell."""
    if not cell:
        raise InputError(f"the {column} cell is empty")
    try:
        return read_dice(cell, die)
    except InputError:
        if not _DATE.search(cell):
            raise
    raise InputError(
        f"{column} {quoted(cell)} looks like dice that a spreadsheet turned into a date; "
        "type them again as [3][1][4]"
    )


@lru_cache(maxsize=256)
def plain_name(name: str) -> str:
    """A name with single spaces and nothing that could steer a terminal."""
    words = unicodedata.normalize("NFC", name).split()
    return "".join(c for c in " ".join(words) if unicodedata.category(c) not in ("Cc", "Cs"))


def _begins_another(game: list[Entry], entry: Entry) -> bool:
    """Whether the label changes, or else another log was joined on that uses the same one."""
    first = game[0]
    if (entry.game.casefold(), entry.rules) != (first.game.casefold(), first.rules):
        return True
    if not entry.after_header:
        return False
    whole_throw = sum(map(str.isdigit, entry.dice)) == sum(map(str.isdigit, first.dice))
    again = entry.round == "1" and whole_throw and any(e.who == entry.who for e in game)
    return again or bool(entry.rules)  # `play` never repeats its header


def _entries(sheet: Sheet) -> Iterator[Entry]:
    """An empty game, round, player, players or rules cell is the one above it."""
    header, above, after_header = Header({}, {}, [], 0), Entry(0, True), True
    for line, cells in sheet.rows:
        try:
            if not header.width or _is_a_header(cells):
                header, above, after_header = (
                    header_of(cells),
                    above._replace(rules="", players=""),
                    True,
                )
                continue
            entry = Entry(line, after_header, **_facts(sheet.name, header, cells))
        except InputError as error:
            raise LineError(line, error) from None
        if header.is_a_list and not _is_a_turn(entry, sheet.name):
            continue
        if not (entry.player or entry.dice or entry.kept or entry.fault):
            continue  # an empty row, or a note in the margin
        if "game" not in header.places:  # then each turn stands alone
            entry = entry._replace(game="1")
        if "player" not in header.places:
            entry = entry._replace(player="You")
        same_game = entry.game in ("", above.game)
        above = entry._replace(
            game=unicodedata.normalize("NFKC", entry.game) or above.game,
            round=entry.round or (above.round if same_game else ""),
            player=plain_name(entry.player) or above.player,
            players=entry.players or above.players,
            rules=" ".join(entry.rules.lower().split()) or above.rules,
        )
        if not (above.game and above.player):
            raise LineError(line, "the first row needs its game and its player")
        if header.is_a_list and not (entry.score or entry.fault):
            continue  # as in a grid, this player was not in the round
        after_header = False
        yield above


def _is_a_turn(entry: Entry, source: str) -> bool:
    """Whether a row of a list is one, and not a total."""
    if total := next(filter(is_a_total, (entry.game, entry.round, entry.player)), None):
        progress.notice(f"{source}: a row that is headed {quoted(total)} is not used")
        return False
    if entry.score and not entry.player:
        if entry.game:
            raise LineError(entry.line, "this score has no player")
        progress.notice(f"{source}: line {entry.line} is not used, as it has no player")
    return True


def _is_a_header(cells: list[str]) -> bool:
    return any(map(_HEADING.match, cells)) and not missing_from_a_list(cells)


def _facts(name: str, header: Header, cells: list[str]) -> dict[str, str]:
    cells = cells + [""] * (header.width - len(cells))
    facts = {fact: _joined(cells[i] for i in places) for fact, places in header.places.items()}
    loose = [*header.unnamed, *range(header.width, len(cells))]
    for index in (index for index in loose if cells[index]):
        if "rules" in facts and _RULE.match(cells[index]):  # a spreadsheet split the rules cell
            facts["rules"] += f"; {cells[index]}"
        elif index >= header.width:
            facts["fault"] = "more cells than the header has; put quotes around dice with commas"
        else:
            progress.notice(f"{name}: column {index + 1} is not used, as it has no heading")
    for heading in (heading for index, heading in header.unused.items() if cells[index]):
        progress.notice(f"{name}: the column {quoted(heading)} is not used")
    for fact in [fact for fact in facts if UNSAVED in facts[fact]]:
        facts[fact], facts["fault"] = "", unsaved_formula(fact)
    for fact in (fact for fact in facts if fact != "player" and ".0" in facts[fact]):
        facts[fact] = _FLOAT.sub(r"\1", facts[fact])
    return facts


def _joined(cells: Iterable[str]) -> str:
    return " ".join(filter(None, cells))
