"""A problem is all that decides one solution. A position is a place in it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from threes_away.game.die import Faces
from threes_away.game.game import Game, Solo, Standing
from threes_away.game.goal import Goal
from threes_away.game.rules import Rules
from threes_away.game.scores import BUST, Outcome
from threes_away.game.turn import Keep, State, Turn


@dataclass(frozen=True)
class Problem:
    """A goal, and a game as that goal sees it. `problem_of` makes one from any game."""

    goal: Goal
    game: Game

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:  # problems key the caches that every lookup goes through
        return hash((self.goal, self.game))

    @property
    def rules(self) -> Rules:
        """The rules that bear on the problem."""
        return self.game.rules

    @cached_property
    def turn(self) -> Turn:
        """The turn that each player takes."""
        return self.game.turn

    @cached_property
    def standings(self) -> list[Standing]:
        """All that the problem's table covers, in the table's order."""
        return self.goal.standings(self.game)

    @property
    def is_exact(self) -> bool:
        """Whether it is solved in fractions. Growing pots and `stretch` caps need a horizon."""
        return not self.game.ante and self.rules.progressive != "stretch"

    @property
    def has_a_table(self) -> bool:
        """Whether its solution can be stored."""
        return self.game.has_tables and self.goal.is_stored

    def at(self, game: Game) -> "Problem":
        """The same goal in another game, such as a sequel."""
        return problem_of(self.goal, game)

    def limit(self, standing: Standing) -> int:
        """The worst score that counts."""
        limit = self.game.limit(standing)
        return self.turn.worst if limit is None else limit


@lru_cache(maxsize=1024)
def problem_of(goal: Goal, game: Game) -> Problem:
    """The problem, with all that cannot change its solution left out."""
    return Problem(goal, goal.simplified(game))


def solo_problem(goal: Goal, rules: Rules) -> Problem:
    """The problem of a player with no opponents."""
    return problem_of(goal, Solo(rules))


class Position(NamedTuple):
    """All that a player knows before a throw."""

    rules: Rules  # as given; the problem has only those that bear on it
    problem: Problem
    standing: Standing
    state: State

    @property
    def goal(self) -> Goal:
        """What the player wants."""
        return self.problem.goal

    @property
    def game(self) -> Game:
        """The game, as the goal sees it."""
        return self.problem.game

    @property
    def turn(self) -> Turn:
        """The turn being taken."""
        return self.problem.turn

    @property
    def beat(self) -> int | None:
        """The score to beat."""
        return self.standing.beat

    @property
    def limit(self) -> int:
        """The worst score that counts."""
        return self.problem.limit(self.standing)

    @property
    def outcome(self) -> Outcome | None:
        """How the turn has ended, or None if it goes on."""
        return self.turn.outcome(self.state, self.limit)

    def final_state(self, outcome: Outcome) -> State:
        """A state in which the turn ends so. For a bust, it is the first score that fails."""
        if outcome == BUST:
            outcome = self.turn.scores[self.turn.scores.index(self.limit) - self.turn.sign]
        return self.turn.final_state(outcome)

    def at(self, state: State) -> "Position":
        """The position at another state of the same turn."""
        return Position(self.rules, self.problem, self.standing, state)

    def after(self, keep: Keep) -> "Position":
        """The position that a keep leads to."""
        return self.at(self.turn.after(self.state, keep))

    def as_read(self, throw: Faces) -> Faces:
        """The faces that count in a throw: its undersides, if bottoms was called."""
        return tuple(map(self.turn.die.underside, throw)) if self.rules.called_bottoms else throw


def opening(rules: Rules, problem: Problem, standing: Standing | None = None) -> Position:
    """The position as a turn begins: at this standing, or else at the game's start."""
    return Position(rules, problem, standing or problem.game.start, problem.turn.start)
