"""What best means. A goal owns its payoff, its sign, its unit and its wording."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar

from threes_away.game.pot import Round
from threes_away.game.rules import bearing_on
from threes_away.game.scores import MOON, Outcome
from threes_away.game.situation import OPENING, Situation, situations_at
from threes_away.game.turn import Turn


@dataclass(frozen=True)
class Goal(ABC):
    """What a player wants."""

    name: ClassVar[str]
    value_name: ClassVar[str]  # the heading of a column of values
    sign: ClassVar[int] = 1  # -1 if a lower value is better
    unit: ClassVar[str] = ""  # of a loss, for the goals that whole games are played for
    is_chance: ClassVar[bool] = False
    has_rivals: ClassVar[bool] = False  # whether a score can lead or tie

    @property
    def heeds_rules_of(self) -> str:
        """The goal, of those that `OPTIONS` names, on which the same rules bear."""
        return self.name

    @abstractmethod
    def describe(self, beat: int | None = None) -> str:
        """The goal in words."""

    @property
    def assumption(self) -> str | None:
        """What the answer takes for granted, beyond that the others play well."""
        return None

    def stakes(self, round: Round) -> Round:
        """The round with all that cannot change this goal's play left out."""
        return Round(bearing_on(self.heeds_rules_of, round.rules), 1, 1, 1, ante=0)

    def situations(self, round: Round, turn: Turn) -> list[Situation]:
        """The situations that call for different play."""
        return [OPENING]

    def solved_as(self, situation: Situation) -> Situation:
        """The one of `situations` that serves here."""
        return OPENING


class SoloGoal(Goal):
    """A goal that pays for one turn's outcome, whatever other players then do."""

    @abstractmethod
    def payoff(self, outcome: Outcome, beat: int | None, turn: Turn) -> Fraction | int:
        """The value of a final score or of the moon."""


class Average(SoloGoal):
    """The lowest expected score."""

    name, value_name, sign = "average", "Average", -1

    def describe(self, beat: int | None = None) -> str:
        return "the lowest average score"

    def payoff(self, outcome: Outcome, beat: int | None, turn: Turn) -> int:
        return outcome if isinstance(outcome, int) else turn.top + 1  # no play leads there


@dataclass(frozen=True)
class Beat(SoloGoal):
    """The best chance against one score."""

    tie_value: Fraction = Fraction(1, 2)

    name, value_name, is_chance, has_rivals = "beat", "Value", True, True

    def describe(self, beat: int | None = None) -> str:
        score = "that score" if beat is None else beat
        return f"the best chance to beat {score}, with a tie worth {self.tie_value}"

    def payoff(self, outcome: Outcome, beat: int | None, turn: Turn) -> Fraction | int:
        if not isinstance(outcome, int) or beat is None:
            return int(outcome == MOON)
        return self.tie_value if outcome == beat else int(outcome < beat)

    def situations(self, round: Round, turn: Turn) -> list[Situation]:
        return [Situation(1, beat, 1) for beat in range(turn.top + 1)]

    def solved_as(self, situation: Situation) -> Situation:
        return situation


class PotGoal(Goal):
    """A goal whose payoffs come from how the round is settled, with every player wanting it."""

    has_rivals = True

    def situations(self, round: Round, turn: Turn) -> list[Situation]:
        return [each for seat in round.seats for each in situations_at(round, seat)]

    def solved_as(self, situation: Situation) -> Situation:
        return situation


class Win(PotGoal):
    """The best chance of the pot: the game for a pot of 1, with antes of 0."""

    name, value_name, is_chance, unit = "win", "Pot chance", True, "points of chance of the pot"

    def describe(self, beat: int | None = None) -> str:
        return "the best chance of taking the pot, through any replays"

    def stakes(self, round: Round) -> Round:
        return replace(round, rules=bearing_on(self.name, round.rules), pot=1, ante=0)


class Money(PotGoal):
    """The most antes."""

    name, value_name, unit = "money", "Antes", "antes"

    def describe(self, beat: int | None = None) -> str:
        return "the most antes from now on, against players who want the same"

    def stakes(self, round: Round) -> Round:
        return replace(round, rules=bearing_on(self.name, round.rules))


AVERAGE, WIN, MONEY = Average(), Win(), Money()
POT_GOALS: dict[str, PotGoal] = {goal.name: goal for goal in (WIN, MONEY)}
