"""Simulated counts against exact chances, with the false alarms controlled across all tests."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np
from scipy import special

from threes_away.check import binomial

FALSE_ALARM = 1e-4  # the chance that a run on right tables fails, shared out by Bonferroni's rule
POWER = 0.9
LEAST_EXPECTED = 100  # in a cell: the chi-square law must hold far out in its tail
LEAST_GAMES_FOR_A_MEAN = 5_000  # likewise the normal law, for winnings with a long tail


class Finding(NamedTuple):
    """One test's result."""

    name: str
    p_value: float
    passed: bool
    detectable: float  # an error this large fails the test with chance `POWER`
    exact: float | None = None
    seen: float | None = None
    interval: tuple[float, float] | None = None


class Chance(NamedTuple):
    """How often something happened, for an exact binomial test."""

    name: str
    exact: float
    hits: int
    games: int

    def test(self, alpha: float) -> Finding:
        """The finding at this level."""
        p_value = binomial.p_value(self.hits, self.games, self.exact)
        interval = binomial.interval(self.hits, self.games, alpha)
        spread = sqrt(self.exact * (1 - self.exact) / self.games)
        seen, detectable = self.hits / self.games, _detectable(alpha, spread)
        return Finding(self.name, p_value, p_value >= alpha, detectable, self.exact, seen, interval)


class Mean(NamedTuple):
    """An average over many games, for a normal test."""

    name: str
    exact: float
    total: float
    squares: float
    games: int

    def test(self, alpha: float) -> Finding:
        """The finding at this level."""
        seen = self.total / self.games
        spread = sqrt(max(self.squares / self.games - seen**2, 1e-12) / (self.games - 1))
        p_value = float(2 * special.ndtr(-abs(seen - self.exact) / spread))
        half = -float(special.ndtri(alpha / 2)) * spread
        detectable, interval = _detectable(alpha, spread), (seen - half, seen + half)
        return Finding(self.name, p_value, p_value >= alpha, detectable, self.exact, seen, interval)


class Spread(NamedTuple):
    """How often each outcome came up, for a chi-square test."""

    name: str
    exact: Sequence[float]
    counts: Sequence[int]

    def test(self, alpha: float) -> Finding:
        """The finding at this level. What it can detect is a shift in the likeliest outcome."""
        games = sum(self.counts)
        if any(count and not chance for chance, count in zip(self.exact, self.counts, strict=True)):
            return Finding(self.name, 0.0, False, 0.0)
        expected, seen = pooled([games * chance for chance in self.exact], self.counts)
        if len(expected) < 2:
            return Finding(self.name, 1.0, True, 1.0)
        freedom, share = len(expected) - 1, max(expected) / games
        distance = sum((n - due) ** 2 / due for n, due in zip(seen, expected, strict=True))
        p_value = float(special.chdtrc(freedom, distance))
        shifts = np.linspace(1, 400, 800)
        powers = 1 - special.chndtr(special.chdtri(freedom, alpha), freedom, shifts)
        detectable = sqrt(shifts[np.argmax(powers >= POWER)] * share * (1 - share) / games)
        return Finding(self.name, p_value, p_value >= alpha, detectable)


Comparison = Chance | Mean | Spread


def pooled(expected: Sequence[float], seen: Sequence[int]) -> tuple[list[float], list[float]]:
    """The cells, with the smallest merged until each expects enough."""
    cells = sorted(zip(expected, map(float, seen), strict=True), key=lambda cell: cell[0])
    while len(cells) > 1 and cells[0][0] < LEAST_EXPECTED:
        (a, seen_a), (b, seen_b), *rest = cells
        cells = sorted([(a + b, seen_a + seen_b), *rest], key=lambda cell: cell[0])
    return [cell[0] for cell in cells], [cell[1] for cell in cells]


def _detectable(alpha: float, spread: float) -> float:
    return float(special.ndtri(POWER) - special.ndtri(alpha / 2)) * spread
