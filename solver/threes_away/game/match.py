"""A match: everyone takes a turn in each round, and the lowest total wins."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from threes_away.game.goal import Goal
from threes_away.game.position import Position, opening, solo_problem
from threes_away.game.rules import Rules
from threes_away.game.scores import MOON, Outcome
from threes_away.game.turn import Keep, State, Turn, turn_of

MOST_MATCH_PLAYERS = 8
PLAN = (
    "the others play each turn to come for their lowest average, and you follow your own scores "
    "but do not look at their totals again"
)


@dataclass(frozen=True)
class Match(Goal):
    """The best expected share of the win, as one turn of a match begins."""

    rounds: int
    totals: tuple[int, ...]  # by seat, with this round's score for those who have thrown
    round: int = 1
    seat: int = 1

    name, value_name, is_chance, unit = "match", "Win share", True, "points of share of the win"

    def describe(self, beat: int | None = None) -> str:
        best = "plan for a" if self.assumption else "expected"
        return f"the best {best} share of the win, which goes to the lowest total"

    @property
    def assumption(self) -> str | None:
        return PLAN if len(self.totals) > 2 else None

    @property
    def is_over(self) -> bool:
        """Whether the last turn has been taken."""
        return self.round > self.rounds

    def turns_taken(self, seat: int) -> int:
        """How many scores are in a seat's total."""
        return self.round - 1 + (seat < self.seat)

    def after(self, points: int) -> "Match":
        """The match once this turn has added these points."""
        totals = tuple(
            total + points * (seat == self.seat) for seat, total in enumerate(self.totals, 1)
        )
        is_last = self.seat == len(totals)
        return Match(self.rounds, totals, self.round + is_last, 1 if is_last else self.seat + 1)


def points_for(turn: Turn, outcome: Outcome) -> int:
    """What a turn adds to a total. A moon scores minus its pips."""
    assert outcome == MOON or isinstance(outcome, int)
    return outcome if isinstance(outcome, int) else -turn.top


@lru_cache(maxsize=128)
def possible_totals(turn: Turn, turns: int) -> frozenset[int]:
    """What this many turns can add up to."""
    if not turns:
        return frozenset([0])
    scores = set(turn.possible_points(turn.dice))
    if turn.rules.moon != "none":
        scores.add(points_for(turn, MOON))
        if turn.rules.moon == "build" or turn.dice == 1:
            scores.remove(turn.top)
    return frozenset(
        total + score for total in possible_totals(turn, turns - 1) for score in scores
    )


def match_position(rules: Rules, match: Match) -> Position:
    """The position as that turn begins."""
    return opening(rules, solo_problem(match, rules))


class MatchGame(NamedTuple):
    """A match's state, with the events of a `Game`. Players are numbered from 0."""

    rules: Rules
    match: Match
    state: State

    @property
    def in_play_off(self) -> bool:
        """A match has none."""
        return False

    @property
    def player(self) -> int:
        """Whose throw it is."""
        return self.match.seat - 1

    @property
    def rounds_begun(self) -> int:
        """The round being played."""
        return min(self.match.round, self.match.rounds)

    @property
    def winners(self) -> tuple[int, ...]:
        """Those with the lowest total, once the match is over."""
        totals = self.match.totals if self.match.is_over else ()
        return tuple(player for player, total in enumerate(totals) if total == min(totals))

    @property
    def balances(self) -> tuple[Fraction | int, ...]:
        """Each player's share of the win."""
        winners = self.winners
        return tuple(
            Fraction(p in winners, len(winners) or 1) for p in range(len(self.match.totals))
        )

    def position(self, goal: Goal) -> Position:
        """What the player to throw knows. The goal can only be the match."""
        return match_position(self.rules, self.match).at(self.state)

    def after_keep(self, keep: Keep) -> "MatchGame":
        """The event of setting dice aside, which may end the turn."""
        turn = turn_of(self.rules)
        state = turn.after(self.state, keep)
        outcome = turn.outcome(state, turn.top)
        return self._replace(state=state) if outcome is None else self.after_turn(outcome)

    def after_turn(self, outcome: Outcome) -> "MatchGame":
        """The event of a turn's end."""
        turn = turn_of(self.rules)
        return MatchGame(self.rules, self.match.after(points_for(turn, outcome)), turn.start)


def new_match(rules: Rules, players: int) -> MatchGame:
    """A match before its first throw."""
    return MatchGame(rules, Match(rules.rounds or 1, (0,) * players), turn_of(rules).start)
