"""The turn in which the dice's points are added up, so that only their total matters.

Its final states are the scores from 0 and then the moon, and a level's states go by rising points.
So of equal moves, the one with the most dice and then the fewest points is made.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise, repeat
from typing import NamedTuple

from threes_away.game.die import Faces
from threes_away.game.rules import Rules, die_thrown
from threes_away.game.scores import BUST, MOON, Outcome
from threes_away.game.turn import Keep, Level, State, Turn


class Kind(NamedTuple):
    """Faces that may count the same points."""

    free: bool  # whether it may be left out of a keep
    points: tuple[int, ...]  # lowest first
    weight: int


class PointsTurn(Turn):
    """With `headroom`, it has states for that many more points, so it can begin with some aside."""

    def __init__(self, rules: Rules, headroom: int = 0) -> None:
        die = die_thrown(rules)
        # A six-sided die gets room for 6 even if that face counts 0, as in the table format.
        self.most = max(*die.points, len(die.points))
        self.top = self.most * rules.dice + headroom
        self.scores = range(self.top + 1)
        widths = [self.most * aside + headroom + 1 for aside in range(rules.dice)]
        super().__init__(rules, die, [*self.scores, MOON], widths)
        self.start, self.moon = State(self.dice, 0), self.final_state(MOON)
        self._firsts = {(0, False): 0} | {each[:2]: each.indices.start for each in self.levels}
        # A throw of many dice has hundreds of keeps, so fewer of those are remembered.
        self._steps = lru_cache(maxsize=4096 if self.dice <= 8 else 256)(self._steps_from)
        self._lowest_steps = lru_cache(maxsize=8192)(self._lowest_steps_from)

    def possible_scores(self) -> list[int]:
        return self.possible_points(self.dice)

    def states_in(self, level: Level) -> list[State]:
        return [State(level.left, n, skipped=level.skipped) for n in range(len(level.indices))]

    def live_states(self, level: Level, limit: int) -> list[State]:
        states = self.states_in(level)
        possible = (states[points] for points in self.possible_points(self.dice - level.left))
        return [state for state in possible if self.outcome(state, limit) is None]

    def index(self, state: State) -> int:
        return self._firsts[state.left, state.skipped] + state.points + state.moon

    def state(self, number: int) -> State:
        """`states[number]`, without listing them: with many dice there can be millions."""
        if number < len(self.outcomes):
            return self.moon if number > self.top else State(0, number)
        level = self.levels[bisect(self.levels, number, key=lambda each: each.indices.start) - 1]
        return State(level.left, number - level.indices.start, skipped=level.skipped)

    def first_index(self, left: int, skipped: bool = False) -> int:
        """The number of the state with this many dice left and no points."""
        return self._firsts[left, skipped]

    def possible_points(self, aside: int) -> list[int]:
        """The totals that this many dice can have."""
        return self._totals[aside]

    def possible_outcomes(self) -> list[Outcome]:
        scores: list[Outcome] = [*self.possible_points(self.dice)]
        if self.rules.moon == "none":
            return scores
        top_is_always_a_moon = self.rules.moon == "build" or self.dice == 1
        return [*(s for s in scores if s != self.top or not top_is_always_a_moon), MOON]

    def after(self, state: State, keep: Keep) -> State:
        points = state.points + keep.points
        if points == self.top and self.allows_moon(state):
            return self.moon
        left = state.left - len(keep.faces)
        aside = None if state.aside is None or not left else tuple(sorted(state.aside + keep.faces))
        return State(left, points, False, not keep.faces, aside)

    def outcome(self, state: State, limit: int) -> Outcome | None:
        if state.moon:
            return MOON
        if self.sign > 0:  # more points may yet come, so only a final score can fall short
            return super().outcome(state, limit)
        only_sixes = state.points == self.most * (self.dice - state.left)
        if state.points > limit and not (only_sixes and self.rules.moon == "build"):
            return BUST
        return None if state.left else state.points

    @cached_property
    def kinds(self) -> tuple[Kind, ...]:
        """The kinds of die that can be thrown: any that is bound, then the others, lowest first."""
        die, weights = self.die, Counter[tuple[bool, tuple[int, ...]]]()
        for face in die.falling:
            sides = [face] if self.must_keep(face) else self.sides(face)
            points = tuple(sorted(set(map(die.points_of, sides))))
            weights[not self.must_keep(face), points] += die.weights[face - 1]
        return tuple(sorted(Kind(*kind, weight) for kind, weight in weights.items()))

    def leading_keeps(self, state: State, throw: Faces, ordered: Faces) -> list[Keep]:
        """Each legal keep of the first few of `ordered`: the throw, with any bound dice first."""
        bound = sum(map(self.must_keep, throw))
        totals = [0, *accumulate(map(self.die.points_of, ordered))]
        sizes = (size for size in self.sizes(state) if size >= bound)
        return [Keep(self.die.lowest_first(ordered[:size]), totals[size]) for size in sizes]

    def favours_low(self, ranks: Sequence[int]) -> bool:
        """Whether fewer points never rank worse, so that a best keep is of the lowest dice."""
        runs = [range(self.top + 1), *(level.indices for level in self.levels)]
        rising = (ranks[a] <= ranks[b] for run in runs for a, b in pairwise(run))
        return self.rules.moon != "build" and all(rising)

    def first_ranked(
        self, state: State, throws: Iterable[Faces], ranks: Sequence[int], favours_low: bool = False
    ) -> list[Keep]:
        listed, shifted = self._lowest_steps if favours_low else self._steps, ranks[state.points :]
        if self.allows_moon(state):
            shifted = list(shifted)
            shifted[self.top - state.points] = ranks[self.index(self.moon)]
        rank_of, options = shifted.__getitem__, map(listed, throws, repeat(state.skipped))
        return [steps[min(steps, key=rank_of)] for steps in options]

    def distinct_keeps(self, state: State, throw: Faces) -> list[Keep]:
        return list(self._steps(tuple(sorted(throw)), state.skipped).values())

    def step_of(self, left: int, keep: Keep) -> int:
        """The number that a keep from this many dice leads to, from no points and with no moon."""
        return self._firsts[left - len(keep.faces), not keep.faces] + keep.points

    def _steps_from(self, throw: Faces, skipped: bool) -> dict[int, Keep]:
        keeps = self.keeps(State(len(throw), 0, skipped=skipped), throw)
        return {self.step_of(len(throw), each): each for each in keeps[::-1]}  # the first wins

    def _lowest_steps_from(self, throw: Faces, skipped: bool) -> dict[int, Keep]:
        state = State(len(throw), 0, skipped=skipped)
        keeps = self.leading_keeps(state, throw, self.lowest_sides(throw))
        return {self.step_of(len(throw), each): each for each in keeps}

    @cached_property
    def _totals(self) -> list[list[int]]:
        one = {self.die.points_of(side) for face in self.die.falling for side in self.sides(face)}
        totals = [[0]]
        for _ in range(self.dice):
            totals.append(sorted({total + more for total in totals[-1] for more in one}))
        return totals


def by_points(turn: Turn) -> PointsTurn:
    """The turn, for code that supported.py keeps from any scoring."""
    assert isinstance(turn, PointsTurn)
    return turn
