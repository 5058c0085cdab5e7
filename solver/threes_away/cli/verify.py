"""threes verify"""

from argparse import ArgumentParser, Namespace

from threes_away.api.verify import GAMES, GAMES_WHEN_SLOW, verify
from threes_away.cli import flags
from threes_away.errors import ThreesError
from threes_away.show import words

USAGE = "[options]"
EXAMPLES = """
  threes verify                               all that ships
  threes verify --players 3 --goal money --ties tied
  threes verify --dice 7 --beat 8 --games 1000000 --seed 7
  threes verify --lineup perfect ones hasty
  threes verify --tables my-tables            all in that folder"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--games",
        type=int,
        metavar="N",
        help=f"games for each table (default {GAMES:,}; {GAMES_WHEN_SLOW:,} if it is slow)",
    )
    parser.add_argument("--seed", type=int, metavar="S", help="for the dice (default 1)")
    parser.add_argument(
        "--lineup", nargs="+", metavar="PLAYER", help="test `threes lineup` for these players"
    )
    flags.add_facts(
        parser,
        "tie_value",
        "players",
        "round",
        "pot",
        "at_table",
        "goal",
        beat="simulate against this score (default: against each in turn)",
    )
    flags.add_common(parser)


def run(args: Namespace) -> None:
    keywords = flags.keywords(args)
    if args.json:
        flags.show(args, result := verify(**keywords))
    else:
        result = verify(
            **keywords, on_proof=lambda proof: print(words.wrapped(proof.text(), 2), flush=True)
        )
        flags.show(args, result, f"\n{result.findings()}")
    if not result.passed:
        raise ThreesError("the simulation does not match the tables; try another --seed to be sure")
