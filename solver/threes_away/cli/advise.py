"""threes advise"""

from argparse import ArgumentParser, Namespace

from threes_away.cli import flags
from threes_away.lookup.advice import Advice
from threes_away.shelf import Shelf
from threes_away.show.advice import advice_json, advice_text

USAGE = "DICE [options]"
EXAMPLES = """
  threes advise 3 3 2 2 2                           for the lowest average
  threes advise 33146 --beat 5                      against a score of 5
  threes advise 1 4 6 --kept 3 3 --beat 5           on a later throw
  threes advise 33146 --players 4 --seat 2 --beat 5 for the best chance of the pot
  threes advise 33146 --players 4 --pot 12          for the most money"""
KEEPS_SHOWN = 5


def configure(parser: ArgumentParser) -> None:
    flags.add_throw(parser)
    parser.add_argument("--all", action="store_true", help="list every keep")
    flags.add_common(parser)


def run(args: Namespace) -> None:
    setting, throw, points = flags.throw_from(args)
    turn = Shelf(args.tables).turn(setting.game, setting.situation, args.exact)
    advice = Advice(setting, turn, throw, points)
    if args.json:
        flags.print_json(advice_json(setting, advice), setting.rules)
    else:
        print(
            advice_text(setting, advice, None if args.all else KEEPS_SHOWN, " (--all lists them)")
        )
