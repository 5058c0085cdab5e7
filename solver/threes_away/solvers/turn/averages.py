"""Solve a turn for the lowest or highest average without listing throws, for hundreds of dice.

The code minimises a *cost*: the points, or their negative for the highest average. Two facts make
this fast. The points already aside do not affect play, so one expected future cost for each number
of dice left is enough. And the best keep of k dice is always the k cheapest.

So a throw is revealed one face at a time, cheapest face first, while tracking the best keep so far.
Once no longer keep could be as good, even if all the hidden dice showed the next face, the keep is
decided. All the ways for the hidden dice to fall are then counted together.

For example, throw two dice for the lowest score, where a last die costs 3 on average. Suppose that
one die is a 3, which counts 0, and the other is not a 1 or a 2. Keeping the 3 alone costs 0 + 3,
and keeping both costs at least 4. So the throws 3 4, 3 5 and 3 6 are decided together.
"""

from collections import Counter, defaultdict
from functools import lru_cache
from math import comb
from typing import NamedTuple

from threes_away.errors import InputError
from threes_away.game.points_turn import PointsTurn
from threes_away.game.scores import Outcome
from threes_away.game.turn import State

MOST_BITS = 250_000  # the longest denominator that is allowed
MOST_WORK = 10**11  # steps times bits in each number; this much takes under half a minute

LevelKey = tuple[int, bool]  # the dice left after a keep, and whether it was a skip
# A keep: the level that it leads to, and its cost minus the cost of the dice already revealed.
CostedKeep = tuple[LevelKey, int]


class CostGroup(NamedTuple):
    """A group of die faces that have the same cost, and so can be treated as one face.

    A face's cost is its points, negated if the goal is the highest average.
    """

    free: bool  # False if the rules force the player to keep these faces
    cost: int  # of the cheaper side, if dice may be turned over
    weight: int


class PartialThrow(NamedTuple):
    """A throw of which only the best dice have been looked at so far.

    The solver reveals a throw one face at a time, best face first: for example, all the 3s and then
    all the 1s. The remaining dice are *hidden*: they are known only to show worse faces.
    """

    kind: int  # the index of the next `CostGroup` to reveal
    hidden: int  # how many dice are still hidden
    fewest: int  # the fewest hidden dice that a longer keep must include
    best: CostedKeep | None  # the best keep so far, or None if there is no legal one yet


class Branches(NamedTuple):
    """The cases that arise from asking how many of a throw's unseen dice show the next face.

    The solver looks at a throw one face at a time, best face first. A case is `decided` if the best
    keep is now certain, whatever the unseen dice show. Otherwise it is `undecided`.
    """

    decided: dict[CostedKeep, int]  # the ways of each keep that is now certain to be best
    undecided: list[tuple[PartialThrow, int, int]]  # (throw, cost of the new dice, ways)


class Averages:
    """Best play in one turn for the highest (`sign` 1) or lowest (`sign` -1) average score.

    The solver minimises a *cost*: the points, negated for the highest average. Expected costs are
    multiplied by `turn.ways`, so that they can be stored as integers.
    """

    def __init__(self, turn: PointsTurn, sign: int) -> None:
        if turn.ways.bit_length() > MOST_BITS:
            raise InputError(
                "the exact fractions would be too long to compute: "
                "use fewer dice, or smaller numbers for the weights of the faces"
            )
        self.turn, self._sign, self._kinds = turn, sign, _kinds_of(turn, sign)
        weights = [kind.weight for kind in self._kinds]
        self._weight_from = [sum(weights[kind:]) for kind in range(len(weights) + 1)]
        self._future_cost: dict[LevelKey, int] = {(0, False): 0}
        # [kind][hidden]: the least cost of keeping one or more hidden dice and finishing the turn,
        # if all the hidden dice were of that kind.
        self._lower_bounds: list[list[int]] = [[0] * (turn.dice + 1) for _ in self._kinds]
        self._branches: dict[PartialThrow, Branches] = {}
        self._totals: dict[PartialThrow, int] = {}
        self._work = 0
        for left, skipped, _ in turn.levels:
            for kind, bounds in zip(self._kinds, self._lower_bounds, strict=True):
                fewer = min(bounds[left - 1], self._future_cost[left - 1, False])
                bounds[left] = kind.cost * turn.ways + fewer
            total = self._total_cost(self._all_hidden((left, skipped)))
            self._future_cost[left, skipped] = total // turn.die.ways**left

    def value(self, state: State) -> int:
        """Return the average final score from a state under best play, times `turn.ways`."""
        future_cost = self._future_cost[state.left, state.skipped]
        points = state.points + state.moon  # the unreachable moon state counts as the top + 1
        return points * self.turn.ways - self._sign * future_cost

    def outcome_ways(self, start: State) -> dict[Outcome, int]:
        """Return the chance of each final score, if best play continues from the state `start`.

        Each chance is a numerator over `turn.ways`. For speed, the ways to add 0, 1, 2, ... more
        points are packed as the digits of one long integer, in a base larger than any count. Adding
        points is then a shift, and combining cases is a sum.
        """
        turn, bits = self.turn, self.turn.ways.bit_length()
        adds = {(0, False): turn.ways}
        for left, skipped, _ in turn.levels:
            keeps = self._best_keeps((left, skipped)).items()
            mixed = sum((ways * adds[rest]) << (abs(cost) * bits) for (rest, cost), ways in keeps)
            adds[left, skipped] = mixed // turn.die.ways**left
        digits, base = adds[start.left, start.skipped], 1 << bits
        more = range(turn.most * start.left + 1)
        return {start.points + n: (digits >> (n * bits)) & (base - 1) for n in more}

    def _all_hidden(self, level: LevelKey) -> PartialThrow:
        left, skipped = level
        sizes = self.turn.sizes(State(left, 0, skipped=skipped))
        return PartialThrow(0, left, max(1, sizes[0]), None if sizes[0] else ((left, True), 0))

    def _total_cost(self, throw: PartialThrow) -> int:
        """Return the cost of best play, summed over all the ways for a throw's hidden dice to fall.

        In `throw`, the dice with the best faces have been revealed, and the others are still
        hidden. The cost of one complete throw is:

            points of the best keep + expected points of later keeps - points of the revealed dice

        The revealed dice are subtracted because the caller counts them. The cost is negated if the
        goal is the highest average, and is multiplied by `turn.ways` to make it an integer.
        """
        if throw not in self._totals:
            decided, undecided = self._branches[throw] = self._branch(throw)
            total = sum(ways * self._future_cost[rest] for (rest, _), ways in decided.items())
            costs = sum(ways * cost for (_, cost), ways in decided.items())
            for later, cost, ways in undecided:
                total += ways * self._total_cost(later)
                costs += ways * cost * self._weight_from[later.kind] ** later.hidden
            self._totals[throw] = total + costs * self.turn.ways
        return self._totals[throw]

    def _best_keeps(self, level: LevelKey) -> dict[CostedKeep, int]:
        """For each keep, count the ways to throw the dice so that it is the best keep.

        `level` is (the number of dice thrown, whether the last keep was a skip).
        """
        keeps: dict[CostedKeep, int] = defaultdict(int)
        pending = {(self._all_hidden(level), 0): 1}
        while pending:
            revealing, pending = pending, defaultdict(int)
            for (throw, so_far), share in revealing.items():
                decided, undecided = self._branches[throw]
                for (rest, cost), ways in decided.items():
                    keeps[rest, so_far + cost] += share * ways
                for later, cost, ways in undecided:
                    pending[later, so_far + cost] += share * ways
        return keeps

    def _branch(self, throw: PartialThrow) -> Branches:
        """Split a throw into cases, by how many of its hidden dice show the next face.

        A throw is revealed one face at a time, best face first, and its other dice are hidden. For
        example, with two dice hidden and 1 as the next face, the cases are no 1s, one 1 and two 1s.

        Return two groups: the cases in which the best keep is now certain, and those in which more
        faces must be revealed.
        """
        index, hidden, fewest, best = throw
        kind, others, unit = self._kinds[index], self._weight_from[index + 1], self.turn.ways
        self._count_work(hidden + 1)
        found = Branches(defaultdict(int), [])
        least = self._cost_of(best) if best else 0
        for count in range(hidden + 1):
            left, cost = hidden - count, count * kind.cost
            if count and not kind.free:
                best = None
            if count >= fewest:
                whole = cost * unit + self._future_cost[left, False]
                if not best or whole <= least:  # if two keeps are equal, prefer the longer
                    best, least = ((left, False), cost), whole
            if left and not others:
                continue
            ways = comb(hidden, count) * kind.weight**count
            if best and (not left or least < cost * unit + self._lower_bounds[index + 1][left]):
                found.decided[best] += ways * others**left
            else:
                carried = best and (best[0], best[1] - cost)
                later = PartialThrow(index + 1, left, max(1, fewest - count), carried)
                found.undecided.append((later, cost, ways))
        return found

    def _cost_of(self, keep: CostedKeep) -> int:
        rest, cost = keep
        return cost * self.turn.ways + self._future_cost[rest]

    def _count_work(self, steps: int) -> None:
        self._work += steps * (50_000 + self.turn.ways.bit_length())
        if self._work > MOST_WORK:
            raise InputError(
                "solving this turn exactly is too much work: "
                "use fewer dice, a die with fewer faces, or more equal weights for the faces"
            )


def _kinds_of(turn: PointsTurn, sign: int) -> list[CostGroup]:
    """Group the die's faces by points: first any that must be kept, then the rest, best first."""
    weights = Counter[tuple[bool, int]]()
    for free, points, weight in turn.kinds:
        weights[free, min(-sign * each for each in points)] += weight
    return sorted(CostGroup(*kind, weight) for kind, weight in weights.items())


@lru_cache(maxsize=2)
def averages_of(turn: PointsTurn, sign: int) -> Averages:
    """Return best play for the highest average if `sign` is 1, or the lowest if it is -1."""
    return Averages(turn, sign)
