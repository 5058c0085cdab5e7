"""Matches, in exact integers: the equilibrium for two players, and the best plan for more.

Each is a chain of turns in which one running number is all that matters: the mover's lead, or their
own total. A turn's payoff is the worth of that number after it.
"""

from abc import ABC, abstractmethod
from functools import lru_cache

import numpy as np

from threes_away import progress
from threes_away.game.exact import Scaled, Weights
from threes_away.game.game import Standing
from threes_away.game.match import Match
from threes_away.game.points_turn import PointsTurn, by_points
from threes_away.game.solution import SolvedTurn, ranks_by
from threes_away.game.turn import State, Turn
from threes_away.solvers.match.totals import (
    added_points,
    check_assumptions,
    cost_of,
    shares_by_total,
    total_of,
)
from threes_away.solvers.turn.arrays import with_head_start
from threes_away.solvers.turn.kernel import (
    best_outcomes,
    ranked_outcomes,
    ranks_of,
    solve_in_batches,
    solve_turns,
)
from threes_away.solvers.turn.throws import Array


class Chain(ABC):
    """Turns 0 to `steps` - 1. A worth is a numerator over `denominator(step)`."""

    def __init__(self, match: Match, steps: int, last_denominator: int) -> None:
        check_assumptions(match)
        self.turn, self.steps, self._last_denominator = match.turn, steps, last_denominator
        self.points = [cost_of(match, outcome) for outcome in self.turn.outcomes]
        self.least, self.most = min(self.points), max(self.points)
        self._values_by_step: dict[int, dict[int, int]] = {}
        self._long = lru_cache(maxsize=2)(self._long_turn)

    @abstractmethod
    def span(self, step: int) -> range:
        """The numbers with which a turn may begin and still need solving."""

    @abstractmethod
    def worth_after(self, step: int, number: int) -> int:
        """What it is worth to the mover to end this turn with that number."""

    def denominator(self, step: int) -> int:
        """The denominator of the worths as this turn begins."""
        return int(self._last_denominator * self.turn.ways ** (self.steps - step))

    def payoffs(self, step: int, numbers: range) -> Scaled[Array]:
        """What each outcome of this turn is worth to the mover, as [number, outcome]."""
        reach = range(numbers.start + self.least, numbers.stop + self.most)
        values_at = np.array([self.worth_after(step, number) for number in reach], object)
        return Scaled(
            values_at[np.add.outer(numbers, self.points) - reach.start], self.denominator(step + 1)
        )

    def solved(self, step: int, number: int) -> SolvedTurn:
        """Best play in one turn."""
        if number not in self.span(step) or (long := self._long(step)) is None:
            return _best_play(self.turn, self.payoffs(step, range(number, number + 1)))
        turn = by_points(self.turn)
        part = with_head_start(long, turn, self._head_start(step, number)).values
        values = list(part.numbers)
        values[turn.index(turn.moon)] = values[0]  # out of reach, and like a 0 it adds nothing
        return SolvedTurn(turn, ranks_by(values), Scaled(values, part.denominator))

    def best_average(self) -> SolvedTurn:
        """A turn played to add the least cost on average."""
        return _best_play(self.turn, Scaled(-np.array([self.points], object), 1))

    def average_turn(self) -> Weights[int]:
        """The points that such a turn adds."""
        [ways] = ranked_outcomes(self.turn, np.array([self.best_average().ranks])).tolist()
        return added_points(zip(self.points, ways, strict=True))

    def endings(self, step: int) -> Array:
        """The ways in which best play ends, as [number in the span, outcome]."""
        return best_outcomes(self.turn, self.payoffs(step, self.span(step)))

    def values_at(self, step: int) -> dict[int, int]:
        """The worth of each number in the span, as a turn begins."""
        if step not in self._values_by_step:
            pending = [each for each in range(step, self.steps) if each not in self._values_by_step]
            for each in progress.track(pending[::-1], "Solving turns"):
                self._values_by_step[each] = dict(
                    zip(self.span(each), self._solve(each), strict=True)
                )
        return self._values_by_step[step]

    def _solve(self, step: int) -> list[int]:
        turn, span = self.turn, self.span(step)
        if long := self._long(step):
            starts = (State(turn.dice, self._head_start(step, number)) for number in span)
            return [long.values.numbers[long.turn.index(start)] for start in starts]
        batches, start = solve_in_batches(turn, self.payoffs(step, span)), turn.index(turn.start)
        return [value for _, _, values in batches for value in values.numbers[:, start]]

    def _long_turn(self, step: int) -> SolvedTurn | None:
        """By points and with no moon, each number is only a head start in one long turn."""
        turn, span = self.turn, self.span(step)
        if not isinstance(turn, PointsTurn) or turn.rules.moon != "none":
            return None
        long = PointsTurn(turn.rules, len(span) - 1)
        no_head_start = span[-1] if turn.sign > 0 else span[0]
        reach = [no_head_start - turn.sign * points for points in long.scores]
        payoff = np.array([[*(self.worth_after(step, number) for number in reach), 0]], object)
        return _best_play(long, Scaled(payoff, self.denominator(step + 1)))

    def _head_start(self, step: int, number: int) -> int:
        span = self.span(step)
        return span[-1] - number if self.turn.sign > 0 else number - span[0]


def _best_play(turn: Turn, payoff: Scaled[Array]) -> SolvedTurn:
    _, (values, denominator, _) = solve_turns(turn, payoff)
    return SolvedTurn(turn, ranks_of(values)[0].tolist(), Scaled(values[0].tolist(), denominator))


class Duel(Chain):
    """A match of two. The number is the mover's total less the other's."""

    def span(self, step: int) -> range:
        own_taken, others_taken, rounds = step // 2, (step + 1) // 2, self.steps // 2
        possible = self._swing(own_taken, others_taken)
        to_come = self._swing(rounds - own_taken, rounds - others_taken)
        return range(max(possible[0], -to_come[1]), min(possible[1], -to_come[0]) + 1)

    def worth_after(self, step: int, number: int) -> int:
        whole = self.denominator(step + 1)
        if step + 1 < self.steps and -number in (values_at := self.values_at(step + 1)):
            return whole - values_at[-number]
        if step + 1 < self.steps:  # past the span, the match is decided
            return whole if -number >= self.span(step + 1).stop else 0
        return whole if number < 0 else 0 if number else whole // 2

    def _swing(self, own: int, others: int) -> tuple[int, int]:
        """The least and the most that this many turns of each can add to the number."""
        return own * self.least - others * self.most, own * self.most - others * self.least


class Plan(Chain):
    """One player's turns from here on. The number is the points that they have added since."""

    def __init__(self, match: Match, steps: int, others: tuple[tuple[int, int], ...]) -> None:
        """`others` has each other player's total less the planner's, and their turns to come."""
        super().__init__(match, steps, 1)
        one_turn, totals = self.average_turn(), self.span(steps)
        rivals = [total_of(one_turn, turns, lead) for lead, turns in others]
        shares, self._last_denominator, _ = shares_by_total(totals, rivals)
        self._final = dict(zip(totals, shares, strict=True))

    def span(self, step: int) -> range:
        return range(step * self.least, step * self.most + 1)

    def worth_after(self, step: int, number: int) -> int:
        return (self._final if step + 1 == self.steps else self.values_at(step + 1))[number]


def chain_for(match: Match, standing: Standing) -> tuple[Chain, int, int]:
    """The chain that a match's next turn is in, with its step and its number there."""
    costs = [-match.turn.sign * total for total in standing.totals]
    own = costs[standing.seat - 1]
    leads = {seat: costs[seat - 1] - own for seat in match.seats if seat != standing.seat}
    if match.players == 2:
        [lead] = leads.values()
        return duel_of(match), 2 * (standing.round - 1) + standing.seat - 1, -lead
    to_come = {seat: match.rounds - match.turns_taken(standing, seat) for seat in match.seats}
    others = tuple(sorted((lead, to_come[seat]) for seat, lead in leads.items()))
    return _plan(match, to_come[standing.seat], others), 0, 0


@lru_cache(maxsize=8)
def duel_of(match: Match) -> Duel:
    """The equilibrium of a match of two."""
    return Duel(match, 2 * match.rounds, last_denominator=2)


_plan = lru_cache(maxsize=8)(Plan)
