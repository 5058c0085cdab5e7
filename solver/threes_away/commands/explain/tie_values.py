"""Find how the value of each keep, and the best keep, depend on the tie value of goal `beat`.

The tie value t, from 0 to 1, is the fraction of a win that a tie is worth. Any fixed strategy has
the value P(beat) + P(tie)·t, which is a straight line in t. Best play takes the highest of these
lines at each t, so its value is convex and made of straight pieces.

For example, take a throw of 2 2, with 1 point aside and 5 to beat. Keeping both dice ties, and has
the value t. Keeping one has the value 1/3 + t/6. The lines cross at t = 2/5, so the best keep
changes there.

Solving the turn at one t gives the tangent line at that t. To find every piece exactly, take the
tangents at both ends of a range, and solve again where they cross. If the value there lies on both
tangents, that point is the only corner in the range. Otherwise, split the range there and repeat.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
from sympy import Expr, Rational, Symbol, solve

from threes_away import progress
from threes_away.advisor.ranking import Move
from threes_away.game.die import Faces
from threes_away.game.exact import Scaled
from threes_away.game.goal import Beat
from threes_away.game.position import Position
from threes_away.game.turn import State
from threes_away.solvers.turn.arrays import payoffs_of
from threes_away.solvers.turn.kernel import evaluate, solve_turns

T = Symbol("t")
MANY_DICE = 12  # a larger throw gets a warning that the analysis is slow


class LinearPiece(NamedTuple):
    """A keep's value as a linear formula in the tie value t, for t from `low` to `high`."""

    low: Fraction
    high: Fraction
    value: Expr


class BestKeepRange(NamedTuple):
    """A range of tie values from `low` to `high`, in which `keep` is the best keep."""

    low: Fraction
    high: Fraction
    keep: Faces


class TieAnalysis:
    """The values of the keeps from one throw, as exact functions of the tie value.

    The turn is solved many times, with different tie values. `on_solve` is called each time, so
    that the caller can show progress.
    """

    def __init__(self, position: Position, throw: Faces, on_solve: Callable[[], object]) -> None:
        turn = self._turn = position.turn
        self._beat = position.limit
        self._states = {
            keep.faces: turn.after(position.state, keep)
            for keep in turn.keeps(position.state, throw)
        }
        if len(throw) > MANY_DICE:
            progress.notice(
                "with this many dice, working out the best keep for every tie value can take "
                "minutes. Ctrl-C stops it safely, and `threes advise` gives just the best keep."
            )
        self._solved = cache(self._solve)
        self._on_solve = on_solve

    def pieces(self, move: Move) -> list[LinearPiece]:
        """Return a move's value as a function of the tie value t.

        The function is piecewise linear. Each piece in the list has a range of t and a formula, and
        together the ranges cover 0 to 1.
        """
        return _linear_pieces(lambda tie: self._tangent(self._states[move.keep], tie))

    def best_keeps(self) -> list[BestKeepRange]:
        """Split the tie values from 0 to 1 into ranges, and return the best keep for each range."""
        pieces = _linear_pieces(lambda tie: self._tangent(self._states[self._best_keep(tie)], tie))
        by_keep = groupby(pieces, key=lambda piece: self._best_keep((piece.low + piece.high) / 2))
        runs = [(keep, list(run)) for keep, run in by_keep]
        return [BestKeepRange(run[0].low, run[-1].high, keep) for keep, run in runs]

    def _best_keep(self, tie: Fraction) -> Faces:
        values, _ = self._solved(tie)
        indices = {keep: self._turn.index(state) for keep, state in self._states.items()}
        # Among equal values the lowest state index wins, as it does in the tables.
        return min(indices, key=lambda keep: (-values.numbers[indices[keep]], indices[keep]))

    def _tangent(self, state: State, tie: Fraction) -> Expr:
        """Return a state's value as a linear formula in t, the tie value.

        The formula is P(win) + P(tie)·t, using the strategy that is best when t equals `tie`. At
        any other t, best play may do better than the formula.
        """
        index = self._turn.index(state)
        value, slope = (Rational(each[index], total) for each, total, _ in self._solved(tie))
        return value - slope * Rational(tie) + slope * T

    def _solve(self, tie: Fraction) -> list[Scaled[list[int]]]:
        """Solve the turn, counting a tie as the fraction `tie` of a win.

        Return two lists, both indexed by state. The first has the values under best play, and the
        second has the chances that this play ends in a tie.
        """
        self._on_solve()
        payoffs = payoffs_of(Beat(tie), self._turn, [self._beat])
        flow, values = solve_turns(self._turn, payoffs)
        only_ties = np.zeros_like(payoffs.numbers)
        only_ties[0, self._turn.outcomes.index(self._beat)] = 1
        both = values, evaluate(flow, Scaled(only_ties, 1))
        return [Scaled(numbers[0].tolist(), total) for numbers, total, _ in both]


def _linear_pieces(tangent_at: Callable[[Fraction], Expr]) -> list[LinearPiece]:
    """Return the straight pieces of a convex, piecewise linear function of t on [0, 1].

    `tangent_at(t)` must return the line that touches the function at t.
    """

    def between(low: Fraction, high: Fraction) -> list[LinearPiece]:
        left, right = tangent_at(low), tangent_at(high)
        if left == right:
            return [LinearPiece(low, high, left)]
        [crossing] = solve(left - right, T)
        corner = Fraction(int(crossing.p), int(crossing.q))
        if tangent_at(corner).subs(T, crossing) == left.subs(T, crossing):
            return [LinearPiece(low, corner, left), LinearPiece(corner, high, right)]
        return between(low, corner) + between(corner, high)

    pieces = [piece for piece in between(Fraction(0), Fraction(1)) if piece.low < piece.high]
    runs = [list(run) for _, run in groupby(pieces, key=lambda piece: piece.value)]
    return [LinearPiece(run[0].low, run[-1].high, run[0].value) for run in runs]
