"""What the solver finds: for each standing, the rank and the value of every state of the turn."""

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

# Raise this with any change that corrects a result. It is part of each cached table's name.
SOLVER_REVISION = 1
NEAREST_FLOAT = 2.0**-53  # the error of a chance that was rounded once


class RoundValues(NamedTuple):
    """What a game is worth to each player as a round begins."""

    seats: tuple[Number, ...]
    outsider: Number = 0  # to someone at the table who is not in this play-off
    error: float = 0.0
    # Where best play does not settle, here or in a later round:
    assumed: tuple[Fraction, ...] = ()  # the worth of a replay for which this round's play is best
    deviating: tuple[Fraction, ...] = ()  # what each seat gets by its best reply to the others

    @property
    def gain(self) -> float | None:
        """The most that any seat gains by deviating, if play is not an equilibrium."""
        pairs = zip(self.deviating, self.seats, strict=False)
        return max((float(best - own) for best, own in pairs), default=None)


class Summary(NamedTuple):
    """What a solution says of its round as a whole."""

    replay: float = 0.0  # the chance that everyone plays again
    play_off: float = 0.0  # the chance that only the tied do
    rounding: float = 0.0  # the most that floats add to a value's error in this round
    error_bound: float = 0.0  # the most that any value is off by
    gain: float | None = None  # the most that a seat gains by deviating, if play does not settle


@dataclass(frozen=True, eq=False)
class SolvedTurn:
    """Best play in one standing. Each sequence has an entry for each of the turn's states."""

    turn: Turn
    ranks: Sequence[int]  # the order of preference, 0 best
    values: Scaled[Sequence[Any]]
    leads: Sequence[int] = ()  # the ways, of `turn.ways`, that best play takes the lead
    ties: Sequence[int] = ()  # and that it equals the score to beat
    error_bound: float = 0.0

    def best(self, state: State, throw: Faces) -> Keep:
        """The best keep from a throw."""
        return self.bests(state, [tuple(sorted(throw))])[0]

    def bests(self, state: State, throws: Iterable[Faces]) -> list[Keep]:
        """The best keep from each of some sorted throws."""
        return self.turn.first_ranked(state, throws, self.ranks, self._favours_low)

    @cached_property
    def _favours_low(self) -> bool:
        return self.turn.favours_low(self.ranks)

    def value(self, state: State) -> float:
        """A state's value."""
        value: float = self.values.numbers[self.turn.index(state)] / self.values.denominator
        return value

    def exact(self, state: State) -> Fraction | None:
        """A state's value as a fraction, if that is known."""
        numbers, denominator, is_exact = self.values
        return Fraction(numbers[self.turn.index(state)], denominator) if is_exact else None

    def exact_or_float(self, state: State) -> Number:
        """A state's value as a fraction, or if that is not known as a float."""
        exact = self.exact(state)
        return self.value(state) if exact is None else exact

    def chances(self, state: State) -> tuple[float, float]:
        """The chances that best play from a state takes the lead, and that it ties."""
        number, ways = self.turn.index(state), self.turn.ways
        return self.leads[number] / ways, self.ties[number] / ways

    def floats(self) -> list[float]:
        """Every state's value."""
        return [number / self.values.denominator for number in self.values.numbers]

    def in_floats(self, error_bound: float) -> "SolvedTurn":
        """The same play with its values as floats, which take far less room than long fractions."""
        return replace(self, values=floats(array("d", self.floats())), error_bound=error_bound)


@dataclass
class Solution:
    """Best play for one problem."""

    problem: Problem
    turns: Mapping[Standing, SolvedTurn]
    summary: Summary
    find_values_by_round: Callable[[], dict[Game, RoundValues]] = dict

    @cached_property
    def values_by_round(self) -> dict[Game, RoundValues]:
        """This round and the later ones that it rests on. Advice does not need them."""
        return self.find_values_by_round()

    @property
    def values(self) -> RoundValues:
        """What this round is worth."""
        return self.values_by_round[self.problem.game]

    @property
    def is_exact(self) -> bool:
        """Whether it is an equilibrium that is known in fractions."""
        return self.problem.is_exact and self.summary.gain is None

    def turn(self, standing: Standing) -> SolvedTurn:
        """Best play in a standing."""
        return self.turns[self.problem.goal.solved_as(self.problem.game, standing)]


def ranks_by(values: Sequence[Any]) -> list[int]:
    """Each state's place in the order of preference: highest value first, and then by number."""
    order = sorted(range(len(values)), key=lambda number: -values[number])
    return sorted(range(len(values)), key=order.__getitem__)
