"""How large a problem is, so that long work can say so before it starts."""

from collections.abc import Iterable
from math import comb

from threes_away.game.position import Problem
from threes_away.game.turn import Turn


def throw_count(turn: Turn, dice: int) -> int:
    """How many sorted throws this many dice have."""
    return comb(dice + len(turn.die.falling) - 1, dice)


def throws_in_turn(turn: Turn) -> int:
    """How many pairs of a state and a throw one turn has."""
    return sum(len(level.numbers) * throw_count(turn, level.left) for level in turn.levels)


def throws_in(problems: Iterable[Problem]) -> int:
    """How many pairs of a position and a throw these problems have."""
    return sum(len(problem.standings) * throws_in_turn(problem.turn) for problem in problems)


def listing_seconds(turn: Turn, most_throws: int = 10**9) -> float:
    """Roughly how long it takes to find the best keep of each of a turn's throws."""
    throws = sum(throw_count(turn, level.left) for level in turn.levels)
    tries_every_keep = turn.rules.moon == "build"
    return min(throws, most_throws) * 1e-6 * (1 + turn.dice / 7) ** (6 if tries_every_keep else 3)
