"""Many turns at once, with real dice. Each keep is asked of the table, once, and remembered."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from threes_away.game.pot import Situation
from threes_away.game.rules import FACES
from threes_away.game.turn import throws_of
from threes_away.lookup.table import Table, TurnTable

Array = NDArray[Any]
Roll = Callable[[tuple[int, int]], Array]  # faces less one, in an array of this shape
MOON, BUST, NO_TURN = 1, 2, 3  # outcomes, counted on from the top score
_DIE = 128  # a keep is remembered as _DIE * its dice + its points


@cache
def _throw_numbers(dice: int) -> Array:
    """[throw of one die fewer × 6 + face less one]: the number of the throw with that die added."""
    number = {throw: index for index, throw in enumerate(throws_of(dice))}
    return np.array([number[tuple(sorted((*t, f)))] for t in throws_of(dice - 1) for f in FACES])


class Player:
    """Someone who plays by one table."""

    def __init__(self, table: Table) -> None:
        self.table, self._dice = table, table.game.rules.dice
        self._rows: dict[Situation, int] = {}
        self._turns: list[TurnTable] = []
        # For each count of dice left, [situation met, points aside, throw]; 0 until it is asked.
        self._keeps = {
            left: np.zeros((0, 6 * (self._dice - left) + 1, len(throws_of(left))), np.int16)
            for left in range(1, self._dice + 1)
        }

    def take_turns(
        self, situations: list[Situation], which: Array, limit: Array, roll: Roll
    ) -> Array:
        """Each game's outcome, when game i faces `situations[which[i]]` and `limit[i]`."""
        rules, top = self.table.game.rules, 6 * self._dice
        rows = np.array([self._rows.setdefault(s, len(self._rows)) for s in situations], int)[which]
        self._turns += map(self.table.turn, list(self._rows)[len(self._turns) :])
        points, lefts = np.zeros(len(which), np.int16), np.full(len(which), self._dice, np.int16)
        moon = np.zeros(len(which), bool)
        for left in range(self._dice, 0, -1):
            games = slice(None) if left == self._dice else (lefts == left).nonzero()[0]
            aside = points[games]
            if not len(aside):
                continue
            first, *others = roll((left, len(aside)))
            throw = first.astype(np.intp)
            for count, die in enumerate(others, 2):
                throw *= 6
                throw += die
                throw = _throw_numbers(count).take(throw)
            keep = self._ask(left, rows[games], aside, throw)
            kept = keep // _DIE
            rest, aside = left - kept, aside + keep - kept * _DIE
            alive = aside <= limit[games]
            if rules.moon == "build":
                alive |= aside == 6 * (self._dice - rest)
            if rules.moon == "build" or (rules.moon == "throw" and left == self._dice):
                moon[games] = aside == top
            points[games], lefts[games] = aside, rest * alive
        return np.where(moon, top + MOON, np.where(points > limit, top + BUST, points))

    def _ask(self, left: int, rows: Array, aside: Array, throw: Array) -> Array:
        known = self._keeps[left]
        if len(known) < len(self._rows):
            more = np.zeros((len(self._rows) - len(known), *known.shape[1:]), np.int16)
            known = self._keeps[left] = np.concatenate([known, more])
        cells = (rows * known.shape[1] + aside) * known.shape[2] + throw
        keeps: Array = known.take(cells)
        if not keeps.all():
            self._learn(known, left, cells[keeps == 0])
            keeps = known.take(cells)
        return keeps

    def _learn(self, known: Array, left: int, cells: Array) -> None:
        new = np.sort(cells)
        new = new[np.diff(new, prepend=-1) > 0]
        new = new[np.argsort(new % known.shape[2])]  # like throws together share their keeps
        throws = list(throws_of(left))
        places = zip(*(axis.tolist() for axis in np.unravel_index(new, known.shape)), strict=True)
        answers = (self._turns[row].best(throws[number], points) for row, points, number in places)
        known.put(new, [_DIE * len(keep.faces) + keep.points for keep in answers])
