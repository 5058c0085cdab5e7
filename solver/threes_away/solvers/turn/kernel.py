"""The kernel: the fast solver of one turn. It solves many payoffs at once, in numpy arrays.

The method is that of recursion.py, run from the end of the turn back to its start.

    level   the states that have the same number of dice left (states after a skip have their own)
    rank    a state's position when states are sorted by value; 0 is the best
    batch   the payoffs that are solved together, one in each row

A keep always leads to a final state or to an earlier level. So for each level in order:

1. Rank the states whose values are already known.
2. For every throw, find the lowest rank that a legal keep leads to (throws.py or hands.py).
3. Count the ways to reach each rank, and take the mean of those states' values.

Step 2 is most of the work, and it uses only small integers. Exact values can be very long integers,
and step 3 reads one only once for each keep that is best on some throw.

For example, play two dice for the lowest score. The last die averages 3, so the order begins: score
0, 1, 2, 3, one die left with 0 points, score 4, one die left with 1 point. From a throw of 1 5,
keeping the 1 leads to rank 6, keeping both to rank 9, and keeping the 5 to rank 14. So keep the 1.

Payoffs are indexed [payoff, outcome] and values [payoff, state], in the order of `turn.outcomes`
and `turn.states`. Both are `Scaled`: either integers over one denominator, or floats. Two dice have
14 outcomes (the scores 0 to 12 and the moon) and 8 more states, of which the start is the last:

>>> from threes_away import Rules
>>> from threes_away.game.game import turn_of
>>> payoffs = Scaled(-np.arange(14, dtype=object)[None], 1)
>>> _, values = solve_turns(turn_of(Rules(dice=2)), payoffs)
>>> values.numbers.shape, values.numbers[0, -1], values.denominator  # -79/18
((1, 22), -948, 216)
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


class LevelStep(NamedTuple):
    """The moves made from all the states with a given number of dice left, as arrays.

    Here a move is a step from one state to the next, by one throw and keep. `source`, `target` and
    `ways` have an entry for each move that is chosen on at least one throw. Moves from the same
    state are next to each other.
    """

    source: Array  # the state moved from, as an index into a flattened [payoff, state] array
    target: Array  # the state moved to, indexed in the same way
    ways: Array  # the total ways of the throws on which this move is made
    first: Array  # for each source state, the index of its first move


class Flow(NamedTuple):
    """How a turn is played: for each state, the states that come next and their chances.

    Several payoffs are solved at once, and one `Flow` holds the play for all of them.
    """

    turn: Turn
    batch: int  # the number of payoffs
    steps: list[LevelStep]  # one for each of `turn.levels`


StepFinder = Callable[[Turn, Level, Array], LevelStep]


def best_step(turn: Turn, level: Level, order: Array) -> LevelStep:
    """Return the best moves from one level: the states with a given number of dice left.

    `order` has a row for each payoff. A row lists the indices of all the states that are already
    solved, best first. Those include every state that a keep can lead to. For each throw, the move
    chosen is to the first state in the row that a legal keep reaches.
    """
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
    return LevelStep(
        source=payoff * turn.size + (level.indices.start + state),
        target=payoff * turn.size + order[payoff, rank],
        ways=ways,
        first=np.searchsorted(column, np.arange(best.shape[1])),
    )


def solve_turns(
    turn: Turn, payoffs: Scaled[Array], find_step: StepFinder = best_step
) -> tuple[Flow, Scaled[Array]]:
    """Solve a turn for each row of payoffs. Return the best moves and every state's value.

    The payoffs are indexed [payoff, outcome], and the values [payoff, state]. `find_step` finds the
    best moves for each number of dice left, and may be a caching version of `best_step`.
    """
    values, batch = _initial_values(turn, payoffs), len(payoffs.numbers)
    offsets = np.arange(batch)[:, None] * turn.size  # each row's offset in the flattened array
    # About half of the states in a round are bust. Subtracting the payoff of the worst score makes
    # their values 0, which is much quicker to compute with than a long integer.
    worst = values.numbers[:, [turn.scores.index(turn.worst)]] if values.exact else 0
    values.numbers[:, : len(turn.outcomes)] -= worst
    order = np.arange(turn.size)[None].repeat(batch, axis=0)
    steps = []
    for level in turn.levels:
        # The sort is stable, so of two states with equal values the lower index comes first.
        known = order[:, : level.indices.start]
        by_value = np.argsort(-values.numbers.take(offsets + known), axis=1, kind="stable")
        known[:] = order.take(offsets + by_value)
        steps.append(find_step(turn, level, known))
        _average_targets(values, turn.die.ways**level.left, steps[-1])
    return Flow(turn, batch, steps), values._replace(numbers=values.numbers + worst)


def solve_in_batches(
    turn: Turn, payoffs: Scaled[Array], find_step: StepFinder = best_step
) -> Iterator[tuple[slice, Flow, Scaled[Array]]]:
    """Solve a turn for many payoffs, a batch at a time so that memory use is limited.

    For each batch, yield the slice of rows that it covers, the best moves and every state's value.
    """
    for rows in _batches(turn, payoffs.numbers):
        yield rows, *solve_turns(turn, payoffs._replace(numbers=payoffs.numbers[rows]), find_step)


def best_outcomes(turn: Turn, payoffs: Scaled[Array]) -> Array:
    """Return the chance of each outcome of a turn under best play, for each row of payoffs.

    The result is indexed [payoff, outcome], and holds numerators over `turn.ways`.
    """
    return np.concatenate([outcomes(flow) for _, flow, _ in solve_in_batches(turn, payoffs)])


def ranked_outcomes(turn: Turn, ranks: Array, state: State | None = None) -> Array:
    """Return the chance of each outcome when play always moves to the best-ranked state it can.

    Each row of `ranks` gives every state a rank, with 0 the best. Play begins at `state`, or with
    None at the start of the turn. The result is indexed [row, outcome], and holds numerators over
    `turn.ways`.
    """
    flows = (flow_of(turn, ranks[rows]) for rows in _batches(turn, ranks))
    return np.concatenate([outcomes(flow, state) for flow in flows])


def ranks_of(values: Array) -> Array:
    """Convert each row of state values to ranks, where the highest value gets rank 0.

    Equal values are ranked by index. For example, the row [5, 9, 5] becomes [1, 0, 2].
    """
    return np.argsort(np.argsort(-values, axis=1, kind="stable"), axis=1)


def flow_of(turn: Turn, ranks: Array) -> Flow:
    """Return the moves of a player who always goes to the best-ranked state that a throw allows.

    `ranks` is indexed [payoff, state], and 0 is the best.
    """
    steps = [
        best_step(turn, level, np.argsort(ranks[:, : level.indices.start], axis=1))
        for level in turn.levels
    ]
    return Flow(turn, len(ranks), steps)


def evaluate(flow: Flow, payoffs: Scaled[Array]) -> Scaled[Array]:
    """Return each state's expected payoff if the moves in `flow` are made, best or not.

    The payoffs are indexed [payoff, outcome], and the result [payoff, state].
    """
    values = _initial_values(flow.turn, payoffs)
    for level, step in zip(flow.turn.levels, flow.steps, strict=True):
        _average_targets(values, flow.turn.die.ways**level.left, step)
    return values


def outcomes(flow: Flow, state: State | None = None) -> Array:
    """Return the chance of each outcome of a turn that is played with the moves in `flow`.

    Play begins at `state`, or with None at the start of the turn. The result is indexed
    [payoff, outcome], and holds numerators over `turn.ways`.
    """
    turn = flow.turn
    ways: Array = np.zeros((flow.batch, turn.size), counting_type(turn))
    ways[:, turn.index(state or turn.start)] = turn.ways
    flat = ways.reshape(-1)
    for level, step in zip(turn.levels[::-1], flow.steps[::-1], strict=True):
        ways[:, level.indices.start : level.indices.stop] //= turn.die.ways**level.left
        np.add.at(flat, step.target, flat.take(step.source) * step.ways)
    return ways[:, : len(turn.outcomes)]


def counting_type(turn: Turn) -> type:
    """Return the dtype for counting a turn's ways: int64, or `object` if that could overflow."""
    return np.int64 if turn.dice * turn.ways * turn.die.ways**turn.dice < 2**63 else object


def _batches(turn: Turn, payoffs: Array) -> Iterator[slice]:
    """Split the rows of `payoffs` into slices that each need about `_BATCH_BYTES` to solve."""
    number_bytes = 8 if payoffs.dtype != object else 60 + int(abs(payoffs).max()).bit_length() // 7

    def bytes_for_a_state(level: Level) -> int:
        in_reach = max(20 * throw_count(turn, level.left), 8 * level.indices.start)
        return in_reach + 10 * level.left * number_bytes

    size = max(len(level.indices) * bytes_for_a_state(level) for level in turn.levels)
    step = max(1, _BATCH_BYTES // size)
    return (slice(start, start + step) for start in range(0, len(payoffs), step))


def _initial_values(turn: Turn, payoffs: Scaled[Array]) -> Scaled[Array]:
    """Return a [payoff, state] array of values with the final states filled in and the rest 0.

    Exact payoffs are multiplied by `turn.ways`, so that every mean taken later is a whole number.
    """
    scale = turn.ways if payoffs.exact else 1
    values = np.zeros((len(payoffs.numbers), turn.size), payoffs.numbers.dtype)
    values[:, : len(turn.outcomes)] = payoffs.numbers * scale
    return Scaled(values, payoffs.denominator * scale, payoffs.exact)


def _ways_to_each_rank(
    best: Array, throw_ways: Array, rank_count: int
) -> tuple[Array, Array, Array]:
    """Group the throws by the best rank that they can reach, and add up each group's ways.

    `best[throw, column]` is a rank below `rank_count`, and `throw_ways[throw]` is that throw's
    ways. Each column is grouped separately. Return three parallel arrays with an entry for each
    group: its column, its rank and its total ways.

    For example, a column with the ranks [4, 0, 4], for throws with the ways [1, 2, 1], gives two
    groups: rank 0 with 2 ways, and rank 4 with 2 ways.
    """
    columns = best.shape[1]
    counts = np.zeros(columns * rank_count, throw_ways.dtype)
    np.add.at(
        counts, (best + np.arange(0, len(counts), rank_count)).ravel(), throw_ways.repeat(columns)
    )
    used = (counts != 0).nonzero()[0]
    column = used // rank_count  # numpy's divmod and % are many times slower
    return column, used - column * rank_count, counts[used]


def _average_targets(values: Scaled[Array], throw_ways: int, step: LevelStep) -> None:
    """Set the value of each state in `step` to the mean value of the states that it moves to."""
    flat = values.numbers.reshape(-1)
    sources, later = step.source[step.first], flat.take(step.target)
    if values.exact:
        flat[sources] = np.add.reduceat(later * step.ways, step.first) // throw_ways
    else:
        # Average the differences from the first target, not the values. If all the targets have
        # the same value, the mean is then exactly that value, and rounding cannot break a tie.
        flat[sources] = later[step.first]
        gaps = later - flat.take(step.source)
        gaps *= step.ways.astype(float)
        flat[sources] += np.add.reduceat(gaps, step.first) / float(throw_ways)
