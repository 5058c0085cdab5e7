"""threes card"""

from argparse import ArgumentParser, Namespace

from threes_away.cli import flags
from threes_away.coach.card_search import derive_card
from threes_away.coach.follower import Follower
from threes_away.coach.grade import grade_seats
from threes_away.errors import InputError
from threes_away.files import write_whole
from threes_away.shelf import Shelf
from threes_away.show import words
from threes_away.show.card import card_sections, card_text, card_title
from threes_away.show.grade import grade_json

USAGE = "[options]"
EXAMPLES = """
  threes card --players 3
  threes card --players 5 --ties tied --out card.pdf"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--out", metavar="FILE", help="write a printable .pdf, or a .txt")
    flags.add_facts(parser, players=flags.PLAYERS_HELP)
    flags.add_common(parser)


def run(args: Namespace) -> None:
    if args.out and not args.out.lower().endswith((".pdf", ".txt")):
        raise InputError("--out must end in .pdf or .txt")
    setting, shelf = flags.table_from(args), Shelf(args.tables)
    card = derive_card(setting, shelf)
    grade = grade_seats(Follower(card.choose, setting.rules), setting, shelf)
    if args.out and args.out.lower().endswith(".pdf"):
        from threes_away.show.card_pdf import card_pdf

        footer = f"Rules: {words.rules_text(setting.rules, 'win')}."
        write_whole(args.out, [card_pdf(card_title(card), card_sections(card, grade), footer)])
    elif args.out:
        write_whole(args.out, [words.unstyled(card_text(card, grade)).encode(), b"\n"])
    if args.json:
        sections = [section._asdict() for section in card_sections(card, grade)]
        flags.print_json({"goal": "win", **grade_json(grade), "card": sections}, setting.rules)
    elif args.out:
        flags.report_written(args, [args.out])
    else:
        print(card_text(card, grade))
