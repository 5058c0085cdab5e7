"""`threes chart` and `chart()`: best play on a page."""

from argparse import ArgumentParser, Namespace
from typing import Unpack

from threes_away.advisor.question import Facts, position_of
from threes_away.advisor.table_source import Path, TableSource
from threes_away.commands import flags
from threes_away.commands.arguments import given, public, whole_game
from threes_away.commands.chart.document import chart_document
from threes_away.commands.chart.panels import most_thrown, panels_of
from threes_away.commands.chart.result import Chart, chart_panel
from threes_away.commands.documents import document_path, write_document
from threes_away.errors import InputError
from threes_away.game.exact import Number
from threes_away.game.goal import AVERAGE, POT_GOALS, Beat
from threes_away.game.position import Position
from threes_away.game.rules import STANDARD, Rules
from threes_away.game.situation import OPENING, Situation
from threes_away.game.solution import Solution, SolvedTurn
from threes_away.game.turn import State
from threes_away.progress import note_unused

EXAMPLE_BEAT = 4


@public
def chart(
    *,
    out: Path | None = None,
    rules: Rules = STANDARD,
    tables: Path | None = None,
    **facts: Unpack[Facts],
) -> Chart:
    """All of best play: against any score, for the average, or for a seat or a table of `players`.

    `out` is a .pdf, .md, .html or .txt.

    >>> rows = chart(goal="beat").rows
    >>> len(rows), rows[7]
    (76, ChartRow(spares=[(1, 4)], keep=[0, 0, 0, 1, 1, 0, 2]))
    """
    path, known = document_path(out), given(facts) or Facts(goal="beat")
    is_a_match = bool(rules.rounds or known.keys() & {"rounds", "totals"}) and "pot" not in known
    for_the_pot = known.get("goal", "match" if is_a_match else "win") in POT_GOALS
    if "players" in known and "beat" not in known and for_the_pot:
        position = whole_game(rules, known)
        note_unused(known, ["held_by", "tied"], "they go with a score to beat")
        situations = [s for s in position.problem.situations if known.get("seat") in (None, s.seat)]
        if not situations:
            raise InputError(f"there is no seat {known['seat']} among {known['players']} players")
        position = position._replace(situation=situations[0])
    else:
        if known.get("goal", "beat" if "tie_value" in known else None) == "beat":
            known.setdefault("beat", min(EXAMPLE_BEAT, 6 * rules.dice))
        position = position_of(rules, **known)
        situations = [position.situation]
    result = chart_at(position, situations, TableSource(tables))
    write_document(path, result._document)
    return result


def chart_at(position: Position, situations: list[Situation], source: TableSource) -> Chart:
    """The chart of these situations, with its example in `position`."""
    if position.goal == AVERAGE:
        note_unused({"beat": position.beat}, ["beat"], "goal average plays alike against any score")
        position = position._replace(situation=OPENING)
    solution = source.solution(position.problem)
    panels = list(map(chart_panel, panels_of(solution, situations)))
    values, alone = _values(position, solution), len(panels) == 1
    return Chart(
        goal=position.goal.name,
        axis=panels[0].axis if alone else None,
        exceptions=panels[0].exceptions if alone else None,
        skips=panels[0].skips if alone else None,
        panels=None if alone else panels,
        values=values,
        rules=position.rules,
        _panels=panels,
        _position=position,
        _document=chart_document(position, panels, values, whole_table=len(situations) > 1),
    )


def _values(position: Position, solution: Solution) -> dict[int, list[Number]]:
    """V by the dice left, and by the room for goal `beat` or else the points aside."""

    def value(solved: SolvedTurn, state: State) -> Number:
        return solved.value(state) if (exact := solved.exact(state)) is None else exact

    turn = position.turn
    levels = [
        level for level in turn.levels if level.left <= most_thrown(turn) and not level.skipped
    ]
    if isinstance(position.goal, Beat):
        targets = list(solution.turns.values())
        return {v.left: [value(each, State(v.left, 0)) for each in targets] for v in levels}
    solved = solution.turn(position.situation)
    return {v.left: [value(solved, state) for state in turn.states_in(v)] for v in levels}


USAGE = "[options]"
EXAMPLES = """
  threes chart --goal beat --out chart.pdf      against every score, on one page
  threes chart --goal average                   a few lines
  threes chart --players 4 --seat 2 --beat 5    one position of the pot game
  threes chart --players 4 --out booklet.pdf    a whole table"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--out", metavar="FILE", help="write a .pdf, .md, .html or .txt")
    flags.add_facts(
        parser,
        *(name for name in flags.ALL_FACTS if name != "goal"),
        goal="money with --pot, win with --players, else beat; or average",
    )
    flags.add_common(parser)


def run(args: Namespace) -> None:
    flags.show(args, chart(**flags.keywords(args)), f"Wrote {args.out}" if args.out else None)
