"""The card: a three-step strategy that is simple enough to learn by heart.

1. Keep every die that counts 0, or if there is none the lowest. The other dice are the *spares*.
2. Keep all the spares and stop, if the `SeatRule` for your seat says so.
3. Otherwise throw the spares again. In a few special cases, each an `Extra`, keep some first.

A total *leads* if it is under the *bar*, which is usually the score to beat. The *slack* of some
spares is their points minus their number: 1 1 has a slack of 0, and 1 4 has a slack of 3.

For example, you throw 3 3 3 1 4 against a 6. Step 1 keeps 3 3 3. Stopping would total 5, which
leads, so step 2 stops if your seat's rule has a `stand` of 5 or more, or a `slack` of 3 or more.

card_search.py chooses the numbers, and commands/card/result.py puts them into words.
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

NEVER = -1  # a limit that no throw meets
ANY = 99  # a limit that every throw meets
NO_BAR = 999  # the total to stay under when there is no score to beat and no cap
MOST_ROOM = 12  # the largest `Extra.room` that the search tries

CardNumbers = dict[str, list[dict[str, int]]]


class SeatRule(NamedTuple):
    """One seat's row of the card: the limits that decide when to stop and when to keep more.

    Two of the limits apply to the *slack* of a throw's spares. That is the spares' points minus the
    number of spares. For example, the spares 1 4 are 5 points on 2 dice, so their slack is 3.
    """

    stand: int  # stop if the total leads and is at most this
    slack: int  # also stop if the total leads and the spares' slack is at most this
    tie_slack: int  # stop if the total ties and the spares' slack is at most this
    aim: int  # for the special cases, treat any higher score to beat as this one


class Extra(NamedTuple):
    """A special case in which the card keeps some of the spares before throwing the rest.

    For example, `Extra(spares=2, dice=1, points=1, room=4)` applies to a throw with two spares. It
    keeps the lower spare if that die counts 1, and if the player's room is at least 4.

    Each seat's row of the card has a target score, `aim`. If that is lower than the score to beat,
    the room is measured from `aim` instead.
    """

    spares: int  # how many spares the throw must have
    dice: int  # how many of the lowest spares to keep
    points: int  # what the spares to keep must add up to
    room: int  # how far the points aside must be under both the bar and the seat's `aim`


class CardLimits(NamedTuple):
    """The numbers that the card tests a throw against: the score to beat, and one seat's limits.

    The seat's limits are the fields of its `SeatRule`.

    `bar`, `stand` and `aim` are limits on the points of the whole turn, but a `Spares` describes
    only one throw. So the caller must account for the points from earlier throws. Either subtract
    them from all three limits, or add them to `Spares.forced`.
    """

    bar: Array | int  # a total under this leads
    may_tie: Array | bool  # whether a total equal to `bar` is a useful tie
    stand: Array | int
    slack: int
    tie_slack: int
    aim: Array | int


class Spares(NamedTuple):
    """Many throws, each split into the dice that the card always keeps and the spares.

    Each array has one entry for each throw.
    """

    forced: Array  # the points of the dice that step 1 keeps
    number: Array  # how many spares there are
    sums: Array  # [throw, n]: the points of the n lowest spares, or of all if there are fewer


def spares_kept(limits: CardLimits, extras: Iterable[Extra], spares: Spares) -> Array:
    """Return how many spares the card keeps from each throw, as an array.

    If `limits` say to stop, the card keeps all the spares. Otherwise, if one of the special cases
    in `extras` applies, it keeps as many as that case says. Otherwise it keeps none.
    """
    total, slack = spares.forced + spares.sums[:, -1], spares.sums[:, -1] - spares.number
    leads = (total < limits.bar) & ((total <= limits.stand) | (slack <= limits.slack))
    ties = (total == limits.bar) & limits.may_tie & (slack <= limits.tie_slack)
    more, room = np.zeros_like(total), np.minimum(limits.bar, limits.aim) - spares.forced
    for extra in sorted(extras, key=lambda extra: extra.dice):
        fits = (spares.number == extra.spares) & (spares.sums[:, extra.dice] == extra.points)
        more[fits & (room >= extra.room)] = extra.dice
    return np.where(leads | ties, spares.number, more)


class CardStrategy(Strategy):
    """The strategy that follows a card. `rows[n]` is used when n players throw after you."""

    def __init__(self, rules: Rules, rows: tuple[SeatRule, ...], extras: tuple[Extra, ...]) -> None:
        super().__init__()
        self.rules, self.rows, self.extras = rules, rows, extras

    def numbers(self) -> CardNumbers:
        """Return the card's rows and special cases as dicts, ready for JSON."""
        return {
            "rows": [row._asdict() for row in self.rows],
            "extras": [extra._asdict() for extra in self.extras],
        }

    def view(self, position: Position) -> Hashable:
        return cast(Hashable, self._limits(position))  # for one position it holds no arrays

    def _limits(self, position: Position) -> CardLimits:
        """Return the numbers that the card tests a throw against in this position.

        They come from the score to beat and from the card's row for this seat. Those that limit the
        turn's total have the points already aside subtracted. Outside the pot game, the first
        seat's row is used.
        """
        game, standing, points = position.game, position.standing, position.state.points
        is_for_the_pot = position.goal.name in POT_GOALS
        row = self.rows[game.players - standing.seat if is_for_the_pot else -1]
        bar, may_tie = bar_of(game, standing)
        # All limits above this give the same keeps, so clamping lets positions share answers.
        ceiling = by_points(position.turn).most * position.state.left + MOST_ROOM
        stand, aim = (
            max(NEVER, min(row.stand - points, ceiling)),
            max(0, min(row.aim - points, ceiling)),
        )
        return CardLimits(min(bar - points, ceiling), may_tie, stand, row.slack, row.tie_slack, aim)

    def keeps(self, position: Position, throw: Faces) -> Weights[Keep]:
        return self.answers(position).by_throw[throw]

    def ask_all(self, position: Position) -> Answers:
        turn, state = position.turn, position.state
        throws = throws_of(turn, state.left)
        kept = spares_kept(self._limits(position), self.extras, throws.spares)
        sizes = np.maximum(state.left - throws.spares.number + kept, 1 + state.skipped)
        if state == turn.start and turn.allows_moon(state):
            is_a_moon = throws.spares.forced + throws.spares.sums[:, -1] == turn.worst
            sizes[is_a_moon] = turn.dice
        chosen = np.arange(len(sizes)), sizes - 1
        each, steps = throws.keeps[chosen].tolist(), throws.steps[chosen]
        # Merge the keeps that lead to the same state, and use the first of each group.
        _, firsts, groups = np.unique(steps, return_index=True, return_inverse=True)
        ways = np.bincount(groups, throws.ways).astype(int).tolist()
        keeps = (keep for first in firsts.tolist() for keep in each[first].ways)
        answers = Answers(turn.die.throws(state.left), each)
        answers.overall = Weights(dict(zip(keeps, ways, strict=True)))
        return answers


@lru_cache(maxsize=4096)
def bar_of(game: Game, standing: Standing) -> tuple[int, bool]:
    """Return (bar, may_tie) for the player who is about to throw.

    The player takes the lead with a score under the bar. The bar is the score to beat. If there is
    no score to beat, it is the round's cap plus 1, or `NO_BAR` if there is no cap either. `may_tie`
    is whether a score equal to the bar is a tie that would help the player.
    """
    if standing.beat is None:
        return (NO_BAR if game.cap is None else game.cap + 1), False
    return standing.beat, game.tie_matters(standing)


class CardThrows(NamedTuple):
    """Arrays that describe every throw of some number of dice, for applying a card to all at once.

    Take the throw 3 1 4 6. The card always keeps the 3, which leaves the spares 1 4 6. For this
    throw, `spares.forced` is 0, the points of the 3, and `spares.number` is 3. `spares.sums` starts
    0, 1, 5, 11: the points of the lowest 0, 1, 2 and 3 spares. `keeps` has the four keeps that a
    card could make: (3), (3 1), (3 1 4) and (3 1 4 6).
    """

    ways: Array  # [throw]: how many ordered rolls give it
    spares: Spares
    keeps: Array  # [throw, n]: the keep of the n + 1 lowest dice
    steps: Array  # [throw, n]: the index of the state after that keep, from 0 points


@lru_cache(maxsize=64)
def throws_of(turn: Turn, dice: int) -> CardThrows:
    """Return every throw of `dice` dice, with its spares and its possible keeps, as arrays."""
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
    return CardThrows(np.array(list(ways.values())), spares, keeps, steps)
