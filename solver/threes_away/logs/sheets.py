"""A file as rows of text, whether it is CSV or a workbook."""

import csv
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from threes_away import progress
from threes_away.errors import InputError, quoted
from threes_away.files import read_bytes
from threes_away.saved_text import text_of

MOST_BYTES = 50_000_000  # of a file, and of what a workbook unpacks to
MOST_TITLE_LINES = 100
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
UNSAVED = "\0formula"  # stands for a cell whose formula has no stored value

Rows = Iterator[tuple[int, list[str]]]  # each with its line's number


class SheetKind(NamedTuple):
    """What makes a row the header of this kind of table."""

    missing_from: Callable[[list[str]], list[str]]  # the columns that a row lacks for it
    example: str

    def no_header(self, missing: list[str]) -> InputError:
        """The error for a file that has none."""
        return InputError(f"no header with the column {missing[0]} was found; {self.example}")


class Sheet(NamedTuple):
    """One table, from its header on."""

    name: str
    rows: Rows


def sheets_in(path: str, kind: SheetKind) -> list[Sheet]:
    """The tables in a file: one, or one for each worksheet that has a header."""
    data = read_bytes(path, MOST_BYTES)
    progress.warn_if_long("Reading", len(data) * 2e-6)
    if data.startswith(_OLD_EXCEL):
        raise InputError(f"{path} is an old or locked Excel file; save it as .xlsx or CSV")
    text = None if data.startswith(_ZIP) else text_of(path, data)
    try:
        return (
            _worksheets(path, data, kind) if text is None else [Sheet(path, csv_rows(text, kind))]
        )
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def unsaved_formula(column: str) -> str:
    """Why a cell that is `UNSAVED` cannot be read."""
    return f"the {column} cell is a formula with no stored value; save the file from a spreadsheet"


def csv_rows(text: str, kind: SheetKind) -> Rows:
    """The rows of a CSV text, from its header on."""
    return _rows_after(text, *_find_header(text, kind))


def _rows_after(text: str, skipped: int, delimiter: str) -> Rows:
    lines, width = islice(_lines(text), skipped, None), 0
    reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), skipped + 1
    try:
        for cells in reader:
            cells = _unpacked(cells, delimiter, width)
            width = width or len(cells)
            yield line, list(map(_cell, cells))
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {line}: cannot be read as CSV ({error})") from None


def _unpacked(cells: list[str], delimiter: str, width: int = 0) -> list[str]:
    """A row's cells, even if a spreadsheet that expects another delimiter made one cell of them."""
    if len(cells) != 1 or delimiter not in cells[0]:
        return cells
    inner = next(
        csv.reader([" ".join(cells[0].splitlines())], delimiter=delimiter, skipinitialspace=True)
    )
    return inner if width in (0, len(inner)) else cells


def _find_header(text: str, kind: SheetKind) -> tuple[int, str]:
    """How many lines stand above the header, and its delimiter."""
    missing = kind.missing_from([])
    for number, line in enumerate(islice(_lines(text), MOST_TITLE_LINES)):
        for delimiter in ",;\t|":
            start = line[:10_000].strip("\r\n")
            cells = next(csv.reader([start], delimiter=delimiter, skipinitialspace=True), [])
            missing = min(missing, kind.missing_from(_unpacked(cells, delimiter)), key=len)
            if not missing:
                return number, delimiter
    raise kind.no_header(missing)


def _lines(text: str) -> Iterator[str]:
    return (match[0] for match in re.finditer(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+", text))


def _cell(text: str) -> str:
    """A cell without its padding, or the marks that tell a spreadsheet that it is text."""
    text = text.strip().strip("\u200b\ufeff\x1a")
    if text.startswith('="') and text.endswith('"'):
        return text[2:-1]
    return text[1:] if re.match(r"'[0-9=+@'-]", text) else text


def _worksheets(path: str, data: bytes, kind: SheetKind) -> list[Sheet]:
    from threes_away.logs.workbook import worksheets_in

    found, missing, passed_over = {}, kind.missing_from([]), {}
    for title, is_hidden, numbered in worksheets_in(data, MOST_BYTES, UNSAVED):
        rows = _in_columns([(line, list(map(_cell, cells))) for line, cells in numbered], kind)
        lacks = [kind.missing_from(cells) for _, cells in rows[:MOST_TITLE_LINES]]
        if is_hidden and rows:
            passed_over[title] = "it is hidden"
        elif [] in lacks:
            found[title] = iter(rows[lacks.index([]) :])
        elif rows:
            passed_over[title], missing = "it has no header", min(missing, *lacks, key=len)
    for title, reason in passed_over.items():
        if found or "hidden" in reason:
            progress.notice(f"{path}: the sheet {quoted(title)} is not used, as {reason}")
    if not found:
        raise kind.no_header(missing)
    alone = len(found) == 1
    return [Sheet(path if alone else f"{path} {quoted(t)}", rows) for t, rows in found.items()]


def _in_columns(rows: list[tuple[int, list[str]]], kind: SheetKind) -> list[tuple[int, list[str]]]:
    """A worksheet's rows, split up if it has a CSV file's lines in its first column."""
    if any(any(cells[1:]) for _, cells in rows):
        return rows
    text = "\n".join(" ".join(cells[0].splitlines()) for _, cells in rows)
    try:
        return [(rows[min(line, len(rows)) - 1][0], cells) for line, cells in csv_rows(text, kind)]
    except InputError:
        return rows
