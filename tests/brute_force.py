"""Solve a turn by brute force: try every ordered throw, every subset and every flip of the dice."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod


def brute_force(rules, payoff, die=None):
    """Return a function from (dice left, points aside) to (best value, chance of each outcome).

    `payoff` has an entry for each score from 0, and a last one for the moon.
    """
    pips = die.points if die else [0 if face == rules.zero_face else face for face in range(1, 7)]
    weights, top = die.weights if die else [1] * 6, len(payoff) - 2

    def options(throw, points, skipped):
        flip = rules.bottoms == "flip"
        choices = [[None, pips[i], pips[-1 - i]] if flip else [None, pips[i]] for i in throw]
        choices = [[0] if rules.keep_zeros and each[1] == 0 else each for each in choices]
        for choice in product(*choices):
            kept = [each for each in choice if each is not None]
            if len(kept) > skipped:
                total = points + sum(kept)
                first = len(throw) == rules.dice and not skipped
                moon = total == top and (rules.moon == "build" or (rules.moon == "throw" and first))
                yield len(throw) - len(kept), top + 1 if moon else total, False
            elif rules.skip and not kept and not skipped and len(throw) > 1:
                yield len(throw), points, True

    @cache
    def solve(left, points, skipped=False):
        if left == 0:
            return Fraction(payoff[points]), {points: Fraction(1)}
        moves, chances = Counter(), Counter()
        for throw in product([i for i, weight in enumerate(weights) if weight], repeat=left):
            states = set(options(throw, points, skipped))
            best = min(states, key=lambda state: (-solve(*state)[0], state))
            moves[best] += prod(weights[i] for i in throw)
        for state, ways in moves.items():
            for score, chance in solve(*state)[1].items():
                chances[score] += chance * ways / sum(weights) ** left
        return sum(payoff[score] * chance for score, chance in chances.items()), dict(chances)

    return solve
