"""card()"""

from threes_away.advisor.question import position_of
from threes_away.advisor.table_source import Path, Shelf
from threes_away.api.arguments import USUAL_PLAYERS, public
from threes_away.api.documents import document_path, write_document
from threes_away.game.rules import STANDARD, Rules
from threes_away.players.graded_card import graded_card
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
    result = card_for(rules, USUAL_PLAYERS if players is None else players, Shelf(tables))
    write_document(path, result._document)
    return result


def card_for(rules: Rules, players: int, shelf: Shelf) -> Card:
    """The card, with its cost."""
    position = position_of(rules, goal="win", players=players)
    strategy, grades = graded_card(position, shelf)
    fields = table_fields(grades)
    sections = card_steps(strategy, position) + card_costs(AtTheTable(**fields))
    return Card(**fields, card=sections, rules=rules)
