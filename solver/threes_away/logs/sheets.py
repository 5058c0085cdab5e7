"""A file as rows of text, whether it is CSV or a workbook."""

import csv
import re
import warnings
from collections.abc import Callable, Iterator
from io import BytesIO
from itertools import islice
from typing import Any, NamedTuple
from zipfile import ZipFile

from threes_away import progress
from threes_away.errors import InputError, quoted
from threes_away.files import read_bytes
from threes_away.saved_text import text_of

MOST_BYTES = 50_000_000  # of a file, and of what a workbook unpacks to
MOST_TITLE_LINES = 100
_MOST_ROWS, _MOST_COLUMNS = 1_048_576, 256  # of a worksheet
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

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


def csv_rows(text: str, kind: SheetKind) -> Rows:
    """The rows of a CSV text, from its header on."""
    return _rows_after(text, *_find_header(text, kind))


def _rows_after(text: str, skipped: int, delimiter: str) -> Rows:
    lines = islice(_lines(text), skipped, None)
    reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), skipped + 1
    try:
        for cells in reader:
            yield line, list(map(_cell, cells))
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {line}: cannot be read as CSV ({error})") from None


def _find_header(text: str, kind: SheetKind) -> tuple[int, str]:
    """How many lines stand above the header, and its delimiter."""
    missing = kind.missing_from([])
    for number, line in enumerate(islice(_lines(text), MOST_TITLE_LINES)):
        for delimiter in ",;\t|":
            start = line[:10_000].strip("\r\n")
            cells = next(csv.reader([start], delimiter=delimiter, skipinitialspace=True), [])
            missing = min(missing, kind.missing_from(cells), key=len)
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
    found, missing, passed_over = {}, kind.missing_from([]), []
    for title, rows in _workbook(data).items():
        for start, (_, cells) in enumerate(rows[:MOST_TITLE_LINES]):
            missing = min(missing, kind.missing_from(cells), key=len)
            if not kind.missing_from(cells):
                found[title] = iter(rows[start:])
                break
        if rows and title not in found:
            passed_over.append(title)
    if not found:
        raise kind.no_header(missing)
    for title in passed_over:
        progress.notice(f"{path}: the sheet {quoted(title)} is not used, as it has no header")
    alone = len(found) == 1
    return [Sheet(path if alone else f"{path} {quoted(t)}", rows) for t, rows in found.items()]


def _workbook(data: bytes) -> dict[str, list[tuple[int, list[str]]]]:
    """Each worksheet's rows that are not empty."""
    from openpyxl import load_workbook

    try:
        # zipfile never unpacks more than a member says that it holds.
        if sum(member.file_size for member in ZipFile(BytesIO(data)).infolist()) > MOST_BYTES:
            raise InputError(f"it unpacks to more than the limit of {MOST_BYTES / 1e6:g} MB")
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            book = load_workbook(BytesIO(data), read_only=True, data_only=True)
            return {sheet.title: list(_worksheet_rows(sheet)) for sheet in book.worksheets}
    except InputError:
        raise
    except Exception:  # a damaged workbook can fail in any way
        raise InputError("it cannot be read as a workbook; save it as .xlsx or CSV") from None


def _worksheet_rows(sheet: Any) -> Rows:
    sheet.reset_dimensions()  # which some programs state wrongly
    for number, values in enumerate(islice(sheet.iter_rows(values_only=True), _MOST_ROWS), 1):
        whole = (int(v) if isinstance(v, float) and v.is_integer() else v for v in values)
        cells = [
            "" if value is None else _cell(str(value)) for value in islice(whole, _MOST_COLUMNS)
        ]
        if any(cells):
            yield number, cells
