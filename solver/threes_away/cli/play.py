"""threes play"""

from argparse import ArgumentParser, Namespace

from threes_away.api.play import play
from threes_away.cli import flags
from threes_away.show import words

USAGE = "[options]"
EXAMPLES = """
  threes play
  threes play --players 4 --seat 4 --log tonight.csv
  threes play --opponents Dave=ones hasty
  threes play --seed 7 --games 1 --tutor 0.5"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--name", help="your name in the log (default You)")
    parser.add_argument(
        "--opponents", nargs="+", metavar="PLAYER", help="as for `threes lineup` (default perfect)"
    )
    parser.add_argument("--games", type=int, metavar="N", help="stop after N games (default: ask)")
    parser.add_argument("--seed", type=int, metavar="S", help="for the dice (default: random)")
    parser.add_argument(
        "--tutor",
        type=float,
        metavar="X",
        help="speak up when a keep costs over X points of chance, or X%% of an ante (default 1)",
    )
    parser.add_argument("--log", metavar="FILE", help="write a new log for `threes review`")
    flags.add_facts(
        parser,
        players="how many play, you included (default 3)",
        seat="your seat in the first game (default 1)",
        goal="win (the default) or money; match with --rounds",
    )
    flags.add_common(parser, with_json=False)


def run(args: Namespace) -> None:
    play(**flags.keywords(args), say=lambda text: print(words.paragraphs(text)))
