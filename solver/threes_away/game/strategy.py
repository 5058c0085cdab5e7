"""The `Strategy` interface for any way of choosing keeps, and the exact results of following one.

Grades, cards, odds, interactive play and simulation all use this interface.
"""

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

_MOST_CACHED_THROWS = 2_000_000


@dataclass(eq=False)
class Answers:
    """The keeps that a strategy makes from every possible throw in one position.

    Positions that the strategy cannot distinguish (see `Strategy.view`) share one of these.
    """

    throws: Weights[Faces]  # every possible throw, with its chance
    each: list[Weights[Keep]]  # for each throw in that order, the chance of each keep
    # A cache for `Strategy.steps`: from a state to the chance of each next state.
    reached: dict[State, Weights[State]] = field(default_factory=dict)

    @cached_property
    def overall(self) -> Weights[Keep]:
        """The chance that the strategy makes each keep, averaged over all throws."""
        return Weights.mixed(list(zip(self.throws.ways.values(), self.each, strict=True)))

    @cached_property
    def by_throw(self) -> dict[Faces, Weights[Keep]]:
        """A dict from each throw to the strategy's possible keeps and their chances."""
        return dict(zip(self.throws, self.each, strict=True))


class Strategy(ABC):
    """The base class for a way of choosing keeps, perhaps at random. Subclasses define `keeps`.

    A strategy is given each throw sorted, and already turned to its undersides if bottoms was
    called.
    """

    watches_the_match = False  # whether its keeps depend on a match's round, seat or totals
    # Whether it needs the exact number of holders, which tables may not store.
    counts_holders = False
    follows_the_dice = False  # whether it looks at the faces set aside, not just their points
    may_mix = False  # whether it may choose at random among several keeps from one throw

    def __init__(self) -> None:
        self._answers: dict[Hashable, Answers] = {}
        self._cached_throws = 0

    @abstractmethod
    def keeps(self, position: Position, throw: Faces) -> Weights[Keep]:
        """Return each keep that the strategy may make from this throw, with its chance."""

    def view(self, position: Position) -> Hashable:
        """Return a cache key made of the parts of a position that the strategy's keeps depend on.

        Positions with equal keys and the same dice left are assumed to get the same keeps, so the
        strategy is asked about only one of them.
        """
        return position

    def opening_state(self, turn: Turn) -> State:
        """Return the state in which this strategy starts a turn.

        A state normally records only the points set aside. If this strategy needs to know which
        faces are aside, the returned state records the faces too, as do the states after it.
        """
        if not self.follows_the_dice:
            return turn.start
        from threes_away.game.scoring import check_hands

        check_hands(turn.dice, len(turn.die.points), "a strategy that looks at the dice aside")
        return turn.start._replace(aside=())

    def follows(self, position: Position) -> SolvedTurn | None:
        """Return the `SolvedTurn` whose best keeps this strategy makes in this position.

        Return None if the strategy does not take its keeps from a `SolvedTurn`. If it does, callers
        can save time: they can work from the turn's ranks, instead of calling `keeps` for every
        throw.
        """
        return None

    def answers(self, position: Position) -> Answers:
        """Return the strategy's keeps from every possible throw in a position.

        The result is cached, and shared by positions that have the same `view`.
        """
        key = position.turn, position.state.left, position.state.skipped, self.view(position)
        if (known := self._answers.get(key)) is None:
            if self._cached_throws > _MOST_CACHED_THROWS:
                self._answers, self._cached_throws = {}, 0
            known = self._answers[key] = self.ask_all(position)
            self._cached_throws += len(known.each)
        return known

    def ask_all(self, position: Position) -> Answers:
        """Ask the strategy for its keeps from every possible throw in a position, with no cache."""
        throws = position.turn.die.throws(position.state.left)
        return Answers(throws, [self.keeps(position, throw) for throw in throws])

    def steps(self, position: Position) -> Weights[State]:
        """Return the chance of each state that one more throw and keep can lead to."""
        state, answers = position.state, self.answers(position)
        if state not in answers.reached:
            reached, after = dict[State, int](), position.turn.after
            for keep, ways in answers.overall.ways.items():
                target = after(state, keep)
                reached[target] = reached.get(target, 0) + ways
            answers.reached[state] = Weights(reached)
        return answers.reached[state]


class BestPlay(Strategy):
    """The strategy that always makes the best keep.

    `solved` is a function that returns the solved turn for a problem and a standing.
    """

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
    """Return the distribution that gives this keep a chance of 1."""
    return Weights({keep: 1})


def scores_of(strategy: Strategy, position: Position) -> Scores:
    """Return the exact chance of each score, bust or moon when a strategy finishes this turn."""
    return scores_at(position, Counter(_follow_turn(strategy, position)[1]))


def visits(strategy: Strategy, position: Position) -> Iterator[tuple[Position, float]]:
    """Yield each position that a strategy can reach in this turn, with the chance of reaching it.

    Play starts from `position`. Only positions with a throw still to make are yielded.
    """
    for state, chance in _follow_turn(strategy, position)[0].items():
        yield position.at(state), chance


def scores_at(position: Position, ways: Counter[Outcome]) -> Scores:
    """Build the `Scores` for a turn at `position`, from `ways`: an integer weight for each outcome.

    The result has a "bust" entry only if the position has a score to beat or a cap. It has a "moon"
    entry only if the problem has a moon rule. In those cases the entry is there even if its chance
    is 0.
    """
    scores: dict[Outcome, int] = {s: n for s, n in ways.items() if isinstance(s, int)}
    if position.game.limit(position.standing) is not None:
        scores[BUST] = ways[BUST]
    if position.problem.rules.moon != "none":
        scores[MOON] = ways[MOON]
    return Scores(scores)


def _follow_turn(
    strategy: Strategy, start: Position
) -> tuple[dict[State, float], dict[Outcome, int]]:
    """Follow a strategy from `start` to the end of the turn, carrying each state's chance forward.

    Return two dicts: the chance of throwing from each state, and a whole-number weight for each
    outcome.
    """
    turn, limit, total = start.turn, start.limit, start.turn.ways
    reach = {strategy.opening_state(turn) if start.state == turn.start else start.state: total}
    thrown_from = {}
    for left, skipped, _ in reversed(turn.levels):
        in_level = sorted([each for each in reach if each.left == left and each.skipped == skipped])
        throwing = [state for state in in_level if turn.outcome(state, limit) is None]
        steps = {state: strategy.steps(start.at(state)) for state in throwing}
        # Chances are integers over `total`. They divide exactly unless the strategy chooses keeps
        # at random, in which case all of them are scaled up until they do.
        scale = lcm(*[s.total // gcd(s.total, reach[at]) for at, s in steps.items()])
        if scale > 1:
            reach, total = {state: ways * scale for state, ways in reach.items()}, total * scale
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
