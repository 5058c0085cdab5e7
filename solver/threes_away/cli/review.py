"""threes review"""

from argparse import ArgumentParser, Namespace

from threes_away.api.review import review
from threes_away.cli import flags
from threes_away.progress import note_unused

USAGE = "FILE... [options]"
EXAMPLES = """
  threes review evening.csv
  threes review evening.csv --goal money --ties tied --worst 20
  threes review may.csv june.xlsx      each player's trend

a log has a row for each throw:
  game,round,player,dice,kept
  1,1,Ann,1 1 1 3 2,3
  1,1,Ann,6 6 3 3,3 3
a score column can give another player's whole turn, as a number or bust.
A log of your own throws alone needs players, seat and beat columns."""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="logs, as CSV or .xlsx")
    parser.add_argument("--worst", type=int, metavar="N", help="mistakes to list (10)")
    flags.add_facts(
        parser,
        players="how many were at the table, if the log does not show it",
        goal="win or money (default: the log's own, else win)",
    )
    flags.add_common(parser)


def run(args: Namespace) -> None:
    if args.json:
        note_unused(vars(args), ["worst"], "the JSON has every decision, worst first")
    # A log's own rules win over the standing file, but not over a flag.
    keywords = flags.options(args, "files")
    if rules := flags.rules_in_file(args):
        keywords["rules" if args.rules or args.preset == "book" else "usual_rules"] = rules
    flags.show(args, review(*args.files, **keywords, override=flags.rule_flags(args)))
