"""threes grade"""

from argparse import ArgumentParser, Namespace

from threes_away.api.grade import grade
from threes_away.cli import flags

USAGE = "STRATEGY [options]"
EXAMPLES = """
  threes grade ones
  threes grade average --players 6
  threes grade bot.py:choose
  threes grade policy.csv      with the columns of `threes export`

a bot is a function of the throw that returns the dice to keep, or {keep: weight}.
It may also ask, by name, for score, beat, held_by, players, seat, round and rules:
  def choose(dice, score, beat):
      return [die for die in dice if die == 3] or [min(dice)]"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "strategy",
        metavar="STRATEGY",
        help="threes (keep every 3), ones (and every 1), twos (and every 2), "
        "book, hasty, average, card, perfect, file.py:function, or a policy file",
    )
    flags.add_facts(
        parser, "tie_value", players=flags.PLAYERS_HELP, beat="also grade it against this score"
    )
    flags.add_common(parser)


def run(args: Namespace) -> None:
    flags.show(args, grade(**flags.keywords(args)))
