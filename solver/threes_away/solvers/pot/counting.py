"""A round read from its game into arrays, with the holders of the lead counted and not named.

Both fast solvers of the pot game rest on this. They assume that:

1. A turn leaves the holders as they were, adds the mover to them, or makes the mover the only one.
2. Every standing that follows is one that the game lists, or else it ends the round.
3. A settlement goes by place among the holders and treats the others alike, or goes by seat alone.
4. Neither the pot nor which seats are the holders changes what a turn does.

The first three are checked here, and a game that breaks one is refused. The last is the game's own
promise in `Game.stored_as`, and each solution's totals are checked in case it is broken.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from threes_away.errors import UnsupportedGameError
from threes_away.game.game import Game, Settlement, Standing
from threes_away.game.scores import BUST, Outcome
from threes_away.solvers.turn.throws import Array

MISS, JOIN, LEAD = range(3)  # what a turn does to the holders


class Seat(NamedTuple):
    """Where one seat's turns lead.

    What follows is given by its index among the next seat's standings and then the sudden ends.
    """

    standings: list[Standing]
    following: Array  # [standing, outcome]
    effect: Array  # [standing, outcome]: MISS, JOIN or LEAD
    place: Array  # [standing, outcome]: the mover's among the holders, from 0, unless they miss

    def following_a(self, effect: int) -> Array:
        """For each standing, what follows a miss or a join. Where there is none, any index."""
        outcome = (self.effect == effect).argmax(axis=1)
        return np.asarray(self.following[np.arange(len(outcome)), outcome])


class CountedRound(NamedTuple):
    """A round's turns, and the standings on which it can end."""

    seats: list[Seat]
    ends: list[Standing]  # those after the last seat, and then the sudden ones
    sudden: int  # how many of them a turn reaches at once, as with a moon
    by_place: list[bool]  # for each end: whether it goes by place, and not by seat


def counted_round(game: Game, in_full: bool = False) -> CountedRound:
    """The round as its table counts it, or `in_full` with every number of holders told apart."""
    return _read(replace(game, pot=0), in_full)


@lru_cache(maxsize=256)
def settlements_of(game: Game) -> list[Settlement]:
    """The settlement of each of a round's ends."""
    return list(map(game.settlement, counted_round(game).ends))


def sequels_of(game: Game) -> list[Game]:
    """The games that can come straight after this round, the smallest first."""
    sequels = {each.sequel for each in settlements_of(game) if each.sequel}
    return sorted(sequels, key=lambda each: (each.players, each.pot, each.number or 0))


def places_in_sequel(end: Settlement, seat: int) -> list[int]:
    """The places, from 0, that a seat is equally likely to have in the sequel, if it plays."""
    if seat not in end.order:
        return []
    return list(range(len(end.order))) if end.drawn else [end.order.index(seat)]


def places_in_replay(game: Game) -> list[list[int]]:
    """Each seat's equally likely places when the round leads to itself, or none if it cannot."""
    replays = [end for end in settlements_of(game) if end.sequel == game]
    if len({(end.order, end.drawn) for end in replays}) > 1:
        raise UnsupportedGameError("every replay of a round has the same order")
    return [places_in_sequel(replays[0], seat) if replays else [] for seat in game.seats]


@lru_cache(maxsize=128)
def _read(game: Game, in_full: bool) -> CountedRound:
    count = _renumbered if in_full else game.stored_as
    listed = [game.standings(seat) for seat in range(1, game.players + 2)]
    if listed[0] != [game.start]:
        raise UnsupportedGameError("the game lists its standings")
    if in_full:
        listed = [[each for one in own for each in game.standings_stored_as(one)] for own in listed]
    sudden: dict[Standing, int] = {}
    seats = [_read_seat(game, count, own, later, sudden) for own, later in pairwise(listed)]
    ends = [*listed[-1], *sudden]
    return CountedRound(seats, ends, len(sudden), [_goes_by_place(game, count, e) for e in ends])


def _renumbered(standing: Standing) -> Standing:
    return standing._replace(holders=tuple(range(1, standing.held_by + 1)))


def _read_seat(
    game: Game,
    count: Callable[[Standing], Standing],
    standings: list[Standing],
    later: list[Standing],
    sudden: dict[Standing, int],
) -> Seat:
    """One seat's turns. A sudden end that is new is added to `sudden`."""
    index, seat = {standing: row for row, standing in enumerate(later)}, standings[0].seat
    leads: dict[Standing, int] = {}  # which are alike whatever they replace, so each is read once

    def index_of(after: Standing) -> int:
        if (counted := count(after)) in index:
            return index[counted]
        if after.holders != (seat,) or not game.is_over(after):
            raise UnsupportedGameError("the game lists every standing that a turn can lead to")
        return len(later) + sudden.setdefault(counted, len(sudden))

    def step(before: Standing, outcome: Outcome) -> tuple[int, int]:
        after = game.after(before, outcome)
        if after.holders == (seat,):
            if after not in leads:
                leads[after] = index_of(after)
            return LEAD, leads[after]
        if after.beat == before.beat and after.holders in (before.holders, (*before.holders, seat)):
            return MISS if after.holders == before.holders else JOIN, index_of(after)
        raise UnsupportedGameError("a turn misses, joins the holders or takes the lead alone")

    steps, outcomes, beats = list[int](), game.turn.outcomes, game.turn.beats
    for before in standings:
        limit = game.limit(before)
        bust = () if limit is None else step(before, BUST)
        for end in outcomes:
            is_bust = limit is not None and isinstance(end, int) and beats(limit, end)
            steps += bust if is_bust else step(before, end)
    effect, following = np.reshape(steps, (len(standings), -1, 2)).transpose(2, 0, 1)
    last_holder = np.array([max(0, each.held_by - 1) for each in (*later, *sudden)])
    read = Seat(standings, following, effect, last_holder[following])
    for each in (MISS, JOIN):
        if ((effect == each) & (following != read.following_a(each)[:, None])).any():
            raise UnsupportedGameError("all misses lead to one standing, and so do all ties")
    return read


def _goes_by_place(game: Game, count: Callable[[Standing], Standing], end: Standing) -> bool:
    """Settle an end again with its holders moved to the last seats, and compare.

    If the end stands for more holders too, the last seats also hold it with one more.
    """
    usual, seats = game.settlement(end), tuple(game.seats)
    fates = fates_in(usual)
    of_holders, of_others = fates[: end.held_by], fates[end.held_by :]
    by_place, by_seat = len(set(of_others)) <= 1, True
    for held_by in range(end.held_by, min(end.held_by + 1, game.players) + 1):
        moved = end._replace(holders=seats[game.players - held_by :])
        if count(moved) == end:
            settled, more = game.settlement(moved), held_by - end.held_by
            expected = of_others[more:] + of_holders + of_holders[-1:] * more
            by_place &= fates_in(settled) == expected and settled.sequel == usual.sequel
            by_seat &= settled == usual
    if not (by_place or by_seat):
        raise UnsupportedGameError(
            "a settlement goes by seat alone, or by place among the holders that the game counts"
        )
    return by_place


def fates_in(end: Settlement) -> list[tuple[object, ...]]:
    """What a settlement does with each seat: its share, its money and its place in the sequel."""
    places = {seat: "any" if end.drawn else place for place, seat in enumerate(end.order)}
    in_sequel = map(places.get, range(1, len(end.shares) + 1))
    return list(zip(end.shares, end.paid, end.collected, in_sequel, strict=True))
