"""The score distribution under play for the lowest average, by icepool.

As a command it takes the number of dice, and prints the seconds and the distribution as JSON.
"""

import json
import sys
import time
from fractions import Fraction
from typing import Any

import icepool


def lowest_average(dice: int, zero_face: int = 3) -> dict[int, Fraction]:
    """The chance of each score. Equal keeps are settled as the solver does: most dice."""
    die = icepool.Die([0 if face == zero_face else face for face in range(1, 7)])
    still_to_come: list[Any] = [icepool.Die([0])]
    means: list[Fraction] = []

    def best_keep(throw: tuple[int, ...]) -> tuple[int, int]:
        options, points = [], 0
        for rest, value in zip(range(len(throw) - 1, -1, -1), throw, strict=True):
            points += value
            options.append((points + means[rest], rest, points))
        return min(options)[1:]

    for thrown in range(1, dice + 1):
        means.append(still_to_come[-1].mean())
        keeps = die.pool(thrown).expand().map(best_keep, star=False)
        scores = keeps.map(lambda rest, points: still_to_come[rest] + points, star=True)
        still_to_come.append(scores.simplify())
    final = still_to_come[dice]
    return {score: Fraction(ways, final.denominator()) for score, ways in final.items()}


if __name__ == "__main__":
    start = time.perf_counter()
    chances = lowest_average(int(sys.argv[1]))
    seconds = time.perf_counter() - start
    print(json.dumps({"seconds": seconds, "answer": {s: str(p) for s, p in chances.items()}}))
