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

from threes_away.game.position import Setting
from threes_away.game.rules import top_score
from threes_away.game.turn import legal_keeps, state_after, turn_ways
from threes_away.lookup.advice import Advice, Move
from threes_away.solve.solo import beat_payoffs
from threes_away.solve.throws import Array
from threes_away.solve.turn import evaluate, solve_turns

T = Symbol("t")


class Piece(NamedTuple):
    """A value over a range of tie values."""

    low: Fraction
    high: Fraction
    value: Expr


class Reign(NamedTuple):
    """The range of tie values over which a keep is best."""

    low: Fraction
    high: Fraction
    keep: tuple[int, ...]


class TieAnalysis:
    """One throw, solved for every tie value at once."""

    def __init__(self, setting: Setting, advice: Advice) -> None:
        self._rules, self._beat = setting.game.rules, setting.limit
        self._states = {
            keep.faces: state_after(self._rules, len(advice.dice), advice.score, keep)
            for keep in legal_keeps(self._rules, advice.dice)
        }
        self._solved = cache(self._solve)

    def pieces(self, move: Move) -> list[Piece]:
        """A keep's value, with best play after it."""
        return _envelope(lambda tie: self._line(self._states[move.keep], tie))

    def reigns(self) -> list[Reign]:
        """The best keep for each tie value from 0 to 1."""
        pieces = _envelope(lambda tie: self._line(self._states[self._best(tie)], tie))
        by_keep = groupby(pieces, key=lambda piece: self._best((piece.low + piece.high) / 2))
        runs = [(keep, list(run)) for keep, run in by_keep]
        return [Reign(run[0].low, run[-1].high, keep) for keep, run in runs]

    def _best(self, tie: Fraction) -> tuple[int, ...]:
        values, _ = self._solved(tie)
        return min(self._states, key=lambda keep: (-values[self._states[keep]], self._states[keep]))

    def _line(self, state: int, tie: Fraction) -> Expr:
        values, ties = self._solved(tie)
        total = turn_ways(self._rules.dice)
        value, slope = (
            Rational(values[state], total * tie.denominator),
            Rational(ties[state], total),
        )
        return value - slope * Rational(tie) + slope * T

    def _solve(self, tie: Fraction) -> tuple[Array, Array]:
        payoffs = beat_payoffs(top_score(self._rules), [self._beat], tie)
        turns = solve_turns(self._rules, payoffs)
        only_ties = np.zeros_like(payoffs)
        only_ties[0, self._beat] = 1
        return turns.values[0], evaluate(turns.policy, only_ties)[0]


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
