"""The payoffs of the goals that know no opponents: `average` and `beat`."""

from fractions import Fraction

import numpy as np

from threes_away.game.rules import Rules, top_score
from threes_away.game.turn import row_starts
from threes_away.solve.throws import Array
from threes_away.solve.turn import Turns, solve_turns


def lowest_average(rules: Rules) -> Turns:
    """Best play for the lowest expected score. Its values are negated scores."""
    return solve_turns(rules, np.array([[-s for s in range(top_score(rules) + 2)]], object))


def beat_payoffs(top: int, targets: list[int], tie_value: Fraction) -> Array:
    """A row for each score to beat, times the tie value's denominator."""
    win, tie = tie_value.denominator, tie_value.numerator
    rows = [[win] * target + [tie] + [0] * (top - target) + [win] for target in targets]
    return np.array(rows, object)


def every_target(rules: Rules, tie_value: Fraction) -> tuple[Turns, Array]:
    """One turn that serves every score to beat, and as [target, state] where each finds its states.

    With no moon, only the room between the points aside and the target matters. So a target
    of t is the top target with (top - t) more points aside.
    """
    top = top_score(rules)
    turns = solve_turns(rules, beat_payoffs(2 * top, [top], tie_value))
    starts, long_starts = row_starts(rules.dice, top), row_starts(rules.dice, 2 * top)
    gaps = np.repeat(np.subtract(long_starts, starts)[:-1], np.diff(starts))
    states = np.arange(starts[-1]) + gaps + np.arange(top, -1, -1)[:, None]
    states[:, top + 1] = 2 * top + 1
    return turns, states
