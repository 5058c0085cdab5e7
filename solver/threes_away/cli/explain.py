"""threes explain"""

from argparse import ArgumentParser, Namespace

from threes_away.cli import flags
from threes_away.coach.odds import terms_of
from threes_away.errors import whole_number
from threes_away.game.turn import Keep, state_after
from threes_away.lookup.advice import Advice
from threes_away.shelf import Shelf
from threes_away.show.explain import Explained, explain_json, explain_text

USAGE = "DICE [options]"
EXAMPLES = """
  threes explain 3 3 2 2 2
  threes explain 2 2 --score 1 --beat 5     the choice turns on what a tie is worth
  threes explain 33146 --players 4 --seat 2 --beat 5"""


def configure(parser: ArgumentParser) -> None:
    flags.add_throw(parser)
    parser.add_argument("--top", type=int, default=3, metavar="N", help="keeps to lay out (3)")
    flags.add_common(parser)


def run(args: Namespace) -> None:
    setting, throw, points = flags.throw_from(args)
    top = whole_number("--top", args.top, 1, 50)
    turn = Shelf(args.tables).turn(setting.game, setting.situation, args.exact)
    advice, ties = Advice(setting, turn, throw, points), None
    if advice.goal == "beat":
        from threes_away.coach.explain import TieAnalysis

        ties = TieAnalysis(setting, advice)
    keeps = []
    for move in advice.moves[:top]:
        state = state_after(setting.rules, len(throw), points, Keep(move.keep, move.score - points))
        keeps.append(
            Explained(move, terms_of(setting, turn, state), ties.pieces(move) if ties else [])
        )
    reigns = ties.reigns() if ties else []
    if args.json:
        flags.print_json(explain_json(advice, keeps, reigns), setting.rules)
    else:
        print(explain_text(setting, advice, keeps, reigns))
