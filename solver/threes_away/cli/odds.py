"""threes odds"""

from argparse import ArgumentParser, Namespace

from threes_away.cli import flags
from threes_away.coach.odds import odds_of
from threes_away.errors import InputError, whole_number
from threes_away.game.position import points_aside
from threes_away.game.turn import state_of
from threes_away.shelf import Shelf
from threes_away.show.odds import odds_json, odds_text

USAGE = "[options]"
EXAMPLES = """
  threes odds                         a whole turn, for the lowest average
  threes odds --kept 3 3 --beat 5     three dice left, against a score of 5
  threes odds --players 4 --plot odds.png"""


def configure(parser: ArgumentParser) -> None:
    flags.add_aside(parser)
    parser.add_argument("--left", type=int, metavar="N", help="the dice left, to go with --score")
    flags.add_plot(parser)
    flags.add_facts(parser, *flags.ALL_FACTS)
    flags.add_common(parser)


def run(args: Namespace) -> None:
    setting = flags.setting_from(args)
    rules = setting.rules
    kept = flags.kept_from(args, rules)
    if args.left is not None:
        left = whole_number("--left", args.left, 1, rules.dice)
    elif args.score and kept is None:
        raise InputError("--score does not say how many dice are left: add --left, or use --kept")
    elif (left := rules.dice - len(kept or ())) < 1:
        raise InputError(f"--kept leaves none of the {rules.dice} dice to throw")
    points = points_aside(rules, left, kept, args.score)
    turn = Shelf(args.tables).turn(setting.game, setting.situation, args.exact)
    odds = odds_of(setting, turn, state_of(rules, left, points))
    if args.plot:
        from threes_away.show import plots

        plots.save(plots.scores(setting, odds), args.plot)
    if args.json:
        flags.print_json(odds_json(setting, odds), rules)
    else:
        print(odds_text(setting, odds, left, points))
