"""threes chart"""

from argparse import ArgumentParser, Namespace

from threes_away.api.chart import chart
from threes_away.cli import flags

USAGE = "[options]"
EXAMPLES = """
  threes chart --goal beat --out chart.pdf      against every score, on one page
  threes chart --goal average                   a few lines
  threes chart --players 4 --seat 2 --beat 5    one position of the pot game
  threes chart --players 4 --out booklet.pdf    a whole table"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--out", metavar="FILE", help="write a .pdf, .md, .html or .txt")
    flags.add_facts(
        parser,
        *(name for name in flags.ALL_FACTS if name != "goal"),
        goal="money with --pot, win with --players, else beat; or average",
    )
    flags.add_common(parser)


def run(args: Namespace) -> None:
    flags.show(args, chart(**flags.keywords(args)), f"Wrote {args.out}" if args.out else None)
