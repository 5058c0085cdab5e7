"""A grid's rows as rounds, without its totals and its notes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from threes_away import progress
from threes_away.errors import InputError, quoted
from threes_away.game.turn import Turn
from threes_away.logs.entries import LineError, plain_name
from threes_away.logs.final_scores import outcome_named, outcome_written
from threes_away.logs.grid.columns import Columns, columns_of, heads_a_grid
from threes_away.logs.headings import is_a_total, plain_heading
from threes_away.logs.sheets import UNSAVED, Sheet, unsaved_formula

_AWAY = ("away", "absent", "sat out", "n/a")
_WHOLE = re.compile(r"(\d+)[.,]0+")  # as a spreadsheet may write a label

_Lines = list[tuple[int, list[str]]]


class GridRow(NamedTuple):
    """A round, with its labels and each cell that has a score."""

    line: int
    game: str
    round: str
    scores: dict[str, str]  # by player, in the order of the columns
    away: list[str]  # those who are said not to play


class Grid(NamedTuple):
    """The rounds under one header."""

    players: list[str]
    rows: list[GridRow]


def grids_in(sheet: Sheet) -> Iterator[Grid]:
    """A grid for each header, since evenings with other players may follow one another."""
    (line, header), *lines = ((line, cells) for line, cells in sheet.rows if any(cells))
    start = 0
    for index, (next_line, cells) in enumerate(lines):
        below = (lines[later][1] for later in range(index + 1, len(lines)))
        if _repeats_a_heading(cells, header) and heads_a_grid(cells, below):
            yield _grid(sheet.name, line, header, lines[start:index])
            line, header, start = next_line, cells, index + 1
    yield _grid(sheet.name, line, header, lines[start:])


def unreadable_cells(grid: Grid, turn: Turn) -> Iterator[LineError]:
    """A fault for each cell that is no final score under the rules."""
    for row in grid.rows:
        for player, cell in row.scores.items():
            try:
                if cell == UNSAVED:
                    raise InputError(unsaved_formula("score"))
                if cell.lower() == "out":
                    raise InputError("'out' may be bust or away: write which")
                outcome_written(cell, turn)
            except InputError as error:
                yield LineError(row.line, f"under {player}, {error}")


def _repeats_a_heading(cells: list[str], header: list[str]) -> bool:
    if any(isinstance(outcome_named(cell), int) for cell in cells):
        return False
    words = {cell.casefold() for cell in cells if cell and outcome_named(cell) is None}
    return not words.isdisjoint(map(str.casefold, header))


def _grid(source: str, header_line: int, header: list[str], lines: _Lines) -> Grid:
    rounds: _Lines = []
    for line, cells in lines:
        if total := _total_in(cells):
            progress.notice(f"{source}: a row that is headed {quoted(total)} is not used")
        else:
            rounds.append((line, cells))
    try:
        columns = columns_of(header, [cells for _, cells in rounds], source)
    except InputError as error:
        raise LineError(header_line, error) from None
    rows = []
    for row in (_row(line, cells, columns) for line, cells in rounds):
        if _is_a_note(row):
            progress.notice(f"{source}: line {row.line} is not used, as it has no scores")
        elif row.scores:
            rows.append(row)
    return Grid(list(columns.players.values()), rows)


def _total_in(cells: list[str]) -> str | None:
    """The word that makes this a row of totals. A note further along may just mention one."""
    first, *others = filter(None, cells)
    if is_a_total(first):
        return first
    return next((cell for cell in others if plain_heading(cell) in ("total", "totals")), None)


def _row(line: int, cells: list[str], columns: Columns) -> GridRow:
    def label(index: int | None) -> str:
        cell = cells[index] if index is not None and index < len(cells) else ""
        whole = _WHOLE.fullmatch(cell)
        return "" if cell == UNSAVED else whole[1] if whole else plain_name(cell)

    filled = {name: cells[i] for i, name in columns.players.items() if i < len(cells) and cells[i]}
    away = [name for name, cell in filled.items() if cell.lower() in _AWAY]
    scores = {name: cell for name, cell in filled.items() if name not in away}
    return GridRow(line, label(columns.game), label(columns.round), scores, away)


def _is_a_note(row: GridRow) -> bool:
    """Whether a row has no label, and only one cell, of text."""
    if row.game or row.round or len(row.scores) != 1:
        return False
    [cell] = row.scores.values()
    return outcome_named(cell) is None
