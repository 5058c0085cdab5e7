"""threes explain"""

from argparse import ArgumentParser, Namespace

from threes_away.api.explain import explain
from threes_away.cli import flags

USAGE = "DICE [options]"
EXAMPLES = """
  threes explain 3 3 2 2 2
  threes explain 2 2 --score 1 --beat 5     the choice turns on what a tie is worth
  threes explain 33146 --players 4 --seat 2 --beat 5"""


def configure(parser: ArgumentParser) -> None:
    flags.add_throw(parser)
    parser.add_argument("--top", type=int, metavar="N", help="keeps to lay out (3)")
    flags.add_common(parser)


def run(args: Namespace) -> None:
    flags.show(args, explain(flags.throw_of(args), **flags.keywords(args, "throw")))
