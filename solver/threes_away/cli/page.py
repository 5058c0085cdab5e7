"""threes page"""

from argparse import ArgumentParser, Namespace

from threes_away.api.page import page
from threes_away.cli import flags
from threes_away.show.page import MOST_PLAYERS

USAGE = "(--out FILE | --site DIR) [options]"
EXAMPLES = """
  threes page --out threes.html
  threes page --site ours --ties tied --moon build --players 6"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--out", metavar="FILE", help="write it as one HTML file")
    parser.add_argument(
        "--site", metavar="DIR", help="write it as a site to host, which phones can install"
    )
    flags.add_facts(parser, players=f"the most players that it serves (default {MOST_PLAYERS})")
    flags.add_common(parser)


def run(args: Namespace) -> None:
    flags.show(args, page(**flags.keywords(args)))
