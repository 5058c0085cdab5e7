"""threes grade"""

from argparse import ArgumentParser, Namespace
from typing import Any

from threes_away import progress
from threes_away.cli import flags
from threes_away.coach.card_search import derive_card
from threes_away.coach.follower import Follower
from threes_away.coach.grade import average_setting, grade_alone, grade_seats
from threes_away.coach.strategies import HABITS, Strategy, habit, load_strategy, lowest_average
from threes_away.errors import InputError
from threes_away.game.position import MOST_POT_DICE, Setting, setting_of
from threes_away.game.rules import Rules
from threes_away.game.size import listing_seconds
from threes_away.shelf import Shelf
from threes_away.show.grade import grade_json, grade_text

USAGE = "STRATEGY [options]"
EXAMPLES = """
  threes grade ones
  threes grade average --players 6
  threes grade bot.py:choose

a bot is a function of the throw that returns the dice to keep. It may also ask, by name,
for score, beat, held_by, players, seat, round and rules:
  def choose(dice, score, beat):
      return [die for die in dice if die == 3] or [min(dice)]"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "strategy",
        metavar="STRATEGY",
        help="threes (keep every 3), ones (and every 1), twos (and every 2), "
        "average, card, or file.py:function",
    )
    flags.add_facts(
        parser, "tie_value", players=flags.PLAYERS_HELP, beat="also grade it against this score"
    )
    flags.add_common(parser)


def run(args: Namespace) -> None:
    rules, shelf = flags.rules_from(args), Shelf(args.tables)
    table = against = None
    if args.players is not None or rules.dice <= MOST_POT_DICE:
        table = flags.table_from(args)
    if args.beat is not None or args.tie_value is not None:
        against = setting_of(rules, goal="beat", beat=args.beat, tie_value=args.tie_value)
    strategy = _strategy(args.strategy, rules, table, shelf)
    progress.warn_if_long(
        "Grading", listing_seconds(rules, 10**9 if args.strategy == "average" else 25_000)
    )
    alone = average_setting(rules)
    grades = [grade_alone(Follower(strategy, alone.rules), alone, shelf)]
    follower = Follower(strategy, rules)
    grades += [grade_alone(follower, against, shelf)] if against else []
    grades += [grade_seats(follower, table, shelf)] if table else []
    if args.json:
        answer: dict[str, Any] = {"strategy": args.strategy}
        for grade in grades:
            answer |= grade_json(grade)
        flags.print_json(answer, rules)
    else:
        print(grade_text(args.strategy, rules, grades))


def _strategy(name: str, rules: Rules, table: Setting | None, shelf: Shelf) -> Strategy:
    if name in HABITS:
        return habit(HABITS[name])
    if name == "average":
        return lowest_average(rules, shelf)
    if name != "card":
        return load_strategy(name)
    if table is None:
        raise InputError(f"a card is for the pot game, whose limit is {MOST_POT_DICE} dice")
    return derive_card(table, shelf).choose
