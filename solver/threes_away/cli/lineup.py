"""threes lineup"""

from argparse import ArgumentParser, Namespace

from threes_away.api.lineup import lineup
from threes_away.cli import flags

USAGE = "[NAME=]STRATEGY ... [options]"
EXAMPLES = """
  threes lineup perfect twos twos twos
  threes lineup Me=perfect Dave=ones Sue=bot.py:choose hasty --games 40 --stake 5 --first winner
  threes lineup best book hasty      what knowing their habits would add"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "players",
        nargs="+",
        metavar="PLAYER",
        help="2 to 8, in order: any strategy of `threes grade`, or best",
    )
    parser.add_argument("--games", type=int, metavar="N", help="also an evening of N games")
    parser.add_argument("--stake", type=float, metavar="X", help="what an ante is (default 1)")
    parser.add_argument("--seed", type=int, metavar="S", help="for the evening (default 1)")
    flags.add_exact(parser)
    flags.add_plot(parser)
    flags.add_common(parser)


def run(args: Namespace) -> None:
    flags.show(args, lineup(**flags.keywords(args)))
