"""Simulate many turns at once by throwing dice, with an array entry for each game.

Everything is an integer index: a throw, the dice aside, a keep and an outcome. The strategy is
asked for its keep only the first time that a position and a throw occur together. The answer is
cached in an array, so nearly every later throw is a lookup.
"""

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
# A function (shape, sides) that returns an array of random integers from 0 to sides - 1.
Roll = Callable[[tuple[int, int], int], Array]
# A score's index is its rank, 0 for the best. The other outcomes are the worst rank plus these.
MOON, BUST, NO_TURN = 1, 2, 3
_DIE = 4096  # a keep is stored as 1 + _DIE * (dice kept) + (index of what is then aside)
_THROWS_AT_A_TIME = 256
_MOST_ORDERS = 2**13  # the largest lookup array of unsorted throws; more dice are added singly
_DRAWS = 20  # how many six-sided dice make one random float


@cache
def _throws(faces: range, dice: int) -> list[Hand]:
    return list(combinations_with_replacement(faces, dice))


@cache
def _throw_indices(faces: range, dice: int) -> dict[Hand, int]:
    return {throw: index for index, throw in enumerate(_throws(faces, dice))}


@cache
def _with_one_more(faces: range, dice: int) -> Array:
    """Return a lookup array for adding one die to a sorted throw of `dice` - 1 dice.

    Each throw is known by its index in the list of all sorted throws of its size. Adding `face` to
    throw `i` gives the throw whose index is `array[i * len(faces) + face - 1]`.
    """
    index, fewer = _throw_indices(faces, dice), _throws(faces, dice - 1)
    return np.array([index[tuple(sorted((*throw, face)))] for throw in fewer for face in faces])


@cache
def _in_any_order(faces: range, dice: int) -> Array:
    """Return a lookup array that converts an unsorted throw to its index among the sorted throws.

    To look up a throw, subtract 1 from each face, and read the results as the digits of a number in
    base `len(faces)`. With six faces, 2 1 4 gives the digits 1 0 3, which make 39. So `array[39]`
    is the index of the sorted throw 1 2 4.
    """
    index = _throw_indices(faces, dice)
    return np.array([index[tuple(sorted(throw))] for throw in product(faces, repeat=dice)])


def uniform(roll: Roll, count: int) -> Array:
    """Return `count` random floats from 0 to 1, each made from 20 rolls of a six-sided die."""
    numbers: Array = 6.0 ** -np.arange(1, _DRAWS + 1) @ roll((_DRAWS, count), 6)
    return numbers


class Thrower:
    """A simulated player who follows one strategy, and takes a turn in many games at once.

    All of those games must be in a round with the same `Problem`.

    Each game's dice aside are stored as one integer, normally their points. If the scoring or the
    strategy depends on the faces, the integer is their index in the list of sorted throws instead.
    """

    def __init__(self, strategy: Strategy, rules: Rules, problem: Problem) -> None:
        self.strategy, self._rules, self.problem = strategy, rules, problem
        self._game, self._dice = statement_of(problem.rules), rules.dice
        self._by_hand = bool(rules.scoring) or strategy.follows_the_dice
        self._ranks = np.zeros((self._dice + 1, _DIE), np.int16)
        for count in range(self._dice + 1):
            ranks = [self._rank(count, aside) for aside in range(self._width(count))]
            self._ranks[self._dice - count, : len(ranks)] = ranks
        self._rows: dict[Standing, int] = {}
        self._mixes: list[Weights[int]] = []
        self._codes = cache(self._codes_from)
        # For each (dice left, whether the last keep was a skip): [standing, aside, throw]. An entry
        # is 0 until the strategy is asked. It is then a keep, or -1 - i for the random choice of
        # keeps in `_mixes[i]`.
        self._keeps = {
            (left, skipped): np.zeros(
                (0, self._width(self._dice - left), len(_throws(self._game.faces, left))), np.int32
            )
            for left in range(self._dice, 0, -1)
            for skipped in ([False, True] if rules.skip else [False])
        }

    def _width(self, count: int) -> int:
        """Return how many values can stand for `count` dice aside, to size an array's axis.

        There is one for each total of points from 0 up. If the scoring or the strategy depends on
        the faces, there is one for each distinct set of faces instead.
        """
        game = self._game
        return len(_throws(game.faces, count)) if self._by_hand else game.most * count + 1

    def _rank(self, count: int, aside: int) -> int:
        """Return the place of a turn's score so far among all the scores, from 0 for the best.

        `count` dice are aside. `aside` is their points or, if the faces matter, their index in the
        list of sorted throws.

        Under some rules, such as highest wins, a turn cannot go bust before it ends. An unfinished
        turn then gets 0, so that it never counts as bust.
        """
        game = self._game
        if count < self._dice and not game.can_bust:
            return 0
        score = game.score(_throws(game.faces, count)[aside]) if self._by_hand else aside
        return game.best_first.index(score)

    def _throw(self, roll: Roll, dice: int, count: int) -> Array:
        """Roll `dice` dice `count` times. Return each roll's index in the list of sorted throws."""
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
        """Simulate one turn in each of many games, and return an array of their outcomes.

        Game i is at `standings[which[i]]`, and `roll` supplies the dice.

        Scores are given as indices, from 0 for the best score to `top` for the worst. Game i is
        bust if its score's index is above `limit[i]`. Each outcome is the score's index, or
        `top + 1` for a moon, or `top + 2` for a bust.
        """
        rules, top = self.problem.rules, len(self._game.scores) - 1
        rows = np.array([self._rows.setdefault(s, len(self._rows)) for s in standings], np.int32)
        rows = rows.take(which)
        # For each game, `reached` is _DIE * (dice left) + (index of what is aside). `lefts` is the
        # dice still to throw, which is 0 after a bust.
        reached = np.full(len(which), _DIE * self._dice, np.int32)
        lefts = np.full(len(which), self._dice, np.int8)
        moon = np.zeros(len(which), bool)
        # With skips, each count of dice comes up twice. A game that is still there has skipped.
        for left, skipped in self._keeps:
            is_first = left == self._dice and not skipped
            games = slice(None) if is_first else (lefts == left).nonzero()[0]
            aside = reached[games] - _DIE * left
            if not len(aside):
                continue
            throw = self._throw(roll, left, len(aside))
            keep = (
                self._pick(self._cached_keeps(left, skipped, rows[games], aside, throw), roll) - 1
            )
            kept = keep // _DIE
            if (kept < (2 if skipped else 0 if rules.skip and left > 1 else 1)).any():
                raise ThreesError(
                    f"a simulated player threw {left} dice and kept fewer than the rules allow. "
                    "This is a bug in threes-away: please report it"
                )
            rest = left - kept
            now = keep + _DIE * (rest - kept)
            rank = self._ranks.take(now)
            alive = rank <= limit[games]
            if rules.moon == "build":
                alive |= rank == 6 * (self._dice - rest)
            if rules.moon == "build" or (rules.moon == "throw" and is_first):
                moon[games] = rank == top
            reached[games], lefts[games] = now, (rest * alive).astype(np.int8)
        ranks = self._ranks.take(reached)
        outcomes: Array = np.maximum(ranks, (ranks > limit) * np.int16(top + BUST))
        outcomes[moon] = top + MOON
        return outcomes

    def _cached_keeps(
        self, left: int, skipped: bool, rows: Array, aside: Array, throw: Array
    ) -> Array:
        """Return an array with the strategy's keep in each game, coded as an integer.

        Every game has just thrown `left` dice, after a skip if `skipped` is true. For each game,
        `rows`, `aside` and `throw` have the indices of its standing, its dice aside and its throw.
        The strategy is asked only for the keeps that are not yet cached.

        A negative entry stands for a random choice among several keeps, which `_pick` makes.
        """
        known = self._keeps[left, skipped]
        if len(known) < len(self._rows):
            more = np.zeros((len(self._rows) - len(known), *known.shape[1:]), known.dtype)
            known = self._keeps[left, skipped] = np.concatenate([known, more])
        cells = (rows * known.shape[1] + aside) * known.shape[2] + throw
        keeps: Array = known.take(cells)
        if not keeps.all():
            self._fill_cache(known, left, skipped, cells[keeps == 0])
            keeps = known.take(cells)
        return keeps

    def _fill_cache(self, known: Array, left: int, skipped: bool, cells: Array) -> None:
        """Ask the strategy for the keeps that are not yet cached, and store them in `known`.

        `known` is indexed [standing, dice aside, throw], and `cells` has the flat indices to fill
        in.
        """
        new = np.sort(cells)
        new = new[np.diff(new, prepend=-1) > 0]
        # A `Turn` caches the keeps of a limited number of throws, so ask in batches of throws.
        new = new[np.argsort(new % known.shape[2] // _THROWS_AT_A_TIME, kind="stable")]
        positions, throw_indices = np.divmod(new, known.shape[2])
        starts = np.diff(positions, prepend=-1).nonzero()[0].tolist()
        throws = list(map(_throws(self._game.faces, left).__getitem__, throw_indices.tolist()))
        standings, entries = list(self._rows), list[int]()
        for start, stop in pairwise([*starts, len(new)]):
            row, aside = divmod(int(positions[start]), known.shape[1])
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
            aside = _throw_indices(self._game.faces, len(hand))[hand]
        return 1 + _DIE * len(keep.faces) + aside

    def _pick(self, entries: Array, roll: Roll) -> Array:
        """Return one keep for each game, choosing at random where the strategy has several."""
        if self._mixes and len(mixed := (entries < 0).nonzero()[0]):
            draws = uniform(roll, len(mixed))
            distinct, which = np.unique(-1 - entries[mixed], return_inverse=True)
            mixes = [self._mixes[index] for index in distinct.tolist()]
            bounds = np.full((len(mixes), max(map(len, mixes))), np.inf)
            codes = np.zeros(bounds.shape, entries.dtype)
            for row, mix in enumerate(mixes):
                shares = [ways / mix.total for ways in mix.ways.values()]
                bounds[row, : len(mix) - 1] = np.cumsum(shares[:-1])
                codes[row, : len(mix)] = list(mix)
            entries[mixed] = codes[which, (draws[:, None] >= bounds[which]).sum(axis=1)]
        return entries
