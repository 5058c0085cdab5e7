"""The chart in words and grids."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from threes_away.commands.chart.panels import most_thrown, split
from threes_away.commands.chart.result import ChartException, ChartPanel, ChartRow, Place, place_of
from threes_away.game.die import Faces
from threes_away.game.exact import Number
from threes_away.game.goal import AVERAGE, POT_GOALS, Beat
from threes_away.game.notation import keep_shown, spaced
from threes_away.game.position import Position
from threes_away.game.turn import Turn
from threes_away.render import formatting
from threes_away.render.descriptions import (
    rules_text,
)
from threes_away.render.document import STOP, THROW, Document, Grid, Narrow, Section

SKIP = "X"
VALUES_SHOWN = 11  # columns


def chart_document(
    position: Position,
    panels: list[ChartPanel],
    values: Mapping[int, Sequence[Number]],
    whole_table: bool,
) -> Document:
    """The chart. `position` is one of the first panel's, and serves for the example."""
    goal, first = position.goal, panels[0]
    plain = _as_lines(position.turn, first) if goal == AVERAGE else None
    sections = [Section("How to read it", list(_steps(position, panels, bool(plain))))]
    if plain:
        sections.append(Section("Which spares to keep", plain))
    elif whole_table:
        sections += (
            Grid(_facing(position, each.situations).capitalize(), [], _table(each.axis, each.rows))
            for each in panels
        )
    else:
        for count, rows in groupby(first.rows, key=lambda row: len(row.spares[0])):
            sections.append(
                Grid(formatting.counted(count, "spare"), [], _table(first.axis, list(rows)))
            )
    for panel in (panel for panel in panels if panel.skips):
        title = "Skip these throws" + (
            f", {_facing(position, panel.situations)}" if whole_table else ""
        )
        skips = panel.skips or []
        if goal == AVERAGE:
            throws = (_together(each) for row in skips for each in row.spares)
            sections.append(Section(title, [", ".join(throws) + "."]))
        else:
            sections.append(Grid(title, [], _table(panel.axis, skips, {0: THROW, 1: SKIP})))
    if exceptions := [each for panel in panels for each in panel.exceptions]:
        sections.append(_exceptions(position, exceptions))
    sections.append(_values(position, values))
    aim = goal.describe(position.game)
    footer = f"Goal: {aim}. Rules: {rules_text(position.rules, goal)}."
    if assumption := position.game.assumption:
        footer += f" It assumes that {assumption}."
    return Document(f"Threes Away: {_title(position, whole_table)}", sections, footer)


def _title(position: Position, whole_table: bool) -> str:
    game = position.game
    if game.players == 1:
        return "the lowest average" if position.goal == AVERAGE else "best play against any score"
    where = f"{game.players} players" if whole_table else game.describe(position.standing)
    return ", ".join([where, *game.notes(position.standing)])


def _is_for_the_pot(position: Position) -> bool:
    return position.goal.name in POT_GOALS


def _steps(position: Position, panels: list[ChartPanel], in_lines: bool) -> Iterator[str]:
    rules, turn, axes = position.rules, position.turn, {panel.axis for panel in panels}
    if most_thrown(turn) < turn.dice:
        yield f"Throws of over {most_thrown(turn)} dice are left out: `threes advise` has them."
    if any(panel.exceptions for panel in panels):
        yield "If your throw is among the exceptions at the end, keep what they say. Otherwise:"
    before = "Read each die as its underside. " if rules.called_bottoms else ""
    before += "Turn each die to its cheaper side. " if rules.bottoms == "flip" else ""
    if rules.skip:
        marked = "" if in_lines else f", with your points as they are: {SKIP} means skip"
        yield (
            f"{before}If a throw has no {rules.zero_face} and you may skip, first look for it "
            f"among the skips{marked}. After a skip, "
            "the next step takes at least your two lowest dice."
        )
    yield (
        f"{'' if rules.skip else before}Set aside every {rules.zero_face}, "
        "or if there is none the lowest die. The other dice are your spares."
    )
    if not in_lines:
        limit = "the score to beat" + (
            " (or with none, the cap)" if position.game.cap is not None else ""
        )
        even_bust = (
            ", even if that goes bust"
            if _is_for_the_pot(position) and position.game.players > 2
            else ""
        )
        too_high = " Points above the score to beat are bust."
        if rules.moon != "none":
            too_high = " If your points are already too high, keep no spare."
        columns = {
            "room": f"your room: {limit} less all your points now aside",
            "points": "all your points now aside",
        }
        which_panel = "Find your seat and the score to beat. " if panels[1:] else ""
        column = (
            columns[min(axes)] if len(axes) == 1 else f"your points now aside, or {columns['room']}"
        )
        yield (
            f"{which_panel}Find your spares' row, "
            f"and the column for {column}. The last column serves for all higher numbers."
            + (too_high if position.beat is not None or rules.moon != "none" else "")
        )
        yield (
            f"{STOP} means stop: keep all the spares{even_bust}. A number means keep that many, "
            "lowest first, and throw the rest. A dot means throw them all again."
        )
    if isinstance(position.goal, Beat):
        yield "With no score to beat, use the chart for the average or for your seat."
    yield from _example(position, panels[0])


def _example(position: Position, panel: ChartPanel) -> Iterator[str]:
    """A first throw that keeps some of its spares, if there is one."""
    turn, limit, cases = position.turn, position.game.limit(position.standing), []
    rows = {spares: row.keep for row in panel.rows for spares in row.spares}
    unusual = {each.dice for each in panel.exceptions}
    for throw in turn.die.throws(most_thrown(turn)).keys() - unusual:
        first, spares = split(turn, throw)
        if spares in rows and not turn.die.total(first) and sorted(first + spares) == list(throw):
            at = limit if panel.axis == "room" and limit is not None else 0
            count = rows[spares][min(at, len(rows[spares]) - 1)]
            cases.append(
                (not 0 < count < len(spares), abs(len(spares) - 2), spares, first, at, count)
            )
    for _, _, spares, first, at, count in sorted(cases)[:1]:
        against = f"Against {position.beat}, you" if position.beat is not None else "You"
        if position.beat is None and _is_for_the_pot(position):
            against = f"In seat {position.standing.seat}, with no score to beat, you"
        column = f"Your room is {at}" if panel.axis == "room" else "You have 0 points"
        action = f"keep {spaced(spares[:count])} too, and throw {spaced(spares[count:])} again"
        action = {0: "throw the spares again", len(spares): "keep them all"}.get(count, action)
        yield (
            f"Example. {against} throw {spaced(first + spares)} with no points aside. Set aside "
            f"{spaced(first)}, which leaves the spares {spaced(spares)}. "
            + (f"{column}, so {action}." if position.goal != AVERAGE else f"Then {action}.")
        )


def _as_lines(turn: Turn, panel: ChartPanel) -> list[str] | None:
    """A line for each number of spares, if the totals of the lowest few decide everything."""
    lines, total = [], turn.die.total
    kept = {spares: row.keep[0] for row in panel.rows for spares in row.spares}
    for size, group in groupby(sorted(kept, key=len), key=len):
        sets = list(group)
        counts = sorted({kept[each] for each in sets} - {0}, reverse=True)
        most = {n: max(total(each[:n]) for each in sets if kept[each] == n) for n in counts}
        if any(kept[s] != next((n for n in most if total(s[:n]) <= most[n]), 0) for s in sets):
            return None
        choices = [_choice(size, count, most[count]) for count in counts]
        rest = f"throw {'it' if size == 1 else 'them all'} again"
        lines.append(
            f"{formatting.counted(size, 'spare')}: " + "; else ".join([*choices, rest]) + "."
        )
    return lines or ["There is never a choice."]


def _choice(size: int, count: int, most: int) -> str:
    if count == 1:
        limit = f"{most} or less" if most > 1 else most
        return f"keep {'it' if size == 1 else 'the lowest'} if it is {limit}"
    which = "them all" if count == size else f"the lowest {formatting.count_word(count)}"
    return f"keep {which} if they total {most} or less"


def _table(
    axis: str, rows: list[ChartRow], own_marks: dict[int, str] | None = None
) -> list[list[str]]:
    width = max((len(row.keep) for row in rows), default=1)
    table = [[axis, *map(str, range(width - 1)), f"{width - 1}+"]]
    for row in (row for row in rows if any(row.keep)):
        marks = own_marks or {0: THROW, len(row.spares[0]): STOP}
        keep = row.keep + row.keep[-1:] * (width - len(row.keep))
        table.append([" ".join(map(_together, row.spares)), *(marks.get(n, str(n)) for n in keep)])
    if any(not any(row.keep) for row in rows):
        table.append(["others", *[THROW] * width])
    return table


def _exceptions(position: Position, exceptions: list[ChartException]) -> Section:
    where = defaultdict[tuple[int, str, Faces, Faces], list[Place]](list)
    for each in exceptions:
        aside = f"{each.score:2}" + (" after a skip" if each.skipped else "")
        where[each.seat, aside, each.dice, each.keep].append(
            Place(each.seat, each.beat, each.held_by)
        )
    throws = defaultdict[tuple[int, int, str, Faces, str], list[Faces]](list)
    for (seat, score, dice, keep), standings in where.items():
        throws[seat, -len(dice), score, keep, _facing(position, standings)].append(dice)
    table = [["Points aside", "Throw", "When", "Keep"]]
    for (_, _, score, keep, when), alike in sorted(throws.items()):
        table.append([score.strip(), " ".join(map(_together, alike)), when, keep_shown(keep)])
    return Section("Exceptions", ["The points aside are those from before the throw."], table)


def _facing(position: Position, standings: list[Place]) -> str:
    """seat 3: against 0-2, 5; against 3 (tied)."""
    seat, mine, every = standings[0].seat, _holders(standings), position.problem.standings
    possible = _holders(place_of(each) for each in every if each.seat == seat)
    beats = defaultdict[str, list[int]](list)
    for beat, held in mine.items():
        if beat is not None:
            note = f" (held by {_runs(held)})"
            if held in ([1], possible[beat][1:]):
                note = " (not tied)" if held == [1] else " (tied)"
            beats["" if held == possible[beat] else note].append(beat)
    parts = ["no score to beat"] if None in mine else []
    parts += [f"against {_runs(scores)}{note}" for note, scores in beats.items()]
    return (f"seat {seat}: " if _is_for_the_pot(position) else "") + "; ".join(parts)


def _holders(standings: Iterable[Place]) -> dict[int | None, list[int]]:
    found = defaultdict(list)
    for each in standings:
        found[each.beat].append(each.held_by)
    return {beat: sorted(held) for beat, held in found.items()}


def _runs(numbers: list[int]) -> str:
    groups = groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0])
    runs = [[number for _, number in run] for _, run in groups]
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def _together(faces: Faces) -> str:
    return "".join(map(str, faces))


def _values(position: Position, values: Mapping[int, Sequence[Number]]) -> Section:
    goal, width = position.goal, min(VALUES_SHOWN, max(map(len, values.values())))
    by_room, width = isinstance(goal, Beat), 1 if goal == AVERAGE else width

    def cell(value: Number) -> str:
        return (
            formatting.percent(value).removesuffix("%") if goal.is_chance else f"{float(value):.2f}"
        )

    table = [["Room" if by_room else "Points aside", *map(str, range(width))]]
    for left, row in values.items():
        cells = list(map(cell, row[:width]))
        table.append([formatting.counted(left, "die"), *cells, *[""] * (width - len(cells))])
    meaning = "average score" if goal == AVERAGE else goal.value_name.lower()
    line = f"The {meaning}{', in percent,' if goal.is_chance else ''} before these dice are thrown"
    if _is_for_the_pot(position):
        line += f" ({position.game.describe(position.standing)})"
    return Narrow(
        "What it rests on", [f"{line}. Best play keeps what leads to the best of these."], table
    )
