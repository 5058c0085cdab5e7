"""Strategies by their names."""

from threes_away.advisor.facts import MOST_POT_DICE
from threes_away.advisor.question import read_question
from threes_away.advisor.table_source import TableSource
from threes_away.errors import InputError, quoted
from threes_away.game.rules import Rules
from threes_away.game.strategy import Strategy
from threes_away.game.supported import check_supported
from threes_away.players.graded_card import card_strategy
from threes_away.players.habits import HABITS, BestAverage, Habit, book, hasty
from threes_away.players.slip import MOST_DICE, SLIP, Slipping, parse_slip

BUILT_IN = (*HABITS, "book", "hasty", "average", "card", "perfect", f"{SLIP}P")


def built_in(
    name: str, rules: Rules, players: int, source: TableSource, otherwise: str = ""
) -> Strategy:
    """A built-in strategy. Only the card depends on how many are at the table.

    `otherwise` lists what else the caller takes, for the error.
    """
    if (chance := parse_slip(name)) is not None:
        if rules.dice > MOST_DICE:
            raise InputError(f"the limit for {SLIP}P is {MOST_DICE} dice, not {rules.dice}")
        return Slipping(source.best_play(), chance)
    if name not in BUILT_IN:
        raise InputError(f"{quoted(name)} is no strategy: use {', '.join(BUILT_IN)}{otherwise}")
    check_supported(rules, f"strategy {name}")
    if name in HABITS:
        return Habit(HABITS[name])
    if name in ("book", "hasty"):
        return book() if name == "book" else hasty()
    if name == "average":
        return BestAverage(rules, source)
    if name == "perfect":
        return source.best_play()
    if rules.dice > MOST_POT_DICE:
        raise InputError(f"a card is for the pot game, whose limit is {MOST_POT_DICE} dice")
    return card_strategy(read_question(rules, goal="win", players=players), source)
