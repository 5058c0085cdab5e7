"""`threes advise` and `advise()`: the best keep from a throw."""

from argparse import ArgumentParser, Namespace
from functools import lru_cache
from typing import Unpack

from threes_away.advisor.advice import Advice
from threes_away.advisor.advisor import Advisor
from threes_away.advisor.facts import Facts
from threes_away.advisor.keywords import public
from threes_away.commands import flags
from threes_away.files import FilePath
from threes_away.game.notation import Dice
from threes_away.game.rules import STANDARD, Rules
from threes_away.progress import note_unused

_open_advisor = lru_cache(maxsize=8)(Advisor)


@public
def advise(
    dice: Dice,
    *,
    kept: Dice | None = None,
    score: int | None = None,
    skipped: bool = False,
    exact: bool = False,
    rules: Rules = STANDARD,
    tables: FilePath | None = None,
    **facts: Unpack[Facts],
) -> Advice:
    """The best keep from `dice`. Tables stay open between calls, unless a folder is named.

    >>> advise("33146", beat=5).keep
    (3, 3)
    """
    advisor = _open_advisor(rules) if tables is None else Advisor(rules, tables=tables)
    return advisor.advise(dice, kept=kept, score=score, skipped=skipped, exact=exact, **facts)


USAGE = "DICE [options]"
EXAMPLES = """
  threes advise 33146 --players 4 --seat 2 --beat 5 for the best chance of the pot
  threes advise 33146 --beat 5                      throwing last, against a 5
  threes advise 1 4 6 --kept 3 3 --beat 5           on a later throw
  threes advise 3 3 2 2 2                           for the lowest average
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
        from threes_away.commands.advise.json_lines import answer_lines

        note_unused(vars(args), ["all", "json"], "each answer is JSON, with every keep")
        dice = {"dice": flags.throw_of(args)} if args.throw else {}
        answer_lines(keywords.pop("rules"), args.tables, keywords | dice)
        return
    advisor = Advisor(keywords.pop("rules"), tables=args.tables)  # which keeps nothing open after
    flags.show_advice(args, advisor.advise(flags.throw_of(args), **keywords))
