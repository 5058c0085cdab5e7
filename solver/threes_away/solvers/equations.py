"""The equations of rounds that can lead back to themselves.

They are few and sparse, so importing a library would cost more than solving them here.
"""

from collections.abc import Sequence
from typing import Any

from threes_away.errors import InputError
from threes_away.game.exact import Number


def through_replays(again: Sequence[Sequence[Number]], at_once: Sequence[Any]) -> list[Any]:
    """The x with x[i] = at_once[i] + Σ again[i][j] · x[j]. An x may be a number or an array.

    >>> through_replays([[0, 0.5], [0.5, 0]], [3, 0])
    [4.0, 2.0]
    """
    matrix = [[int(i == j) - chance for j, chance in enumerate(row)] for i, row in enumerate(again)]
    known = list(at_once)
    for column, pivot in enumerate(matrix):
        if not pivot[column]:
            raise InputError("every round of this game ends in a tie, so nobody ever takes the pot")
        for index, row in enumerate(matrix):
            if index != column and row[column]:
                factor = row[column] / pivot[column]
                row[:] = [a - factor * b if b else a for a, b in zip(row, pivot, strict=True)]
                known[index] = known[index] - factor * known[column]
    return [value / matrix[index][index] for index, value in enumerate(known)]
