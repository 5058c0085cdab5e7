"""threes solve"""

from argparse import ArgumentParser, Namespace

from threes_away.api.solve import solve
from threes_away.cli import flags
from threes_away.progress import note_unused

USAGE = "[DICE] [--payoff P] [options]"
EXAMPLES = """
  threes solve --payoff 0=20,1-2=5                        scores that are not named pay 0
  threes solve 3 3 1 4 6 --payoff 0=20,1-2=5              advice on a throw
  threes solve --payoff highest --points 1,2,3,4,5,6 --dice 199
  threes solve --payoff lowest --weights 1,1,2,1,1,1      a loaded die"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("throw", nargs="*", metavar="DICE", help="a throw to advise on")
    parser.add_argument(
        "--payoff",
        metavar="P",
        help="lowest (the default), highest, or scores and their pay: 0=20,1-2=5,9+=-1,moon=50",
    )
    parser.add_argument("--points", type=points, metavar="LIST", help="what each face counts")
    parser.add_argument("--weights", type=listed, metavar="LIST", help="how often each face falls")
    flags.add_aside(parser)
    parser.add_argument("--all", action="store_true", help="list every keep")
    flags.add_common(parser, with_tables=False)


def listed(text: str) -> list[str]:
    """The entries of a list that has commas or spaces between them."""
    return text.strip("[]()").replace(",", " ").split()


def points(text: str) -> list[int]:
    """A list of whole numbers."""
    return list(map(int, listed(text)))


def run(args: Namespace) -> None:
    keywords = flags.keywords(args, "throw", "all")
    aside = {name: keywords.pop(name) for name in ("kept", "score", "skipped") if name in keywords}
    if args.throw or aside:
        flags.show_advice(args, solve(**keywords).advise(flags.throw_of(args), **aside))
    else:
        note_unused(vars(args), ["all"], "it lists the keeps from a throw")
        flags.show(args, solve(**keywords))
