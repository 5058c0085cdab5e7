"""What a game is: it says what follows each turn, and how a round is settled. Nothing else does.

A round is `start`, then `after` for each turn until it `is_over`, and then its `Settlement`. That
may name a sequel, which is a game of its own. Seats count from 1, in the round's order.

pot.py has the book's game and match.py the match. solvers/game_recursion.py solves any `Game`.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import ClassVar, NamedTuple, Self

from threes_away.errors import ThreesError
from threes_away.game.points_turn import PointsTurn
from threes_away.game.rules import Rules, as_counted
from threes_away.game.scores import BUST, Outcome
from threes_away.game.turn import Turn

Amount = Fraction | int


class Standing(NamedTuple):
    """A game between two turns. Each kind of game fills in the fields that it needs."""

    seat: int = 1  # whose turn is next
    beat: int | None = None  # the score to beat
    holders: tuple[int, ...] = ()  # the seats that hold the lead, the earliest first
    antes: int = 0  # what everyone at the table has paid since the round began
    round: int = 1  # of a match
    totals: tuple[int, ...] = ()  # each seat's, in a match

    @property
    def held_by(self) -> int:
        """How many seats hold the lead."""
        return len(self.holders)


class Settlement(NamedTuple):
    """How a round ends. This is the only place where anyone wins, pays or collects.

    The first three fields have an entry for each seat.
    """

    shares: tuple[Amount, ...]  # of the win; all are 0 if there is a sequel
    paid: tuple[Amount, ...]  # during the round, and for the sequel
    collected: tuple[Amount, ...]
    outsiders_paid: Amount = 0  # by each player at the table who sat this round out
    rake: Amount = 0  # what leaves the table
    sequel: "Game | None" = None
    order: tuple[int, ...] = ()  # the seats that play the sequel, in its order
    drawn: bool = False  # whether chance shuffles that order
    play_off: bool = False  # whether only the tied play on

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that have a share of the win."""
        return tuple(seat for seat, share in enumerate(self.shares, 1) if share)

    @property
    def net(self) -> list[Amount]:
        """What each seat collects, less what it pays."""
        return [won - paid for won, paid in zip(self.collected, self.paid, strict=True)]


@dataclass(frozen=True)
class Game(ABC):
    """A game as a round begins. Games that play alike are equal."""

    rules: Rules
    players: int
    at_table: int  # more than `players` in a play-off
    pot: int = 1
    ante: int = 0  # with none, the game is played for a share of the win
    number: int | None = None  # the round's place in a schedule of caps, if it has a cap

    label: ClassVar[str] = "Game"  # what an answer calls it
    has_tables: ClassVar[bool] = True  # whether all its standings are few enough to list

    @cached_property
    def turn(self) -> Turn:
        """The turn that each player takes."""
        return turn_of(self.rules)

    @property
    def start(self) -> Standing:
        """The standing before the first turn."""
        return Standing()

    @abstractmethod
    def after(self, standing: Standing, outcome: Outcome) -> Standing:
        """The standing once the next seat's turn has ended so."""

    def is_over(self, standing: Standing) -> bool:
        """Whether the round has had its last turn."""
        return standing.seat > self.players

    @abstractmethod
    def settle(self, final: Standing) -> Settlement:
        """How a round that is over ends. Others call `settlement`, which also checks it."""

    def settlement(self, final: Standing) -> Settlement:
        """What `settle` says, unless its shares or its money do not add up."""
        end = self.settle(final)
        paid = sum(end.paid) + (self.at_table - self.players) * end.outsiders_paid
        carried, won = (end.sequel.pot, 0) if end.sequel else (0, 1)
        if sum(end.shares) != won or self.pot + paid != sum(end.collected) + end.rake + carried:
            raise ThreesError(f"a round's shares or money do not add up when it ends on {final}")
        return end

    def gains(self, end: Settlement) -> tuple[list[Amount], Amount]:
        """What a settlement gives each seat and each outsider, of what this game is played for."""
        return (end.net, -end.outsiders_paid) if self.ante else (list(end.shares), 0)

    @property
    def seats(self) -> range:
        """The seats, in the order of play."""
        return range(1, self.players + 1)

    @property
    def cap(self) -> int | None:
        """The highest score that counts before there is a score to beat, if any is too high."""
        return None

    def limit(self, standing: Standing) -> int | None:
        """The worst score that counts, if there is one. Any worse one is a bust."""
        return self.cap if standing.beat is None else standing.beat

    def tie_matters(self, standing: Standing) -> bool:
        """Whether equalling the score to beat would do anything for the mover, were they last."""
        if standing.beat is None:
            return False
        seat, over = standing.seat, self.players + 1
        tied, bust = (
            self.after(standing, end)._replace(seat=over) for end in (standing.beat, BUST)
        )
        ends = self.settlement(tied), self.settlement(bust)
        return len({(end.shares[seat - 1], seat in end.order) for end in ends}) > 1

    def pot_at(self, standing: Standing) -> int:
        """The pot, with the antes that this round has called so far."""
        return self.pot + standing.antes * self.at_table

    def without_antes(self) -> Self:
        """The same game, played only for a share of the win."""
        return self

    # A table lists only the standings that call for different play.

    def standings(self, seat: int) -> list[Standing]:
        """All that a seat can face, each as `counted` gives it, if the game `has_tables`."""
        return []

    def stored_as(self, standing: Standing) -> Standing:
        """The one standing that stands for all that play like this one."""
        return standing

    def standings_stored_as(self, counted: Standing) -> list[Standing]:
        """A counted standing, and then those with more holders that it stands for."""
        counts = range(counted.held_by + 1, counted.seat)
        more = (counted._replace(holders=tuple(range(1, count + 1))) for count in counts)
        return [counted, *(each for each in more if self.stored_as(each) == counted)]

    def standing_of(self, seat: int, beat: int | None, held_by: int) -> Standing:
        """A standing of which only this is known. The first seats stand in for its holders."""
        return Standing(seat, beat, tuple(range(1, held_by + 1)))

    # What an answer says of the game.

    @property
    def assumption(self) -> str | None:
        """What best play takes for granted, beyond that the others play well."""
        return None

    def describe(self, standing: Standing) -> str:
        """The seat and what it faces."""
        return seat_text(standing.seat, self.players, standing.beat, standing.held_by)

    def notes(self, standing: Standing) -> list[str]:
        """What sets this round apart from an ordinary first one."""
        notes = []
        if self.cap is not None:
            notes.append(f"round {self.number} with a cap of {self.cap}")
        if self.at_table > self.players:
            notes.append(f"a play-off with {self.at_table} at the table")
        if self.ante:
            notes.append(f"a pot of {self.pot_at(standing):,}")
        return notes


@dataclass(frozen=True)
class Solo(Game):
    """One turn with no opponents, perhaps against a given score. The goal says what it pays."""

    players: int = 1
    at_table: int = 1

    def after(self, standing: Standing, outcome: Outcome) -> Standing:
        return standing._replace(seat=2)

    def tie_matters(self, standing: Standing) -> bool:
        return standing.beat is not None

    def settle(self, final: Standing) -> Settlement:
        return Settlement(shares=(1,), paid=(0,), collected=(self.pot,))


@lru_cache(maxsize=64)
def turn_of(rules: Rules) -> Turn:
    """The turn under these rules. Rules that differ only in other things share one."""
    counted = as_counted(rules)
    names = ["dice", "zero_face", "die", "scoring", "wins", "bottoms", "moon", "keep_zeros", "skip"]
    return _shared_turn(Rules(**{name: getattr(counted, name) for name in names}))


@lru_cache(maxsize=64)
def _shared_turn(rules: Rules) -> Turn:
    if rules.scoring is None:
        return PointsTurn(rules)
    from threes_away.game.hand_turn import HandTurn

    return HandTurn(rules)


def seat_text(seat: int, players: int, beat: int | None, held_by: int) -> str:
    """A place in words, as in "seat 2 of 4, 5 to beat (tied)"."""
    facing = "no score to beat" if beat is None else f"{beat} to beat"
    if held_by > 1:
        facing += " (tied)" if held_by == 2 else f" (held by {held_by})"
    return f"seat {seat} of {players}, {facing}"
