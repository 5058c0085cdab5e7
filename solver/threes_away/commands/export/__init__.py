"""`threes export` and `export()`: strategy tables for other programs."""

import os
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from typing import Literal, Unpack, get_args, overload

from threes_away import progress
from threes_away.advisor.facts import MOST_POT_DICE, Facts, given, with_rounds
from threes_away.advisor.keywords import public
from threes_away.advisor.question import beat_goal, read_payoff, read_question, read_standings
from threes_away.advisor.table_source import TableSource
from threes_away.commands import flags
from threes_away.commands.arguments import (
    USUAL_PLAYERS,
    output_path,
    problems_named,
    require_tables,
)
from threes_away.commands.export.folder import write_folder
from threes_away.commands.export.table import Export
from threes_away.errors import InputError, option, quoted
from threes_away.files import FilePath, checked_path, write_atomically
from threes_away.game.goal import AVERAGE
from threes_away.game.pay_table import PayoffGiven
from threes_away.game.position import Problem, solo_problem
from threes_away.game.rules import STANDARD, Rules
from threes_away.game.size import listing_seconds, throws_per_turn
from threes_away.game.supported import check_supported
from threes_away.progress import note_unused
from threes_away.render.result import Written
from threes_away.user_code import UserFunction

Format = Literal["csv", "json", "markdown", "js", "tables"]
FORMATS = get_args(Format)
ENDINGS: dict[str, Format] = {
    ".csv": "csv",
    ".json": "json",
    ".md": "markdown",
    ".markdown": "markdown",
    ".js": "js",
    ".mjs": "js",
}
SPREADSHEET_ROWS = 1_048_576


@overload
def export(
    format: Format | None = ...,
    *,
    out: None = None,
    strategy: FilePath | UserFunction | None = ...,
    payoff: PayoffGiven | None = ...,
    rules: Rules = ...,
    tables: FilePath | None = ...,
    **facts: Unpack[Facts],
) -> Export: ...
@overload
def export(
    format: Format | None = ...,
    *,
    out: FilePath,
    strategy: FilePath | UserFunction | None = ...,
    payoff: PayoffGiven | None = ...,
    rules: Rules = ...,
    tables: FilePath | None = ...,
    **facts: Unpack[Facts],
) -> Written: ...
@public
def export(
    format: Format | None = None,
    *,
    out: FilePath | None = None,
    strategy: FilePath | UserFunction | None = None,
    payoff: PayoffGiven | None = None,
    rules: Rules = STANDARD,
    tables: FilePath | None = None,
    **facts: Unpack[Facts],
) -> Export | Written:
    """The best move in every position, written to `out` if that is given.

    The format follows from the ending of `out`, and is else CSV. A `strategy`, as for `grade`, is
    written in place of best play.

    >>> export(beat=5).rows()[1]
    {'beat': 5, 'score': 0, 'dice': '1 1 1 1 2', 'keep': '1', 'value': 0.35..., ...}
    """
    source, path = TableSource(tables), None if out is None else checked_path(option("out"), out)
    format, strategy = _format_of(format, path), None if strategy == "perfect" else strategy
    rules = with_rounds(rules, facts.get("rounds"))
    if payoff is not None and format in ("tables", "js"):
        raise InputError(f"this format cannot hold a {option('payoff')}, but CSV and JSON can")
    if format == "tables":
        if strategy is not None:
            raise InputError(f"{option('format', format)} holds best play only: choose another")
        return _write_tables(path, rules, facts, source)
    path = None if path is None else output_path("out", path)
    if strategy == "card" and not given(facts) and payoff is None:
        facts["players"] = USUAL_PLAYERS
    if format == "js":
        return _write_module(path, rules, facts, strategy, source)
    if payoff is None:
        position, standings = read_standings(rules, facts)
    else:
        position = read_payoff(rules, payoff, facts)
        standings = [position.standing]
    problem = position.problem
    if position.goal == AVERAGE:
        note_unused(facts, ["beat"], "goal average plays the same against every score")
    each = 4e-6 * throws_per_turn(problem.turn) + listing_seconds(problem.turn)
    progress.warn_if_long("Writing", len(standings) * each)
    listing = None
    if strategy is not None:
        from threes_away.commands.export.listing import listing_of

        listing = listing_of(strategy, rules, source, [(problem, each) for each in standings])
        standings = [each for _, each in listing.plans]  # it may tell more of them apart
    table = Export(format, rules, source.solution(problem), standings, listing)
    if format == "csv" and (count := table.row_count()) >= SPREADSHEET_ROWS:
        progress.notice(
            f"this table has {count:,} rows, and a spreadsheet shows only {SPREADSHEET_ROWS:,}: "
            f"{option('seat')} and {option('beat')} narrow it"
        )
    if path is None:
        return table
    write_atomically(path, map(str.encode, table.chunks()))
    return Written(written=[path], rules=rules, _problem=problem)


def _format_of(format: Format | None, path: str | None) -> Format:
    usual = ENDINGS.get(os.path.splitext(path or "")[1].lower())
    if format is None and path is not None and usual is None:
        raise InputError(f"give {option('format')}, or a name that ends in {', '.join(ENDINGS)}")
    if format not in (None, *FORMATS):
        raise InputError(f"{quoted(format)} is no format: use {', '.join(FORMATS)}")
    if format and usual and usual != format:
        progress.notice(f"{path} is written as {format}, whatever its name ends in")
    return format or usual or "csv"


def _write_module(
    path: str | None,
    rules: Rules,
    facts: Facts,
    strategy: FilePath | UserFunction | None,
    source: TableSource,
) -> Written:
    from threes_away.commands.export.listing import listing_of
    from threes_away.commands.export.module import WrittenModule, build_module, declarations_path
    from threes_away.players.built_in import BUILT_IN
    from threes_away.players.slip import parse_slip
    from threes_away.web.linker import web_file

    check_supported(rules, "module")
    if path is None:
        raise InputError(f"{option('format', 'js')} writes a file: give {option('out')}")
    if given(facts) or rules == STANDARD or not source.folder.is_shipped:
        problems = problems_named(rules, facts, source)
    else:  # what ships for the book's rules
        tables = range(2, 9) if rules.dice <= MOST_POT_DICE else []
        problems = [solo_problem(AVERAGE, rules), solo_problem(beat_goal(rules), rules)]
        problems += [read_question(rules, players=count, goal="win").problem for count in tables]
    if any(each != each.at(replace(each.game, rules=rules)) for each in problems):
        raise InputError("the folder has tables for other rules than these: name one game")
    types, every = declarations_path(path), _with_later_rounds(problems, source)
    named = [(problem, each) for problem in problems for each in problem.standings]
    slip = parse_slip(strategy)
    if strategy is None or slip is not None or strategy in BUILT_IN:
        note_unused(facts, ["seat", "held_by", "tied"], "the module holds every position")
        if facts.get("beat") is not None:
            progress.notice(f"{option('beat')} does not narrow the module, which has every score")
    elif given(facts):  # a user's own may be made for one seat or one score
        named = [(problems[0], each) for each in read_standings(rules, facts)[1]]
    listing = None
    if strategy is not None and slip is None:  # a slip needs only the tables
        others = [(problem, each) for problem in every for each in problem.standings]
        listing = listing_of(strategy, rules, source, named, others)
    module = build_module(rules, list(map(source.solution, every)), listing, slip)
    write_atomically(path, [module.encode()])
    if types:
        write_atomically(types, [web_file("declarations.d.ts").encode()])
    return WrittenModule(written=[path], declarations=types, rules=rules, _problem=problems[-1])


def _with_later_rounds(problems: list[Problem], source: TableSource) -> list[Problem]:
    """The problems, and those of their replays and play-offs that are solved exactly."""
    require_tables(problems, "this format")
    later = (each.at(game) for each in problems for game in source.solution(each).values_by_round)
    return list(dict.fromkeys([*problems, *(each for each in later if each.is_exact)]))


def _write_tables(folder: str | None, rules: Rules, facts: Facts, source: TableSource) -> Written:
    if folder is None:
        raise InputError(f"{option('format', 'tables')} writes a folder: give {option('out')}")
    problems = _with_later_rounds(problems_named(rules, facts, source), source)
    note_unused(facts, ["seat", "beat", "held_by", "tied"], "a table holds every position")
    note_unused(vars(rules), ["called_bottoms"], "give advisor.py the undersides of the dice")
    return write_folder(folder, problems, rules, source)


USAGE = "--out PATH [options]"
EXAMPLES = """
  threes export --out average.csv
  threes export --beat 5 --out beat5.md
  threes export --players 4 --seat 4 --out last.json
  threes export --players 4 --out threes.mjs                     a JavaScript bot of any strength
  threes export --strategy bot.py:choose --out mine.mjs          your own, or a policy file
  threes export --format tables --out my-tables                  all that ships
  threes export --format tables --out my-tables --players 3 --ties tied"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--format",
        choices=FORMATS,
        help="default: as --out ends, or csv. tables writes a folder of tables with advisor.py",
    )
    parser.add_argument(
        "--out", metavar="PATH", help="a file (default: standard output), or a folder for tables"
    )
    parser.add_argument(
        "--strategy", metavar="NAME", help="any strategy of `threes grade` (default perfect)"
    )
    flags.add_payoff(parser, "play for this")
    flags.add_facts(parser, *flags.ALL_FACTS)
    flags.add_common(parser)


def run(args: Namespace) -> None:
    keywords = flags.keywords(args, "out")
    if args.out in (None, "-"):
        table = export(**keywords, out=None)
        note_unused(
            vars(args), ["json"], "it reports the files of --out; --format sets the table's"
        )
        flags.note_rules_without_effect(args, table, names_them=args.format == "markdown")
        sys.stdout.writelines(table.chunks())
    else:
        flags.show(args, export(**keywords, out=str(args.out)))
