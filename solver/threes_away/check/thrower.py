"""Many turns at once, with real dice. The strategy is asked once for each throw, and remembered."""

from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from itertools import combinations_with_replacement, pairwise, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from threes_away.check.statement import Hand, statement_of
from threes_away.errors import ThreesError
from threes_away.game.exact import Weights
from threes_away.game.game import Standing
from threes_away.game.position import Position, Problem
from threes_away.game.rules import Rules
from threes_away.game.strategy import Strategy
from threes_away.game.turn import Keep, State

Array = NDArray[Any]
Roll = Callable[[tuple[int, int], int], Array]  # an array of this shape, of numbers below this
# A score is numbered by its place, from 0 for the best. These outcomes count on from the worst.
MOON, BUST, NO_TURN = 1, 2, 3
_DIE = 4096  # a keep is remembered as 1 + _DIE * its dice + the number of what is then aside
_THROWS_AT_A_TIME = 256
_MOST_ORDERS = 2**13  # of the dice that are looked up at one go
_DRAWS = 20  # six-sided dice that make one uniform number


@cache
def _throws(faces: range, dice: int) -> list[Hand]:
    return list(combinations_with_replacement(faces, dice))


@cache
def _numbers(faces: range, dice: int) -> dict[Hand, int]:
    return {throw: index for index, throw in enumerate(_throws(faces, dice))}


@cache
def _with_one_more(faces: range, dice: int) -> Array:
    """The number of a throw, at the count of faces × a smaller one's number + the last face - 1."""
    number, fewer = _numbers(faces, dice), _throws(faces, dice - 1)
    return np.array([number[tuple(sorted((*throw, face)))] for throw in fewer for face in faces])


@cache
def _in_any_order(faces: range, dice: int) -> Array:
    """The number of a throw, at the number whose digits are its faces, each less 1."""
    number = _numbers(faces, dice)
    return np.array([number[tuple(sorted(throw))] for throw in product(faces, repeat=dice)])


def uniform(roll: Roll, count: int) -> Array:
    """Numbers from 0 to 1, made with dice."""
    numbers: Array = 6.0 ** -np.arange(1, _DRAWS + 1) @ roll((_DRAWS, count), 6)
    return numbers


class Thrower:
    """Someone who plays one round by a strategy.

    What is aside is numbered by its points, or by its place among the hands if the dice matter.
    """

    def __init__(self, strategy: Strategy, rules: Rules, problem: Problem) -> None:
        self.strategy, self._rules, self.problem = strategy, rules, problem
        self._game, self._dice = statement_of(problem.rules), rules.dice
        self._by_hand = bool(rules.scoring) or strategy.follows_the_dice
        self._places = np.zeros((self._dice + 1, _DIE), np.int16)
        for count in range(self._dice + 1):
            places = [self._place(count, aside) for aside in range(self._width(count))]
            self._places[self._dice - count, : len(places)] = places
        self._rows: dict[Standing, int] = {}
        self._mixes: list[Weights[int]] = []
        self._codes = cache(self._codes_from)
        # By dice left and whether a skip came before: [standing met, aside, throw]. An
        # entry is 0 until it is asked, and then a keep, or -1 less the index of a mix of keeps.
        self._keeps = {
            (left, skipped): np.zeros(
                (0, self._width(self._dice - left), len(_throws(self._game.faces, left))), np.int32
            )
            for left in range(self._dice, 0, -1)
            for skipped in ([False, True] if rules.skip else [False])
        }

    def _width(self, count: int) -> int:
        """In how many ways this many dice can be aside."""
        game = self._game
        return len(_throws(game.faces, count)) if self._by_hand else game.most * count + 1

    def _place(self, count: int, aside: int) -> int:
        """The place of the score so far. It is 0 where it is too soon to tell."""
        game = self._game
        if count < self._dice and not game.can_bust:
            return 0
        score = game.score(_throws(game.faces, count)[aside]) if self._by_hand else aside
        return game.best_first.index(score)

    def _throw(self, roll: Roll, dice: int, count: int) -> Array:
        """The numbers of some throws."""
        game = self._game
        faces = roll((dice, count), game.ways)
        if game.ways != len(game.faces) or not all(game.weights):
            faces = np.searchsorted(np.cumsum(game.weights), faces, side="right")
        at_once = max(n for n in range(1, dice + 1) if len(game.faces) ** n <= _MOST_ORDERS)
        digits = faces[0]
        for die in faces[1:at_once]:
            digits = digits * len(game.faces) + die
        throw: Array = _in_any_order(game.faces, at_once).take(digits)
        for size, die in enumerate(faces[at_once:], at_once + 1):
            throw *= len(game.faces)
            throw += die
            throw = _with_one_more(game.faces, size).take(throw)
        return throw

    def take_turns(
        self, standings: list[Standing], which: Array, limit: Array, roll: Roll
    ) -> Array:
        """Each game's outcome, when game i faces `standings[which[i]]` and `limit[i]`."""
        rules, top = self.problem.rules, len(self._game.scores) - 1
        rows = np.array([self._rows.setdefault(s, len(self._rows)) for s in standings], np.int32)
        rows = rows.take(which)
        # For each game: _DIE * its dice left + what is aside, and the dice that it will yet throw.
        reached = np.full(len(which), _DIE * self._dice, np.int32)
        lefts = np.full(len(which), self._dice, np.int8)
        moon = np.zeros(len(which), bool)
        # A game that still has as many dice at the second step has just skipped.
        for left, skipped in self._keeps:
            is_first = left == self._dice and not skipped
            games = slice(None) if is_first else (lefts == left).nonzero()[0]
            aside = reached[games] - _DIE * left
            if not len(aside):
                continue
            throw = self._throw(roll, left, len(aside))
            keep = self._pick(self._ask(left, skipped, rows[games], aside, throw), roll) - 1
            kept = keep // _DIE
            if (kept < (2 if skipped else 0 if rules.skip and left > 1 else 1)).any():
                raise ThreesError(f"the strategy keeps too few of {left} dice")
            rest = left - kept
            now = keep + _DIE * (rest - kept)
            place = self._places.take(now)
            alive = place <= limit[games]
            if rules.moon == "build":
                alive |= place == 6 * (self._dice - rest)
            if rules.moon == "build" or (rules.moon == "throw" and is_first):
                moon[games] = place == top
            reached[games], lefts[games] = now, (rest * alive).astype(np.int8)
        places = self._places.take(reached)
        outcomes: Array = np.maximum(places, (places > limit) * np.int16(top + BUST))
        outcomes[moon] = top + MOON
        return outcomes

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
        # A turn remembers the keeps of only so many throws, so they are taken in batches.
        new = new[np.argsort(new % known.shape[2] // _THROWS_AT_A_TIME, kind="stable")]
        places, numbers = np.divmod(new, known.shape[2])
        starts = np.diff(places, prepend=-1).nonzero()[0].tolist()
        throws = list(map(_throws(self._game.faces, left).__getitem__, numbers.tolist()))
        standings, entries = list(self._rows), list[int]()
        for start, stop in pairwise([*starts, len(new)]):
            row, aside = divmod(int(places[start]), known.shape[1])
            state, asked = self._state(left, skipped, aside), throws[start:stop]
            position = Position(self._rules, self.problem, standings[row], state)
            if solved := self.strategy.follows(position):
                entries += map(self._codes(state), solved.bests(state, asked))
            else:
                entries += [self._entry(state, self.strategy.keeps(position, t)) for t in asked]
        known.put(new, entries)

    def _state(self, left: int, skipped: bool, aside: int) -> State:
        if not self._by_hand:
            return State(left, aside, skipped=skipped)
        hand = _throws(self._game.faces, self._dice - left)[aside]
        points = 0 if self._rules.scoring else self._game.tally(hand)
        return State(left, points, skipped=skipped, aside=hand)

    def _entry(self, state: State, keeps: Weights[Keep]) -> int:
        codes = Counter[int]()
        for keep, ways in keeps.ways.items():
            codes[self._codes(state)(keep)] += ways
        if len(codes) == 1:
            return next(iter(codes))
        self._mixes.append(Weights(codes))
        return -len(self._mixes)

    def _codes_from(self, state: State) -> Callable[[Keep], int]:
        return cache(partial(self._code_of, state))

    def _code_of(self, state: State, keep: Keep) -> int:
        if state.aside is None:
            aside = state.points + self._game.tally(keep.faces)
        else:
            hand = tuple(sorted(state.aside + keep.faces))
            aside = _numbers(self._game.faces, len(hand))[hand]
        return 1 + _DIE * len(keep.faces) + aside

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
                codes[row, : len(mix)] = list(mix)
            entries[mixed] = codes[which, (draws[:, None] >= bounds[which]).sum(axis=1)]
        return entries
