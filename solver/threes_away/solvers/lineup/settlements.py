"""A round's settlements, read from its game and given the players' names."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from threes_away.errors import UnsupportedGameError
from threes_away.game.game import Amount, Game, Settlement, Standing
from threes_away.solvers.pot.counting import counted_round, fates_in

Players = tuple[int, ...]
ByPlayer = tuple[Amount, ...]
_LARGE_POT = 10**6  # to check that a large pot is shared out as a small one is


class Seating(NamedTuple):
    """A round, with an empty pot, and who is in it."""

    game: Game
    order: Players
    drawn: bool = False  # whether chance sets the order, so that each who is left may be next


def seating_of(game: Game, order: Sequence[int], drawn: bool) -> Seating:
    """The one seating that stands for this round, whatever its pot and any order that was drawn."""
    return Seating(_with_pot(game, 0), tuple(sorted(order) if drawn else order), drawn)


class NamedSettlement(NamedTuple):
    """A settlement with the players named, and with its pot left open.

    Money has an entry for each player at the table, and then one for the house.
    """

    shares: ByPlayer
    first_winner: int | None
    paid: ByPlayer
    collected: ByPlayer  # if the round began with an empty pot
    take: ByPlayer  # what each ante that it began with adds to that
    added: int  # to the pot, for the sequel
    sequel: Seating | None


def final_settlements(
    seating: Seating, holders: Players
) -> Iterator[tuple[list[int], NamedSettlement]]:
    """The settlements after the last turn, each with the rows of the scores that lead to it."""
    for end, rows in _read_ends(seating.game).final[len(holders)].items():
        yield rows, _named(seating, end, holders)


@lru_cache(maxsize=256)
def sudden_settlement(seating: Seating, player: int, number: int) -> NamedSettlement:
    """The settlement when a player's turn brings about one of the round's sudden ends."""
    return _named(seating, _read_ends(seating.game).sudden[number], (player,))


def sequels_among(seating: Seating) -> list[Seating]:
    """The seatings that can follow in which the same players play the same round again."""
    ends, found = _read_ends(seating.game), []
    for held_by, alike in ends.final.items():
        for end in alike:
            if end.settlement.sequel and _with_pot(end.settlement.sequel, 0) == seating.game:
                found.append(_named(seating, end, seating.order[:held_by]).sequel)
    return [each for each in dict.fromkeys(found) if each]


def ordered_holders(game: Game) -> int:
    """How many of the first holders a settlement tells apart by their order."""
    return _read_ends(game).ordered_holders


class _End(NamedTuple):
    """How a round with an empty pot is settled, and what each ante in the pot would add."""

    settlement: Settlement
    take: tuple[Amount, ...]
    rake: Amount
    by_place: bool


class _Ends(NamedTuple):
    """All of a round's ends."""

    final: dict[int, dict[_End, list[int]]]  # by the number of holders, each with its rows
    sudden: list[_End]
    ordered_holders: int  # how many of the first holders are told apart by their order


@lru_cache(maxsize=128)
def _read_ends(game: Game) -> _Ends:
    round = counted_round(game, in_full=True)
    final, sudden = defaultdict[int, dict[_End, list[int]]](dict), list[_End]()
    rows, ordered = Counter[int](), 0  # `rows` counts the ends so far with each number of holders
    for index, (standing, by_place) in enumerate(zip(round.ends, round.by_place, strict=True)):
        end, held_by = _read_end(game, standing, by_place), standing.held_by
        if index >= len(round.ends) - round.sudden:
            sudden.append(end)
            continue
        final[held_by].setdefault(end, []).append(rows[held_by])
        rows[held_by] += 1
        ordered = max(ordered, _holders_told_apart(end.settlement, held_by))
    return _Ends(final, sudden, ordered)


def _read_end(game: Game, standing: Standing, by_place: bool) -> _End:
    """Settle an end with pots of 0 and 1, and check that a large pot is just so many of those."""
    empty, one, large = (_with_pot(game, pot).settlement(standing) for pot in (0, 1, _LARGE_POT))
    take = tuple(b - a for a, b in zip(empty.collected, one.collected, strict=True))
    collected = tuple(a + _LARGE_POT * b for a, b in zip(empty.collected, take, strict=True))
    sequel = empty.sequel and _with_pot(empty.sequel, empty.sequel.pot + _LARGE_POT)
    if large != empty._replace(collected=collected, rake=large.rake, sequel=sequel):
        raise UnsupportedGameError("each ante in the pot is shared out alike, or carried on")
    return _End(empty, take, one.rake - empty.rake, by_place)


def _holders_told_apart(end: Settlement, held_by: int) -> int:
    """How many holders come before those who all fare alike. Of several winners, one is first."""
    fates = fates_in(end)[:held_by]
    while fates[1:] and fates[-1] == fates[-2]:
        fates.pop()
    return max(len(fates) - 1, 1 if end.winners[1:] else 0)


def _named(seating: Seating, end: _End, holders: Players) -> NamedSettlement:
    """Put the players in the seats that the settlement was read with."""
    settlement, seated = end.settlement, seating.order
    if end.by_place:
        seated = (*holders, *(player for player in seated if player not in holders))
    elif seating.drawn:
        raise UnsupportedGameError("a round in a drawn order is not settled by seat")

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
