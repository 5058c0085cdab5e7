"""Add up independent turns into match totals, and find the share of the win that a total gets."""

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
    """Raise UnsupportedGameError unless a match follows the rules that the match solvers assume.

    The seats must throw in order, each adding to its own total, and the best totals must share the
    win equally. This is tested by playing one match through, and by settling some sample totals.
    """
    now = match.start
    for round, seat in product(range(1, match.rounds + 1), match.seats):
        for outcome in reversed(match.turn.outcomes):
            totals, after = list(now.totals), match.after(now, outcome)
            totals[seat - 1] += match.points_for(outcome)
            if (now.round, now.seat, list(after.totals)) != (round, seat, totals):
                raise UnsupportedGameError(
                    "the players of a match throw in order, and each adds only to their own total"
                )
        now = after
    for first, second, rest in product(range(3), repeat=3):
        final = (first, second, *[rest] * (match.players - 2))
        in_points = tuple(-match.turn.sign * cost for cost in final)
        shares = tuple(Fraction(total == min(final), final.count(min(final))) for total in final)
        if (
            not match.is_over(now)
            or match.settlement(now._replace(totals=in_points)).shares != shares
        ):
            raise UnsupportedGameError(
                "the players with the best totals in a match share the win equally"
            )


def cost_of(match: Match, outcome: Outcome) -> int:
    """Return the points that an outcome adds to a match total, negated if the highest wins."""
    return -match.turn.sign * match.points_for(outcome)


def added_points(ways: Iterable[tuple[int, int]]) -> Weights[int]:
    """Merge (points, ways) pairs into the chance of each number of points that a turn adds."""
    added = Counter[int]()
    for points, count in ways:
        added[points] += count
    return Weights(+added)


def total_of(one_turn: Weights[int], turns: int, start: int = 0) -> Weights[int]:
    """Return the chance of each total after `turns` independent turns, beginning from `start`."""
    least = min(one_turn)
    each = np.array([one_turn.ways.get(n, 0) for n in range(least, max(one_turn) + 1)], object)
    ways = np.ones(1, object)
    for _ in range(turns):
        ways = np.convolve(ways, each)
    return Weights(dict(enumerate(ways.tolist(), start + turns * least)))


def shares_by_total(totals: range, rivals: Sequence[Weights[int]]) -> Scaled[list[int]]:
    """Return a player's expected share of the win for each of their possible final `totals`.

    `rivals` has the chances of each opponent's final total, and those are independent. The lowest
    total wins, and tied players share the win equally.
    """
    # tied[k, total]: the ways that exactly k rivals so far tie that total, and none beats it.
    tied = np.array([[1] * len(totals)] + [[0] * len(totals)] * len(rivals), object)
    for rival in rivals:
        equal = [rival.ways.get(total, 0) for total in totals]
        lower = sum(ways for total, ways in rival.ways.items() if total < totals.start)
        higher = [rival.total - lower - not_higher for not_higher in accumulate(equal)]
        tied = tied * np.array(higher, object) + np.roll(tied, 1, axis=0) * np.array(equal, object)
    shares, common, _ = scaled(Fraction(1, sharing) for sharing in range(1, len(rivals) + 2))
    denominator = common * prod(rival.total for rival in rivals)
    return Scaled((np.array(shares, object) @ tied).tolist(), denominator)
