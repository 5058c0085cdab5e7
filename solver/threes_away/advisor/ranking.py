"""The keeps from one throw, ranked by a solution."""

from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

from threes_away.game.die import Faces
from threes_away.game.notation import Dice, read_dice
from threes_away.game.position import Position
from threes_away.game.solution import SolvedTurn
from threes_away.game.turn import Keep, State

MoveResult = Literal["throw", "stop", "bust", "moon"]


class Move(NamedTuple):
    """A keep and its worth. Read its fields by name: more may be added."""

    keep: Faces  # as they lie once set aside, lowest first
    value: float
    loss: float  # the distance from the best value
    exact: Fraction | None  # the value, where it is known as a fraction
    score: int | None  # all points aside after this keep; under a scoring, only a final score
    result: MoveResult
    turn_over: Faces  # the thrown dice to turn over
    beats: float | None  # the chance of ending with the best score alone, so far
    ties: float | None  # the chance of equalling the score to beat


class Reached(NamedTuple):
    """What a move says that depends only on the state that it reaches."""

    value: float
    exact: Fraction | None
    score: int | None
    result: MoveResult
    beats: float | None
    ties: float | None


def result_of(reached: Position) -> MoveResult:
    """What it does to the turn to reach a position."""
    outcome = reached.outcome
    return "throw" if outcome is None else "stop" if isinstance(outcome, int) else outcome


def reached_at(position: Position, solved: SolvedTurn) -> Reached:
    """The worth of a position that a keep leads to."""
    state = position.state
    beats, ties = solved.chances(state) if solved.leads else (None, None)
    value, exact = solved.value(state), solved.exact(state)
    return Reached(value, exact, position.turn.score_at(state), result_of(position), beats, ties)


class Ranking:
    """The best keep from a throw, and on request every other keep."""

    def __init__(self, position: Position, solved: SolvedTurn, throw: Faces) -> None:
        self._position, self._solved, self._turn = position, solved, solved.turn
        self.dice: Faces = position.as_read(throw)
        self.score: int | None = position.turn.score_at(position.state)
        self._best = solved.best(position.state, self.dice)
        self.keep: Faces = self._best.faces

    @property
    def value(self) -> float:
        """The best keep's value."""
        return self._solved.value(self._after(self._best))

    @property
    def error_bound(self) -> float:
        """The most that a value is off by, or 0 if the moves have exact fractions."""
        return 0.0 if self._solved.values.exact else self._solved.error_bound

    @cached_property
    def best(self) -> Move:
        """The best move."""
        return self._move(self._best)

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """Every distinct keep, best first."""
        turn, ranks = self._turn, self._solved.ranks
        keeps = turn.keeps(self._position.state, self.dice)
        keeps.sort(key=lambda keep: ranks[turn.number(self._after(keep))])
        return tuple(map(self._move, keeps))

    @property
    def has_choice(self) -> bool:
        """Whether it matters which dice are kept."""
        keeps, best = self._turn.distinct_keeps(self._position.state, self.dice), self.value
        return any(self._solved.value(self._after(keep)) != best for keep in keeps)

    def move(self, keep: Dice) -> Move:
        """The move that sets these dice aside. With none, it is a skip."""
        faces = read_dice(keep, self._turn.die)
        return self._move(self._turn.keep(self._position.state, self.dice, faces))

    def _after(self, keep: Keep) -> State:
        return self._turn.after(self._position.state, keep)

    def _move(self, keep: Keep) -> Move:
        reached, solved = self._position.after(keep), self._solved
        value, exact, score, result, beats, ties = reached_at(reached, solved)
        loss = 0.0 if keep is self._best else solved.gap(self._after(self._best), reached.state)
        turned = self._turn.turned_over(self.dice, keep)
        return Move(keep.faces, value, loss, exact, score, result, turned, beats, ties)


def keep_in(position: Position, move: Move) -> Keep:
    """The keep that a move makes."""
    return position.turn.keep_of(move.keep)
