"""The chart in words and grids."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby

from threes_away.advisor.facts import MOST_PLAYERS
from threes_away.commands.chart.grids import SKIP, Marks, grid, keep_marks, skip_marks, together
from threes_away.commands.chart.panels import Exceptional, Panel, most_thrown, split
from threes_away.commands.chart.result import ChartPanel, chart_panel
from threes_away.errors import counted
from threes_away.game.die import Faces, usual_die
from threes_away.game.exact import Number
from threes_away.game.game import Standing
from threes_away.game.goal import AVERAGE, POT_GOALS, Beat
from threes_away.game.notation import keep_shown, spaced
from threes_away.game.position import Position
from threes_away.game.pot import tie_value_for_last_seat
from threes_away.game.rules import Rules, is_for_a_match
from threes_away.game.supported import is_supported
from threes_away.game.turn import State, Turn
from threes_away.render import formatting
from threes_away.render.descriptions import (
    rules_text,
)
from threes_away.render.document import (
    BLANK,
    STOP,
    STOP_BUST,
    THROW,
    Document,
    GridSection,
    NarrowSection,
    Section,
)

_MEANINGS = {
    STOP: f"{STOP} means stop: keep all the spares.",
    STOP_BUST: f"{STOP_BUST} means keep them all and go bust, which there is best.",
    "1": "A number means keep that many, lowest first, and throw the rest.",
    THROW: "A dot means throw them all again.",
    BLANK: "A blank cell cannot occur.",
}
VALUES_SHOWN = 11  # columns


def chart_document(
    position: Position,
    panels: list[Panel],
    values: Mapping[int, Sequence[Number]],
    whole_table: bool,
    on_the_page: bool = False,
) -> Document:
    """The chart. `position` is one of the first panel's, and serves for the example."""
    goal, first = position.goal, chart_panel(panels[0])
    lines = _as_lines(position.turn, first) if goal == AVERAGE else None
    grids = [] if lines else list(_keep_grids(position, panels, whole_table))
    steps = [*_steps(position, panels, grids), *_example(position, first)]
    sections = [*_audience(position, on_the_page), Section("How to read it", steps), *grids]
    if lines:
        sections.append(Section("Which spares to keep", lines))
    for panel in panels:
        where = f", {_facing(position, panel.standings)}" if whole_table else ""
        if (skips := skip_marks(panel)) and goal == AVERAGE:
            throws = ", ".join(
                together([throw]) for throw in sorted(skips, key=lambda t: (len(t), t))
            )
            sections.append(Section("Skip these throws", [f"{throws}."]))
        elif skips:
            sections.append(GridSection(f"Skip these throws{where}", [], grid(panel.axis, skips)))
    if exceptions := [each for panel in panels for each in panel.exceptions]:
        sections.append(_exceptions(position, exceptions))
    sections.append(_values(position, values))
    footer = f"Goal: {goal.describe(position.game)}. Rules: {rules_text(position.rules, goal)}."
    if assumption := position.game.assumption:
        footer += f" It assumes that {assumption}."
    return Document(f"Threes Away: {_title(position, whole_table)}", sections, footer)


def _audience(position: Position, on_the_page: bool) -> list[Section]:
    """Who a chart that knows no opponents is for, and what the others should use."""
    card = "the Advise tab" if on_the_page else "the card (threes card --players N)"
    if not is_supported(position.rules, "card"):
        card = "the booklet (threes chart --players N)"
    if isinstance(position.goal, Beat):
        line = f"{_table_sizes_suited(position.rules, position.goal.tie_value)}, use {card}."
    elif position.goal == AVERAGE and not is_for_a_match(position.rules):
        aim = "To win" if on_the_page else "To win the pot"  # the page may be playing a match
        line = f"A player who wants the lowest average score. {aim}, use {card}."
    else:
        return []
    return [Section("Who it is for", [line])]


def _table_sizes_suited(rules: Rules, tie_value: Fraction) -> str:
    """Say for how many players a tie has this value, and begin a sentence about the others."""
    sizes = range(2, MOST_PLAYERS + 1)
    suited = [n for n in sizes if tie_value_for_last_seat(rules, n, score=1) == tie_value]
    worth = f"a tie is worth {tie_value} of a win"
    if len(suited) == 1:
        return (
            f"The last of {suited[0]} players, since it assumes that {worth}. For any other "
            "number of players, or an earlier seat"
        )
    size = "as it is with any number of players" if suited else "which fits no number of players"
    return f"The last player to throw, if {worth}, {size}. In an earlier seat"


def _keep_grids(
    position: Position, panels: list[Panel], whole_table: bool
) -> Iterator[NarrowSection]:
    """A grid for each panel of a booklet, or else for each number of spares."""
    for panel in panels:
        marks = keep_marks(panel, position.turn.die)
        if whole_table:
            yield _keep_grid(_facing(position, panel.standings).capitalize(), panel.axis, marks)
            continue
        for size in sorted(set(map(len, marks))):
            some = {spares: row for spares, row in marks.items() if len(spares) == size}
            yield _keep_grid(counted(size, "spare"), panel.axis, some)


def _keep_grid(heading: str, axis: str, marks: Marks) -> NarrowSection:
    if all(mark == THROW for row in marks.values() for mark in row.values()):
        return NarrowSection(heading, ["Keep no spare."])
    return GridSection(heading, [], grid(axis, marks))


def _title(position: Position, whole_table: bool) -> str:
    game = position.game
    if game.players == 1:
        return (
            "the lowest average"
            if position.goal == AVERAGE
            else "a chart for the last player to throw"
        )
    where = f"{game.players} players" if whole_table else game.describe(position.standing)
    return ", ".join([where, *game.notes(position.standing)])


def _is_for_the_pot(position: Position) -> bool:
    return position.goal.name in POT_GOALS


def _steps(position: Position, panels: list[Panel], grids: list[NarrowSection]) -> Iterator[str]:
    rules, turn = position.rules, position.turn
    if most_thrown(turn) < turn.dice:
        yield f"Throws of over {most_thrown(turn)} dice are left out."
    if any(panel.exceptions for panel in panels):
        yield "If your throw is among the exceptions at the end, keep what they say. Otherwise:"
    before = "Read each die as its underside. " if rules.called_bottoms else ""
    before += "Turn each die to its cheaper side. " if rules.bottoms == "flip" else ""
    zeros = " and ".join(str(face) for face in turn.die.faces if not turn.die.points_of(face))
    if rules.die and rules.die.points != usual_die(rules.zero_face).points:
        yield "Lowest means fewest points, and dice are named by their faces' numbers."
    if rules.skip:
        no_zero = f"a throw has no {zeros.replace('and', 'or')} and " if zeros else ""
        marked = f", with your points as they are: {SKIP} means skip" if grids else ""
        yield (
            f"{before}If {no_zero}you may skip, first look for the throw "
            f"among the skips{marked}. After a skip, "
            "the next step takes at least your two lowest dice."
        )
    first = f"every {zeros}, or if there is none " if zeros else ""
    yield (
        f"{'' if rules.skip else before}Set aside {first}the lowest die. "
        "The other dice are your spares."
    )
    if grids:
        yield _how_to_find_a_cell(position, panels)
        used = {cell for each in grids for row in each.table[1:] for cell in row[1:]}
        yield " ".join(
            meaning for mark, meaning in _MEANINGS.items() if mark in {*used, "1", THROW}
        )


def _how_to_find_a_cell(position: Position, panels: list[Panel]) -> str:
    limit = "the score to beat" + ("" if position.game.cap is None else " (or with none, the cap)")
    room = f"your room: {limit} less all your points now aside"
    axes: tuple[str, ...] = tuple(sorted({panel.axis for panel in panels}))
    column = {
        ("room",): room,
        ("points",): "all your points now aside",
        ("points", "room"): f"your points now aside, or {room}",
    }[axes]
    sentences = ["Find your seat and the score to beat."] if panels[1:] else []
    sentences.append(f"Find your spares' row, and the column for {column}.")
    sentences.append("The last column serves for all higher numbers.")
    if position.rules.moon != "none":
        sentences.append("If your points are already too high, keep no spare.")
    elif position.beat is not None:
        sentences.append("Points above the score to beat are bust.")
    return " ".join(sentences)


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
        lines.append(f"{counted(size, 'spare')}: " + "; else ".join([*choices, rest]) + ".")
    return lines or ["There is never a choice."]


def _choice(size: int, count: int, most: int) -> str:
    if count == 1:
        limit = f"{most} or less" if most > 1 else most
        return f"keep {'it' if size == 1 else 'the lowest'} if it counts {limit}"
    which = "them all" if count == size else f"the lowest {formatting.count_word(count)}"
    return f"keep {which} if they total {most} or less"


def _exceptions(position: Position, exceptions: list[Exceptional]) -> Section:
    where = defaultdict[tuple[int, State, Faces, Faces], list[Standing]](list)
    for standing, state, throw, keep in exceptions:
        where[standing.seat, state, throw, keep].append(standing)
    throws = defaultdict[tuple[int, int, int, bool, Faces, str], list[Faces]](list)
    for (seat, state, throw, keep), standings in where.items():
        when = _facing(position, standings)
        throws[seat, -state.left, state.points, state.skipped, keep, when].append(throw)
    table = [["Points aside", "Throw", "When", "Keep"]]
    for (_, _, points, skipped, keep, when), alike in sorted(throws.items()):
        aside = f"{points} after a skip" if skipped else str(points)
        table.append([aside, together(alike), when, keep_shown(keep)])
    return Section("Exceptions", ["The points aside are those from before the throw."], table)


def _facing(position: Position, standings: list[Standing]) -> str:
    """Some of a seat's standings in words, as in "seat 3: against 1-4 (tied)"."""
    seat, mine, every = standings[0].seat, _holders(standings), position.problem.standings
    possible = _holders(each for each in every if each.seat == seat)
    beats = defaultdict[str, list[int]](list)
    for beat, held in mine.items():
        if beat is not None:
            note = f" (held by {_runs(held, position.game.seats)})"
            if held in ([1], possible[beat][1:]):
                note = " (not tied)" if held == [1] else " (tied)"
            beats["" if held == possible[beat] else note].append(beat)
    parts = ["no score to beat"] if None in mine else []
    can_be = position.turn.possible_scores()
    parts += [f"against {_runs(scores, can_be)}{note}" for note, scores in beats.items()]
    return (f"seat {seat}: " if _is_for_the_pot(position) else "") + "; ".join(parts)


def _holders(standings: Iterable[Standing]) -> dict[int | None, list[int]]:
    found = defaultdict(list)
    for each in standings:
        found[each.beat].append(each.held_by)
    return {beat: sorted(held) for beat, held in found.items()}


def _runs(numbers: list[int], among: Sequence[int]) -> str:
    """Numbers as in "0-2, 5". A run may pass over numbers that are not `among` those possible."""
    groups = groupby(sorted({*among, *numbers}), key=numbers.__contains__)
    runs = [list(run) for is_in, run in groups if is_in]
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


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
        table.append([counted(left, "die"), *cells, *[""] * (width - len(cells))])
    meaning = "average score" if goal == AVERAGE else goal.value_name.lower()
    line = f"The {meaning}{', in percent,' if goal.is_chance else ''} before these dice are thrown"
    if _is_for_the_pot(position):
        line += f" ({position.game.describe(position.standing)})"
    return NarrowSection(
        "What it rests on", [f"{line}. Best play keeps what leads to the best of these."], table
    )
