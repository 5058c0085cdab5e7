"""Solve the linear equations that arise when a tie makes a round repeat.

The systems are small and sparse, so solving them here is quicker than importing a library.
"""

from collections.abc import Sequence
from typing import Any

from threes_away.errors import InputError, ThreesError
from threes_away.game.exact import Number


def through_replays(again: Sequence[Sequence[Number]], at_once: Sequence[Any]) -> list[Any]:
    """Solve x[i] = at_once[i] + Σ again[i][j] · x[j] for x, the values of rounds that can repeat.

    `at_once[i]` is the expected payoff from round i itself, and `again[i][j]` is the chance that
    round j follows it. Each payoff may be a number or an array. Raise InputError if the rounds
    never end.

    >>> through_replays([[0, 0.5], [0.5, 0]], [3, 0])
    [4.0, 2.0]
    """
    matrix = [[int(i == j) - chance for j, chance in enumerate(row)] for i, row in enumerate(again)]
    known = list(at_once)
    for column, pivot in enumerate(matrix):
        if not pivot[column]:
            raise InputError(
                "every round of this game ends in a tie, so nobody ever takes the pot: "
                "change the dice, the rules or the players' strategies"
            )
        for index, row in enumerate(matrix):
            if index != column and row[column]:
                factor = row[column] / pivot[column]
                row[:] = [a - factor * b if b else a for a, b in zip(row, pivot, strict=True)]
                known[index] = known[index] - factor * known[column]
    return [value / matrix[index][index] for index, value in enumerate(known)]


def totals_error(what: str) -> ThreesError:
    """Return the error to raise if a solver's results fail to add up, which only a bug causes."""
    return ThreesError(f"{what} do not add up. This is a bug in threes-away: please report it")
