"""The recursion of recursion.py, in arrays: for any die and payoff, and many payoffs at once.

It takes a level at a time. The inner loop, in throws.py or hands.py, never sees a value: it works
on their ranks, and values are touched once for each keep that is best on some throw. Payoffs are
integers, and then all is exact, or floats.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from threes_away.game.exact import Scaled
from threes_away.game.points_turn import PointsTurn
from threes_away.game.size import throw_count
from threes_away.game.turn import Level, State, Turn
from threes_away.solvers.turn import hands, throws
from threes_away.solvers.turn.throws import Array

_BATCH_BYTES = 60_000_000


class Step(NamedTuple):
    """Where play goes from one level: an entry for each keep that is used."""

    source: Array  # an index into a flattened [payoff, state]
    target: Array
    ways: Array
    first: Array  # the first entry of each source


class Flow(NamedTuple):
    """Where play goes, in each of a batch of turns."""

    turn: Turn
    batch: int
    steps: list[Step]  # for each level


BestStep = Callable[[Turn, Level, Array], Step]


def best_step(turn: Turn, level: Level, order: Array) -> Step:
    """Improve: send each throw to the first state in reach, of `order` as [payoff, place]."""
    batch, known = order.shape
    ranks = np.empty((known, batch), np.int16)
    ranks[order, np.arange(batch)[:, None]] = np.arange(known)
    if isinstance(turn, PointsTurn):
        best, throw_ways = throws.best_ranks(turn, level, ranks)
    else:
        best, throw_ways = hands.best_ranks(turn, level, ranks)

    column, rank, ways = _ways_to_each_rank(best, throw_ways, known)
    state = column // batch
    payoff = column - state * batch
    return Step(
        source=payoff * turn.size + (level.indices.start + state),
        target=payoff * turn.size + order[payoff, rank],
        ways=ways,
        first=np.searchsorted(column, np.arange(best.shape[1])),
    )


def solve_turns(
    turn: Turn, payoffs: Scaled[Array], improve: BestStep = best_step
) -> tuple[Flow, Scaled[Array]]:
    """Best play for each row of [payoff, outcome], and its values as [payoff, state]."""
    values, batch = _with_finals(turn, payoffs), len(payoffs.numbers)
    rows = np.arange(batch)[:, None] * turn.size  # where each begins, for `take`
    # Half of a round's states are bust. Measured from the worst score, they are a quick 0.
    worst = values.numbers[:, [turn.scores.index(turn.worst)]] if values.exact else 0
    values.numbers[:, : len(turn.outcomes)] -= worst
    order = np.arange(turn.size)[None].repeat(batch, axis=0)
    steps = []
    for level in turn.levels:
        # The sort is stable and states are numbered in tie-break order, so ties come out right.
        known = order[:, : level.indices.start]
        places = np.argsort(-values.numbers.take(rows + known), axis=1, kind="stable")
        known[:] = order.take(rows + places)
        steps.append(improve(turn, level, known))
        _back_up(values, turn.die.ways**level.left, steps[-1])
    return Flow(turn, batch, steps), values._replace(numbers=values.numbers + worst)


def solve_in_batches(
    turn: Turn, payoffs: Scaled[Array], improve: BestStep = best_step
) -> Iterator[tuple[slice, Flow, Scaled[Array]]]:
    """`solve_turns` for any number of payoffs, with the rows that each answer is for."""
    for rows in _batches(turn, payoffs.numbers):
        yield rows, *solve_turns(turn, payoffs._replace(numbers=payoffs.numbers[rows]), improve)


def best_outcomes(turn: Turn, payoffs: Scaled[Array]) -> Array:
    """The ways, of the turn's, in which best play ends, as [payoff, outcome]."""
    return np.concatenate([outcomes(flow) for _, flow, _ in solve_in_batches(turn, payoffs)])


def ranked_outcomes(turn: Turn, ranks: Array, state: State | None = None) -> Array:
    """The ways in which the play that follows each row of ranks ends, as [row, outcome]."""
    flows = (flow_of(turn, ranks[rows]) for rows in _batches(turn, ranks))
    return np.concatenate([outcomes(flow, state) for flow in flows])


def ranks_of(values: Array) -> Array:
    """Each state's place in the order of preference, 0 best, as [payoff, state]."""
    return np.argsort(np.argsort(-values, axis=1, kind="stable"), axis=1)


def flow_of(turn: Turn, ranks: Array) -> Flow:
    """The play that follows ranks."""
    steps = [
        best_step(turn, level, np.argsort(ranks[:, : level.indices.start], axis=1))
        for level in turn.levels
    ]
    return Flow(turn, len(ranks), steps)


def evaluate(flow: Flow, payoffs: Scaled[Array]) -> Scaled[Array]:
    """The values of fixed play under other payoffs."""
    values = _with_finals(flow.turn, payoffs)
    for level, step in zip(flow.turn.levels, flow.steps, strict=True):
        _back_up(values, flow.turn.die.ways**level.left, step)
    return values


def outcomes(flow: Flow, state: State | None = None) -> Array:
    """The ways in which play ends from a state, or else from the start, as [payoff, outcome]."""
    turn = flow.turn
    ways: Array = np.zeros((flow.batch, turn.size), counting_type(turn))
    ways[:, turn.index(state or turn.start)] = turn.ways
    flat = ways.reshape(-1)
    for level, step in zip(turn.levels[::-1], flow.steps[::-1], strict=True):
        ways[:, level.indices.start : level.indices.stop] //= turn.die.ways**level.left
        np.add.at(flat, step.target, flat.take(step.source) * step.ways)
    return ways[:, : len(turn.outcomes)]


def counting_type(turn: Turn) -> type:
    """The fastest type that can count a turn's ways, with room for one more throw."""
    return np.int64 if turn.dice * turn.ways * turn.die.ways**turn.dice < 2**63 else object


def _batches(turn: Turn, payoffs: Array) -> Iterator[slice]:
    """Slices of `payoffs` that `solve_turns` can take in bounded memory."""
    number_bytes = 8 if payoffs.dtype != object else 60 + int(abs(payoffs).max()).bit_length() // 7

    def bytes_for_a_state(level: Level) -> int:
        in_reach = max(20 * throw_count(turn, level.left), 8 * level.indices.start)
        return in_reach + 10 * level.left * number_bytes

    size = max(len(level.indices) * bytes_for_a_state(level) for level in turn.levels)
    step = max(1, _BATCH_BYTES // size)
    return (slice(start, start + step) for start in range(0, len(payoffs), step))


def _with_finals(turn: Turn, payoffs: Scaled[Array]) -> Scaled[Array]:
    """Room for every state's value. Exact ones get the turn's ways, so that each mean divides."""
    scale = turn.ways if payoffs.exact else 1
    values = np.zeros((len(payoffs.numbers), turn.size), payoffs.numbers.dtype)
    values[:, : len(turn.outcomes)] = payoffs.numbers * scale
    return Scaled(values, payoffs.denominator * scale, payoffs.exact)


def _ways_to_each_rank(best: Array, throw_ways: Array, ranks: int) -> tuple[Array, Array, Array]:
    """Each column of [throw, column] with each rank that it holds, and that rank's ways."""
    columns = best.shape[1]
    counts = np.zeros(columns * ranks, throw_ways.dtype)
    np.add.at(counts, (best + np.arange(0, len(counts), ranks)).ravel(), throw_ways.repeat(columns))
    used = (counts != 0).nonzero()[0]
    column = used // ranks  # numpy's divmod and % are many times slower
    return column, used - column * ranks, counts[used]


def _back_up(values: Scaled[Array], throw_ways: int, step: Step) -> None:
    """Evaluate: give each source the mean of its targets."""
    flat = values.numbers.reshape(-1)
    sources, later = step.source[step.first], flat.take(step.target)
    if values.exact:
        flat[sources] = np.add.reduceat(later * step.ways, step.first) // throw_ways
    else:
        # Averaging differences keeps equal values equal, so a sure thing still ties with itself.
        flat[sources] = later[step.first]
        gaps = later - flat.take(step.source)
        gaps *= step.ways.astype(float)
        flat[sources] += np.add.reduceat(gaps, step.first) / float(throw_ways)
