"""threes review"""

import os
import sys
from argparse import ArgumentParser, Namespace
from itertools import chain, islice

from threes_away import progress
from threes_away.cli import flags
from threes_away.coach.log import read_log
from threes_away.coach.review import Review
from threes_away.errors import InputError, whole_number
from threes_away.game.position import setting_of
from threes_away.model.rules_file import parse_rules_line
from threes_away.shelf import Shelf
from threes_away.show.review import review_json, review_text

USAGE = "FILE [options]"
EXAMPLES = """
  threes review evening.csv
  threes review evening.csv --goal money --ties tied --worst 20

a log has a row for each throw:
  game,round,player,dice,kept
  1,1,Ann,1 1 1 3 2,3
  1,1,Ann,6 6 3 3,3 3"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the log, as CSV")
    parser.add_argument("--worst", type=int, default=10, metavar="N", help="mistakes to list (10)")
    flags.add_facts(
        parser,
        players="how many were at the table, if a game ended before all had thrown",
        goal="win (the default) or money",
    )
    flags.add_common(parser)


def run(args: Namespace) -> None:
    goal, worst = flags.pot_goal_from(args), whole_number("--worst", args.worst, 1, 10_000)
    shelf, rows = Shelf(args.tables), read_log(args.file)
    progress.warn_if_long("Reviewing", os.path.getsize(args.file) * 2e-6)
    try:
        first = list(islice(rows, 1))
        rules = flags.rules_from(args, parse_rules_line(first[0].threes_rules if first else ""))
        setting_of(
            rules, goal=goal, players=2 if args.players is None else args.players
        )  # refuses what is past the limits
        review = Review(rules, goal, shelf, args.players)
        review.read(chain(first, rows))
    except InputError as error:
        raise InputError(f"{args.file}: {error}") from None
    if args.json:
        sys.stdout.writelines(review_json(review))
    else:
        print(review_text(review, worst))
