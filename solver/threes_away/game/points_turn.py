"""The standard turn, where the score is the sum of the dice's points.

Only the total set aside matters, so a state is just the dice left and the points so far. The states
are indexed as turn.py describes: first the final scores from 0, then the moon, then each level in
order of rising points. With two standard dice there are 22:

    0 to 12    the final scores 0 to 12
    13         the moon
    14 to 20   one die left, with 0 to 6 points aside
    21         two dice left: the start of the turn

So when moves have equal value, the one chosen keeps the most dice, and then the fewest points.

Within a level, one more point means one more in the index. So a throw's keeps are worked out once,
as if no points were aside (see `step_of`), and reused for every state of the level by adding that
state's points to the index.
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
    """A group of faces that give the player the same choices, so a solver can treat them as one.

    For example, if dice may be turned over, a thrown 1 and a thrown 6 can each count 1 or 6.
    """

    free: bool  # False if the rule `keep_zeros` forces such a die to be kept
    points: tuple[int, ...]  # the points that such a die can count, lowest first
    weight: int  # the sum of the faces' weights


class PointsTurn(Turn):
    """A turn whose score is the sum of the points set aside.

    The argument `headroom` lets a solver start the turn with up to that many points already
    counted, by adding states for the higher totals. The attribute `most` is an upper bound on one
    die's points, and `top` is the highest final score that has a state. With five standard dice,
    `most` is 6 and `top` is 30 plus `headroom`.
    """

    def __init__(self, rules: Rules, headroom: int = 0) -> None:
        die = die_thrown(rules)
        # The table format allows 6 points for a six-sided die, even if its 6 counts 0.
        self.most = max(*die.points, len(die.points))
        self.top = self.most * rules.dice + headroom
        self.scores = range(self.top + 1)
        widths = [self.most * aside + headroom + 1 for aside in range(rules.dice)]
        super().__init__(rules, die, [*self.scores, MOON], widths)
        self.start, self.moon = State(self.dice, 0), self.final_state(MOON)
        self._first_indices = {(0, False): 0} | {
            each[:2]: each.indices.start for each in self.levels
        }
        # A throw of many dice has hundreds of keeps, so fewer such throws are cached.
        self._keeps_by_target = lru_cache(maxsize=4096 if self.dice <= 8 else 256)(
            self._find_keeps_by_target
        )
        self._lowest_keeps_by_target = lru_cache(maxsize=8192)(self._find_lowest_keeps_by_target)

    def possible_scores(self) -> list[int]:
        return self.possible_points(self.dice)

    def states_in(self, level: Level) -> list[State]:
        return [State(level.left, n, skipped=level.skipped) for n in range(len(level.indices))]

    def live_states(self, level: Level, limit: int) -> list[State]:
        states = self.states_in(level)
        possible = (states[points] for points in self.possible_points(self.dice - level.left))
        return [state for state in possible if self.outcome(state, limit) is None]

    def index(self, state: State) -> int:
        return self._first_indices[state.left, state.skipped] + state.points + state.moon

    def state(self, index: int) -> State:
        """Return the state with this index, without building the list of all states.

        With many dice, that list can have millions of entries.
        """
        if index < len(self.outcomes):
            return self.moon if index > self.top else State(0, index)
        level = self.levels[bisect(self.levels, index, key=lambda each: each.indices.start) - 1]
        return State(level.left, index - level.indices.start, skipped=level.skipped)

    def first_index(self, left: int, skipped: bool = False) -> int:
        """Return the index of the state with `left` dice left and no points aside."""
        return self._first_indices[left, skipped]

    def possible_points(self, aside: int) -> list[int]:
        """Return every total of points that `aside` dice can have, in ascending order."""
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
        if self.sign > 0:  # where the highest score wins, only a final score can be a bust
            return super().outcome(state, limit)
        only_sixes = state.points == self.most * (self.dice - state.left)
        if state.points > limit and not (only_sixes and self.rules.moon == "build"):
            return BUST
        return None if state.left else state.points

    @cached_property
    def kinds(self) -> tuple[Kind, ...]:
        """The faces that can come up, in groups whose faces give the player the same choices.

        For example, if dice may be turned over, 1 and 6 form one group, because each can count 1 or
        6. If the rules force some faces to be kept, their group comes first. The other groups are
        in order of their points, lowest first.
        """
        die, weights = self.die, Counter[tuple[bool, tuple[int, ...]]]()
        for face in die.falling:
            sides = [face] if self.must_keep(face) else self.sides(face)
            points = tuple(sorted(set(map(die.points_of, sides))))
            weights[not self.must_keep(face), points] += die.weights[face - 1]
        return tuple(sorted(Kind(*kind, weight) for kind, weight in weights.items()))

    def leading_keeps(self, state: State, throw: Faces, ordered: Faces) -> list[Keep]:
        """Return the legal keeps that take the first n dice of `ordered`, for each n.

        `ordered` has the dice of `throw`, in the order in which to keep them. It must start with
        any dice that the rules force the player to keep. For example, under the standard rules (3,
        1, 5) gives the keeps (3,), (3, 1) and (3, 1, 5).
        """
        forced = sum(map(self.must_keep, throw))
        totals = [0, *accumulate(map(self.die.points_of, ordered))]
        sizes = (size for size in self.sizes(state) if size >= forced)
        return [Keep(self.die.lowest_first(ordered[:size]), totals[size]) for size in sizes]

    def favours_low(self, ranks: Sequence[int]) -> bool:
        """Return whether the best keep is always some number of a throw's lowest dice.

        `ranks` has each state's rank, by index. The result is true if both of these hold:

        - Among states with the same dice left, fewer points never have a worse rank.
        - The rules do not let a player build a moon over several throws.
        """
        runs = [range(self.top + 1), *(level.indices for level in self.levels)]
        rising = (ranks[a] <= ranks[b] for run in runs for a, b in pairwise(run))
        return self.rules.moon != "build" and all(rising)

    def first_ranked(
        self, state: State, throws: Iterable[Faces], ranks: Sequence[int], favours_low: bool = False
    ) -> list[Keep]:
        keeps_of = self._lowest_keeps_by_target if favours_low else self._keeps_by_target
        # The cached keeps are indexed as if no points were aside, so shift the ranks to match.
        shifted = ranks[state.points :]
        if self.allows_moon(state):
            shifted = list(shifted)
            shifted[self.top - state.points] = ranks[self.index(self.moon)]
        rank_of, per_throw = shifted.__getitem__, map(keeps_of, throws, repeat(state.skipped))
        return [keeps[min(keeps, key=rank_of)] for keeps in per_throw]

    def distinct_keeps(self, state: State, throw: Faces) -> list[Keep]:
        return list(self._keeps_by_target(tuple(sorted(throw)), state.skipped).values())

    def step_of(self, left: int, keep: Keep) -> int:
        """Return the index of the state that a keep leads to, if no points were aside before it.

        `left` is the number of dice thrown. If points were already aside, add them to the result.
        For example, with five standard dice, keeping 3 1 from three dice gives 33: the state with
        one die left and 1 point aside. With 4 points already aside, the real index is 37. A keep
        that makes a moon is treated as an ordinary score.
        """
        return self._first_indices[left - len(keep.faces), not keep.faces] + keep.points

    def _find_keeps_by_target(self, throw: Faces, skipped: bool) -> dict[int, Keep]:
        """Return a throw's legal keeps, as a dict from the next state's index to the keep.

        The indices assume that no points were aside before the throw. If several keeps lead to one
        state, the dict has the first in the order of `Turn.keeps`. `skipped` says whether the
        previous keep was a skip.
        """
        keeps = self.keeps(State(len(throw), 0, skipped=skipped), throw)
        return {self.step_of(len(throw), each): each for each in keeps[::-1]}

    def _find_lowest_keeps_by_target(self, throw: Faces, skipped: bool) -> dict[int, Keep]:
        """Return the keeps that take a throw's lowest die, its lowest two dice, and so on.

        Only legal keeps are included. The result is a dict from the next state's index to the keep.
        The indices assume that no points were aside before the throw. `skipped` says whether the
        previous keep was a skip.
        """
        state = State(len(throw), 0, skipped=skipped)
        keeps = self.leading_keeps(state, throw, self.lowest_sides(throw))
        return {self.step_of(len(throw), each): each for each in keeps}

    @cached_property
    def _totals(self) -> list[list[int]]:
        """A list whose entry n has every total of points that n dice can have."""
        one_die = {
            self.die.points_of(side) for face in self.die.falling for side in self.sides(face)
        }
        totals = [[0]]
        for _ in range(self.dice):
            totals.append(sorted({total + more for total in totals[-1] for more in one_die}))
        return totals


def by_points(turn: Turn) -> PointsTurn:
    """Assert that `turn` is a `PointsTurn`, and return it with that type.

    A turn has another type only under a scoring, such as Midnight. Call this only in features that
    do not support scorings, where supported.py has already rejected such rules.
    """
    assert isinstance(turn, PointsTurn)
    return turn
