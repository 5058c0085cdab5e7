"""Turn a chart's panel into a table of printable marks, such as S for stop and · for throw."""

from collections import defaultdict
from collections.abc import Iterable

from threes_away.commands.chart.panels import WHOLE, Panel
from threes_away.game.die import Die, Faces
from threes_away.render.document import BLANK, STOP, STOP_BUST, THROW

SKIP = "X"
GridMarks = dict[Faces, dict[int, str]]  # the character to print, by the spares and then the column


def keep_marks(panel: Panel, die: Die) -> GridMarks:
    """Return the mark to print in each cell of a chart's grid, as `marks[spares][column]`.

    The mark is S to stop, B to stop and go bust, · to throw all the spares again, or the number of
    spares to keep. Cells that cannot occur are left out.
    """
    beats = [each.beat for each in panel.standings if each.beat is not None]
    highest = max(beats) if len(beats) == len(panel.standings) else None
    marks: GridMarks = defaultdict(dict)
    for (spares, at), count in panel.kept.items():
        if spares and spares[0] != WHOLE:
            room = at if panel.axis == "room" else None if highest is None else highest - at
            is_bust = bool(beats) and room is not None and die.total(spares) > room
            stop = STOP_BUST if is_bust else STOP
            marks[spares][at] = {0: THROW, len(spares): stop}.get(count, str(count))
    return marks


def skip_marks(panel: Panel) -> GridMarks:
    """Return the marks for a chart's grid of skips: X to skip, and · not to.

    The result is `marks[throw][column]`. Throws that are never skipped are left out.
    """
    marks: GridMarks = defaultdict(dict)
    for (whole, at), skips in panel.kept.items():
        if whole[:1] == (WHOLE,):
            marks[whole[1:]][at] = SKIP if skips else THROW
    return {throw: row for throw, row in marks.items() if SKIP in row.values()}


def grid(axis: str, marks: GridMarks) -> list[list[str]]:
    """Lay out a chart's marks as rows of text cells, with a header row. Merge identical rows.

    `marks[spares][column]` is the symbol to print in a cell, such as S for stop. `axis` says what
    the columns count, "room" or "points", and is printed in the top left corner.

    The last column, such as "7+", also covers all higher numbers. A cell that cannot occur is
    blank. Rows that only ever say to throw again are merged into a last row, "others".
    """
    first = min((at for row in marks.values() for at in row), default=0)
    last = max(map(_last_change, marks.values()), default=0)
    alike = defaultdict[tuple[int, tuple[str, ...]], list[Faces]](list)
    for spares in sorted(marks, key=lambda each: (len(each), each)):
        row = marks[spares]
        from_there_on = row[max(row)] if max(row) >= last else BLANK
        cells = (*(row.get(at, BLANK) for at in range(first, last)), from_there_on)
        if set(cells) - {THROW, BLANK}:
            alike[len(spares), cells].append(spares)
    table = [[axis, *map(str, range(first, last)), f"{last}+"]]
    table += [[dice_label(sets), *cells] for (_, cells), sets in alike.items()]
    if sum(map(len, alike.values())) < len(marks):
        table.append(["others", *[THROW] * (last + 1 - first)])
    return table


def dice_label(sets: Iterable[Faces]) -> str:
    """Format sets of dice as a row label: (1, 1, 4) and (1, 2, 2) become "114 122"."""
    return " ".join(("" if max(faces) <= 9 else "-").join(map(str, faces)) for faces in sets)


def _last_change(row: dict[int, str]) -> int:
    """Return the first column from which the rest of a chart's row is all the same symbol.

    `row` maps each column to its symbol. For {0: "·", 1: "1", 2: "S", 3: "S"}, the answer is 2.
    """
    final = row[max(row)]
    changed = max((at for at, mark in row.items() if mark != final), default=-1)
    return min(at for at in row if at > changed)
