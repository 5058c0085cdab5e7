"""The equations of a round that can lead to itself.

They are few and sparse, so importing a library would cost more than solving them in fractions.
"""

from collections.abc import Sequence
from fractions import Fraction

from threes_away.game.exact import Number
from threes_away.game.pot import Round


def solve_linear(matrix: list[list[Fraction]], known: list[Fraction]) -> list[Fraction]:
    """The x with matrix · x = known. The diagonal must dominate, so that no pivot is 0."""
    rows = [[*row, value] for row, value in zip(matrix, known, strict=True)]
    for index, pivot in enumerate(rows):
        for row in rows:
            if row is not pivot and row[index]:
                factor = row[index] / pivot[index]
                row[:] = [a - factor * b if b else a for a, b in zip(row, pivot, strict=True)]
    return [row[-1] / row[index] for index, row in enumerate(rows)]


def solve_replays(
    round: Round, at_once: Sequence[Number], again: Sequence[Number]
) -> tuple[Fraction, ...]:
    """The R with R[seat] = at_once[seat] + again[seat] · R[the seat's place in the replay]."""
    matrix = [[Fraction(row == column) for column in round.seats] for row in round.seats]
    for row, places, chance in zip(matrix, replay_places(round), again, strict=True):
        for place in places:
            row[place] -= Fraction(chance) / len(places)
    return tuple(solve_linear(matrix, [Fraction(value) for value in at_once]))


def replay_places(round: Round) -> list[list[int]]:
    """For each seat, its equally likely places if all play again."""
    return [round.next_places(round.seats, seat) for seat in round.seats]
