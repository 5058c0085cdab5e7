"""A strategy to learn by heart.

1. Keep every die that counts 0, or else the lowest. The others are the *spare* dice.
2. Stop, keeping the spares too, if the row for your seat says so.
3. Otherwise throw them again, but for a few `Extra` cases when there is room to keep more.

A *slack* of n allows spares that total n more than their number: 0 is all 1s, and 1 allows a 2.
"""

from functools import lru_cache
from typing import NamedTuple

from threes_away.game.dice import Faces
from threes_away.game.rules import Rules, cap_of, points_of, top_score
from threes_away.game.turn import lowest_sides

NEVER = -1
ANY = 99


class Row(NamedTuple):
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


class Card(NamedTuple):
    """A card. Its rows are for 0, 1, 2, ... players still to throw after you."""

    rules: Rules
    rows: tuple[Row, ...]
    extras: tuple[Extra, ...]

    def choose(
        self,
        dice: Faces,
        score: int,
        beat: int | None,
        held_by: int | None,
        players: int | None,
        seat: int | None,
        round: int | None,
    ) -> Faces:
        """The card's keep. With no table to speak of, it plays as the first seat."""
        faces, points, forced = _sorted_out(self.rules, dice)
        row = self.rows[-1 if players is None or seat is None else players - seat]
        bar, may_tie = bar_of(self.rules, beat, held_by or 0, round or 0)
        aside, spares = score + sum(points[:forced]), points[forced:]
        total, slack = aside + sum(spares), sum(spares) - len(spares)
        if total < bar and (total <= row.stand or slack <= row.slack):
            return faces
        if total == bar and may_tie and slack <= row.tie_slack:
            return faces
        more = 0
        for extra in self.extras:
            fits = extra.spares == len(spares) and extra.points == sum(spares[: extra.dice])
            if fits and min(bar, row.aim) - aside >= extra.room:
                more = max(more, extra.dice)
        return faces[: forced + more]


def bar_of(rules: Rules, beat: int | None, held_by: int, round: int) -> tuple[int, bool]:
    """The total to stay under, and whether equalling it is worth anything."""
    if beat is None:
        return (cap_of(rules, round) + 1 if round else ANY + top_score(rules)), False
    return beat, held_by == 1 or rules.ties == "tied"


@lru_cache(maxsize=4096)
def _sorted_out(rules: Rules, dice: Faces) -> tuple[Faces, list[int], int]:
    faces = lowest_sides(rules, dice)
    points = [points_of(rules, face) for face in faces]
    return faces, points, max(1, points.count(0))
