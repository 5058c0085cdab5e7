"""How a turn ends, and the chances of its endings."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Final, Literal

from threes_away.game.exact import Weights

Outcome = int | Literal["bust", "moon"]  # an integer is a final score that counts
BUST: Final = "bust"
MOON: Final = "moon"


class Scores(Weights[Outcome]):
    """The chance of each final score, and where they apply of "bust" and "moon".

    >>> scores = Scores({0: 1, 2: 1, "bust": 2})
    >>> scores[2], scores.at_most(5), scores.mean
    (Fraction(1, 4), Fraction(1, 2), Fraction(1, 1))
    """

    def __init__(self, ways: Mapping[Outcome, int]) -> None:
        self._counting = dict(sorted((s, n) for s, n in ways.items() if isinstance(s, int) and n))
        order: list[Outcome] = [*self._counting, BUST, MOON]
        super().__init__({outcome: ways[outcome] for outcome in order if outcome in ways})

    def at_most(self, score: int) -> Fraction:
        """The chance of ending on this score or less."""
        return Fraction(sum(n for each, n in self._counting.items() if each <= score), self.total)

    @property
    def mean(self) -> Fraction | None:
        """The mean of the scores that count, if any can."""
        return self._moment(1)

    @property
    def variance(self) -> Fraction | None:
        """The variance of the scores that count, if any can."""
        mean, square = self._moment(1), self._moment(2)
        return None if mean is None or square is None else square - mean**2

    def _moment(self, power: int) -> Fraction | None:
        if not self._counting:
            return None
        total = sum(n * score**power for score, n in self._counting.items())
        return Fraction(total, sum(self._counting.values()))
