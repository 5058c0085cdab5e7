"""A problem is all that decides one solution. A position is a place in it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from threes_away.game.die import Die, Faces
from threes_away.game.goal import Goal
from threes_away.game.pot import Round
from threes_away.game.rules import Rules
from threes_away.game.situation import OPENING, Situation
from threes_away.game.turn import State, Turn, turn_of


@dataclass(frozen=True)
class Problem:
    """A goal, and a round as that goal sees it. `problem_of` makes one from any round."""

    goal: Goal
    round: Round
    die: Die | None = None  # in place of the rules' own

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:  # problems key the caches that every lookup goes through
        return hash((self.goal, self.round, self.die))

    @property
    def rules(self) -> Rules:
        """The rules that bear on it."""
        return self.round.rules

    @cached_property
    def turn(self) -> Turn:
        """The turn that each player takes."""
        return turn_of(self.rules, self.die)

    @cached_property
    def situations(self) -> list[Situation]:
        """All that its solution covers, in a table's order."""
        return self.goal.situations(self.round, self.turn)

    @property
    def is_exact(self) -> bool:
        """Whether it is solved in fractions. Growing pots and `stretch` caps need a horizon."""
        return not self.round.ante and self.rules.progressive != "stretch"

    def at(self, round: Round) -> "Problem":
        """The same goal in another round."""
        return problem_of(self.goal, round)

    def limit(self, beat: int | None) -> int:
        """The highest score that counts."""
        limit = self.round.limit(beat)
        return self.turn.top if limit is None else limit


@lru_cache(maxsize=1024)
def problem_of(goal: Goal, round: Round) -> Problem:
    """The problem, with all that cannot change its solution left out."""
    return Problem(goal, goal.stakes(round))


def solo_problem(goal: Goal, rules: Rules) -> Problem:
    """The problem of a player with no opponents."""
    return problem_of(goal, Round(rules, 1, 1, 1))


class Position(NamedTuple):
    """All that a player knows before a throw."""

    rules: Rules  # as given; the problem has only those that bear on it
    problem: Problem
    situation: Situation
    state: State

    @property
    def goal(self) -> Goal:
        """What the player wants."""
        return self.problem.goal

    @property
    def turn(self) -> Turn:
        """The turn being taken."""
        return self.problem.turn

    @property
    def round(self) -> Round:
        """The round, as the goal sees it."""
        return self.problem.round

    @property
    def beat(self) -> int | None:
        """The score to beat."""
        return self.situation.beat

    @property
    def limit(self) -> int:
        """The highest score that counts."""
        return self.problem.limit(self.situation.beat)

    def at(self, state: State) -> "Position":
        """The position at another state of the same turn."""
        return Position(self.rules, self.problem, self.situation, state)

    def as_read(self, throw: Faces) -> Faces:
        """The faces that count in a throw: its undersides, if bottoms was called."""
        return tuple(map(self.turn.die.underside, throw)) if self.rules.called_bottoms else throw


def opening(rules: Rules, problem: Problem, situation: Situation = OPENING) -> Position:
    """The position as a turn begins."""
    return Position(rules, problem, situation, problem.turn.start)
