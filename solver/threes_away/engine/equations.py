"""Small linear systems in fractions. Importing a library for this costs more than solving them."""

from fractions import Fraction


def solve_linear(matrix: list[list[Fraction]], known: list[Fraction]) -> list[Fraction]:
    """The x with matrix · x = known. The diagonal must dominate, so that no pivot is 0."""
    rows = [[*row, value] for row, value in zip(matrix, known, strict=True)]
    for index, pivot in enumerate(rows):
        for row in rows:
            if row is not pivot and row[index]:
                factor = row[index] / pivot[index]
                row[:] = [a - factor * b if b else a for a, b in zip(row, pivot, strict=True)]
    return [row[-1] / row[index] for index, row in enumerate(rows)]
