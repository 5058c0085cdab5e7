"""`Problem`, which is a goal and a game to solve, and `Position`, one moment in that game."""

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
    """A goal and a game, which together determine one solution.

    Build one with `problem_of`, which drops any house rule that has no effect on the goal.
    """

    goal: Goal
    game: Game

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:  # cached, because every lookup uses a problem as a cache key
        return hash((self.goal, self.game))

    def __reduce__(self) -> tuple[object, ...]:
        """Leave the cached hash out of a pickle, because another process hashes differently."""
        return Problem, (self.goal, self.game)

    @property
    def rules(self) -> Rules:
        """The game's rules, without any house rule that has no effect on the goal."""
        return self.game.rules

    @cached_property
    def turn(self) -> Turn:
        """The `Turn` that defines each player's legal keeps and scores in this problem."""
        return self.game.turn

    @cached_property
    def standings(self) -> list[Standing]:
        """Every standing that the problem's table stores, in the table's order."""
        return self.goal.standings(self.game)

    @property
    def is_exact(self) -> bool:
        """Whether the problem is solved in exact fractions.

        This is false for a game with antes, or with the `stretch` schedule of rising caps. In such
        a game, ties can lead to too many different rounds, each with its own pot or cap. The solver
        then uses floats, looks a limited number of rounds ahead, and gives an error bound.
        """
        return not self.game.ante and self.rules.progressive != "stretch"

    @property
    def has_a_table(self) -> bool:
        """Whether the problem's solution can be saved as a table file."""
        return self.game.has_tables and self.goal.is_stored

    def at(self, game: Game) -> "Problem":
        """Return the problem with the same goal in another game, such as a replay or a play-off."""
        return problem_of(self.goal, game)

    def limit(self, standing: Standing) -> int:
        """Return the worst score that is not a bust at this standing.

        With no score to beat and no cap, this is the worst score that the turn has.
        """
        limit = self.game.limit(standing)
        return self.turn.worst if limit is None else limit


@lru_cache(maxsize=1024)
def problem_of(goal: Goal, game: Game) -> Problem:
    """Return the problem for a goal and a game. Drop any house rule that has no effect on the goal.

    For example, the rule for ties has no effect on the best average score. Games that differ only
    in such rules give equal problems, and so share one table.
    """
    return Problem(goal, goal.simplified(game))


def solo_problem(goal: Goal, rules: Rules) -> Problem:
    """Return the problem of playing one turn for this goal, with no opponents."""
    return problem_of(goal, Solo(rules))


class Position(NamedTuple):
    """Everything that a player knows before a throw: the problem, the standing and the state."""

    rules: Rules  # the user's rules; `problem.rules` has only those that affect the goal
    problem: Problem
    standing: Standing
    state: State

    @property
    def goal(self) -> Goal:
        """The goal that the player aims for."""
        return self.problem.goal

    @property
    def game(self) -> Game:
        """The game being played. Its rules omit any house rule that has no effect on the goal."""
        return self.problem.game

    @property
    def turn(self) -> Turn:
        """The `Turn` that defines the player's legal keeps and scores."""
        return self.problem.turn

    @property
    def beat(self) -> int | None:
        """The score to beat, or None if there is none."""
        return self.standing.beat

    @property
    def limit(self) -> int:
        """The worst final score that is not a bust in this position."""
        return self.problem.limit(self.standing)

    @property
    def outcome(self) -> Outcome | None:
        """How the turn has ended (a score, a bust or a moon), or None if it is not over."""
        return self.turn.outcome(self.state, self.limit)

    def final_state(self, outcome: Outcome) -> State:
        """Return a final state of the turn that has this outcome.

        A bust has no state of its own, so it gets the state of the best score that is a bust. For
        example, with 5 to beat under the standard rules, that is the state for a score of 6.
        """
        if outcome == BUST:
            outcome = self.turn.scores[self.turn.scores.index(self.limit) - self.turn.sign]
        return self.turn.final_state(outcome)

    def at(self, state: State) -> "Position":
        """Return a copy of this position with another state of the same turn."""
        return Position(self.rules, self.problem, self.standing, state)

    def after(self, keep: Keep) -> "Position":
        """Return the position after making this keep."""
        return self.at(self.turn.after(self.state, keep))

    def as_read(self, throw: Faces) -> Faces:
        """Return the faces that count in a throw.

        These are the faces thrown, or their undersides if the player called "bottoms" before
        throwing.
        """
        return tuple(map(self.turn.die.underside, throw)) if self.rules.called_bottoms else throw


def opening(rules: Rules, problem: Problem, standing: Standing | None = None) -> Position:
    """Return the position at the start of a turn at `standing`.

    If `standing` is None, the turn is the game's first.
    """
    return Position(rules, problem, standing or problem.game.start, problem.turn.start)
