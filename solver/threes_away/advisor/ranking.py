"""The keeps from one throw, ranked by a solution."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from threes_away.game.die import Faces
from threes_away.game.exact import Number
from threes_away.game.notation import Dice, read_dice
from threes_away.game.position import Position
from threes_away.game.scores import Outcome
from threes_away.game.solution import SolvedTurn
from threes_away.game.turn import Keep, State, Turn

MoveResult = Literal["throw", "stop", "bust", "moon"]
_FEW_DICE = 5  # a throw of more can have thousands of keeps, which are too many to remember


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
    """Say whether a turn that reaches this position goes on, stops, is bust or makes the moon."""
    return _result_of(reached.outcome)


def _result_of(outcome: Outcome | None) -> MoveResult:
    return "throw" if outcome is None else "stop" if isinstance(outcome, int) else outcome


@lru_cache(maxsize=50_000)  # enough for every state of an eight-player table
def _reached(solved: SolvedTurn, limit: int, index: int) -> tuple[Number, Reached]:
    """Return a state's value as stored, over the table's denominator, and its fields of `Move`."""
    turn = solved.turn
    state = turn.state(index)
    beats, ties = solved.chances(state) if solved.leads else (None, None)
    value, exact = solved.value(state), solved.exact(state)
    result = _result_of(turn.outcome(state, limit))
    reached = Reached(value, exact, turn.score_at(state), result, beats, ties)
    return solved.values.numbers[index], reached


class Candidate(NamedTuple):
    """What a move says that no solution changes."""

    keep: Faces
    turn_over: Faces
    target: int  # the index of the state that it reaches


def candidates_for(turn: Turn, state: State, throw: Faces) -> list[Candidate]:
    """Every distinct keep, in the turn's order."""
    listed = _options if len(throw) <= _FEW_DICE else _options.__wrapped__
    return listed(turn, state, tuple(sorted(throw)))


@lru_cache(maxsize=4096)
def _options(turn: Turn, state: State, throw: Faces) -> list[Candidate]:
    return [_option(turn, state, throw, keep) for keep in turn.keeps(state, throw)]


def _option(turn: Turn, state: State, throw: Faces, keep: Keep) -> Candidate:
    reached = turn.after(state, keep)
    return Candidate(keep.faces, turn.turned_over(throw, keep), turn.index(reached))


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
        options, ranks = (
            candidates_for(self._turn, self._position.state, self.dice),
            self._solved.ranks,
        )
        return tuple(self._moves(sorted(options, key=lambda option: ranks[option.target])))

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
        [move] = self._moves([_option(self._turn, self._position.state, self.dice, keep)])
        return move

    def _moves(self, options: list[Candidate]) -> Iterator[Move]:
        solved, (numbers, denominator, _) = self._solved, self._solved.values
        limit = self._position.limit
        best = numbers[self._turn.index(self._after(self._best))]
        for keep, turn_over, index in options:
            scaled, (value, exact, score, result, beats, ties) = _reached(solved, limit, index)
            loss = abs(best - scaled) / denominator
            yield Move(keep, value, loss, exact, score, result, turn_over, beats, ties)


def keep_of_move(position: Position, move: Move) -> Keep:
    """The keep that a move makes."""
    return position.turn.keep_of(move.keep)
