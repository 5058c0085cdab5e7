"""What best means. A goal owns its sign, its unit and its wording."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar

from threes_away.game.game import Game, Standing
from threes_away.game.pot import usual_tie_value
from threes_away.game.rules import OPTIONS, Rules, rules_affecting
from threes_away.game.scores import MOON, Outcome
from threes_away.game.turn import Turn

HALF = Fraction(1, 2)


@dataclass(frozen=True)
class Goal(ABC):
    """What a player wants."""

    name: ClassVar[str]
    value_name: ClassVar[str]  # the heading of a column of values
    is_chance: ClassVar[bool] = False
    has_rivals: ClassVar[bool] = False  # whether a score can lead or tie
    is_stored: ClassVar[bool] = True  # whether the table format can name it
    # These two are for the goals that whole games are played for.
    unit: ClassVar[str] = ""  # of a loss
    prize: ClassVar[str] = ""  # what a seat's value measures

    @property
    def same_rules_as(self) -> str:
        """The goal, of those that `OPTIONS` names, on which the same rules bear."""
        return self.name

    def sign(self, turn: Turn) -> int:
        """1 if a higher value is better, or -1 if a lower one is."""
        return 1

    def depends_on(self, rules: Rules, name: str) -> bool:
        """Whether one of these rules has a bearing on the goal."""
        return self.same_rules_as in OPTIONS[name].goals

    @abstractmethod
    def describe(self, game: Game, beat: int | None = None) -> str:
        """The goal in words."""

    def simplified(self, game: Game) -> Game:
        """The game with all that cannot change this goal's play left out."""
        return replace(game, rules=rules_affecting(self.same_rules_as, game.rules))

    def standings(self, game: Game) -> list[Standing]:
        """The standings that call for different play."""
        return [standing for seat in game.seats for standing in game.standings(seat)]

    def solved_as(self, game: Game, standing: Standing) -> Standing:
        """The one of `standings` that serves here."""
        return game.stored_as(standing)


class SoloGoal(Goal):
    """A goal that pays for one turn's outcome, whatever other players then do."""

    @abstractmethod
    def payoff(self, outcome: Outcome, beat: int | None, turn: Turn) -> Fraction | int:
        """The value of a final score or of the moon."""

    def standings(self, game: Game) -> list[Standing]:
        return [game.start]

    def solved_as(self, game: Game, standing: Standing) -> Standing:
        return game.start


class Average(SoloGoal):
    """The best expected score."""

    name, value_name = "average", "Average"

    def sign(self, turn: Turn) -> int:
        return turn.sign

    def describe(self, game: Game, beat: int | None = None) -> str:
        return f"the {'highest' if self.sign(game.turn) > 0 else 'lowest'} average score"

    def payoff(self, outcome: Outcome, beat: int | None, turn: Turn) -> int:
        return outcome if isinstance(outcome, int) else turn.scores[-1] + 1  # no play leads there


@dataclass(frozen=True)
class Beat(SoloGoal):
    """The best chance against one score."""

    tie_value: Fraction = HALF

    name, value_name, is_chance, has_rivals = "beat", "Value", True, True

    def depends_on(self, rules: Rules, name: str) -> bool:
        sets_the_tie_value = name == "ties" and self.tie_value == usual_tie_value(rules) != HALF
        return sets_the_tie_value or super().depends_on(rules, name)

    def describe(self, game: Game, beat: int | None = None) -> str:
        score = "that score" if beat is None else beat
        return f"the best chance to beat {score}, with a tie worth {self.tie_value}"

    def payoff(self, outcome: Outcome, beat: int | None, turn: Turn) -> Fraction | int:
        if not isinstance(outcome, int) or beat is None:
            return int(outcome == MOON)
        return self.tie_value if outcome == beat else int(turn.beats(outcome, beat))

    def standings(self, game: Game) -> list[Standing]:
        return [game.standing_of(1, beat, 1) for beat in game.turn.scores]

    def solved_as(self, game: Game, standing: Standing) -> Standing:
        return standing


class Win(Goal):
    """The best chance of the pot, which every player wants."""

    name, value_name, is_chance, has_rivals = "win", "Pot chance", True, True
    unit, prize = "points of chance of the pot", "chance of the pot"

    def describe(self, game: Game, beat: int | None = None) -> str:
        tie = game.settlement(game.standing_of(game.players + 1, 0, 2))
        if tie.winners[1:]:
            return "the best expected share of the pot"
        return "the best chance of taking the pot" + (", through any replays" if tie.sequel else "")

    def simplified(self, game: Game) -> Game:
        return super().simplified(game).without_antes()


class Money(Goal):
    """The most antes, which every player wants."""

    name, value_name, has_rivals = "money", "Antes", True
    unit, prize = "antes", "net antes"

    def describe(self, game: Game, beat: int | None = None) -> str:
        return "the most antes from now on, against players who want the same"


class MatchShare(Goal):
    """The best expected share of a match's win."""

    name, value_name, is_chance = "match", "Win share", True
    unit, prize = "points of share of the win", "share of the win"

    def describe(self, game: Game, beat: int | None = None) -> str:
        best = "plan for a" if game.assumption else "expected"
        return f"the best {best} share of the win, which goes to the {game.rules.wins} total"


AVERAGE, WIN, MONEY, MATCH = Average(), Win(), Money(), MatchShare()
POT_GOALS: dict[str, Goal] = {goal.name: goal for goal in (WIN, MONEY)}
