"""Pack and unpack the binary part of a table file, which has one record for each standing.

A record is four little-endian arrays, each with one entry for every state of the turn:

    ranks    2 bytes each
    values   `value_bytes` each: a numerator over `denominator`, or a 64-bit float
    leads    `ways_bytes` each: the chance of taking the lead, as a numerator over `turn.ways`
    ties     `ways_bytes` each: the chance of tying, in the same form

A standard pot game has 97 states, so its records are 97 × (2 + 8 + 5 + 5) = 1,940 bytes long. All
of a table's records have the same length, so any one can be unpacked without reading the others.
"""

from collections.abc import Iterator, Mapping, Sequence
from struct import pack, unpack_from
from typing import Any, NamedTuple

from threes_away.game.exact import Scaled, floats
from threes_away.game.game import Standing
from threes_away.game.goal import Average, Beat
from threes_away.game.position import Problem
from threes_away.game.solution import SolvedTurn
from threes_away.game.turn import Turn


class Layout(NamedTuple):
    """The sizes of the arrays in each record of a table file.

    A record is the block of bytes that stores best play at one standing.
    """

    states: int  # the number of entries in each array
    denominator: int  # the denominator of every value, or 0 if the values are floats
    value_bytes: int  # the size of one value
    ways_bytes: int  # the size of one chance to lead or to tie, or 0 if those are not stored

    @property
    def record_bytes(self) -> int:
        """The length in bytes of one standing's record."""
        return self.states * (2 + self.value_bytes + 2 * self.ways_bytes)


def layout_of(problem: Problem) -> Layout:
    """Return the array sizes for this problem's table file, which all of its records share."""
    goal, turn = problem.goal, problem.turn
    if isinstance(goal, Average):
        payoffs = (goal.payoff(outcome, None, turn) for outcome in turn.outcomes)
        largest = max(map(abs, payoffs)) * (2 if _is_signed(turn) else 1)
        return Layout(turn.size, turn.ways, _bytes_for(turn.ways * largest), 0)
    if isinstance(goal, Beat):
        denominator = turn.ways * goal.tie_value.denominator
        return Layout(turn.size, denominator, _bytes_for(denominator), _bytes_for(turn.ways))
    return Layout(turn.size, 0, 8, _bytes_for(turn.ways))


def record_of(layout: Layout, solved: SolvedTurn) -> bytes:
    """Pack one standing's solved turn into the bytes of its record in a table file."""
    packed = [pack(f"<{layout.states}H", *solved.ranks)]
    if layout.denominator:
        assert solved.values.denominator == layout.denominator
        size, signed = layout.value_bytes, _is_signed(solved.turn) and not layout.ways_bytes
        packed += [value.to_bytes(size, "little", signed=signed) for value in solved.values.numbers]
    else:
        packed.append(pack(f"<{layout.states}d", *solved.floats()))
    packed += [ways.to_bytes(layout.ways_bytes, "little") for ways in (*solved.leads, *solved.ties)]
    return b"".join(packed)


class Records(Mapping[Standing, SolvedTurn]):
    """A mapping from each standing to its solved turn, unpacked from a table's bytes on demand."""

    def __init__(self, problem: Problem, data: memoryview | bytes, error_bound: float) -> None:
        self._problem, self._turn, self._layout = problem, problem.turn, layout_of(problem)
        self._data, self._error_bound = memoryview(data), error_bound
        self._indices = {standing: index for index, standing in enumerate(problem.standings)}

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the data as bytes, because a memoryview cannot be pickled."""
        return Records, (self._problem, bytes(self._data), self._error_bound)

    def __getitem__(self, standing: Standing) -> SolvedTurn:
        states, denominator, value_bytes, ways_bytes = self._layout
        record = self._data[self._indices[standing] * self._layout.record_bytes :]
        ranks, rest = unpack_from(f"<{states}H", record), record[2 * states :]
        signed = _is_signed(self._turn) and not ways_bytes
        values: Scaled[Sequence[Any]] = (
            Scaled(_Integers(rest, states, value_bytes, signed), denominator)
            if denominator
            else floats(unpack_from(f"<{states}d", rest))
        )
        rest, count = rest[states * value_bytes :], states if ways_bytes else 0
        leads = _Integers(rest, count, ways_bytes)
        ties = _Integers(rest[states * ways_bytes :], count, ways_bytes)
        return SolvedTurn(self._turn, ranks, values, leads, ties, self._error_bound)

    def __iter__(self) -> Iterator[Standing]:
        return iter(self._indices)

    def __len__(self) -> int:
        return len(self._indices)


class _Integers(Sequence[int]):
    """A sequence of fixed-size integers in a buffer, each decoded only when it is accessed.

    Advice reads only a few of them, so decoding them all would waste time.
    """

    def __init__(self, data: memoryview, count: int, size: int, signed: bool = False) -> None:
        self._data, self._count, self._size, self._signed = data, count, size, signed

    def __getitem__(self, index: Any) -> Any:
        if not 0 <= index < self._count:
            raise IndexError(index)
        start = index * self._size
        return int.from_bytes(self._data[start : start + self._size], "little", signed=self._signed)

    def __len__(self) -> int:
        return self._count

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the integers as a list, leaving out the rest of the table's buffer."""
        return list, (list(self),)


def _is_signed(turn: Turn) -> bool:
    """Return whether a turn has negative scores, so that its averages need signed integers."""
    return turn.scores[0] < 0


def _bytes_for(largest: int) -> int:
    return max(1, (largest.bit_length() + 7) // 8)
