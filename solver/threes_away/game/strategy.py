"""A way to play, and where it leads. Grades, cards, odds, play and simulation all use this."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from math import lcm
from typing import NamedTuple

from threes_away.game.die import Faces
from threes_away.game.exact import Weights
from threes_away.game.game import Standing
from threes_away.game.position import Position, Problem
from threes_away.game.scores import BUST, MOON, Outcome, Scores
from threes_away.game.solution import SolvedTurn
from threes_away.game.turn import Keep

_REMEMBERED_KEEPS = 2_000_000


class Answers(NamedTuple):
    """A strategy's keeps in one position."""

    each: list[Weights[Keep]]  # for each of the die's throws, in order
    steps: Weights[int]  # before the throw is seen, where they lead: see `Turn.step_of`


class Strategy(ABC):
    """Gives the keeps from a throw, each with its chance. A throw is sorted, and as it counts."""

    watches_the_match = False  # whether its keeps depend on how a match stands
    counts_holders = False  # whether it tells apart numbers of holders that a table does not

    def __init__(self) -> None:
        self._answers: dict[Hashable, Answers] = {}
        self._remembered = 0

    @abstractmethod
    def keeps(self, position: Position, throw: Faces) -> Weights[Keep]:
        """The keeps that the strategy makes from a throw."""

    def view(self, position: Position) -> Hashable:
        """What the strategy looks at besides the throw. It is asked once for like positions."""
        return position

    def follows(self, position: Position) -> SolvedTurn | None:
        """The solution whose ranks it follows here, if any. The fast kernel can count those."""
        return None

    def answers(self, position: Position) -> Answers:
        """The keeps from every throw, remembered for positions that have the same `view`."""
        key = position.turn, position.state.left, position.state.skipped, self.view(position)
        if (known := self._answers.get(key)) is None:
            if self._remembered > _REMEMBERED_KEEPS:
                self._answers, self._remembered = {}, 0
            known = self._answers[key] = self.ask_all(position)
            self._remembered += len(known.each)
        return known

    def ask_all(self, position: Position) -> Answers:
        """The keeps from every throw, asked afresh."""
        turn, left = position.turn, position.state.left
        throws = turn.die.throws(left).ways
        each = [self.keeps(position, throw) for throw in throws]
        overall = Weights.mixed(list(zip(throws.values(), each, strict=True)))
        steps = Counter[int]()
        for keep, ways in overall.ways.items():
            steps[turn.step_of(left, keep)] += ways
        return Answers(each, Weights(steps))


class BestPlay(Strategy):
    """Follows solutions, which `solved` finds."""

    watches_the_match = True

    def __init__(self, solved: Callable[[Problem, Standing], SolvedTurn]) -> None:
        super().__init__()
        self._solved = lru_cache(maxsize=1024)(solved)

    def keeps(self, position: Position, throw: Faces) -> Weights[Keep]:
        return always(self.follows(position).best(position.state, throw))

    def follows(self, position: Position) -> SolvedTurn:
        return self._solved(position.problem, position.standing)


@lru_cache(maxsize=4096)
def always(keep: Keep) -> Weights[Keep]:
    """One keep, for certain."""
    return Weights({keep: 1})


def scores_of(strategy: Strategy, position: Position) -> Scores:
    """The exact chance of each way for the turn to end."""
    *_, (_, reach) = _levels(strategy, position)
    turn, limit, ways = position.turn, position.limit, Counter[Outcome]()
    for number, count in reach.ways.items():
        outcome = turn.outcome(turn.states[number], limit)
        assert outcome is not None
        ways[outcome] += count
    return scores_at(position, ways)


def visits(strategy: Strategy, position: Position) -> Iterator[tuple[Position, float]]:
    """Each position of the turn that the strategy throws from, with the chance that it does."""
    for throwing, reach in _levels(strategy, position):
        for number in throwing:
            yield position.at(position.turn.states[number]), reach.ways[number] / reach.total


def scores_at(position: Position, ways: Counter[Outcome]) -> Scores:
    """Scores that list a bust and a moon just where the position has them."""
    scores: dict[Outcome, int] = {s: n for s, n in ways.items() if isinstance(s, int)}
    if position.game.limit(position.standing) is not None:
        scores[BUST] = ways[BUST]
    if position.problem.rules.moon != "none":
        scores[MOON] = ways[MOON]
    return Scores(scores)


def steps_from(strategy: Strategy, position: Position) -> Weights[int]:
    """The number of the state that the next keep leads to, before the throw is seen."""
    turn, state, steps = position.turn, position.state, strategy.answers(position).steps
    reached = {step + state.points: ways for step, ways in steps.ways.items()}
    if turn.top in reached and turn.allows_moon(state):
        reached[turn.number(turn.moon)] = reached.pop(turn.top)
    return Weights(reached)


def _levels(strategy: Strategy, position: Position) -> Iterator[tuple[list[int], Weights[int]]]:
    """The numbers of each level's states that throw, and where play stands before they do."""
    turn, limit, states = position.turn, position.limit, position.turn.states
    reach = {turn.number(position.state): 1}
    for level in reversed(turn.levels):
        throwing = [
            n for n in level.numbers if n in reach and turn.outcome(states[n], limit) is None
        ]
        yield throwing, Weights(reach)
        steps = {number: steps_from(strategy, position.at(states[number])) for number in throwing}
        total = lcm(*(each.total for each in steps.values()))
        before, reach = reach, {n: ways * total for n, ways in reach.items() if n not in steps}
        for number, each in steps.items():
            share = before[number] * (total // each.total)
            for target, ways in each.ways.items():
                reach[target] = reach.get(target, 0) + share * ways
    yield [], Weights(reach)
