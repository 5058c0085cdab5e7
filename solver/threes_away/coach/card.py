"""A strategy to learn by heart.

1. Keep every die that counts 0, or else the lowest. The others are the *spare* dice.
2. Stop, keeping the spares too, if the row for your seat says so.
3. Otherwise throw them again, but for a few `Extra` cases when there is room to keep more.

A *slack* of n allows spares that total n more than their number: 0 is all 1s, and 1 allows a 2.
"""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from threes_away.coach.strategies import thrown_moon
from threes_away.model.die import Faces
from threes_away.model.exact import Weights
from threes_away.model.problem import Position
from threes_away.model.round import Round
from threes_away.model.rules import Rules
from threes_away.model.situation import Situation
from threes_away.model.strategy import Strategy, always
from threes_away.model.turn import Keep, Turn

NEVER = -1
ANY = 99
NO_BAR = 999


class SeatRule(NamedTuple):
    """The numbers for one seat."""

    stand: int  # stop on a leading total up to this
    slack: int  # or on any leading total, with spares within this slack
    tie_slack: int  # stop on a tie with spares within this slack
    aim: int  # play as if the score to beat were no higher than this


class Extra(NamedTuple):
    """With this many spares, keep the lowest few if they have these points and there is room."""

    spares: int
    dice: int
    points: int
    room: int  # the least that the aim may be above the points aside


class CardStrategy(Strategy):
    """A card. Its rows are for 0, 1, 2, ... players still to throw after you."""

    def __init__(self, rules: Rules, rows: tuple[SeatRule, ...], extras: tuple[Extra, ...]) -> None:
        super().__init__()
        self.rules, self.rows, self.extras = rules, rows, extras

    def view(self, position: Position) -> Hashable:
        return self._row(position), bar_of(position.round, position.situation), position.state

    def keeps(self, position: Position, throw: Faces) -> Weights[Keep]:
        faces, points, forced = _sorted_out(position.turn, throw)
        count = forced + self._spares_kept(position, sum(points[:forced]), points[forced:])
        count = max(count, 1 + position.state.skipped)
        return thrown_moon(position, throw) or always(Keep(faces[:count], sum(points[:count])))

    def _row(self, position: Position) -> SeatRule:
        """With no table to speak of, the card plays as the first seat."""
        players = position.round.players
        return self.rows[-1 if players == 1 else players - position.situation.seat]

    def _spares_kept(self, position: Position, forced: int, spares: list[int]) -> int:
        row, aside = self._row(position), position.state.points + forced
        bar, may_tie = bar_of(position.round, position.situation)
        total, slack = aside + sum(spares), sum(spares) - len(spares)
        if total < bar and (total <= row.stand or slack <= row.slack):
            return len(spares)
        if total == bar and may_tie and slack <= row.tie_slack:
            return len(spares)
        more = 0
        for extra in self.extras:
            fits = extra.spares == len(spares) and extra.points == sum(spares[: extra.dice])
            if fits and min(bar, row.aim) - aside >= extra.room:
                more = max(more, extra.dice)
        return more


def bar_of(round: Round, situation: Situation) -> tuple[int, bool]:
    """The total to stay under, and whether equalling it is worth anything."""
    if situation.beat is None:
        return (NO_BAR if round.cap is None else round.cap + 1), False
    ties = round.rules.ties
    return situation.beat, ties in ("tied", "split") or (ties == "all" and situation.held_by == 1)


@lru_cache(maxsize=4096)
def _sorted_out(turn: Turn, dice: Faces) -> tuple[Faces, list[int], int]:
    faces = turn.lowest_sides(dice)
    points = list(map(turn.die.points_of, faces))
    return faces, points, max(1, points.count(0))
