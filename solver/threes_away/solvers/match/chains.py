"""Matches, in exact integers: the equilibrium for two players, and the best plan for more.

Each is a chain of turns in which one running number is all that matters: the mover's lead, or their
own total. A turn's payoff is the worth of that number after it.
"""

from abc import ABC, abstractmethod
from fractions import Fraction
from functools import lru_cache, reduce

import numpy as np

from threes_away import progress
from threes_away.game.exact import Scaled, scaled
from threes_away.game.match import Match, points_for
from threes_away.game.solution import SolvedTurn
from threes_away.game.turn import State, Turn
from threes_away.solvers.turn.kernel import in_batches, outcomes, ranks_of, solve_turns
from threes_away.solvers.turn.throws import Array


class Chain(ABC):
    """Turns 0 to `steps` - 1. A worth is a numerator over `denominator(step)`."""

    def __init__(self, turn: Turn, steps: int, last_denominator: int) -> None:
        self.turn, self.steps, self._last_denominator = turn, steps, last_denominator
        self.points = [points_for(turn, outcome) for outcome in turn.outcomes]
        if turn.rules.moon == "none":
            self.points[-1] = 0  # no play leads there
        self.least, self.most = min(self.points), turn.top
        self._worths: dict[int, dict[int, int]] = {}

    @abstractmethod
    def span(self, step: int) -> range:
        """The numbers with which a turn may begin and still need solving."""

    @abstractmethod
    def worth_after(self, step: int, number: int) -> int:
        """What it is worth to the mover to end this turn with that number."""

    def denominator(self, step: int) -> int:
        """Of the worths as this turn begins."""
        return int(self._last_denominator * self.turn.ways ** (self.steps - step))

    def payoffs(self, step: int, numbers: range) -> Scaled[Array]:
        """[number, outcome]"""
        reach = range(numbers.start + self.least, numbers.stop + self.most)
        worths = np.array([self.worth_after(step, number) for number in reach], object)
        return Scaled(
            worths[np.add.outer(numbers, self.points) - reach.start], self.denominator(step + 1)
        )

    def solved(self, step: int, number: int) -> SolvedTurn:
        """Best play in one turn."""
        _, (values, denominator) = solve_turns(
            self.turn, self.payoffs(step, range(number, number + 1))
        )
        return SolvedTurn(
            self.turn, ranks_of(values)[0].tolist(), Scaled(values[0].tolist(), denominator)
        )

    def lowest_average(self) -> tuple[SolvedTurn, Array]:
        """A turn played to add the fewest points on average, and its ways to each outcome."""
        flow, values = solve_turns(self.turn, Scaled(-np.array([self.points], object), 1))
        plain = Scaled(values.numbers[0].tolist(), values.denominator)
        solved = SolvedTurn(self.turn, ranks_of(values.numbers)[0].tolist(), plain)
        return solved, outcomes(flow)[0].astype(object)

    def points_of_a_turn(self) -> Array:
        """The ways that a turn for the lowest average adds `least`, `least` + 1, ... points."""
        ways = np.zeros(self.most - self.least + 1, object)
        np.add.at(ways, np.subtract(self.points, self.least), self.lowest_average()[1])
        return ways

    def endings(self, step: int) -> Array:
        """[number in the span, outcome]: the ways in which best play ends."""
        payoffs, denominator = self.payoffs(step, self.span(step))
        batches = (Scaled(payoffs[part], denominator) for part in in_batches(self.turn, payoffs))
        return np.concatenate([outcomes(solve_turns(self.turn, each)[0]) for each in batches])

    def worths(self, step: int) -> dict[int, int]:
        """The worth of each number in the span, as a turn begins."""
        if step not in self._worths:
            pending = [each for each in range(step, self.steps) if each not in self._worths]
            for each in progress.track(pending[::-1], "Solving turns"):
                self._worths[each] = dict(zip(self.span(each), self._solve(each), strict=True))
        return self._worths[step]

    def _solve(self, step: int) -> list[int]:
        turn, span = self.turn, self.span(step)
        if turn.rules.moon == "none":  # a number is then only a head start, in one long turn
            long = Turn(turn.rules, turn.die, headroom=len(span) - 1)
            reach = range(span.start, span.start + long.top + 1)
            payoff = np.array([[*(self.worth_after(step, number) for number in reach), 0]], object)
            [values] = solve_turns(long, Scaled(payoff, self.denominator(step + 1)))[1].numbers
            return [values[long.number(State(turn.dice, ahead))] for ahead in range(len(span))]
        payoffs, denominator = self.payoffs(step, span)
        batches = (Scaled(payoffs[part], denominator) for part in in_batches(turn, payoffs))
        start = turn.number(turn.start)
        return [v for each in batches for v in solve_turns(turn, each)[1].numbers[:, start]]


class Duel(Chain):
    """Two players. The number is the mover's total less the other's, and the shares sum to 1."""

    def span(self, step: int) -> range:
        own_taken, others_taken, rounds = step // 2, (step + 1) // 2, self.steps // 2
        possible = self._swing(own_taken, others_taken)
        to_come = self._swing(rounds - own_taken, rounds - others_taken)
        return range(max(possible[0], -to_come[1]), min(possible[1], -to_come[0]) + 1)

    def worth_after(self, step: int, number: int) -> int:
        whole = self.denominator(step + 1)
        if step + 1 < self.steps and -number in (worths := self.worths(step + 1)):
            return whole - worths[-number]
        if step + 1 < self.steps:  # past the span, the match is decided
            return whole if -number >= self.span(step + 1).stop else 0
        return whole if number < 0 else 0 if number else whole // 2

    def _swing(self, own: int, others: int) -> tuple[int, int]:
        """The least and the most that this many turns of each can add to the number."""
        return own * self.least - others * self.most, own * self.most - others * self.least


class Plan(Chain):
    """One player's turns from here on. The number is the points that they have added since."""

    def __init__(self, turn: Turn, steps: int, others: tuple[tuple[int, int], ...]) -> None:
        """`others` has each other player's total less the planner's, and their turns to come."""
        super().__init__(turn, steps, 1)
        finals = self.span(steps)
        one_turn, count = self.points_of_a_turn(), len(others)
        # Row k of `tied`: the ways that nobody ends lower, and exactly k end level.
        tied = np.array([[1] * len(finals)] + [[0] * len(finals)] * count, object)
        for lead, turns in others:
            ways = reduce(np.convolve, [one_turn] * turns, np.ones(1, object))
            first = lead + turns * self.least
            level = np.array(
                [ways[n - first] if 0 <= n - first < len(ways) else 0 for n in finals], object
            )
            above = np.array([sum(ways[max(0, n + 1 - first) :]) for n in finals], object)
            tied = tied * above + np.roll(tied, 1, axis=0) * level
            self._last_denominator *= turn.ways**turns
        shares, common = scaled(Fraction(1, sharing) for sharing in range(1, count + 2))
        self._last_denominator *= common or 1
        self._final = dict(zip(finals, np.array(shares, object) @ tied, strict=True))

    def span(self, step: int) -> range:
        return range(step * self.least, step * self.most + 1)

    def worth_after(self, step: int, number: int) -> int:
        return (self._final if step + 1 == self.steps else self.worths(step + 1))[number]


def chain_for(turn: Turn, match: Match) -> tuple[Chain, int, int]:
    """The chain that a match's next turn is in, with its step and its number there."""
    own = match.totals[match.seat - 1]
    if len(match.totals) == 2:
        lead = own - match.totals[2 - match.seat]
        return _duel(turn, match.rounds), 2 * (match.round - 1) + match.seat - 1, lead
    to_come = [match.rounds - match.turns_taken(seat) for seat in range(1, len(match.totals) + 1)]
    others = [(total - own, turns) for total, turns in zip(match.totals, to_come, strict=True)]
    _, steps = others.pop(match.seat - 1)
    return _plan(turn, steps, tuple(sorted(others))), 0, 0


def average_turn(turn: Turn) -> dict[int, float]:
    """The chance of each number of points that a plan expects another player's turn to add."""
    chain = _duel(turn, 1)
    return {n: w / turn.ways for n, w in enumerate(chain.points_of_a_turn(), chain.least) if w}


@lru_cache(maxsize=8)
def _duel(turn: Turn, rounds: int) -> Duel:
    return Duel(turn, 2 * rounds, 2)


_plan = lru_cache(maxsize=8)(Plan)
