"""A table in memory: for each situation, the rank and the value of every state of a turn."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from struct import unpack_from
from typing import NamedTuple

from threes_away.game.dice import Faces
from threes_away.game.pot import Game, Situation, Stage
from threes_away.game.rules import Rules, top_score
from threes_away.game.turn import Keep, is_moon, moon_state, state_count, steps_for, turn_ways

Number = Fraction | float


class Worth(NamedTuple):
    """What a round is worth, as it begins."""

    seats: tuple[Number, ...]
    outsider: Number = 0  # to someone at the table who is not in this play-off
    error: float = 0.0


class Summary(NamedTuple):
    """What a table says of its round as a whole."""

    replay: float = 0.0  # the chance that everyone plays again
    play_off: float = 0.0  # the chance that only the tied do
    rounding: float = 0.0  # the most that floats add to a value's error in this round
    error_bound: float = 0.0  # the most that any value is off by


class Layout(NamedTuple):
    """How one situation's record is packed: ranks, values, then the ways to beat and to tie."""

    states: int
    denominator: int  # of the values; 0 if they are floats
    value_bytes: int
    ways_bytes: int

    @property
    def record_bytes(self) -> int:
        """The length of a record."""
        return self.states * (2 + self.value_bytes + 2 * self.ways_bytes)


def layout_of(game: Game) -> Layout:
    """The layout of a game's records."""
    states, ways = state_count(game.rules), turn_ways(game.rules.dice)
    if game.goal == "average":
        return Layout(states, ways, _bytes_for(ways * top_score(game.rules)), 0)
    if game.tie_value is None:
        return Layout(states, 0, 8, _bytes_for(ways))
    denominator = ways * game.tie_value.denominator
    return Layout(states, denominator, _bytes_for(denominator), _bytes_for(ways))


def _bytes_for(largest: int) -> int:
    return (largest.bit_length() + 7) // 8


class TurnTable:
    """One situation of a table."""

    def __init__(
        self, rules: Rules, layout: Layout, record: memoryview, error_bound: float
    ) -> None:
        self.rules, self.error_bound = rules, error_bound
        self._layout, self._record = layout, record
        self._steps, self._top = steps_for(rules), top_score(rules)
        self.ranks: Sequence[int] = unpack_from(f"<{layout.states}H", record)
        self.fractions: Sequence[Fraction] | None = None  # exact values for a record of floats

    def best(self, throw: Faces, points: int) -> Keep:
        """The best keep from a throw, with these points already aside."""
        steps, ranks, top = self._steps(tuple(sorted(throw))), self.ranks[points:], self._top
        if top - points in steps and is_moon(self.rules, len(throw), top):
            ranks = list(ranks)
            ranks[top - points] = self.ranks[moon_state(self.rules)]
        return steps[min(steps, key=ranks.__getitem__)]

    def value(self, state: int) -> float:
        """A state's value."""
        states, denominator, size, _ = self._layout
        if denominator:
            return self._integer(2 * states + size * state, size) / denominator
        return float(unpack_from("<d", self._record, 2 * states + size * state)[0])

    def exact(self, state: int) -> Fraction | None:
        """A state's value as a fraction, if that is known."""
        states, denominator, size, _ = self._layout
        if denominator:
            return Fraction(self._integer(2 * states + size * state, size), denominator)
        return self.fractions[state] if self.fractions else None

    def ways(self, state: int) -> tuple[int, int]:
        """The ways, out of `turn_ways`, that best play from a state beats the score and ties it."""
        states, _, value_bytes, size = self._layout
        start = states * (2 + value_bytes) + size * state
        return self._integer(start, size), self._integer(start + states * size, size)

    def _integer(self, start: int, size: int) -> int:
        return int.from_bytes(self._record[start : start + size], "little")


class Table:
    """Best play for one game, in every situation of one round."""

    def __init__(
        self,
        game: Game,
        situations: Sequence[Situation],
        records: bytes | memoryview,
        summary: Summary,
        read_worths: Callable[[], dict[Stage, Worth]] = dict,
    ) -> None:
        self.game, self.summary, self.records = game, summary, memoryview(records)
        self.situations = {situation: index for index, situation in enumerate(situations)}
        self._read_worths, self._layout = read_worths, layout_of(game)

    @cached_property
    def worths(self) -> dict[Stage, Worth]:
        """This round and the later ones that its solution rests on. Advice does not need them."""
        return self._read_worths()

    def turn(self, situation: Situation) -> TurnTable:
        """The part for one situation."""
        size = self._layout.record_bytes
        start = self.situations[situation] * size
        record = self.records[start : start + size]
        return TurnTable(self.game.rules, self._layout, record, self.summary.error_bound)
