"""Read a CSV file or a workbook as rows of text, starting from the header row."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, product
from typing import NamedTuple

from threes_away import progress
from threes_away.errors import InputError
from threes_away.files import read_bytes
from threes_away.messages import quoted
from threes_away.saved_text import text_of

MOST_BYTES = 50_000_000  # of a file, and of what a workbook unpacks to
MOST_TITLE_LINES = 100
_DELIMITERS = ",;\t|"
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
UNSAVED = "\0formula"  # stands for a cell whose formula has no stored value
_UNSEEN = "\u200b\ufeff\x1a"
_MARKS = (*_UNSEEN, '="', "'")  # all that `_cell` looks for, besides spaces

NumberedRow = tuple[int, list[str]]  # a line's number and its cells


class SheetKind(NamedTuple):
    """How to recognise the header of one kind of sheet, such as a log or a policy file."""

    missing_from: Callable[[list[str]], list[str]]  # gives the columns that a row lacks
    example: str  # a sentence that shows a good header, for the error message
    # A second test, for a grid: its headings are names, so the rows below must confirm it.
    is_shown_by: Callable[[list[str], Iterable[list[str]]], bool] = lambda cells, below: False

    def is_header(self, cells: list[str], below: Iterable[list[str]]) -> bool:
        """Return whether the row `cells` is a header for this kind of sheet.

        `below` has the rows that follow, which are needed to recognise a grid.
        """
        return not self.missing_from(cells) or self.is_shown_by(cells, below)


class Sheet(NamedTuple):
    """The rows of one CSV file or worksheet, starting with the header."""

    name: str
    rows: Iterator[NumberedRow]
    above: Sequence[NumberedRow] = ()  # the title lines
    title: str = ""  # of a worksheet


def read_sheets(
    path: str,
    *kinds: SheetKind,
    is_named: Callable[[str], bool] = lambda title: False,
    unused: Callable[[str], object] = lambda what: progress.notice(f"left out {what}"),
) -> list[Sheet]:
    """Read a CSV file as one sheet, or an Excel workbook as one sheet for each worksheet.

    `kinds` lists the kinds of header to look for, in order of preference. A worksheet is skipped,
    and `unused` is told why, if it has no such header or is hidden and its title is not `is_named`.
    """
    data = read_bytes(path, MOST_BYTES)
    progress.warn_if_long("Reading", len(data) * 2e-6)
    if data.startswith(_OLD_EXCEL):
        raise InputError(f"{path} is an old or locked Excel file; save it as .xlsx or CSV")
    text = None if data.startswith(_ZIP) else text_of(path, data)
    try:
        if text is None:
            return _worksheets(path, data, kinds, is_named, unused)
        skipped, delimiter = _find_header(text, kinds)
        above = (_cells_in(line[:10_000], delimiter) for line in islice(_lines(text), skipped))
        return [Sheet(path, _rows_after(text, skipped, delimiter), list(enumerate(above, 1)))]
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def unsaved_formula(column: str) -> str:
    """Return the error message for a workbook cell that has a formula but no stored result."""
    return (
        f"the {column} cell is a formula with no stored value; "
        "open the file in a spreadsheet program and save it again"
    )


def csv_rows(text: str, *kinds: SheetKind) -> Iterator[NumberedRow]:
    """Parse CSV text, skipping any title lines above the header."""
    return _rows_after(text, *_find_header(text, kinds))


def _rows_after(text: str, skipped: int, delimiter: str) -> Iterator[NumberedRow]:
    lines, width = islice(_lines(text), skipped, None), 0
    reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), skipped + 1
    cleaned = _cell if any(mark in text for mark in _MARKS) else str.strip  # which is far quicker
    try:
        for cells in reader:
            cells = _unpacked(cells, delimiter, width)
            width = width or len(cells)
            yield line, list(map(cleaned, cells))
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {line}: cannot be read as CSV ({error})") from None


def _unpacked(cells: list[str], delimiter: str, width: int = 0) -> list[str]:
    """Split a row that holds a whole line of CSV in its only cell. Return other rows unchanged.

    For example, ["1,Ann,5"] becomes ["1", "Ann", "5"]. Such rows appear when a spreadsheet that
    expects semicolons opens a file with commas, and saves it again. If `width` is not 0, the row is
    split only if that gives `width` cells.
    """
    if len(cells) != 1 or delimiter not in cells[0]:
        return cells
    inner = next(
        csv.reader([" ".join(cells[0].splitlines())], delimiter=delimiter, skipinitialspace=True)
    )
    return inner if width in (0, len(inner)) else cells


def _find_header(text: str, kinds: Sequence[SheetKind]) -> tuple[int, str]:
    """Return the number of lines above the header, and the delimiter that the header uses."""
    lines = [line[:10_000] for line in islice(_lines(text), MOST_TITLE_LINES)]
    readings = [[_cells_in(line, mark) for line in lines] for mark in _DELIMITERS]
    if found := _first_header(kinds, *readings):
        return found[0], _DELIMITERS[found[1]]
    raise _no_header(chain(*readings), kinds)


def _cells_in(line: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([line.strip("\r\n")], delimiter=delimiter, skipinitialspace=True), [])
    return list(map(_cell, _unpacked(cells, delimiter)))


def _first_header(kinds: Sequence[SheetKind], *readings: list[list[str]]) -> tuple[int, int] | None:
    """Search readings of the same rows. Return the indices of the header's row and its reading."""
    for kind, row, (reading, rows) in product(kinds, range(len(readings[0])), enumerate(readings)):
        if kind.is_header(rows[row], rows[row + 1 :]):
            return row, reading
    return None


def _no_header(rows: Iterable[list[str]], kinds: Sequence[SheetKind]) -> InputError:
    """Return the InputError for a file in which no header row was found.

    The message takes the row that is most like a header, and names a column missing from it.
    """
    missing = min((kind.missing_from(cells) for cells in [[], *rows] for kind in kinds), key=len)
    examples = "; ".join(kind.example for kind in kinds if kind.example)
    what = "row" if missing[1:] and kinds[1:] else f"with the column {missing[0]}"
    return InputError(f"no header {what} was found; {examples}")


def _lines(text: str) -> Iterator[str]:
    return (match[0] for match in re.finditer(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+", text))


@lru_cache(maxsize=4096)
def _cell(text: str) -> str:
    """Strip a cell's padding, and the marks (="..." or a leading ') that make it text in Excel."""
    text = text.strip().strip(_UNSEEN)
    if text.startswith('="') and text.endswith('"'):
        return text[2:-1]
    return text[1:] if re.match(r"'[0-9=+@'-]", text) else text


def _worksheets(
    path: str,
    data: bytes,
    kinds: Sequence[SheetKind],
    is_named: Callable[[str], bool],
    unused: Callable[[str], object],
) -> list[Sheet]:
    from threes_away.workbook import worksheets_in

    sheets, tops = [], list[list[str]]()
    for title, is_hidden, numbered in worksheets_in(data, MOST_BYTES, UNSAVED):
        rows = _in_columns([(line, list(map(_cell, cells))) for line, cells in numbered], kinds)
        name, top = f"{path} {quoted(title)}", [cells for _, cells in rows[:MOST_TITLE_LINES]]
        is_skipped = is_hidden and not is_named(title)
        if not is_skipped and (found := _first_header(kinds, top)):
            start, _ = found
            sheets.append(Sheet(name, iter(rows[start:]), rows[:start], title))
        elif rows:
            unused(f"{name}, which {'is hidden' if is_skipped else 'has no header'}")
            tops += [] if is_skipped else top
    if not sheets:
        raise _no_header(tops, kinds)
    return sheets


def _in_columns(rows: list[NumberedRow], kinds: Sequence[SheetKind]) -> list[NumberedRow]:
    """Split a worksheet's rows into cells if a CSV file was pasted into its first column."""
    if any(any(cells[1:]) for _, cells in rows):
        return rows
    text = "\n".join(" ".join(cells[0].splitlines()) for _, cells in rows)
    try:
        return [(rows[min(n, len(rows)) - 1][0], cells) for n, cells in csv_rows(text, *kinds)]
    except InputError:
        return rows
