"""A way to play, and where it leads. Grades, cards, odds, play and simulation all use this."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from math import gcd, lcm

from threes_away.game.die import Faces
from threes_away.game.exact import Weights
from threes_away.game.game import Standing
from threes_away.game.position import Position, Problem
from threes_away.game.scores import BUST, MOON, Outcome, Scores
from threes_away.game.solution import SolvedTurn
from threes_away.game.turn import Keep, State, Turn

_REMEMBERED_KEEPS = 2_000_000


@dataclass(eq=False)
class Answers:
    """A strategy's keeps in one position, and in those that look the same to it."""

    throws: Weights[Faces]
    each: list[Weights[Keep]]  # for each of those, in order
    reached: dict[State, Weights[State]] = field(default_factory=dict)  # from each state met so far

    @cached_property
    def overall(self) -> Weights[Keep]:
        """The keeps before the throw is seen."""
        return Weights.mixed(list(zip(self.throws.ways.values(), self.each, strict=True)))

    @cached_property
    def by_throw(self) -> dict[Faces, Weights[Keep]]:
        """The keeps from each throw."""
        return dict(zip(self.throws, self.each, strict=True))


class Strategy(ABC):
    """Gives the keeps from a throw, each with its chance. A throw is sorted, and as it counts."""

    watches_the_match = False  # whether its keeps depend on how a match stands
    counts_holders = False  # whether it tells apart numbers of holders that a table does not
    follows_the_dice = False  # whether it looks at the dice aside, and not only at their points
    may_mix = False  # whether a throw can have several keeps, each with its chance

    def __init__(self) -> None:
        self._answers: dict[Hashable, Answers] = {}
        self._remembered = 0

    @abstractmethod
    def keeps(self, position: Position, throw: Faces) -> Weights[Keep]:
        """The keeps that the strategy makes from a throw."""

    def view(self, position: Position) -> Hashable:
        """What the strategy looks at besides the throw. It is asked once for like positions."""
        return position

    def opening_state(self, turn: Turn) -> State:
        """The state in which it begins a turn."""
        if not self.follows_the_dice:
            return turn.start
        from threes_away.game.scoring import check_hands

        check_hands(turn.dice, len(turn.die.points), "a strategy that looks at the dice aside")
        return turn.start._replace(aside=())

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
        throws = position.turn.die.throws(position.state.left)
        return Answers(throws, [self.keeps(position, throw) for throw in throws])

    def steps(self, position: Position) -> Weights[State]:
        """The state that the next keep leads to, before the throw is seen."""
        state, answers = position.state, self.answers(position)
        if state not in answers.reached:
            reached, after = dict[State, int](), position.turn.after
            for keep, ways in answers.overall.ways.items():
                target = after(state, keep)
                reached[target] = reached.get(target, 0) + ways
            answers.reached[state] = Weights(reached)
        return answers.reached[state]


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
    return scores_at(position, Counter(_followed(strategy, position)[1]))


def visits(strategy: Strategy, position: Position) -> Iterator[tuple[Position, float]]:
    """Each position of the turn that the strategy throws from, with the chance that it does."""
    for state, chance in _followed(strategy, position)[0].items():
        yield position.at(state), chance


def scores_at(position: Position, ways: Counter[Outcome]) -> Scores:
    """Scores that list a bust and a moon just where the position has them."""
    scores: dict[Outcome, int] = {s: n for s, n in ways.items() if isinstance(s, int)}
    if position.game.limit(position.standing) is not None:
        scores[BUST] = ways[BUST]
    if position.problem.rules.moon != "none":
        scores[MOON] = ways[MOON]
    return Scores(scores)


def _followed(strategy: Strategy, start: Position) -> tuple[dict[State, float], dict[Outcome, int]]:
    """The chance of throwing from each state, and the ways to each outcome."""
    turn, limit, total = start.turn, start.limit, start.turn.ways
    reach = {strategy.opening_state(turn) if start.state == turn.start else start.state: total}
    thrown_from = {}
    for left, skipped, _ in reversed(turn.levels):
        in_level = sorted([each for each in reach if each.left == left and each.skipped == skipped])
        throwing = [state for state in in_level if turn.outcome(state, limit) is None]
        steps = {state: strategy.steps(start.at(state)) for state in throwing}
        # The turn's ways divide evenly unless keeps are mixed by chance.
        if (more := lcm(*[s.total // gcd(s.total, reach[at]) for at, s in steps.items()])) > 1:
            reach, total = {state: ways * more for state, ways in reach.items()}, total * more
        for state, each in steps.items():
            thrown_from[state], share = reach[state] / total, reach.pop(state) // each.total
            for target, ways in each.ways.items():
                reach[target] = reach.get(target, 0) + share * ways
    ends = dict[Outcome, int]()
    for state, ways in reach.items():
        outcome = turn.outcome(state, limit)
        assert outcome is not None
        ends[outcome] = ends.get(outcome, 0) + ways
    return thrown_from, ends
