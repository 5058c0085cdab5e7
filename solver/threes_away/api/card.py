"""card()"""

from threes_away.api.arguments import USUAL_PLAYERS, public
from threes_away.api.documents import document_path, write_document
from threes_away.coach.card_search import derive_card
from threes_away.coach.grade import grade_seats
from threes_away.coach.shelf import Path, Shelf
from threes_away.model.facts import position_of
from threes_away.model.rules import STANDARD, Rules
from threes_away.show.card import Card, card_costs, card_steps
from threes_away.show.grade import AtTheTable, table_fields


@public
def card(
    *,
    players: int | None = None,
    out: Path | None = None,
    rules: Rules = STANDARD,
    tables: Path | None = None,
) -> Card:
    """A strategy to learn by heart, for 4 `players` unless given.

    `out` is a .pdf, .md, .html or .txt.

    >>> max(card(players=2).costs) < 0.0025
    True
    """
    path = document_path(out)
    position = position_of(rules, goal="win", players=USUAL_PLAYERS if players is None else players)
    strategy = derive_card(position, shelf := Shelf(tables))
    fields = table_fields(grade_seats(strategy, position, shelf))
    sections = card_steps(strategy, position) + card_costs(AtTheTable(**fields))
    result = Card(**fields, card=sections, rules=rules)
    write_document(path, result._document)
    return result
