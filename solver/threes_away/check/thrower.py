"""Many turns at once, with real dice. The strategy is asked once for each throw, and remembered."""

from collections.abc import Callable
from functools import cache
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray

from threes_away.errors import ThreesError
from threes_away.game.exact import Weights
from threes_away.game.game import Standing
from threes_away.game.position import Position, Problem
from threes_away.game.rules import Rules
from threes_away.game.strategy import Strategy
from threes_away.game.turn import Keep, State

Array = NDArray[Any]
Roll = Callable[[tuple[int, int]], Array]  # faces less one, in an array of this shape
MOON, BUST, NO_TURN = 1, 2, 3  # outcomes, counted on from the top score
_DIE = 128  # a keep is remembered as 1 + _DIE * its dice + its points
_FACES = range(1, 7)
_DRAWS = 20  # dice that make one uniform number


@cache
def _throws(dice: int) -> list[tuple[int, ...]]:
    return list(combinations_with_replacement(_FACES, dice))


@cache
def _throw_numbers(dice: int) -> Array:
    """The number of a throw with a die added, at 6 × the smaller throw's number + its face - 1."""
    number = {throw: index for index, throw in enumerate(_throws(dice))}
    return np.array([number[tuple(sorted((*t, f)))] for t in _throws(dice - 1) for f in _FACES])


def uniform(roll: Roll, count: int) -> Array:
    """Numbers from 0 to 1, made with the same dice."""
    numbers: Array = 6.0 ** -np.arange(1, _DRAWS + 1) @ roll((_DRAWS, count))
    return numbers


class Thrower:
    """Someone who plays one round by a strategy."""

    def __init__(self, strategy: Strategy, rules: Rules, problem: Problem) -> None:
        self.strategy, self._rules, self.problem = strategy, rules, problem
        self._dice = rules.dice
        self._rows: dict[Standing, int] = {}
        self._mixes: list[Weights[Keep]] = []
        # By dice left and whether a skip came before: [standing met, points aside, throw]. An
        # entry is 0 until it is asked, and then a keep, or -1 less the index of a mix of keeps.
        self._keeps = {
            (left, skipped): np.zeros(
                (0, 6 * (self._dice - left) + 1, len(_throws(left))), np.int32
            )
            for left in range(self._dice, 0, -1)
            for skipped in ([False, True] if rules.skip else [False])
        }

    def take_turns(
        self, standings: list[Standing], which: Array, limit: Array, roll: Roll
    ) -> Array:
        """Each game's outcome, when game i faces `standings[which[i]]` and `limit[i]`."""
        rules, top = self.problem.rules, 6 * self._dice
        rows = np.array([self._rows.setdefault(s, len(self._rows)) for s in standings], int)[which]
        points, lefts = np.zeros(len(which), np.int16), np.full(len(which), self._dice, np.int16)
        moon = np.zeros(len(which), bool)
        # A game that still has as many dice at the second step has just skipped.
        for left, skipped in self._keeps:
            is_first = left == self._dice and not skipped
            games = slice(None) if is_first else (lefts == left).nonzero()[0]
            aside = points[games]
            if not len(aside):
                continue
            first, *others = roll((left, len(aside)))
            throw = first.astype(np.intp)
            for count, die in enumerate(others, 2):
                throw *= 6
                throw += die
                throw = _throw_numbers(count).take(throw)
            keep = self._pick(self._ask(left, skipped, rows[games], aside, throw), roll) - 1
            kept = keep // _DIE
            if (kept < (2 if skipped else 0 if rules.skip and left > 1 else 1)).any():
                raise ThreesError(f"the strategy keeps too few of {left} dice")
            rest, aside = left - kept, aside + keep - kept * _DIE
            alive = aside <= limit[games]
            if rules.moon == "build":
                alive |= aside == 6 * (self._dice - rest)
            if rules.moon == "build" or (rules.moon == "throw" and is_first):
                moon[games] = aside == top
            points[games], lefts[games] = aside, rest * alive
        return np.where(moon, top + MOON, np.where(points > limit, top + BUST, points))

    def _ask(self, left: int, skipped: bool, rows: Array, aside: Array, throw: Array) -> Array:
        known = self._keeps[left, skipped]
        if len(known) < len(self._rows):
            more = np.zeros((len(self._rows) - len(known), *known.shape[1:]), known.dtype)
            known = self._keeps[left, skipped] = np.concatenate([known, more])
        cells = (rows * known.shape[1] + aside) * known.shape[2] + throw
        keeps: Array = known.take(cells)
        if not keeps.all():
            self._learn(known, left, skipped, cells[keeps == 0])
            keeps = known.take(cells)
        return keeps

    def _learn(self, known: Array, left: int, skipped: bool, cells: Array) -> None:
        new = np.sort(cells)
        new = new[np.diff(new, prepend=-1) > 0]
        new = new[np.argsort(new % known.shape[2])]  # like throws together share their keeps
        throws, standings = _throws(left), list(self._rows)

        @cache
        def entry_for(row: int, points: int) -> Callable[[tuple[int, ...]], int]:
            state = State(left, points, skipped=skipped)
            position = Position(self._rules, self.problem, standings[row], state)
            if solved := self.strategy.follows(position):
                return lambda throw: _code(solved.best(state, throw))
            return lambda throw: self._entry(self.strategy.keeps(position, throw))

        found = zip(*(axis.tolist() for axis in np.unravel_index(new, known.shape)), strict=True)
        known.put(new, [entry_for(row, points)(throws[number]) for row, points, number in found])

    def _entry(self, keeps: Weights[Keep]) -> int:
        if len(keeps.ways) == 1:
            [keep] = keeps.ways
            return _code(keep)
        self._mixes.append(keeps)
        return -len(self._mixes)

    def _pick(self, entries: Array, roll: Roll) -> Array:
        """The keeps, with each mix settled by the dice."""
        if self._mixes and len(mixed := (entries < 0).nonzero()[0]):
            draws = uniform(roll, len(mixed))
            met, which = np.unique(-1 - entries[mixed], return_inverse=True)
            mixes = [self._mixes[index] for index in met.tolist()]
            bounds = np.full((len(mixes), max(map(len, mixes))), np.inf)
            codes = np.zeros(bounds.shape, entries.dtype)
            for row, mix in enumerate(mixes):
                shares = [ways / mix.total for ways in mix.ways.values()]
                bounds[row, : len(mix) - 1] = np.cumsum(shares[:-1])
                codes[row, : len(mix)] = list(map(_code, mix))
            entries[mixed] = codes[which, (draws[:, None] >= bounds[which]).sum(axis=1)]
        return entries.astype(np.int16)


def _code(keep: Keep) -> int:
    return 1 + _DIE * len(keep.faces) + keep.points
