"""threes seats"""

from argparse import ArgumentParser, Namespace

from threes_away.api.seats import seats
from threes_away.cli import flags

USAGE = "--players N [options]"
EXAMPLES = """
  threes seats --players 4
  threes seats --players 2 --exact
  threes seats --players 3 --goal money --ties tied"""


def configure(parser: ArgumentParser) -> None:
    flags.add_exact(parser)
    flags.add_plot(parser)
    flags.add_facts(
        parser, "players", "round", "pot", "at_table", "totals", goal=flags.POT_GOAL_HELP
    )
    flags.add_common(parser)


def run(args: Namespace) -> None:
    flags.show(args, seats(**flags.keywords(args)))
