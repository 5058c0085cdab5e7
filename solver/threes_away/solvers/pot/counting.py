"""How each seat's score changes what the next seat faces, as arrays of indices."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from threes_away.game.pot import Round
from threes_away.game.rules import Rules
from threes_away.game.scores import BUST, Outcome
from threes_away.game.situation import Situation, situation_of, situations_at
from threes_away.game.turn import turn_of
from threes_away.solvers.turn.throws import Array


class Seat(NamedTuple):
    """How one seat's scores lead to the next seat's situations, which are given by index."""

    situations: list[Situation]
    following: Array  # [situation, score]
    counts: Array  # [situation, score]: whether the mover then holds the lowest score
    place: Array  # [situation, score]: and if so, how many made it earlier
    on_miss: Array  # [situation]: what follows a score that does not count


def seat_of(round: Round, seat: int) -> Seat:
    """A seat's situations and where they lead, which neither the pot nor later seats change."""
    return _last_seat(Round(round.rules, seat, seat, 0, round.number))


@lru_cache(maxsize=256)
def _last_seat(round: Round) -> Seat:
    situations, later = (situations_at(round, round.players + n) for n in (0, 1))
    index = {(each.beat, each.held_by): i for i, each in enumerate(later)}
    following, counts, on_miss = [], [], []
    for _, beat, held_by in situations:
        *scored, (missed, _) = _next_situations(round.rules, round.number, beat, held_by)
        following.append([index[faced] for faced, _ in scored])
        counts.append([holds for _, holds in scored])
        # Only the first seat of a round with no cap cannot miss, and there this is never used.
        on_miss.append(index.get(missed, 0))
    place = np.array([max(each.held_by - 1, 0) for each in later])[following]
    return Seat(situations, np.array(following), np.array(counts), place, np.array(on_miss))


@lru_cache(maxsize=4096)
def _next_situations(
    rules: Rules, number: int | None, beat: int | None, held_by: int
) -> list[tuple[tuple[int | None, int], bool]]:
    """For each score and then a bust: what the next seat faces, and whether the mover holds it."""
    round, standing = Round(rules, 1, 1, 0, number), Situation(1, beat, held_by).standing
    endings: list[Outcome] = [*range(turn_of(rules).top + 1), BUST]
    after = (round.after(standing, each) for each in endings)
    return [(situation_of(round, each)[1:], 1 in each.holders) for each in after]
