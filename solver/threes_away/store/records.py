"""A table's binary part: one record for each standing, read only when it is asked for."""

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
    """How a record is packed: ranks, values, then the ways to lead and to tie."""

    states: int
    denominator: int  # of the values; 0 if they are floats
    value_bytes: int
    ways_bytes: int

    @property
    def record_bytes(self) -> int:
        """The length of a record."""
        return self.states * (2 + self.value_bytes + 2 * self.ways_bytes)


def layout_of(problem: Problem) -> Layout:
    """The layout of a problem's records."""
    goal, turn = problem.goal, problem.turn
    if isinstance(goal, Average):
        largest = max(map(abs, turn.scores)) * (2 if _is_signed(turn) else 1)
        return Layout(turn.size, turn.ways, _bytes_for(turn.ways * largest), 0)
    if isinstance(goal, Beat):
        denominator = turn.ways * goal.tie_value.denominator
        return Layout(turn.size, denominator, _bytes_for(denominator), _bytes_for(turn.ways))
    return Layout(turn.size, 0, 8, _bytes_for(turn.ways))


def record_of(layout: Layout, solved: SolvedTurn) -> bytes:
    """One standing's record."""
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
    """The solved turns in a table's records."""

    def __init__(self, problem: Problem, data: memoryview, error_bound: float) -> None:
        self._turn, self._layout = problem.turn, layout_of(problem)
        self._data, self._error_bound = data, error_bound
        self._places = {standing: place for place, standing in enumerate(problem.standings)}

    def __getitem__(self, standing: Standing) -> SolvedTurn:
        states, denominator, value_bytes, ways_bytes = self._layout
        record = self._data[self._places[standing] * self._layout.record_bytes :]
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
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)


class _Integers(Sequence[int]):
    """Integers of any one size, of which advice reads only a few."""

    def __init__(self, data: memoryview, count: int, size: int, signed: bool = False) -> None:
        self._data, self._count, self._size, self._signed = data, count, size, signed

    def __getitem__(self, index: Any) -> Any:
        if not 0 <= index < self._count:
            raise IndexError(index)
        start = index * self._size
        return int.from_bytes(self._data[start : start + self._size], "little", signed=self._signed)

    def __len__(self) -> int:
        return self._count


def _is_signed(turn: Turn) -> bool:
    """Whether an average can be below 0."""
    return turn.scores[0] < 0


def _bytes_for(largest: int) -> int:
    return max(1, (largest.bit_length() + 7) // 8)
