"""One round of the pot game: how each score changes it, and how it is settled.

A round is `start`, then `after` for each turn, then `settle`. Seats count from 1.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from math import isqrt
from typing import NamedTuple, TypeVar

from threes_away.errors import InputError, option
from threes_away.game.rules import Rules
from threes_away.game.scores import BUST, MOON, Outcome
from threes_away.game.turn import turn_of

Item = TypeVar("Item")


class Standing(NamedTuple):
    """A round between two turns."""

    seat: int = 1  # who is next; the seat past the last marks the round's end
    beat: int | None = None  # the lowest score that counts
    holders: tuple[int, ...] = ()  # the seats that made it, or the one that made a moon
    zeros: int = 0  # how many have scored 0


class Settlement(NamedTuple):
    """What follows a round's last turn: someone takes the pot, or there is another round."""

    pot: int  # before any new ante
    holders: tuple[int, ...]
    winners: tuple[int, ...] = ()
    sequel: "Round | None" = None
    playing_on: tuple[int, ...] = ()  # the seats in the sequel, in this round's order
    play_off: bool = False  # whether only the tied play on
    ante: int = 0  # from everyone at the table
    tied_ante: int = 0  # from the holders alone

    def gain(self, seat: int | None) -> Fraction | int:
        """What a seat collects now, less what it pays. None is a player who sat the round out."""
        if seat in self.winners:
            return Fraction(self.pot, len(self.winners)) if self.winners[1:] else self.pot
        return -self.ante - (self.tied_ante if seat in self.holders else 0)


@dataclass(frozen=True)
class Round:
    """A round as it begins. Rounds that play alike are equal."""

    rules: Rules
    players: int
    at_table: int  # more than `players` in a play-off
    pot: int
    number: int | None = None  # its place in the schedule of caps, if it has a cap
    ante: int = 1  # 0 plays for a fixed pot, and so for the chance of taking it

    start = Standing()

    def __post_init__(self) -> None:
        if self.number and cap_of(self.rules, self.number) >= turn_of(self.rules).top:
            object.__setattr__(self, "number", None)
        if self.number is None and self.rules.progressive != "none":
            object.__setattr__(self, "rules", _uncapped(self.rules))
        if not self.ante:
            object.__setattr__(self, "at_table", self.players)

    @property
    def seats(self) -> range:
        """The seats, in the order of play."""
        return range(1, self.players + 1)

    @cached_property
    def cap(self) -> int | None:
        """The highest score that counts in a progressive round."""
        return None if self.number is None else cap_of(self.rules, self.number)

    @property
    def zero_ante(self) -> int:
        """What everyone at the table pays when a player scores 0."""
        return self.ante if self.rules.zero_ante else 0

    def limit(self, beat: int | None) -> int | None:
        """The highest score that counts: the score to beat, or else any cap."""
        return self.cap if beat is None else beat

    def pot_at(self, standing: Standing) -> int:
        """The pot, with the antes for this round's zeros so far."""
        return self.pot + standing.zeros * self.zero_ante * self.at_table

    def after(self, standing: Standing, outcome: Outcome) -> Standing:
        """The standing once the next seat's turn has ended so."""
        seat, beat, holders, zeros = standing
        if outcome == MOON:
            return Standing(self.players + 1, beat, (seat,), zeros)
        limit = self.limit(beat)
        if outcome == BUST or (limit is not None and outcome > limit):
            return Standing(seat + 1, beat, holders, zeros)
        holders = (*holders, seat) if outcome == beat else (seat,)
        return Standing(seat + 1, outcome, holders, zeros + (outcome == 0))

    def is_over(self, standing: Standing) -> bool:
        """Whether no turn is left."""
        return standing.seat > self.players

    def settle(self, final: Standing) -> Settlement:
        """What follows when the round ends so."""
        pot, holders, ante = self.pot_at(final), final.holders, self.ante
        if len(holders) == 1 or (holders and self.rules.ties in ("split", "earliest")):
            return Settlement(pot, holders, holders if self.rules.ties == "split" else holders[:1])
        if holders and self.rules.ties == "tied":
            sequel = self._sequel(len(holders), pot + ante * len(holders), None)
            return Settlement(pot, holders, (), sequel, holders, play_off=True, tied_ante=ante)
        if final.beat == 0:
            sequel = self._sequel(len(holders), pot + ante * self.at_table, None)
            return Settlement(pot, holders, (), sequel, holders, play_off=True, ante=ante)
        number = None if self.number is None else self.number + 1
        sequel = self._sequel(self.players, pot + ante * self.at_table, number)
        return Settlement(pot, holders, (), sequel, tuple(self.seats), ante=ante)

    def reseated(self, playing_on: Sequence[Item]) -> list[Item]:
        """Those who play on, in the order of the next round, unless that is left to chance."""
        return list(playing_on[::-1] if self.rules.replay_order == "reverse" else playing_on)

    def next_places(self, playing_on: Sequence[Item], player: Item) -> list[int]:
        """The places, from 0, that a player is equally likely to have in the next round."""
        if self.rules.replay_order == "random":
            return list(range(len(playing_on)))
        return [self.reseated(playing_on).index(player)]

    def _sequel(self, players: int, pot: int, number: int | None) -> "Round":
        return Round(self.rules, players, self.at_table, pot, number, self.ante)


def first_round(rules: Rules, players: int, number: int = 1) -> Round:
    """A round of the whole table, with the least pot that it can have."""
    return Round(
        rules, players, players, players * number, None if rules.progressive == "none" else number
    )


def first_play_off(rules: Rules, players: int, at_table: int, after_round: int = 1) -> Round:
    """A play-off, with the least pot that it can have."""
    before, tied = first_round(rules, at_table, after_round), tuple(range(1, players + 1))
    on_zero = before.settle(Standing(at_table + 1, 0, tied, zeros=players))
    on_more = before.settle(Standing(at_table + 1, 1, tied))
    sequel = (on_more if on_more.play_off else on_zero).sequel
    if sequel is None:
        raise InputError(f"there are no play-offs with {option('ties', rules.ties)}")
    return sequel


def cap_of(rules: Rules, number: int) -> int:
    """The highest score that counts in this round of a progressive game."""
    if rules.progressive == "stretch":  # cap c lasts for c rounds
        return (1 + isqrt(8 * number - 7)) // 2
    return number - 1


@lru_cache(maxsize=64)
def _uncapped(rules: Rules) -> Rules:
    return replace(rules, progressive="none")
