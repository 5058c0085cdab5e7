"""The ways that a turn can end (a score, a bust or a moon), and their probability distribution."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Final, Literal

from threes_away.game.exact import Weights

Outcome = int | Literal["bust", "moon"]  # an integer is a final score that counts
BUST: Final = "bust"
MOON: Final = "moon"


class Scores(Weights[Outcome]):
    """A mapping from each final score of a turn to its chance, as a fraction.

    It also has the keys "bust" and "moon" where those apply. Build one from whole-number weights:

    >>> scores = Scores({0: 1, 2: 1, "bust": 2})
    >>> scores[2], scores.at_most(5), scores.mean
    (Fraction(1, 4), Fraction(1, 2), Fraction(1, 1))
    """

    def __init__(self, ways: Mapping[Outcome, int]) -> None:
        self._ways_by_score = dict(
            sorted((s, n) for s, n in ways.items() if isinstance(s, int) and n)
        )
        order: list[Outcome] = [*self._ways_by_score, BUST, MOON]
        super().__init__({outcome: ways[outcome] for outcome in order if outcome in ways})

    def at_most(self, score: int) -> Fraction:
        """Return the chance of ending on `score` or less. Busts and moons are not included."""
        return Fraction(
            sum(n for each, n in self._ways_by_score.items() if each <= score), self.total
        )

    @property
    def mean(self) -> Fraction | None:
        """The mean score of the turns that end in neither a bust nor a moon, or None if none do."""
        return self._moment(1)

    @property
    def variance(self) -> Fraction | None:
        """The variance of the score, leaving out busts and moons, or None if no score counts."""
        mean, square = self._moment(1), self._moment(2)
        return None if mean is None or square is None else square - mean**2

    def _moment(self, power: int) -> Fraction | None:
        if not self._ways_by_score:
            return None
        total = sum(n * score**power for score, n in self._ways_by_score.items())
        return Fraction(total, sum(self._ways_by_score.values()))
