"""The match: everyone takes a turn in each of a set number of rounds, and the best total wins."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import TypeGuard

from threes_away.game.game import Game, Settlement, Standing
from threes_away.game.rules import Rules
from threes_away.game.scores import Outcome

MOST_MATCH_PLAYERS = 8


@dataclass(frozen=True)
class Match(Game):
    """A whole match as one `Game`. It has no antes, and is settled once, after its last round."""

    label, has_tables = "Match", False

    @property
    def rounds(self) -> int:
        """The number of rounds in the match. Each player takes one turn in each."""
        return self.rules.rounds or 1

    @property
    def start(self) -> Standing:
        return Standing(totals=(0,) * self.players)

    def points_for(self, outcome: Outcome) -> int:
        """Return the points that a turn's outcome adds to the player's total.

        For an ordinary score, this is the score. A moon counts as minus the sum of its 6s, which is
        -30 with five dice.
        """
        if isinstance(outcome, int):
            return outcome
        return 0 if self.rules.moon == "none" else -self.turn.scores[-1]

    def after(self, standing: Standing, outcome: Outcome) -> Standing:
        totals = list(standing.totals)
        totals[standing.seat - 1] += self.points_for(outcome)
        if standing.seat == self.players and standing.round < self.rounds:
            return Standing(1, round=standing.round + 1, totals=tuple(totals))
        return Standing(standing.seat + 1, round=standing.round, totals=tuple(totals))

    def settle(self, final: Standing) -> Settlement:
        best = max(final.totals, key=lambda total: self.turn.sign * total)
        share = Fraction(1, final.totals.count(best))
        shares = tuple(share if total == best else 0 for total in final.totals)
        return Settlement(shares, paid=(0,) * self.players, collected=shares)

    def turns_taken(self, standing: Standing, seat: int) -> int:
        """Return how many turns a seat has finished at this standing of the match."""
        return standing.round if seat < standing.seat else standing.round - 1

    @property
    def assumption(self) -> str | None:
        return plan_text(self.rules) if self.players > 2 else None

    def describe(self, standing: Standing) -> str:
        where = f"round {standing.round} of {self.rounds}, seat {standing.seat} of {self.players}"
        return f"{where}, totals {', '.join(map(str, standing.totals))}"


def is_match(game: Game) -> TypeGuard[Match]:
    """Return whether this game is a match. If you have only the rules, use `is_for_a_match`."""
    return isinstance(game, Match)


def plan_text(rules: Rules) -> str:
    """Return a sentence that states the assumptions behind advice in a match of three or more.

    It says that the opponents play each remaining turn for their best average, and that the player
    reacts to their own later scores but not to the opponents' later totals.
    """
    return (
        f"the others play each turn to come for their {rules.wins} average, and you follow your "
        "own scores but do not look at their totals again"
    )


def match_of(rules: Rules, players: int) -> Match:
    """Return a match of `rules.rounds` rounds among this many players."""
    return Match(rules, players, at_table=players)


@lru_cache(maxsize=128)
def possible_totals(match: Match, turns: int) -> frozenset[int]:
    """Return every total that a player can have after this many turns of the match."""
    if not turns:
        return frozenset([0])
    added = set(map(match.points_for, match.turn.possible_outcomes()))
    return frozenset(total + more for total in possible_totals(match, turns - 1) for more in added)
