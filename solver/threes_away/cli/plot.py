"""threes plot"""

from argparse import ArgumentParser, Namespace

from threes_away.api.plot import KINDS, plot
from threes_away.cli import flags

USAGE = "KIND --out FILE [options]"
EXAMPLES = """
  threes plot scores --out scores.png            the chance of each score
  threes plot targets --out targets.svg          the chance against each score to beat
  threes plot seats --players 6 --out seats.png  the worth of each seat
  threes plot policy --beat 7 --out policy.png   the chart of best play"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("kind", choices=KINDS, metavar="KIND", help=", ".join(KINDS))
    parser.add_argument("--out", required=True, metavar="FILE", help="a .png or an .svg")
    flags.add_facts(parser, *flags.ALL_FACTS)
    flags.add_common(parser)


def run(args: Namespace) -> None:
    flags.show(args, plot(**flags.keywords(args)))
