"""Estimate the size of a problem, to refuse it or warn that it is slow before any work starts.

The kernel is the numpy code in solvers/turn/ that solves one turn.
"""

from collections.abc import Iterable
from math import comb

from threes_away.errors import InputError
from threes_away.game.position import Problem
from threes_away.game.turn import Turn

MOST_STEPS = 200_000_000  # this many steps take the kernel some seconds, and under 1 GB
MOST_SCORES, MOST_THROWS = 512, 60_000  # limits for a table; 20 standard dice have 53,130 throws


def throw_count(turn: Turn, dice: int) -> int:
    """Return the number of distinct throws of this many dice, ignoring order: 252 for five dice."""
    return comb(dice + len(turn.die.falling) - 1, dice)


def throws_per_turn(turn: Turn) -> int:
    """Return the number of (state, throw) pairs in one turn, as a measure of its size."""
    return sum(len(level.indices) * throw_count(turn, level.left) for level in turn.levels)


def throws_in(problems: Iterable[Problem]) -> int:
    """Return the number of (position, throw) pairs in these problems, as a measure of size."""
    return sum(len(problem.standings) * throws_per_turn(problem.turn) for problem in problems)


def listing_seconds(turn: Turn, most_throws: int = 10**9) -> float:
    """Estimate the seconds needed to find the best keep for every throw of a turn.

    If the turn has more than `most_throws` distinct throws, estimate the time for only that many.
    """
    throws = sum(throw_count(turn, level.left) for level in turn.levels)
    tries_every_keep = turn.rules.moon == "build"
    return min(throws, most_throws) * 1e-6 * (1 + turn.dice / 7) ** (6 if tries_every_keep else 3)


def kernel_steps(turn: Turn) -> int:
    """Estimate how many arithmetic steps the fast solver needs to solve this turn once."""
    steps, faces = 0, len(turn.die.falling)
    for level in turn.levels:
        width, throws = len(level.indices), throw_count(turn, level.left)
        steps += throws * faces * (4 + width) + 2 * width * level.indices.start
    return steps


def check_steps(turn: Turn) -> None:
    """Raise InputError if solving this turn would take the fast solver too many steps."""
    if (steps := kernel_steps(turn)) > MOST_STEPS:
        raise InputError(
            f"solving this turn would take {steps / 1e6:,.0f} million steps, and the limit is "
            f"{MOST_STEPS // 10**6} million: use fewer dice, fewer faces or smaller points"
        )


def check_table_size(turn: Turn) -> None:
    """Raise InputError if a turn has too many scores, throws or solving steps for a table."""
    if len(turn.scores) > MOST_SCORES:
        raise InputError(
            f"a table of this game would list {len(turn.scores):,} scores, and the limit is "
            f"{MOST_SCORES}. For the best play of a single turn, use `threes solve`"
        )
    if (throws := throw_count(turn, turn.dice)) > MOST_THROWS:
        raise InputError(
            f"these dice have {throws:,} different throws, and the limit is {MOST_THROWS:,}. "
            "Use fewer dice or faces, or use `threes solve` to play for the best average"
        )
    check_steps(turn)
