"""The one turn solver, for any payoff on final scores and for many payoffs at once.

With d dice left and s points set aside,

    V(0, s) = payoff(s)
    V(d, s) = 6^-d · Σ over throws of ways(throw) · max over keeps of V(d - dice, s + points)

Payoffs are Python integers, and then all is exact, or floats. The inner loop sees neither: it
works on the ranks of the values, and the values are touched once for each keep that wins.
"""

from collections.abc import Iterator
from math import comb
from typing import NamedTuple

import numpy as np

from threes_away.game.rules import Rules, top_score
from threes_away.game.turn import row_starts, turn_ways
from threes_away.solve.throws import Array, best_ranks

_BATCH_BYTES = 60_000_000


class Step(NamedTuple):
    """Where play goes from the states with the same dice left: one entry for each keep used."""

    source: Array  # an index into a flattened [payoff, state]
    target: Array
    ways: Array
    first: Array  # the first entry of each source


class Policy(NamedTuple):
    """How to play each of a batch of turns."""

    rules: Rules
    top: int
    batch: int
    steps: list[Step]  # for 1, 2, ... dice left


class Turns(NamedTuple):
    """Best play, and its values as [payoff, state]. Exact values are times `turn_ways`."""

    policy: Policy
    values: Array


def solve_turns(rules: Rules, payoffs: Array) -> Turns:
    """Maximise each row of `payoffs`: one entry for each final score, then one for the moon.

    Rows may run past the top score. The turn can then begin with points already aside.
    """
    batch, top = len(payoffs), payoffs.shape[1] - 2
    starts = row_starts(rules.dice, top)
    values = _blank_values(rules, payoffs)
    rises = payoffs[:, 1:-1] - payoffs[:, :-2]
    linear = rules.moon == "none" and bool((rises == rises[:, :1]).all())
    rows = np.arange(batch)[:, None]
    order = np.empty((batch, starts[-1]), np.intp)
    order[:] = np.arange(starts[-1])
    steps = []
    for left in range(1, rules.dice + 1):
        # The sort is stable and states are numbered in tie-break order, so ties come out right.
        known = order[:, : starts[left]]
        known[:] = known[rows, np.argsort(-values[rows, known], axis=1, kind="stable")]
        steps.append(_best_step(rules, top, left, known, linear))
        _back_up(values, left, steps[-1])
    return Turns(Policy(rules, top, batch, steps), values)


def in_batches(rules: Rules, payoffs: Array) -> Iterator[slice]:
    """Slices of `payoffs` that `solve_turns` can take in bounded memory."""
    number_bytes = 8 if payoffs.dtype != object else 60 + int(abs(payoffs).max()).bit_length() // 7
    size = max(
        (6 * (rules.dice - left) + 1) * (20 * comb(left + 5, 5) + 10 * left * number_bytes)
        for left in range(1, rules.dice + 1)
    )
    step = max(1, _BATCH_BYTES // size)
    return (slice(start, start + step) for start in range(0, len(payoffs), step))


def ranks_of(values: Array) -> Array:
    """[payoff, state]: each state's place in the order of preference, 0 best."""
    return np.argsort(np.argsort(-values, axis=1, kind="stable"), axis=1)


def policy_of(rules: Rules, ranks: Array, linear: bool = False) -> Policy:
    """The play that follows stored ranks. With a linear payoff the points aside never matter."""
    top = top_score(rules)
    starts = row_starts(rules.dice, top)
    steps = [
        _best_step(rules, top, left, np.argsort(ranks[:, : starts[left]], axis=1), linear)
        for left in range(1, rules.dice + 1)
    ]
    return Policy(rules, top, len(ranks), steps)


def evaluate(policy: Policy, payoffs: Array) -> Array:
    """The values of a fixed policy under other payoffs, in the form of `Turns.values`."""
    values = _blank_values(policy.rules, payoffs)
    for left, step in enumerate(policy.steps, 1):
        _back_up(values, left, step)
    return values


def outcomes(policy: Policy, state: int | None = None) -> Array:
    """[payoff, final score or moon]: the ways to end there, out of `turn_ways`.

    Play begins at `state`, or else at the start of the turn.
    """
    starts = row_starts(policy.rules.dice, policy.top)
    ways: Array = np.zeros((policy.batch, starts[-1]), counting_type(policy.rules))
    ways[:, starts[-2] if state is None else state] = turn_ways(policy.rules.dice)
    flat = ways.reshape(-1)
    for left, step in reversed(list(enumerate(policy.steps, 1))):
        ways[:, starts[left] : starts[left + 1]] //= 6**left
        np.add.at(flat, step.target, flat[step.source] * step.ways)
    return ways[:, : starts[1]]


def counting_type(rules: Rules) -> type:
    """The fastest type that can count a turn's ways, with room for one more throw."""
    return np.int64 if turn_ways(rules.dice) * 6**rules.dice < 2**63 else object


def _blank_values(rules: Rules, payoffs: Array) -> Array:
    batch, finals = payoffs.shape
    values = np.zeros((batch, row_starts(rules.dice, finals - 2)[-1]), payoffs.dtype)
    values[:, :finals] = payoffs if payoffs.dtype == float else payoffs * turn_ways(rules.dice)
    return values


def _best_step(rules: Rules, top: int, left: int, order: Array, linear: bool) -> Step:
    """Improve: count the throws on which each later state is the best in reach."""
    starts = row_starts(rules.dice, top)
    (batch, known), width = order.shape, starts[left + 1] - starts[left]
    ranks = np.empty((known, batch), np.int16)
    ranks[order, np.arange(batch)[:, None]] = np.arange(known)
    best, throw_ways = best_ranks(rules, top, left, ranks, 1 if linear else width)

    columns = best.shape[1]
    counts = np.zeros(columns * known, np.int64)
    np.add.at(counts, (best + np.arange(0, len(counts), known)).ravel(), throw_ways.repeat(columns))
    used = (counts != 0).nonzero()[0]
    column = used // known
    points = column // batch
    payoff = column - points * batch
    source = payoff * starts[-1] + (starts[left] + points)
    target = payoff * starts[-1] + order[payoff, used - column * known]
    ways = counts[used]
    first = np.searchsorted(column, np.arange(columns))
    if not linear:
        return Step(source, target, ways, first)
    shifts = np.arange(width)[:, None]
    return Step(
        (source + shifts).ravel(),
        (target + shifts).ravel(),
        ways[None].repeat(width, axis=0).ravel(),
        (first + shifts * len(used)).ravel(),
    )


def _back_up(values: Array, left: int, step: Step) -> None:
    """Evaluate: give each source the mean of its targets."""
    flat = values.reshape(-1)
    sources, later = step.source[step.first], flat[step.target]
    if values.dtype == float:
        # Averaging differences keeps equal values equal, so a sure thing still ties with itself.
        flat[sources] = later[step.first]
        flat[sources] += (
            np.add.reduceat((later - flat[step.source]) * step.ways, step.first) / 6**left
        )
    else:
        flat[sources] = np.add.reduceat(later * step.ways, step.first) // 6**left
