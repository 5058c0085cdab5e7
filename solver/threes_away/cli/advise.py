"""threes advise"""

from argparse import ArgumentParser, Namespace

from threes_away.api.advise import Advisor
from threes_away.cli import flags
from threes_away.progress import note_unused

USAGE = "DICE [options]"
EXAMPLES = """
  threes advise 3 3 2 2 2                           for the lowest average
  threes advise 33146 --beat 5                      against a score of 5
  threes advise 1 4 6 --kept 3 3 --beat 5           on a later throw
  threes advise 33146 --players 4 --seat 2 --beat 5 for the best chance of the pot
  threes advise 33146 --players 4 --pot 12          for the most money
  threes advise 33146 --rounds 10 --round 4 --totals 19,22    in a match
  echo '{"dice": "33146", "beat": 5}' | threes advise --stdin"""


def configure(parser: ArgumentParser) -> None:
    flags.add_throw(parser)
    parser.add_argument("--all", action="store_true", help="list every keep")
    parser.add_argument(
        "--stdin", action="store_true", help="answer lines of JSON; the flags are their defaults"
    )
    flags.add_common(parser)


def run(args: Namespace) -> None:
    keywords = flags.keywords(args, "throw", "all", "tables", "stdin")
    if args.stdin:
        from threes_away.cli.advise_lines import answer_lines

        note_unused(vars(args), ["all", "json"], "each answer is JSON, with every keep")
        dice = {"dice": flags.throw_of(args)} if args.throw else {}
        answer_lines(keywords.pop("rules"), args.tables, keywords | dice)
        return
    advisor = Advisor(keywords.pop("rules"), tables=args.tables)
    flags.show_advice(args, advisor.advise(flags.throw_of(args), **keywords))
