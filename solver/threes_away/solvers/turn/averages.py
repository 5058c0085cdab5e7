"""The lowest or the highest average, without listing throws, so for hundreds of dice.

The points aside do not matter, so a level has one value: what its dice will add. And the best keep
of any size is the best dice. So a throw is revealed a face at a time, best face first, carrying the
best keep so far. Once no longer keep could match it, even if all the hidden dice showed the next
face, every throw that is still possible is counted at once.

Everything is a *cost*, to be made low: the points, or for the highest average their negative.
"""

from collections import Counter, defaultdict
from functools import lru_cache
from math import comb
from typing import NamedTuple

from threes_away.errors import InputError
from threes_away.game.points_turn import PointsTurn
from threes_away.game.scores import Outcome
from threes_away.game.turn import State

MOST_BITS = 250_000  # of the turn's ways
MOST_WORK = 10**11  # steps, times the length of their numbers: under half a minute

Rest = tuple[int, bool]  # the dice left after a keep, and whether it was a skip
Choice = tuple[Rest, int]  # a keep, with its cost counted from that of the dice already revealed


class Costed(NamedTuple):
    """The kinds of die that cost the same, each on its best side."""

    free: bool  # whether it may be left out of a keep
    cost: int
    weight: int


class Reveal(NamedTuple):
    """A throw whose dice of the kinds before `kind` are known."""

    kind: int
    hidden: int  # how many dice are not
    owed: int  # how many of those must be kept, if any more are
    best: Choice | None


class Branches(NamedTuple):
    """Where the count of the next kind leads, each with its ways."""

    settled: dict[Choice, int]
    unsettled: list[tuple[Reveal, int, int]]  # with the cost of those dice, and then the ways


class Averages:
    """Best play for one turn. Costs to come are over the turn's ways."""

    def __init__(self, turn: PointsTurn, sign: int) -> None:
        if turn.ways.bit_length() > MOST_BITS:
            raise InputError("the fractions would be too long: use fewer dice or simpler weights")
        self.turn, self._sign, self._kinds = turn, sign, _kinds_of(turn, sign)
        weights = [kind.weight for kind in self._kinds]
        self._weight_from = [sum(weights[kind:]) for kind in range(len(weights) + 1)]
        self._to_come: dict[Rest, int] = {(0, False): 0}
        # [kind][hidden]: the least that keeping some of them could cost, if all were of that kind
        self._hopes: list[list[int]] = [[0] * (turn.dice + 1) for _ in self._kinds]
        self._branches: dict[Reveal, Branches] = {}
        self._totals: dict[Reveal, int] = {}
        self._work = 0
        for left, skipped, _ in turn.levels:
            for kind, hopes in zip(self._kinds, self._hopes, strict=True):
                fewer = min(hopes[left - 1], self._to_come[left - 1, False])
                hopes[left] = kind.cost * turn.ways + fewer
            total = self._total(self._unseen((left, skipped)))
            self._to_come[left, skipped] = total // turn.die.ways**left

    def value(self, state: State) -> int:
        """The average score from a state, times the turn's ways."""
        to_come = self._to_come[state.left, state.skipped]
        points = state.points + state.moon  # a moon cannot be made, and a table lists it last
        return points * self.turn.ways - self._sign * to_come

    def endings(self, start: State) -> dict[Outcome, int]:
        """The ways, of the turn's, to each score.

        A level's ways to add 0, 1, 2, ... points are the digits of one long integer, in a base that
        no count reaches. Adding points is then a shift, and mixing levels is a sum.
        """
        turn, bits = self.turn, self.turn.ways.bit_length()
        adds = {(0, False): turn.ways}
        for left, skipped, _ in turn.levels:
            choices = self._choices((left, skipped)).items()
            mixed = sum((ways * adds[rest]) << (abs(cost) * bits) for (rest, cost), ways in choices)
            adds[left, skipped] = mixed // turn.die.ways**left
        digits, base = adds[start.left, start.skipped], 1 << bits
        more = range(turn.most * start.left + 1)
        return {start.points + n: (digits >> (n * bits)) & (base - 1) for n in more}

    def _unseen(self, level: Rest) -> Reveal:
        left, skipped = level
        sizes = self.turn.sizes(State(left, 0, skipped=skipped))
        return Reveal(0, left, max(1, sizes[0]), None if sizes[0] else ((left, True), 0))

    def _total(self, reveal: Reveal) -> int:
        """The cost still to come, summed over all the ways for the hidden dice to fall."""
        if reveal not in self._totals:
            settled, unsettled = self._branches[reveal] = self._branch(reveal)
            total = sum(ways * self._to_come[rest] for (rest, _), ways in settled.items())
            costs = sum(ways * cost for (_, cost), ways in settled.items())
            for later, cost, ways in unsettled:
                total += ways * self._total(later)
                costs += ways * cost * self._weight_from[later.kind] ** later.hidden
            self._totals[reveal] = total + costs * self.turn.ways
        return self._totals[reveal]

    def _choices(self, level: Rest) -> dict[Choice, int]:
        """The ways that each keep is the best from a throw."""
        choices: dict[Choice, int] = defaultdict(int)
        pending = {(self._unseen(level), 0): 1}
        while pending:
            revealing, pending = pending, defaultdict(int)
            for (reveal, so_far), share in revealing.items():
                settled, unsettled = self._branches[reveal]
                for (rest, cost), ways in settled.items():
                    choices[rest, so_far + cost] += share * ways
                for later, cost, ways in unsettled:
                    pending[later, so_far + cost] += share * ways
        return choices

    def _branch(self, reveal: Reveal) -> Branches:
        index, hidden, owed, best = reveal
        kind, others, unit = self._kinds[index], self._weight_from[index + 1], self.turn.ways
        self._charge(hidden + 1)
        found = Branches(defaultdict(int), [])
        least = self._cost_of(best) if best else 0
        for count in range(hidden + 1):
            left, cost = hidden - count, count * kind.cost
            if count and not kind.free:
                best = None
            if count >= owed:
                whole = cost * unit + self._to_come[left, False]
                if not best or whole <= least:  # of equal keeps, the longer
                    best, least = ((left, False), cost), whole
            if left and not others:
                continue
            ways = comb(hidden, count) * kind.weight**count
            if best and (not left or least < cost * unit + self._hopes[index + 1][left]):
                found.settled[best] += ways * others**left
            else:
                carried = best and (best[0], best[1] - cost)
                later = Reveal(index + 1, left, max(1, owed - count), carried)
                found.unsettled.append((later, cost, ways))
        return found

    def _cost_of(self, choice: Choice) -> int:
        rest, cost = choice
        return cost * self.turn.ways + self._to_come[rest]

    def _charge(self, steps: int) -> None:
        self._work += steps * (50_000 + self.turn.ways.bit_length())
        if self._work > MOST_WORK:
            raise InputError("that is too much work: use fewer dice, fewer faces or evener weights")


def _kinds_of(turn: PointsTurn, sign: int) -> list[Costed]:
    """The kinds of die: those that must be kept, and then the others from the best."""
    weights = Counter[tuple[bool, int]]()
    for free, points, weight in turn.kinds:
        weights[free, min(-sign * each for each in points)] += weight
    return sorted(Costed(*kind, weight) for kind, weight in weights.items())


@lru_cache(maxsize=2)
def averages_of(turn: PointsTurn, sign: int) -> Averages:
    """Best play for the highest average if `sign` is 1, or for the lowest if it is -1."""
    return Averages(turn, sign)
