"""A turn solved the slow, plain way: every ordered throw, every subset, every way up."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product


def brute_force(rules, payoff):
    """`payoff` has each score, then the moon. Gives (left, points) -> (value, distribution)."""
    top = 6 * rules.dice

    def options(throw, points):
        fates = [[None, f, 7 - f] if rules.bottoms == "flip" else [None, f] for f in throw]
        for fate in product(*fates):
            if kept := [face for face in fate if face]:
                total = points + sum(face for face in kept if face != rules.zero_face)
                first = len(throw) == rules.dice
                moon = total == top and (rules.moon == "build" or (rules.moon == "throw" and first))
                yield len(throw) - len(kept), top + 1 if moon else total

    @cache
    def solve(left, points):
        if left == 0:
            return Fraction(payoff[points]), {points: Fraction(1)}
        moves = Counter(
            min(set(options(throw, points)), key=lambda state: (-solve(*state)[0], state))
            for throw in product(range(1, 7), repeat=left)
        )
        chances = Counter()
        for state, ways in moves.items():
            for score, chance in solve(*state)[1].items():
                chances[score] += chance * ways / 6**left
        return sum(payoff[score] * chance for score, chance in chances.items()), dict(chances)

    return solve
