"""Rank the keeps from one throw by their values in a solution."""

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
_MOST_CACHED_DICE = 5  # larger throws can have thousands of keeps, so theirs are not cached


class Move(NamedTuple):
    """One possible keep from a throw, with its value and how far that falls short of the best.

    Read the fields by name, not by position, because more may be added.
    """

    keep: Faces  # the faces set aside, after any turning over, lowest points first
    value: float  # the expected payoff of making this keep and then playing best
    loss: float  # how much worse `value` is than the best keep's value; never negative
    exact: Fraction | None  # the value as a fraction, or None if only a float is known
    score: int | None  # the points aside after this keep; under a scoring, None until the end
    result: MoveResult  # "throw" if the turn goes on; otherwise "stop", "bust" or "moon"
    turn_over: Faces  # the thrown faces that must be turned over to make this keep
    # These two are None for goals with no lead to take, such as `average`.
    beats: float | None  # the chance that the turn ends with the player alone in the lead
    ties: float | None  # the chance that the turn ends equal to the score to beat


class Reached(NamedTuple):
    """The fields of a `Move` that depend only on the state that the keep leads to."""

    value: float
    exact: Fraction | None
    score: int | None
    result: MoveResult
    beats: float | None
    ties: float | None


def result_of(reached: Position) -> MoveResult:
    """Return "throw" if the turn goes on from this position, or else "stop", "bust" or "moon"."""
    return _result_of(reached.outcome)


def _result_of(outcome: Outcome | None) -> MoveResult:
    return "throw" if outcome is None else "stop" if isinstance(outcome, int) else outcome


@lru_cache(maxsize=50_000)  # enough for every state of an eight-player table
def _reached(solved: SolvedTurn, limit: int, index: int) -> tuple[Number, Reached]:
    """Look up a state's value in a solved turn. Return (numerator, fields).

    The numerator is the value as `solved` stores it, before dividing by the turn's denominator. The
    fields are the parts of a `Move` that are the same for every keep that leads to this state.

    `index` is the state's index, and `limit` is the worst score that is not a bust.
    """
    turn = solved.turn
    state = turn.state(index)
    beats, ties = solved.chances(state) if solved.leads else (None, None)
    value, exact = solved.value(state), solved.exact(state)
    result = _result_of(turn.outcome(state, limit))
    reached = Reached(value, exact, turn.score_at(state), result, beats, ties)
    return solved.values.numbers[index], reached


class Candidate(NamedTuple):
    """A legal keep, before its value has been looked up.

    It has the faces to keep, the dice to turn over, and the index of the state that it leads to.
    """

    keep: Faces
    turn_over: Faces
    target: int  # the index of the state that the keep leads to


def candidates_for(turn: Turn, state: State, throw: Faces) -> list[Candidate]:
    """Return a `Candidate` for every distinct legal keep from a throw, not yet ranked."""
    find = _cached_candidates if len(throw) <= _MOST_CACHED_DICE else _cached_candidates.__wrapped__
    return find(turn, state, tuple(sorted(throw)))


@lru_cache(maxsize=4096)
def _cached_candidates(turn: Turn, state: State, throw: Faces) -> list[Candidate]:
    return [_candidate(turn, state, throw, keep) for keep in turn.keeps(state, throw)]


def _candidate(turn: Turn, state: State, throw: Faces, keep: Keep) -> Candidate:
    reached = turn.after(state, keep)
    return Candidate(keep.faces, turn.turned_over(throw, keep), turn.index(reached))


class Ranking:
    """The keeps from one throw, ranked. The best is found at once, and the others on first use."""

    def __init__(self, position: Position, solved: SolvedTurn, throw: Faces) -> None:
        self._position, self._solved, self._turn = position, solved, solved.turn
        self.dice: Faces = position.as_read(throw)
        self.score: int | None = position.turn.score_at(position.state)
        self._best = solved.best(position.state, self.dice)
        self.keep: Faces = self._best.faces

    @property
    def value(self) -> float:
        """The expected payoff of making the best keep and then playing best."""
        return self._solved.value(self._after(self._best))

    @property
    def error_bound(self) -> float:
        """The most that any move's value can be wrong by, or 0 if the values are exact."""
        return 0.0 if self._solved.values.exact else self._solved.error_bound

    @cached_property
    def best(self) -> Move:
        """The best keep as a `Move`, with its value and chances."""
        return self._move(self._best)

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """A `Move` for every distinct legal keep, best first."""
        candidates = candidates_for(self._turn, self._position.state, self.dice)
        ranks = self._solved.ranks
        return tuple(self._moves(sorted(candidates, key=lambda each: ranks[each.target])))

    @property
    def has_choice(self) -> bool:
        """Whether the choice of keep matters, because some legal keep is worse than the best."""
        keeps, best = self._turn.distinct_keeps(self._position.state, self.dice), self.value
        return any(self._solved.value(self._after(keep)) != best for keep in keeps)

    def move(self, keep: Dice) -> Move:
        """Return the `Move` that sets aside the dice in `keep`. An empty keep is a skip.

        Raise InputError if the keep is not legal for this throw.
        """
        faces = read_dice(keep, self._turn.die)
        return self._move(self._turn.keep(self._position.state, self.dice, faces))

    def _after(self, keep: Keep) -> State:
        return self._turn.after(self._position.state, keep)

    def _move(self, keep: Keep) -> Move:
        [move] = self._moves([_candidate(self._turn, self._position.state, self.dice, keep)])
        return move

    def _moves(self, candidates: list[Candidate]) -> Iterator[Move]:
        solved, (numbers, denominator, _) = self._solved, self._solved.values
        limit = self._position.limit
        best = numbers[self._turn.index(self._after(self._best))]
        for keep, turn_over, index in candidates:
            numerator, (value, exact, score, result, beats, ties) = _reached(solved, limit, index)
            loss = abs(best - numerator) / denominator
            yield Move(keep, value, loss, exact, score, result, turn_over, beats, ties)


def keep_of_move(position: Position, move: Move) -> Keep:
    """Convert a `Move` to the `Keep` that it makes in this position."""
    return position.turn.keep_of(move.keep)
