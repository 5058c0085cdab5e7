"""threes page"""

from argparse import ArgumentParser, Namespace

from threes_away.cli import flags
from threes_away.errors import whole_number
from threes_away.files import write_whole
from threes_away.shelf import Shelf
from threes_away.show.page import MOST_PLAYERS, build_page

USAGE = "--out FILE [options]"
EXAMPLES = """
  threes page --out threes.html
  threes page --out ours.html --ties tied --moon build --players 6"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--out", required=True, metavar="FILE", help="the HTML file to write")
    flags.add_facts(parser, players=f"the most players that it serves (default {MOST_PLAYERS})")
    flags.add_common(parser)


def run(args: Namespace) -> None:
    most = MOST_PLAYERS if args.players is None else args.players
    whole_number("--players", most, 2, MOST_PLAYERS)
    write_whole(args.out, [build_page(flags.rules_from(args), most, Shelf(args.tables))])
    flags.report_written(args, [args.out])
