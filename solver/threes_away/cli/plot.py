"""threes plot"""

from argparse import ArgumentParser, Namespace

from threes_away.cli import flags
from threes_away.coach.odds import odds_of, seats_of
from threes_away.game.turn import state_of
from threes_away.shelf import Shelf
from threes_away.show import plots

USAGE = "KIND --out FILE [options]"
EXAMPLES = """
  threes plot scores --out scores.png            the chance of each score
  threes plot targets --out targets.svg          the chance against each score to beat
  threes plot seats --players 6 --out seats.png  the worth of each seat
  threes plot policy --beat 7 --out policy.png   a map of the best keeps"""


def configure(parser: ArgumentParser) -> None:
    kinds = ["scores", "targets", "seats", "policy"]
    parser.add_argument("kind", choices=kinds, metavar="KIND", help=", ".join(kinds))
    parser.add_argument(
        "--out", required=True, type=flags.picture, metavar="FILE", help="a .png or an .svg"
    )
    flags.add_facts(parser, *flags.ALL_FACTS)
    flags.add_common(parser)


def run(args: Namespace) -> None:
    shelf = Shelf(args.tables)
    if args.kind == "seats":
        setting = flags.pot_game_from(args)
        figure = plots.seats(setting, seats_of(setting, shelf))
    elif args.kind == "targets":
        setting = flags.setting_from(args, goal="beat", beat=args.beat or 0)
        figure = plots.targets(setting, shelf.table(setting.game))
    else:
        setting = flags.setting_from(args)
        turn = shelf.turn(setting.game, setting.situation)
        if args.kind == "policy":
            figure = plots.policy(setting, turn)
        else:
            start = state_of(setting.rules, setting.rules.dice, 0)
            figure = plots.scores(setting, odds_of(setting, turn, start))
    plots.save(figure, args.out)
    flags.report_written(args, [args.out])
