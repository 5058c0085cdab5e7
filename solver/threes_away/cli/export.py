"""threes export"""

import os
import sys
from argparse import ArgumentParser, Namespace

from threes_away import progress
from threes_away.cli import flags
from threes_away.errors import InputError
from threes_away.files import write_whole
from threes_away.game.position import Setting
from threes_away.game.pot import Situation, game_at, is_exact, situations_of
from threes_away.game.size import listing_seconds, positions_in_turn
from threes_away.lookup.table_file import encode, file_name
from threes_away.shelf import Shelf
from threes_away.show.exports import FORMATS, about, rows_of

USAGE = "--format F --out PATH [options]"
EXAMPLES = """
  threes export --format csv --out average.csv
  threes export --format markdown --beat 5 --out beat5.md
  threes export --format json --players 4 --seat 4 --out last.json
  threes export --format tables --out my-tables                  all that ships
  threes export --format tables --out my-tables --players 3 --ties tied"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--format",
        required=True,
        choices=[*FORMATS, "tables"],
        help="tables is the advisor's own format, for --tables",
    )
    parser.add_argument(
        "--out", metavar="PATH", help="a file (default: standard output), or a folder for tables"
    )
    flags.add_facts(parser, *flags.ALL_FACTS)
    flags.add_common(parser)


def run(args: Namespace) -> None:
    shelf = Shelf(args.tables)
    if args.format == "tables":
        written = _write_tables(args, shelf)
    else:
        setting, situations = _chosen(args)
        each = 1.2e-5 * positions_in_turn(setting.rules) + listing_seconds(setting.rules)
        progress.warn_if_long("Writing", len(situations) * each)
        table = shelf.table(setting.game)
        text = FORMATS[args.format](
            about(table, setting.rules), rows_of(table, setting.rules, situations)
        )
        if args.out in (None, "-"):
            sys.stdout.writelines(text)
            return
        write_whole(args.out, map(str.encode, text))
        written = [args.out]
    flags.report_written(args, written)


def _chosen(args: Namespace) -> tuple[Setting, list[Situation]]:
    """The game, and its situations that agree with --seat, --beat and --held-by."""
    if args.beat is not None and (args.seat is not None or args.players is None):
        setting = flags.setting_from(args)
        return setting, [setting.situation]
    setting = flags.whole_game_from(args)
    wanted = {k: v for k, v in flags.facts_from(args).items() if k in Situation._fields}
    situations = [s for s in situations_of(setting.game) if wanted.items() <= s._asdict().items()]
    if not situations:
        raise InputError("no position of this game has that --seat, --beat and --held-by")
    return setting, situations


def _write_tables(args: Namespace, shelf: Shelf) -> list[str]:
    if args.out in (None, "-"):
        raise InputError("--format tables writes a folder: give --out")
    games = dict.fromkeys(flags.games_from(args, shelf))
    for game in list(games):  # a folder must also serve the replays and play-offs
        later = (game_at(game, stage) for stage in shelf.table(game).worths)
        games |= dict.fromkeys(filter(is_exact, later))
    try:
        os.makedirs(args.out, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {args.out}: {error.strerror}") from None
    paths = [os.path.join(args.out, file_name(game)) for game in games]
    for game, path in zip(games, paths, strict=True):
        write_whole(path, [encode(shelf.table(game))])
    return paths
