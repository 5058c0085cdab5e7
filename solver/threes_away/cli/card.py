"""threes card"""

from argparse import ArgumentParser, Namespace

from threes_away.api.card import card
from threes_away.cli import flags

USAGE = "[options]"
EXAMPLES = """
  threes card --players 3
  threes card --players 5 --ties tied --out card.pdf"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--out", metavar="FILE", help="write a .pdf, .md, .html or .txt")
    flags.add_facts(parser, players=flags.PLAYERS_HELP)
    flags.add_common(parser)


def run(args: Namespace) -> None:
    result = card(**flags.keywords(args))
    flags.show(args, result, f"Wrote {args.out}" if args.out else None)
