"""For goal `beat`: values as functions of the tie value t, and where the best keep changes.

Any fixed way of playing on is worth P(beat) + P(tie)·t, a line. Best play is the highest of
finitely many lines, so it is convex, and solving at any t gives the line that touches it there.
Two such lines cross either at a corner or below a third line, which finds every corner exactly.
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
MANY_DICE = 12


class Piece(NamedTuple):
    """A value over a range of tie values."""

    low: Fraction
    high: Fraction
    value: Expr


class Reign(NamedTuple):
    """The range of tie values over which a keep is best."""

    low: Fraction
    high: Fraction
    keep: Faces


class TieAnalysis:
    """One throw, solved for every tie value at once."""

    def __init__(self, position: Position, throw: Faces, on_try: Callable[[], object]) -> None:
        turn = self._turn = position.turn
        self._beat = position.limit
        self._states = {
            keep.faces: turn.after(position.state, keep)
            for keep in turn.keeps(position.state, throw)
        }
        if len(throw) > MANY_DICE:
            progress.notice(
                "with this many dice, finding every tie value at which a keep changes can take "
                "minutes; `threes advise` answers at once. Ctrl-C stops it safely."
            )
        self._solved = cache(self._solve)
        self._on_try = on_try

    def pieces(self, move: Move) -> list[Piece]:
        """A keep's value, with best play after it."""
        return _envelope(lambda tie: self._line(self._states[move.keep], tie))

    def reigns(self) -> list[Reign]:
        """The best keep for each tie value from 0 to 1."""
        pieces = _envelope(lambda tie: self._line(self._states[self._best(tie)], tie))
        by_keep = groupby(pieces, key=lambda piece: self._best((piece.low + piece.high) / 2))
        runs = [(keep, list(run)) for keep, run in by_keep]
        return [Reign(run[0].low, run[-1].high, keep) for keep, run in runs]

    def _best(self, tie: Fraction) -> Faces:
        values, _ = self._solved(tie)
        numbers = {keep: self._turn.index(state) for keep, state in self._states.items()}
        return min(numbers, key=lambda keep: (-values.numbers[numbers[keep]], numbers[keep]))

    def _line(self, state: State, tie: Fraction) -> Expr:
        number = self._turn.index(state)
        value, slope = (Rational(each[number], total) for each, total, _ in self._solved(tie))
        return value - slope * Rational(tie) + slope * T

    def _solve(self, tie: Fraction) -> list[Scaled[list[int]]]:
        """Each state's value, and its chance of a tie."""
        self._on_try()
        payoffs = payoffs_of(Beat(tie), self._turn, [self._beat])
        flow, values = solve_turns(self._turn, payoffs)
        only_ties = np.zeros_like(payoffs.numbers)
        only_ties[0, self._turn.outcomes.index(self._beat)] = 1
        both = values, evaluate(flow, Scaled(only_ties, 1))
        return [Scaled(numbers[0].tolist(), total) for numbers, total, _ in both]


def _envelope(line_at: Callable[[Fraction], Expr]) -> list[Piece]:
    """The pieces of a convex function on [0, 1], from the lines that touch it."""

    def between(low: Fraction, high: Fraction) -> list[Piece]:
        left, right = line_at(low), line_at(high)
        if left == right:
            return [Piece(low, high, left)]
        [crossing] = solve(left - right, T)
        corner = Fraction(int(crossing.p), int(crossing.q))
        if line_at(corner).subs(T, crossing) == left.subs(T, crossing):
            return [Piece(low, corner, left), Piece(corner, high, right)]
        return between(low, corner) + between(corner, high)

    pieces = [piece for piece in between(Fraction(0), Fraction(1)) if piece.low < piece.high]
    runs = [list(run) for _, run in groupby(pieces, key=lambda piece: piece.value)]
    return [Piece(run[0].low, run[-1].high, run[0].value) for run in runs]
