"""threes play"""

import os
import random
from argparse import ArgumentParser, Namespace

from threes_away.cli import flags
from threes_away.cli.session import HELP, Session
from threes_away.coach.log import plain_name
from threes_away.errors import InputError, whole_number
from threes_away.files import write_whole
from threes_away.game.position import setting_of
from threes_away.shelf import Shelf
from threes_away.show import words

USAGE = "[options]"
EXAMPLES = """
  threes play
  threes play --players 4 --seat 4 --log tonight.csv
  threes play --seed 7 --games 1 --tutor 0.5"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--name", default="You", help="your name in the log")
    parser.add_argument("--games", type=int, metavar="N", help="stop after N games (default: ask)")
    parser.add_argument("--seed", type=int, metavar="S", help="for the dice (default: random)")
    parser.add_argument(
        "--tutor",
        type=float,
        default=1.0,
        metavar="X",
        help="speak up when a keep costs over X points of chance, or X%% of an ante (default 1)",
    )
    parser.add_argument("--log", metavar="FILE", help="write a new log for `threes review`")
    flags.add_facts(
        parser,
        players="how many play, you included (default 3)",
        seat="your seat in the first game (default 1)",
        goal="win (the default) or money",
    )
    flags.add_common(parser, with_json=False)


def run(args: Namespace) -> None:
    rules, goal = flags.rules_from(args), flags.pot_goal_from(args)
    setting = setting_of(rules, goal=goal, players=3 if args.players is None else args.players)
    players = setting.game.stage.players
    you = whole_number("--seat", 1 if args.seat is None else args.seat, 1, players) - 1
    games = None if args.games is None else whole_number("--games", args.games, 1, 10_000)
    seed = random.randrange(10**6) if args.seed is None else args.seed
    whole_number("--seed", seed, 0, flags.MOST_SEED)
    if not args.tutor >= 0:
        raise InputError("--tutor must be 0 or more")
    names, name = [f"Bot {number}" for number in range(1, players)], plain_name(args.name)
    if not name or name.casefold() in map(str.casefold, names):
        raise InputError("--name must not be empty or an opponent's")
    names.insert(you, name)
    shelf = Shelf(args.tables)
    shelf.table(setting.game)
    if args.log:
        if os.path.isfile(args.log) and os.path.getsize(args.log):
            raise InputError(f"{args.log} already exists; choose another name for the log")
        write_whole(args.log, [])  # a log that cannot be written should fail before the game

    about = [("Goal", words.goal_text(setting)), ("Rules", words.rules_text(rules))]
    print(words.paragraphs(words.labelled([*about, ("Seed", str(seed))]), HELP))
    Session(rules, goal, shelf, names, you, seed, args.tutor / 100, args.log).run(games)
