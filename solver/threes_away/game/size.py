"""How large a game is, so that long work can say so before it starts."""

from collections.abc import Iterable
from math import comb

from threes_away.game.pot import Game, situations_of
from threes_away.game.rules import Rules


def positions_in(games: Iterable[Game]) -> int:
    """How many positions these games' tables cover."""
    return sum(len(situations_of(game)) * positions_in_turn(game.rules) for game in games)


def positions_in_turn(rules: Rules) -> int:
    """How many pairs of a state and a throw one turn has."""
    rows = range(1, rules.dice + 1)
    return sum((6 * (rules.dice - left) + 1) * comb(left + 5, 5) for left in rows)


def listing_seconds(rules: Rules, most_throws: int = 10**9) -> float:
    """Roughly how long it takes to list the keeps of a turn's throws, to warn of long work."""
    return min(comb(rules.dice + 6, 6), most_throws) * 1e-6 * (1 + rules.dice / 7) ** 6
