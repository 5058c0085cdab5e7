"""Sums of independent turns, and the share of the win that a final total gets against them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate, product
from math import prod

import numpy as np

from threes_away.errors import UnsupportedGameError
from threes_away.game.exact import Scaled, Weights, scaled
from threes_away.game.match import Match
from threes_away.game.scores import Outcome


def check_assumptions(match: Match) -> None:
    """Play a match through, and settle each pattern of low, middling and high totals."""
    now = match.start
    for round, seat in product(range(1, match.rounds + 1), match.seats):
        for outcome in reversed(match.turn.outcomes):
            totals, after = list(now.totals), match.after(now, outcome)
            totals[seat - 1] += match.points_for(outcome)
            if (now.round, now.seat, list(after.totals)) != (round, seat, totals):
                raise UnsupportedGameError("the seats throw in turn, each for its own total")
        now = after
    for first, second, rest in product(range(3), repeat=3):
        final = (first, second, *[rest] * (match.players - 2))
        in_points = tuple(-match.turn.sign * cost for cost in final)
        shares = tuple(Fraction(total == min(final), final.count(min(final))) for total in final)
        if (
            not match.is_over(now)
            or match.settlement(now._replace(totals=in_points)).shares != shares
        ):
            raise UnsupportedGameError("the best totals share the win equally")


def cost_of(match: Match, outcome: Outcome) -> int:
    """What an outcome adds to the mover's cost."""
    return -match.turn.sign * match.points_for(outcome)


def added_points(ways: Iterable[tuple[int, int]]) -> Weights[int]:
    """The points that a turn adds, from each outcome's points and ways."""
    added = Counter[int]()
    for points, count in ways:
        added[points] += count
    return Weights(+added)


def total_of(one_turn: Weights[int], turns: int, start: int = 0) -> Weights[int]:
    """The total after so many more turns."""
    least = min(one_turn)
    each = np.array([one_turn.ways.get(n, 0) for n in range(least, max(one_turn) + 1)], object)
    ways = np.ones(1, object)
    for _ in range(turns):
        ways = np.convolve(ways, each)
    return Weights(dict(enumerate(ways.tolist(), start + turns * least)))


def shares_by_total(totals: range, rivals: Sequence[Weights[int]]) -> Scaled[list[int]]:
    """The expected share of the win for each final total, against rivals with independent ones."""
    # Row k: for each total, the ways that no rival so far ends lower, and exactly k end level.
    tied = np.array([[1] * len(totals)] + [[0] * len(totals)] * len(rivals), object)
    for rival in rivals:
        level = [rival.ways.get(total, 0) for total in totals]
        lower = sum(ways for total, ways in rival.ways.items() if total < totals.start)
        higher = [rival.total - lower - not_higher for not_higher in accumulate(level)]
        tied = tied * np.array(higher, object) + np.roll(tied, 1, axis=0) * np.array(level, object)
    shares, common, _ = scaled(Fraction(1, sharing) for sharing in range(1, len(rivals) + 2))
    denominator = common * prod(rival.total for rival in rivals)
    return Scaled((np.array(shares, object) @ tied).tolist(), denominator)
