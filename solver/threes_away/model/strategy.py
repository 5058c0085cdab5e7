"""A way to play, and where it leads. Grades, cards, odds, play and simulation all use this."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from math import lcm
from typing import NamedTuple

from threes_away.model.die import Faces
from threes_away.model.exact import Weights
from threes_away.model.problem import Position, Problem
from threes_away.model.scores import BUST, MOON, Outcome, Scores
from threes_away.model.situation import Situation
from threes_away.model.solution import SolvedTurn
from threes_away.model.turn import Keep, State

_REMEMBERED = 512  # levels of answers


class Answers(NamedTuple):
    """A strategy's keeps in one position."""

    each: list[Weights[Keep]]  # for each of the die's throws, in order
    overall: Weights[Keep]  # before the throw is seen


class Strategy(ABC):
    """Gives the keeps from a throw, each with its chance. A throw is sorted, and as it counts."""

    def __init__(self) -> None:
        self._answers: dict[Hashable, Answers] = {}

    @abstractmethod
    def keeps(self, position: Position, throw: Faces) -> Weights[Keep]:
        """What it keeps."""

    def view(self, position: Position) -> Hashable:
        """What it looks at besides the throw. It is asked once for positions that look alike."""
        return position

    def follows(self, position: Position) -> SolvedTurn | None:
        """The solution whose ranks it follows here, if any. The fast kernel can count those."""
        return None

    def answers(self, position: Position) -> Answers:
        """`ask_all`, remembered."""
        key = position.turn, position.state._replace(points=0), self.view(position)
        if key not in self._answers:
            if len(self._answers) >= _REMEMBERED:
                del self._answers[next(iter(self._answers))]
            self._answers[key] = self.ask_all(position)
        return self._answers[key]

    def ask_all(self, position: Position) -> Answers:
        """Its keeps from every throw."""
        throws = position.turn.die.throws(position.state.left).ways
        each = [self.keeps(position, throw) for throw in throws]
        return Answers(each, Weights.mixed(list(zip(throws.values(), each, strict=True))))


class BestPlay(Strategy):
    """Follows solutions, which `solved` finds."""

    def __init__(self, solved: Callable[[Problem, Situation], SolvedTurn]) -> None:
        super().__init__()
        self._solved = lru_cache(maxsize=1024)(solved)

    def keeps(self, position: Position, throw: Faces) -> Weights[Keep]:
        return always(self.follows(position).best(position.state, throw))

    def follows(self, position: Position) -> SolvedTurn:
        return self._solved(position.problem, position.situation)


@lru_cache(maxsize=4096)
def always(keep: Keep) -> Weights[Keep]:
    """One keep, for certain."""
    return Weights({keep: 1})


def endings(strategy: Strategy, position: Position) -> Scores:
    """The exact chance of each way for the turn to end."""
    *_, (_, reach) = _levels(strategy, position)
    ways = Counter[Outcome]()
    for state, count in reach.ways.items():
        outcome = position.turn.outcome(state, position.limit)
        assert outcome is not None
        ways[outcome] += count
    return scores_at(position, ways)


def visits(strategy: Strategy, position: Position) -> Iterator[tuple[Position, float]]:
    """Each position of the turn that the strategy throws from, with the chance that it does."""
    for throwing, reach in _levels(strategy, position):
        for state in throwing:
            yield position.at(state), reach.ways[state] / reach.total


def scores_at(position: Position, ways: Counter[Outcome]) -> Scores:
    """Scores that list a bust and a moon just where the position has them."""
    scores: dict[Outcome, int] = {s: n for s, n in ways.items() if isinstance(s, int)}
    if position.round.limit(position.beat) is not None:
        scores[BUST] = ways[BUST]
    if position.problem.rules.moon != "none":
        scores[MOON] = ways[MOON]
    return Scores(scores)


def _levels(strategy: Strategy, position: Position) -> Iterator[tuple[list[State], Weights[State]]]:
    """Level by level: the states that throw, and where play stands before they do."""
    turn, limit = position.turn, position.limit
    reach = {position.state: 1}
    for level in reversed(turn.levels):
        throwing = [s for s in turn.states_in(level) if s in reach]
        throwing = [s for s in throwing if turn.outcome(s, limit) is None]
        yield throwing, Weights(reach)
        keeps = {state: strategy.answers(position.at(state)).overall for state in throwing}
        total = lcm(*(each.total for each in keeps.values()))
        before, reach = reach, {s: ways * total for s, ways in reach.items() if s not in keeps}
        for state, each in keeps.items():
            share = before[state] * (total // each.total)
            for keep, ways in each.ways.items():
                target = turn.after(state, keep)
                reach[target] = reach.get(target, 0) + share * ways
    yield [], Weights(reach)
