"""threes seats"""

from argparse import ArgumentParser, Namespace

from threes_away.cli import flags
from threes_away.coach.odds import seats_of
from threes_away.shelf import Shelf
from threes_away.show.odds import seats_json, seats_text

USAGE = "--players N [options]"
EXAMPLES = """
  threes seats --players 4
  threes seats --players 2 --exact
  threes seats --players 3 --goal money --ties tied"""


def configure(parser: ArgumentParser) -> None:
    flags.add_exact(parser)
    flags.add_plot(parser)
    flags.add_facts(parser, "players", "round", "pot", "at_table", goal=flags.POT_GOAL_HELP)
    flags.add_common(parser)


def run(args: Namespace) -> None:
    setting = flags.pot_game_from(args)
    seats = seats_of(setting, Shelf(args.tables), args.exact)
    if args.plot:
        from threes_away.show import plots

        plots.save(plots.seats(setting, seats), args.plot)
    if args.json:
        flags.print_json(seats_json(setting, seats), setting.rules)
    else:
        print(seats_text(setting, seats))
