"""threes export"""

import sys
from argparse import ArgumentParser, Namespace

from threes_away.api.export import FORMATS, export
from threes_away.cli import flags
from threes_away.progress import note_unused

USAGE = "--out PATH [options]"
EXAMPLES = """
  threes export --out average.csv
  threes export --beat 5 --out beat5.md
  threes export --players 4 --seat 4 --out last.json
  threes export --players 4 --out threes.mjs                     a bot in JavaScript
  threes export --players 4 --strategy hasty --out easy.mjs      a weaker one
  threes export --format tables --out my-tables                  all that ships
  threes export --format tables --out my-tables --players 3 --ties tied"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--format",
        choices=FORMATS,
        help="default: as --out ends, or csv. tables is the advisor's own format, for --tables",
    )
    parser.add_argument(
        "--out", metavar="PATH", help="a file (default: standard output), or a folder for tables"
    )
    parser.add_argument(
        "--strategy", metavar="NAME", help="a built-in strategy of `threes grade` (default perfect)"
    )
    flags.add_facts(parser, *flags.ALL_FACTS)
    flags.add_common(parser)


def run(args: Namespace) -> None:
    keywords = flags.keywords(args, "out")
    if args.out in (None, "-"):
        table = export(**keywords, out=None)
        note_unused(
            vars(args), ["json"], "it reports the files of --out; --format sets the table's"
        )
        flags.note_idle_rules(args, table, names_them=args.format == "markdown")
        sys.stdout.writelines(table.chunks())
    else:
        flags.show(args, export(**keywords, out=str(args.out)))
