"""threes review"""

from argparse import ArgumentParser, Namespace

from threes_away.api.review import review
from threes_away.cli import flags
from threes_away.model.facts import note_unused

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
    parser.add_argument("--worst", type=int, metavar="N", help="mistakes to list (10)")
    flags.add_facts(
        parser,
        players="how many were at the table, if a game ended before all had thrown",
        goal="win (the default) or money",
    )
    flags.add_common(parser)


def run(args: Namespace) -> None:
    if args.json:
        note_unused(vars(args), ["worst"], "the JSON has every decision, worst first")
    rules, override = flags.rules_in_file(args), flags.rule_flags(args)
    flags.show(args, review(**flags.options(args), rules=rules, override=override))
