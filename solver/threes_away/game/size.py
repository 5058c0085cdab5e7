"""How large a problem is, so that work can be refused, or said to be long, before it starts."""

from collections.abc import Iterable
from math import comb

from threes_away.errors import InputError
from threes_away.game.position import Problem
from threes_away.game.turn import Turn

MOST_STEPS = 200_000_000  # keeps the kernel within seconds, and under 1 GB
MOST_SCORES, MOST_THROWS = 512, 60_000  # in a table; 20 usual dice have 53,130 throws


def throw_count(turn: Turn, dice: int) -> int:
    """How many sorted throws this many dice have."""
    return comb(dice + len(turn.die.falling) - 1, dice)


def throws_per_turn(turn: Turn) -> int:
    """How many pairs of a state and a throw one turn has."""
    return sum(len(level.indices) * throw_count(turn, level.left) for level in turn.levels)


def throws_in(problems: Iterable[Problem]) -> int:
    """How many pairs of a position and a throw these problems have."""
    return sum(len(problem.standings) * throws_per_turn(problem.turn) for problem in problems)


def listing_seconds(turn: Turn, most_throws: int = 10**9) -> float:
    """Roughly how long it takes to find the best keep of each of a turn's throws."""
    throws = sum(throw_count(turn, level.left) for level in turn.levels)
    tries_every_keep = turn.rules.moon == "build"
    return min(throws, most_throws) * 1e-6 * (1 + turn.dice / 7) ** (6 if tries_every_keep else 3)


def kernel_steps(turn: Turn) -> int:
    """The kernel's work: for each level, on its throws and on the states that they lead to."""
    steps, faces = 0, len(turn.die.falling)
    for level in turn.levels:
        width, throws = len(level.indices), throw_count(turn, level.left)
        steps += throws * faces * (4 + width) + 2 * width * level.indices.start
    return steps


def check_steps(turn: Turn) -> None:
    """Refuse a turn that is too much for the kernel."""
    if (steps := kernel_steps(turn)) > MOST_STEPS:
        raise InputError(
            f"that takes {steps / 1e6:,.0f} million steps, and the limit is "
            f"{MOST_STEPS // 10**6}: use fewer dice, fewer faces or smaller points"
        )


def check_table_size(turn: Turn) -> None:
    """Refuse a turn whose scores or throws are too many for a table."""
    if len(turn.scores) > MOST_SCORES:
        raise InputError(
            f"a table of this game would list {len(turn.scores):,} scores, and the limit is "
            f"{MOST_SCORES}; `threes solve` has one turn's best play"
        )
    if (throws := throw_count(turn, turn.dice)) > MOST_THROWS:
        raise InputError(
            f"these dice have {throws:,} different throws, and the limit is {MOST_THROWS:,}; "
            "`threes solve` has the best average"
        )
    check_steps(turn)
