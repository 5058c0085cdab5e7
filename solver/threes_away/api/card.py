"""card()"""

from threes_away.api.arguments import USUAL_PLAYERS, output_path, public
from threes_away.coach.card_search import derive_card
from threes_away.coach.grade import grade_seats
from threes_away.coach.shelf import Path, Shelf
from threes_away.files import write_whole
from threes_away.model.facts import position_of
from threes_away.model.goal import WIN
from threes_away.model.rules import STANDARD, Rules
from threes_away.show.card import Card, card_costs, card_steps
from threes_away.show.grade import AtTheTable, table_fields
from threes_away.show.wording import rules_text


@public
def card(
    *,
    players: int | None = None,
    out: Path | None = None,
    rules: Rules = STANDARD,
    tables: Path | None = None,
) -> Card:
    """A strategy to learn by heart, for 4 `players` unless given. `out` is a .pdf or a .txt.

    >>> max(card(players=2).costs) < 0.0025
    True
    """
    path = None if out is None else output_path("out", out, ".pdf", ".txt")
    position = position_of(rules, players=USUAL_PLAYERS if players is None else players)
    strategy = derive_card(position, shelf := Shelf(tables))
    fields = table_fields(grade_seats(strategy, position, shelf))
    sections = card_steps(strategy) + card_costs(AtTheTable(**fields))
    result = Card(**fields, card=sections, rules=rules)
    if path and path.lower().endswith(".pdf"):
        from threes_away.show.card_pdf import card_pdf

        write_whole(path, [card_pdf(result.title, sections, f"Rules: {rules_text(rules, WIN)}.")])
    elif path:
        write_whole(path, [f"{result}\n".encode()])
    return result
