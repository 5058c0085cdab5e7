"""The card for the standard rules, which the Guide also shows under some house rules.

Finding a card takes too long to do for every set of rules that a player can choose. But the rules
for ties, replays, antes and keeping zeros change best play so little that this card stays close.
"""

from functools import cache

from threes_away.advisor.question import read_question
from threes_away.advisor.table_source import TableSource
from threes_away.commands.card.result import three_steps
from threes_away.game.rules import STANDARD, Rules
from threes_away.players.card import CardStrategy
from threes_away.players.graded_card import card_strategy
from threes_away.render.document import Document, Section

# The most that the card loses in any seat, in percentage points and rounded up, by the rule for
# ties and the number of players. Each covers every `replay_order`, with and without `keep_zeros`.
# scripts/measure_standard_card.py measures them, and fails if they differ.
MOST_LOSS = {
    "all": {2: 0.11, 3: 0.07, 4: 0.11, 5: 0.06, 6: 0.06, 7: 0.05, 8: 0.04},
    "tied": {2: 0.11, 3: 0.31, 4: 0.36, 5: 0.81, 6: 0.76, 7: 0.72, 8: 0.67},
    "split": {2: 0.10, 3: 0.24, 4: 0.28, 5: 0.67, 6: 0.64, 7: 0.60, 8: 0.56},
    "earliest": {2: 0.10, 3: 0.17, 4: 0.10, 5: 0.07, 6: 0.09, 7: 0.10, 8: 0.09},
}


@cache
def standard_cards() -> dict[int, CardStrategy]:
    """Return the card for the standard rules, for each number of players."""
    source = TableSource()
    return {
        players: card_strategy(read_question(STANDARD, goal="win", players=players), source)
        for players in MOST_LOSS["all"]
    }


def played_under(rules: Rules, card: CardStrategy) -> CardStrategy:
    """Return a copy of a strategy card that plays under `rules`, with the same numbers.

    The copy can still play differently: it never stops on a tie if a tie gains nothing under
    `rules`.
    """
    return CardStrategy(rules, card.rows, card.extras)


@cache
def standard_guides() -> dict[str, Document]:
    """Return the cards for the standard rules as documents for the web page, by name.

    There is a document for each number of players and each rule for ties, because that rule changes
    the card's wording and its cost. For example, "standard-split-4" is for four players who split
    the pot after a tie.
    """
    guides = {}
    for ties, losses in MOST_LOSS.items():
        rules = Rules.preset("book", ties=ties)
        for players, card in standard_cards().items():
            cost = (
                "This card was made for the standard rules. Under yours, it loses at most "
                f"{losses[players]:.2f} percentage points of your chance to win, against perfect "
                "players."
            )
            steps = three_steps(played_under(rules, card))
            guides[f"standard-{ties}-{players}"] = Document(
                f"An approximate card for {players} players",
                [*steps, Section("What the card costs", [cost])],
                "Advise gives the exact answer for any throw.",
            )
    return guides
