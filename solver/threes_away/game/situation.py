"""A round as a table sees it: holders are counted, not named.

Perfect players all play alike, so it does not matter which of the earlier seats hold the score.
That makes the standings few enough to list.
"""

from functools import lru_cache
from typing import NamedTuple

from threes_away.game.pot import Round, Settlement, Standing
from threes_away.game.turn import turn_of


class Situation(NamedTuple):
    """What a player faces as their turn begins."""

    seat: int
    beat: int | None
    held_by: int

    @property
    def standing(self) -> Standing:
        """A standing like this. Its holders are the stand-ins -1, -2, ..., who have no seat."""
        holders = tuple(range(-1, -1 - self.held_by, -1))
        return Standing(self.seat, self.beat, holders, self.held_by if self.beat == 0 else 0)


OPENING = Situation(1, None, 0)


def counted(round: Round, seat: int, beat: int | None, held_by: int) -> Situation:
    """The situation. Where a tie is replayed by all, or lost, it is no matter how many share it."""
    alike = beat and round.rules.ties in ("all", "earliest")
    return Situation(seat, beat, min(held_by, 2) if alike else held_by)


def situation_of(round: Round, standing: Standing) -> Situation:
    """What the next seat faces."""
    return counted(round, standing.seat, standing.beat, len(standing.holders))


def situations_at(round: Round, seat: int) -> list[Situation]:
    """All that a seat can face. The seat past the last faces the round's end."""
    unscored = [Situation(seat, None, 0)] if seat == 1 or round.cap is not None else []
    highest = turn_of(round.rules).top if round.cap is None else round.cap
    scored = {
        counted(round, seat, beat, held_by)
        for beat in range(highest + 1)
        for held_by in range(1, seat)
    }
    return unscored + sorted(scored)


@lru_cache(maxsize=256)
def settlements_of(round: Round) -> list[Settlement]:
    """What follows each situation in which the round can end."""
    return [round.settle(final.standing) for final in situations_at(round, round.players + 1)]


def sequels_of(round: Round) -> list[Round]:
    """The rounds that can come straight after this one, the smallest first."""
    sequels = {each.sequel for each in settlements_of(round) if each.sequel}
    return sorted(sequels, key=lambda each: (each.players, each.pot, each.number or 0))
