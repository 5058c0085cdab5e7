"""Convert a round's settlements, which a `Game` gives by seat, into results for each player.

Players are indexed from 0 and keep their index for the whole game, while their seats can change
from round to round.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from threes_away.errors import UnsupportedGameError
from threes_away.game.game import Amount, Game, Settlement, Standing
from threes_away.solvers.pot.counting import counted_round, results_by_seat

PlayerIndices = tuple[int, ...]  # each player is an index from 0
ByPlayer = tuple[Amount, ...]
_LARGE_POT = 10**6  # to check that a large pot is shared out as a small one is


class Seating(NamedTuple):
    """A round and the players who are in it, in order of play.

    The round's pot is always set to 0, so that rounds that differ only in their pot compare equal.
    """

    game: Game
    order: PlayerIndices
    drawn: bool = False  # whether the order is random, so that anyone yet to throw may be next


def seating_of(game: Game, order: Sequence[int], drawn: bool) -> Seating:
    """Return a `Seating`: the round `game` with its players in `order`, for use as a dict key.

    Rounds that play alike should get the same key, so the pot is set to 0. `drawn` means that the
    order of play is random. The given order then has no effect, so the players are sorted.
    """
    return Seating(_with_pot(game, 0), tuple(sorted(order) if drawn else order), drawn)


class NamedSettlement(NamedTuple):
    """A round's settlement, with its amounts indexed by player instead of by seat.

    It works for a pot of any size. `collected` is what each player collects if the round began with
    an empty pot. `take` is their fraction of any money that was in the pot already. So if the round
    began with a pot of P, a player collects `collected + P * take`.

    `paid`, `collected` and `take` have an entry for each player at the table, and a last one for
    the house.
    """

    shares: ByPlayer  # of the win
    first_winner: int | None  # the earliest of the winners, or None if there is a sequel
    paid: ByPlayer
    collected: ByPlayer  # if the round began with an empty pot
    take: ByPlayer  # the share collected of each ante that was in the pot at the start
    added: int  # the antes that this round adds to the pot, if there is a sequel
    sequel: Seating | None


def final_settlements(
    seating: Seating, holders: PlayerIndices
) -> Iterator[tuple[list[int], NamedSettlement]]:
    """Yield each settlement that is possible if `holders` have the lead after the last turn.

    The settlement can depend on the holders' score. For example, a tie on 0 may lead to a play-off,
    while any other tie leads to a replay. So each item is (rows, settlement), where `rows` says
    which scores give that settlement. The rows are indices into the list of scores that the holders
    can have.
    """
    for end, rows in _read_ends(seating.game).final[len(holders)].items():
        yield rows, _by_player(seating, end, holders)


@lru_cache(maxsize=256)
def sudden_settlement(seating: Seating, player: int, index: int) -> NamedSettlement:
    """Return the settlement when `player` ends the round at once, as with a moon.

    A round can have several endings that cut it short. `index` picks one, counting from 0 in the
    order in which `counted_round` lists them.
    """
    return _by_player(seating, _read_ends(seating.game).sudden[index], (player,))


def replays_of(seating: Seating) -> list[Seating]:
    """Return the orders of play in which the same players may replay this round after a tie."""
    ends, found = _read_ends(seating.game), []
    for held_by, same_holders in ends.final.items():
        for end in same_holders:
            if end.settlement.sequel and _with_pot(end.settlement.sequel, 0) == seating.game:
                found.append(_by_player(seating, end, seating.order[:held_by]).sequel)
    return [each for each in dict.fromkeys(found) if each]


def ordered_holders(game: Game) -> int:
    """Return the number of tied leaders, counted from the earliest, whose order matters.

    The remaining tied leaders can be listed in any order without changing the round's settlement.
    For example, the result is 1 if the earliest holder wins a tie: it matters who was first, but
    not who was second or third.
    """
    return _read_ends(game).ordered_holders


class _End(NamedTuple):
    """One way for a round to end: its settlement with an empty pot, and how a pot is shared."""

    settlement: Settlement
    take: tuple[Amount, ...]  # each seat's share of an ante in the pot
    rake: Amount  # the house's share of an ante in the pot
    by_place: bool  # whether it is settled by the order of the holders, and not by seat


class _Ends(NamedTuple):
    """Every way for a round to end."""

    # For each number of holders: each end, with the indices of the best scores that lead to it.
    final: dict[int, dict[_End, list[int]]]
    sudden: list[_End]  # the ends that cut the round short, such as a moon
    ordered_holders: int  # the number of holders, from the earliest, whose order matters


@lru_cache(maxsize=128)
def _read_ends(game: Game) -> _Ends:
    round = counted_round(game, all_holders=True)
    final, sudden = defaultdict[int, dict[_End, list[int]]](dict), list[_End]()
    rows, ordered = Counter[int](), 0  # `rows` counts the ends so far with each number of holders
    for index, (standing, by_place) in enumerate(zip(round.ends, round.by_place, strict=True)):
        end, held_by = _read_end(game, standing, by_place), standing.held_by
        if index >= len(round.ends) - round.sudden:
            sudden.append(end)
            continue
        final[held_by].setdefault(end, []).append(rows[held_by])
        rows[held_by] += 1
        ordered = max(ordered, _holders_kept_in_order(end.settlement, held_by))
    return _Ends(final, sudden, ordered)


def _read_end(game: Game, standing: Standing, by_place: bool) -> _End:
    """Return a final standing's settlement with an empty pot, and how any pot would be shared.

    The shares are found by comparing the settlements for pots of 0 and 1. Raise
    UnsupportedGameError if a large pot is not shared out in the same proportions.

    `by_place` is copied into the result. It is true if the settlement depends on the order in which
    the holders made their score, and not on their seats.
    """
    empty, one, large = (_with_pot(game, pot).settlement(standing) for pot in (0, 1, _LARGE_POT))
    take = tuple(b - a for a, b in zip(empty.collected, one.collected, strict=True))
    collected = tuple(a + _LARGE_POT * b for a, b in zip(empty.collected, take, strict=True))
    sequel = empty.sequel and _with_pot(empty.sequel, empty.sequel.pot + _LARGE_POT)
    if large != empty._replace(collected=collected, rake=large.rake, sequel=sequel):
        raise UnsupportedGameError(
            "all antes in the pot are shared out alike, or all stay in the pot for the next round"
        )
    return _End(empty, take, one.rake - empty.rake, by_place)


def _holders_kept_in_order(end: Settlement, held_by: int) -> int:
    """Return the number of tied leaders, counted from the earliest, whose order matters in `end`.

    `end` settles a round in which `held_by` players share the lead. The leaders who are not counted
    all get the same result, so their order has no effect.

    For example, the count is 1 if the earliest leader wins a tie. If the pot is split, the count is
    still at least 1, because the earliest winner may throw first in the next game.
    """
    results = results_by_seat(end)[:held_by]
    while results[1:] and results[-1] == results[-2]:
        results.pop()
    return max(len(results) - 1, 1 if end.winners[1:] else 0)


def _by_player(seating: Seating, end: _End, holders: PlayerIndices) -> NamedSettlement:
    """Convert the settlement in `end` from amounts for each seat to amounts for each player.

    `seating` says which player has each seat. `holders` lists the players who have the lead,
    earliest first.
    """
    settlement, seated = end.settlement, seating.order
    if end.by_place:
        seated = (*holders, *(player for player in seated if player not in holders))
    elif seating.drawn:
        raise UnsupportedGameError(
            "seats do not decide who wins or pays when the order of play is random"
        )

    def by_player(by_seat: tuple[Amount, ...], outsiders: Amount = 0) -> ByPlayer:
        known = dict(zip(seated, by_seat, strict=True))
        return tuple([known.get(player, outsiders) for player in range(seating.game.at_table)])

    first_winner, sequel, added = None, None, 0
    if settlement.sequel is None:
        first_winner = seated[settlement.winners[0] - 1]
    else:
        order = [seated[seat - 1] for seat in settlement.order]
        sequel = seating_of(settlement.sequel, order, settlement.drawn)
        added = settlement.sequel.pot
    return NamedSettlement(
        shares=by_player(settlement.shares),
        first_winner=first_winner,
        paid=(*by_player(settlement.paid, settlement.outsiders_paid), 0),
        collected=(*by_player(settlement.collected), settlement.rake),
        take=(*by_player(end.take), end.rake),
        added=added,
        sequel=sequel,
    )


@lru_cache(maxsize=256)
def _with_pot(game: Game, pot: int) -> Game:
    return replace(game, pot=pot)
