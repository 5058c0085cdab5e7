"""threes odds"""

from argparse import ArgumentParser, Namespace

from threes_away.api.odds import odds
from threes_away.cli import flags

USAGE = "[options]"
EXAMPLES = """
  threes odds                         a whole turn, for the lowest average
  threes odds --kept 3 3 --beat 5     three dice left, against a score of 5
  threes odds --players 4 --plot odds.png"""


def configure(parser: ArgumentParser) -> None:
    flags.add_aside(parser)
    flags.add_exact(parser)
    parser.add_argument("--left", type=int, metavar="N", help="the dice left, to go with --score")
    flags.add_plot(parser)
    flags.add_facts(parser, *flags.ALL_FACTS)
    flags.add_common(parser)


def run(args: Namespace) -> None:
    flags.show(args, odds(**flags.keywords(args)))
