"""The solvers' results: for each standing, the rank and the value of every state of the turn.

A solution does not list throws. The best keep from a throw is the one that leads to the state with
the lowest rank.
"""

from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from threes_away.game.die import Faces
from threes_away.game.exact import Number, Scaled, floats
from threes_away.game.game import Game, Standing
from threes_away.game.position import Problem
from threes_away.game.turn import Keep, State, Turn

# Increase this whenever a change corrects a result. It is part of each cached table's name, so
# tables cached before the change are no longer used.
SOLVER_REVISION = 1
NEAREST_FLOAT = 2.0**-53  # the largest error from rounding an exact chance to a float


class RoundValues(NamedTuple):
    """Each player's expected payoff at the start of a round.

    The payoff is a share of the win, or net antes, depending on the goal.
    """

    seats: tuple[Number, ...]  # the value for each seat
    outsider: Number = 0  # the value for a player at the table who is not in this play-off
    error: float = 0.0  # the most that these values can be wrong by
    # The last two are empty unless the solver found no equilibrium (a strategy that is best for
    # every seat at once) for this round or a later one.
    assumed: tuple[Fraction, ...] = ()  # the seats' values in a replay that the play was chosen for
    deviating: tuple[Fraction, ...] = ()  # each seat's value if it alone switches to its best reply

    @property
    def gain(self) -> float | None:
        """The most that any one seat could gain by departing from the solution's strategy.

        None if the strategy is an equilibrium, from which no seat can gain by departing.
        """
        pairs = zip(self.deviating, self.seats, strict=False)
        return max((float(best - own) for best, own in pairs), default=None)


class Summary(NamedTuple):
    """Figures for a solved round: the chances of a replay and of a play-off, and error bounds."""

    replay: float = 0.0  # the chance that everyone plays again
    play_off: float = 0.0  # the chance that only the tied players play again
    rounding: float = 0.0  # the most error that float rounding adds to a value in this round
    error_bound: float = 0.0  # the most that any value can be wrong by
    # The most that a seat could gain by departing from the strategy; None for an equilibrium.
    gain: float | None = None


@dataclass(frozen=True, eq=False)
class SolvedTurn:
    """Best play for one turn at one standing: the rank and the value of each state.

    Each sequence has one entry for each state, at the index that `Turn.index` gives. `leads` has
    the chance that best play from the state ends alone in the lead. `ties` has the chance that it
    equals the score to beat. Both hold integers: divide by `turn.ways` to get the chance. Both are
    empty for goals that do not track the lead, such as `average`.
    """

    turn: Turn
    ranks: Sequence[int]  # each state's place in the order of preference, where 0 is best
    values: Scaled[Sequence[Any]]
    leads: Sequence[int] = ()  # the chance that the turn ends with the player alone in the lead
    ties: Sequence[int] = ()  # the chance that the turn ends equal to the score to beat
    error_bound: float = 0.0

    def best(self, state: State, throw: Faces) -> Keep:
        """Return the best keep from a throw in this state. The throw need not be sorted."""
        return self.bests(state, [tuple(sorted(throw))])[0]

    def bests(self, state: State, throws: Iterable[Faces]) -> list[Keep]:
        """Return the best keep from each of several throws in this state. Each must be sorted."""
        return self.turn.first_ranked(state, throws, self.ranks, self._favours_low)

    @cached_property
    def _favours_low(self) -> bool:
        return self.turn.favours_low(self.ranks)

    def value(self, state: State) -> float:
        """Return a state's expected payoff under best play, as a float."""
        value: float = self.values.numbers[self.turn.index(state)] / self.values.denominator
        return value

    def exact(self, state: State) -> Fraction | None:
        """Return a state's value as an exact fraction, or None if only a float is stored."""
        numbers, denominator, is_exact = self.values
        return Fraction(numbers[self.turn.index(state)], denominator) if is_exact else None

    def exact_or_float(self, state: State) -> Number:
        """Return a state's value as an exact fraction if one is stored, or else as a float."""
        exact = self.exact(state)
        return self.value(state) if exact is None else exact

    def chances(self, state: State) -> tuple[float, float]:
        """Return two chances for best play from this state: of leading alone, and of tying.

        Both are for the end of this turn. Tying means equalling the score to beat.
        """
        index, ways = self.turn.index(state), self.turn.ways
        return self.leads[index] / ways, self.ties[index] / ways

    def floats(self) -> list[float]:
        """Return every state's value as a float, in the order of the states' indices."""
        return [number / self.values.denominator for number in self.values.numbers]

    def in_floats(self, error_bound: float) -> "SolvedTurn":
        """Return a copy with the values as floats, which take less memory than long fractions.

        `error_bound` is stored in the copy, as the most that any of its values can be wrong by.
        """
        return replace(self, values=floats(array("d", self.floats())), error_bound=error_bound)


@dataclass
class Solution:
    """Best play for one problem: a `SolvedTurn` for each standing, and a summary of the round."""

    problem: Problem
    turns: Mapping[Standing, SolvedTurn]
    summary: Summary
    find_values_by_round: Callable[[], dict[Game, RoundValues]] = dict

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the solution with `values_by_round` already worked out.

        Those values are normally loaded on first use, by a function that may not be picklable.
        """
        return Solution, (self.problem, self.turns, self.summary, self.values_by_round.copy)

    @cached_property
    def values_by_round(self) -> dict[Game, RoundValues]:
        """A dict from each round, as a `Game`, to the players' values at the start of that round.

        It covers this solution's round, and the replays and play-offs that its values depend on.
        The dict is loaded on first use, because advice does not need it.
        """
        return self.find_values_by_round()

    @property
    def values(self) -> RoundValues:
        """Each player's expected payoff at the start of this solution's round."""
        return self.values_by_round[self.problem.game]

    @property
    def is_exact(self) -> bool:
        """Whether the solution was found in exact fractions and is best for every seat at once."""
        return self.problem.is_exact and self.summary.gain is None

    def turn(self, standing: Standing) -> SolvedTurn:
        """Return the ranks and values of best play for the seat to throw at a standing."""
        return self.turns[self.problem.goal.solved_as(self.problem.game, standing)]


def ranks_by(values: Sequence[Any]) -> list[int]:
    """Return each value's rank, where 0 is the highest and equal values keep their order.

    For example, [5, 9, 5] gives [1, 0, 2].
    """
    order = sorted(range(len(values)), key=lambda index: -values[index])
    return sorted(range(len(values)), key=order.__getitem__)
