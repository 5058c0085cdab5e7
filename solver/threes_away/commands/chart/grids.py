"""A panel as a grid of marks, in which a cell that cannot occur is blank."""

from collections import defaultdict
from collections.abc import Iterable

from threes_away.commands.chart.panels import WHOLE, Panel
from threes_away.game.die import Die, Faces
from threes_away.render.document import BLANK, STOP, STOP_BUST, THROW

SKIP = "X"
Marks = dict[Faces, dict[int, str]]  # for each set of spares, by the room or the points


def keep_marks(panel: Panel, die: Die) -> Marks:
    """What to do with each set of spares, wherever that can be asked."""
    beats = [each.beat for each in panel.standings if each.beat is not None]
    highest = max(beats) if len(beats) == len(panel.standings) else None
    marks: Marks = defaultdict(dict)
    for (spares, at), count in panel.kept.items():
        if spares and spares[0] != WHOLE:
            room = at if panel.axis == "room" else None if highest is None else highest - at
            is_bust = bool(beats) and room is not None and die.total(spares) > room
            stop = STOP_BUST if is_bust else STOP
            marks[spares][at] = {0: THROW, len(spares): stop}.get(count, str(count))
    return marks


def skip_marks(panel: Panel) -> Marks:
    """Whether to skip each throw that is ever skipped."""
    marks: Marks = defaultdict(dict)
    for (whole, at), skips in panel.kept.items():
        if whole[:1] == (WHOLE,):
            marks[whole[1:]][at] = SKIP if skips else THROW
    return {throw: row for throw, row in marks.items() if SKIP in row.values()}


def grid(axis: str, marks: Marks) -> list[list[str]]:
    """A table with like rows together. Its last column holds for all higher numbers too."""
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
    table += [[together(sets), *cells] for (_, cells), sets in alike.items()]
    if sum(map(len, alike.values())) < len(marks):
        table.append(["others", *[THROW] * (last + 1 - first)])
    return table


def together(sets: Iterable[Faces]) -> str:
    """Sets of dice, as in "114 122"."""
    return " ".join(("" if max(faces) <= 9 else "-").join(map(str, faces)) for faces in sets)


def _last_change(row: dict[int, str]) -> int:
    """The first number from which a row's marks are all alike."""
    final = row[max(row)]
    changed = max((at for at, mark in row.items() if mark != final), default=-1)
    return min(at for at in row if at > changed)
