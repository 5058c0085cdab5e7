"""export()"""

import os
from typing import Literal, Unpack, get_args, overload

from threes_away import progress
from threes_away.api.arguments import given, output_path, problems_named, public, whole_game
from threes_away.coach.shelf import Path, Shelf
from threes_away.errors import InputError, option, quoted
from threes_away.files import path_of, write_whole
from threes_away.model.facts import Facts, holders_in, note_unused, position_of
from threes_away.model.goal import AVERAGE
from threes_away.model.problem import Problem
from threes_away.model.rules import STANDARD, Rules
from threes_away.model.situation import Situation
from threes_away.model.size import listing_seconds, throws_in_turn
from threes_away.show.exports import Export
from threes_away.show.result import Written
from threes_away.store.table_file import encode, file_name

Format = Literal["csv", "json", "markdown", "tables"]
FORMATS = get_args(Format)
SPREADSHEET_ROWS = 1_048_576


@overload
def export(
    format: Format = ...,
    *,
    out: None = None,
    rules: Rules = ...,
    tables: Path | None = ...,
    **facts: Unpack[Facts],
) -> Export: ...
@overload
def export(
    format: Format = ...,
    *,
    out: Path,
    rules: Rules = ...,
    tables: Path | None = ...,
    **facts: Unpack[Facts],
) -> Written: ...
@public
def export(
    format: Format = "csv",
    *,
    out: Path | None = None,
    rules: Rules = STANDARD,
    tables: Path | None = None,
    **facts: Unpack[Facts],
) -> Export | Written:
    """The best move in every position, written to `out` if that is given.

    >>> export(beat=5).rows()[1]
    {'beat': 5, 'score': 0, 'dice': '1 1 1 1 2', 'keep': '1', 'value': 0.35..., 'exact': ...}
    """
    if format not in FORMATS:
        raise InputError(f"{quoted(format)} is no format: use {', '.join(FORMATS)}")
    shelf, path = Shelf(tables), None if out is None else path_of(option("out"), out)
    if format == "tables":
        return _write_tables(path, rules, facts, shelf)
    problem, situations = _chosen(rules, facts)
    path = None if out is None else output_path("out", out)
    each = 1.2e-5 * throws_in_turn(problem.turn) + listing_seconds(problem.turn)
    progress.warn_if_long("Writing", len(situations) * each)
    table = Export(format, rules, shelf.solution(problem), situations)
    if format == "csv" and (count := table.row_count()) >= SPREADSHEET_ROWS:
        progress.notice(
            f"this table has {count:,} rows, and a spreadsheet shows only {SPREADSHEET_ROWS:,}: "
            f"{option('seat')} and {option('beat')} narrow it"
        )
    if path is None:
        return table
    write_whole(path, map(str.encode, table.chunks()))
    return Written(written=[path], rules=rules, _goal=problem.goal)


def _chosen(rules: Rules, facts: Facts) -> tuple[Problem, list[Situation]]:
    """The problem, and its situations that agree with the seat, the score and its holders."""
    known = given({**facts, "held_by": holders_in(facts)})
    if "beat" in known and ("seat" in known or "players" not in known):
        position = position_of(rules, **facts)
        if position.goal == AVERAGE:
            note_unused(facts, ["beat"], "goal average plays the same against every score")
        return position.problem, [position.goal.solved_as(position.situation)]
    problem = whole_game(rules, facts).problem
    wanted = {name: value for name, value in known.items() if name in Situation._fields}
    situations = [each for each in problem.situations if wanted.items() <= each._asdict().items()]
    if not situations:
        raise InputError(
            f"no position of this game has that {option('seat')}, {option('beat')} "
            f"and {option('held_by')}"
        )
    return problem, situations


def _write_tables(folder: str | None, rules: Rules, facts: Facts, shelf: Shelf) -> Written:
    if folder is None:
        raise InputError(f"{option('format', 'tables')} writes a folder: give {option('out')}")
    problems = dict.fromkeys(problems_named(rules, facts, shelf))
    note_unused(facts, ["seat", "beat", "held_by", "tied"], "a table holds every position")
    note_unused(vars(rules), ["called_bottoms"], "the same table serves with it and without")
    for problem in list(problems):  # a folder must also serve the replays and play-offs
        later = map(problem.at, shelf.solution(problem).worths)
        problems |= dict.fromkeys(each for each in later if each.is_exact)
    try:
        os.makedirs(folder, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from None
    paths = [os.path.join(folder, file_name(problem)) for problem in problems]
    for problem, path in zip(problems, paths, strict=True):
        write_whole(path, [encode(shelf.solution(problem))])
    return Written(written=paths, rules=rules, _goal=next(iter(problems)).goal)
