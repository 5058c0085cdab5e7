"""A strategy to learn by heart.

1. Keep every die that counts 0, or else the lowest. The others are the *spare* dice.
2. Stop, keeping the spares too, if the row for your seat says so.
3. Otherwise throw them again, but for a few `Extra` cases when there is room to keep more.

A *slack* of n allows spares that total n more than their number: 0 is all 1s, and 1 allows a 2.
"""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import NamedTuple, cast

import numpy as np

from threes_away.game.die import Faces
from threes_away.game.exact import Weights
from threes_away.game.game import Game, Standing
from threes_away.game.goal import POT_GOALS
from threes_away.game.points_turn import by_points
from threes_away.game.position import Position
from threes_away.game.rules import Rules
from threes_away.game.strategy import Answers, Strategy, always
from threes_away.game.turn import Keep, Turn
from threes_away.solvers.turn.throws import Array

NEVER = -1
ANY = 99
NO_BAR = 999
MOST_ROOM = 12  # that an extra may ask for

CardNumbers = dict[str, list[dict[str, int]]]


class SeatRule(NamedTuple):
    """The numbers for one seat."""

    stand: int  # stop on a leading total up to this
    slack: int  # or on any leading total, with spares within this slack
    tie_slack: int  # stop on a tie with spares within this slack
    aim: int  # play as if the score to beat were no higher than this


class Extra(NamedTuple):
    """A line of step 3: of this many spares, keep the lowest few if they have these points."""

    spares: int
    dice: int
    points: int
    room: int  # the least that both the aim and the bar must be above the points aside


class Outlook(NamedTuple):
    """All that a card looks at besides the throw. Totals are counted from the points aside."""

    bar: Array | int  # the total to stay under
    may_tie: Array | bool
    stand: Array | int
    slack: int
    tie_slack: int
    aim: Array | int


class Spares(NamedTuple):
    """Throws after the card's first step, an entry for each."""

    forced: Array  # the points of the dice that it kept
    number: Array
    sums: Array  # [throw, n]: the points of the n lowest spares, or of all if there are fewer


def spares_kept(outlook: Outlook, extras: Iterable[Extra], spares: Spares) -> Array:
    """Steps 2 and 3: how many spares the card keeps, for many throws at once."""
    total, slack = spares.forced + spares.sums[:, -1], spares.sums[:, -1] - spares.number
    leads = (total < outlook.bar) & ((total <= outlook.stand) | (slack <= outlook.slack))
    ties = (total == outlook.bar) & outlook.may_tie & (slack <= outlook.tie_slack)
    more, room = np.zeros_like(total), np.minimum(outlook.bar, outlook.aim) - spares.forced
    for extra in sorted(extras, key=lambda extra: extra.dice):
        fits = (spares.number == extra.spares) & (spares.sums[:, extra.dice] == extra.points)
        more[fits & (room >= extra.room)] = extra.dice
    return np.where(leads | ties, spares.number, more)


class CardStrategy(Strategy):
    """A card. Its rows are for 0, 1, 2, ... players still to throw after you."""

    def __init__(self, rules: Rules, rows: tuple[SeatRule, ...], extras: tuple[Extra, ...]) -> None:
        super().__init__()
        self.rules, self.rows, self.extras = rules, rows, extras

    def numbers(self) -> CardNumbers:
        """All that sets this card apart, in JSON's types."""
        return {
            "rows": [row._asdict() for row in self.rows],
            "extras": [extra._asdict() for extra in self.extras],
        }

    def view(self, position: Position) -> Hashable:
        return cast(Hashable, self._outlook(position))  # which here holds no array

    def _outlook(self, position: Position) -> Outlook:
        """What the card looks at. Outside the pot game it uses the last row, the first seat's."""
        game, standing, points = position.game, position.standing, position.state.points
        is_for_the_pot = position.goal.name in POT_GOALS
        row = self.rows[game.players - standing.seat if is_for_the_pot else -1]
        bar, may_tie = bar_of(game, standing)
        # Numbers past this are all alike, and so many positions share one answer.
        far = by_points(position.turn).most * position.state.left + MOST_ROOM
        stand, aim = max(NEVER, min(row.stand - points, far)), max(0, min(row.aim - points, far))
        return Outlook(min(bar - points, far), may_tie, stand, row.slack, row.tie_slack, aim)

    def keeps(self, position: Position, throw: Faces) -> Weights[Keep]:
        return self.answers(position).by_throw[throw]

    def ask_all(self, position: Position) -> Answers:
        turn, state = position.turn, position.state
        throws = throws_of(turn, state.left)
        kept = spares_kept(self._outlook(position), self.extras, throws.spares)
        sizes = np.maximum(state.left - throws.spares.number + kept, 1 + state.skipped)
        if state == turn.start and turn.allows_moon(state):
            is_a_moon = throws.spares.forced + throws.spares.sums[:, -1] == turn.worst
            sizes[is_a_moon] = turn.dice
        chosen = np.arange(len(sizes)), sizes - 1
        each, steps = throws.keeps[chosen].tolist(), throws.steps[chosen]
        # Of the keeps that lead to one state, the first stands for all.
        _, firsts, alike = np.unique(steps, return_index=True, return_inverse=True)
        ways = np.bincount(alike, throws.ways).astype(int).tolist()
        keeps = (keep for first in firsts.tolist() for keep in each[first].ways)
        answers = Answers(turn.die.throws(state.left), each)
        answers.overall = Weights(dict(zip(keeps, ways, strict=True)))
        return answers


@lru_cache(maxsize=4096)
def bar_of(game: Game, standing: Standing) -> tuple[int, bool]:
    """The total to stay under, and whether equalling it is worth anything."""
    if standing.beat is None:
        return (NO_BAR if game.cap is None else game.cap + 1), False
    return standing.beat, game.tie_matters(standing)


class Throws(NamedTuple):
    """Every throw of some dice, as a card sees it.

    From 3 1 4 6, step 1 keeps the 3. Its `spares` have forced 0, number 3 and sums 0, 1, 5, 11.
    A card never keeps nothing, so its `keeps` begin at one die: 3, 3 1, 3 1 4 and 3 1 4 6.
    """

    ways: Array
    spares: Spares
    keeps: Array  # [throw, n]: the keep of the n + 1 lowest dice
    steps: Array  # and where it leads


@lru_cache(maxsize=64)
def throws_of(turn: Turn, dice: int) -> Throws:
    """The throws of this many dice."""
    ways = turn.die.throws(dice).ways
    faces = [turn.lowest_sides(throw) for throw in ways]
    totals = np.array([list(map(turn.die.points_of, each)) for each in faces]).cumsum(axis=1)
    keeps, steps = np.empty(totals.shape, object), np.empty_like(totals)
    for (row, column), points in np.ndenumerate(totals):
        keep = Keep(faces[row][: column + 1], int(points))
        keeps[row, column], steps[row, column] = always(keep), by_points(turn).step_of(dice, keep)
    forced = np.maximum(1, (totals == 0).sum(axis=1))
    sizes = np.minimum(forced[:, None] + np.arange(turn.dice), dice)  # with 0, 1, ... spares
    kept = np.take_along_axis(totals, sizes - 1, axis=1)
    spares = Spares(kept[:, 0], dice - forced, kept - kept[:, :1])
    return Throws(np.array(list(ways.values())), spares, keeps, steps)
