"""threes page"""

from argparse import ArgumentParser, Namespace

from threes_away.api.page import page
from threes_away.cli import flags
from threes_away.show.page import MOST_PLAYERS

USAGE = "--out FILE [options]"
EXAMPLES = """
  threes page --out threes.html
  threes page --out ours.html --ties tied --moon build --players 6"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--out", required=True, metavar="FILE", help="the HTML file to write")
    flags.add_facts(parser, players=f"the most players that it serves (default {MOST_PLAYERS})")
    flags.add_common(parser)


def run(args: Namespace) -> None:
    flags.show(args, page(**flags.keywords(args)))
