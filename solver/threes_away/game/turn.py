"""One turn: its states, the legal keeps, and where each keep leads.

States are numbered: first the final scores, then the moon, then a level for one die left, for two
dice left and so on, each by rising points. A level for after a skip comes just before its own. So a
keep always leads to an earlier level. Of two keeps, the one that leads to the lower number has more
dice or else fewer points, and that is the tie-break between moves of equal value.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, combinations_with_replacement, pairwise, repeat
from typing import NamedTuple

from threes_away.errors import InputError
from threes_away.game.die import Die, Faces, usual_die
from threes_away.game.notation import spaced
from threes_away.game.rules import Rules
from threes_away.game.scores import BUST, MOON, Outcome


class State(NamedTuple):
    """Where a turn stands between throws. With no dice left it is over."""

    left: int
    points: int
    moon: bool = False
    skipped: bool = False  # whether the last keep was, so that two dice must be kept now


class Keep(NamedTuple):
    """Dice to set aside. None at all is a skip."""

    faces: Faces  # as they lie once set aside, lowest first
    points: int


class Level(NamedTuple):
    """The states that differ only in their points."""

    left: int
    skipped: bool
    numbers: range


class Kind(NamedTuple):
    """Faces that may count the same points."""

    free: bool  # whether it may be left out of a keep
    points: tuple[int, ...]  # lowest first
    weight: int


class Turn:
    """The turn under one set of rules. `turn_of` shares them.

    With `headroom`, it has states for that many more points, so that it can begin with some aside.
    """

    def __init__(self, rules: Rules, die: Die, headroom: int = 0) -> None:
        self.rules, self.die, self.dice = rules, die, rules.dice
        # A six-sided die gets room for 6 even if that face counts 0, as in the table format.
        self.most = max(*die.points, len(die.points))
        self.top = self.most * self.dice + headroom
        self.start, self.moon = State(self.dice, 0), State(0, self.top, moon=True)
        self.outcomes: list[Outcome] = [*range(self.top + 1), MOON]  # of the final states
        self.levels: list[Level] = []
        self.size = len(self.outcomes)
        for left in range(1, self.dice + 1):
            for skipped in (True, False) if rules.skip and left > 1 else (False,):
                numbers = range(self.size, self.size + self.top - self.most * left + 1)
                self.levels.append(Level(left, skipped, numbers))
                self.size = numbers.stop
        # A denominator for every chance: no turn throws the dice of a level twice.
        self.ways: int = die.ways ** sum(level.left for level in self.levels)
        self._firsts = {(0, False): 0} | {each[:2]: each.numbers.start for each in self.levels}
        # A throw of many dice has hundreds of keeps, so fewer of those are remembered.
        self._steps = lru_cache(maxsize=4096 if self.dice <= 8 else 256)(self._steps_from)
        self._lowest_steps = lru_cache(maxsize=8192)(self._lowest_steps_from)

    @cached_property
    def states(self) -> list[State]:
        """Every state, in the order of their numbers."""
        finals = [State(0, score) for score in range(self.top + 1)]
        return [*finals, self.moon, *(s for level in self.levels for s in self.states_in(level))]

    def states_in(self, level: Level) -> list[State]:
        """A level's states."""
        return [State(level.left, n, skipped=level.skipped) for n in range(len(level.numbers))]

    def number(self, state: State) -> int:
        """A state's place in `states`."""
        return self._firsts[state.left, state.skipped] + state.points + state.moon

    def state(self, number: int) -> State:
        """`states[number]`, without listing them: with many dice there can be millions."""
        if number < len(self.outcomes):
            return self.moon if number > self.top else State(0, number)
        level = self.levels[bisect(self.levels, number, key=lambda each: each.numbers.start) - 1]
        return State(level.left, number - level.numbers.start, skipped=level.skipped)

    def first_number(self, left: int, skipped: bool = False) -> int:
        """The number of the state with this many dice left and no points."""
        return self._firsts[left, skipped]

    def possible_points(self, aside: int) -> list[int]:
        """The totals that this many dice can have."""
        return self._totals[aside]

    def possible_outcomes(self) -> list[Outcome]:
        """The ways that a turn can end, where no score is too high."""
        scores: list[Outcome] = [*self.possible_points(self.dice)]
        if self.rules.moon == "none":
            return scores
        top_is_always_a_moon = self.rules.moon == "build" or self.dice == 1
        return [*(s for s in scores if s != self.top or not top_is_always_a_moon), MOON]

    def final_state(self, outcome: Outcome) -> State:
        """The state in which a turn ends on a score or on the moon."""
        return State(0, outcome) if isinstance(outcome, int) else self.moon

    def sides(self, face: int) -> Faces:
        """The faces that a thrown die may show once it is set aside."""
        return (face, self.die.underside(face)) if self.rules.bottoms == "flip" else (face,)

    def lowest_sides(self, throw: Faces) -> Faces:
        """A throw with each die on its cheapest side, lowest first."""
        return self.die.lowest_first(map(self._cheapest_side.__getitem__, throw))

    def is_bound(self, face: int) -> bool:
        """Whether a die that is thrown with this face up must be kept so."""
        return self.rules.keep_zeros and self.die.points_of(face) == 0

    @cached_property
    def kinds(self) -> tuple[Kind, ...]:
        """The kinds of die that can be thrown: any that is bound, then the others, lowest first."""
        die, weights = self.die, Counter[tuple[bool, tuple[int, ...]]]()
        for face in die.falling:
            sides = [face] if self.is_bound(face) else self.sides(face)
            points = tuple(sorted(set(map(die.points_of, sides))))
            weights[not self.is_bound(face), points] += die.weights[face - 1]
        return tuple(sorted(Kind(*kind, weight) for kind, weight in weights.items()))

    def sizes(self, at: State | Level) -> range:
        """How many dice may be kept."""
        may_skip = self.rules.skip and at.left > 1
        return range(2 if at.skipped else 0 if may_skip else 1, at.left + 1)

    def keeps(self, state: State, throw: Faces) -> list[Keep]:
        """Every distinct legal keep, in the order of their dice's points."""
        cheapest = self.die.lowest_first(self.die.faces)
        alike = Counter(frozenset(map(cheapest.index, self.sides(face))) for face in throw)
        choices: list[tuple[int, ...]] = [()]  # of places in `cheapest`, so that they sort
        for sides, count in alike.items():
            some = [c for k in range(count + 1) for c in combinations_with_replacement(sides, k)]
            choices = [chosen + more for chosen in choices for more in some]
        ordered = (tuple([cheapest[i] for i in each]) for each in sorted(map(sorted, choices)))
        sizes, bound = self.sizes(state), Counter(filter(self.is_bound, throw))
        legal = (f for f in ordered if len(f) in sizes and (not bound or Counter(f) >= bound))
        return [Keep(faces, self.die.total(faces)) for faces in legal]

    def leading_keeps(self, state: State, throw: Faces, ordered: Faces) -> list[Keep]:
        """Each legal keep of the first few of `ordered`: the throw, with any bound dice first."""
        bound = sum(map(self.is_bound, throw))
        totals = [0, *accumulate(map(self.die.points_of, ordered))]
        sizes = (size for size in self.sizes(state) if size >= bound)
        return [Keep(self.die.lowest_first(ordered[:size]), totals[size]) for size in sizes]

    def keep(self, state: State, throw: Faces, faces: Faces) -> Keep:
        """The keep that sets these faces aside, if the throw allows it."""
        if state.skipped and len(faces) not in self.sizes(state):
            raise InputError("at least two dice must be kept after a skip")
        if not faces and 0 not in self.sizes(state):
            raise InputError(
                "the last die cannot be skipped"
                if self.rules.skip
                else "at least one die must be kept"
            )
        spare = list(throw)
        for face in faces:
            sides = [side for side in self.sides(face) if side in spare]
            if not sides:
                raise InputError(f"{spaced(faces)} cannot be kept from a throw of {spaced(throw)}")
            spare.remove(sides[0])
        if unkept := Counter(filter(self.is_bound, throw)) - Counter(faces):
            raise InputError(f"every thrown {spaced(unkept)} must be kept, as it lies")
        return Keep(self.die.lowest_first(faces), self.die.total(faces))

    def turned_over(self, throw: Faces, keep: Keep) -> Faces:
        """The fewest thrown dice that must be turned over to make this keep."""
        spare, turned = list(throw), []
        for face in keep.faces:
            if face in spare:
                spare.remove(face)
            else:
                turned.append(self.die.underside(face))
        return tuple(turned)

    def after(self, state: State, keep: Keep) -> State:
        """The state that a keep leads to."""
        points = state.points + keep.points
        if points == self.top and self.allows_moon(state):
            return self.moon
        return State(state.left - len(keep.faces), points, False, not keep.faces)

    def allows_moon(self, at: State | Level) -> bool:
        """Whether reaching the top score from this throw is a moon."""
        is_first = at.left == self.dice and not at.skipped
        return self.rules.moon == "build" or (self.rules.moon == "throw" and is_first)

    def outcome(self, state: State, limit: int) -> Outcome | None:
        """How the turn has ended, or None if it goes on. No score above `limit` counts."""
        if state.moon:
            return MOON
        only_sixes = state.points == self.most * (self.dice - state.left)
        if state.points > limit and not (only_sixes and self.rules.moon == "build"):
            return BUST
        return None if state.left else state.points

    def live_states(self, level: Level, limit: int) -> list[State]:
        """The states of a level that a player can be in and throw from."""
        states = self.states_in(level)
        possible = (states[points] for points in self.possible_points(self.dice - level.left))
        return [state for state in possible if self.outcome(state, limit) is None]

    def favours_low(self, ranks: Sequence[int]) -> bool:
        """Whether fewer points never rank worse, so that a best keep is of the lowest dice."""
        runs = [range(self.top + 1), *(level.numbers for level in self.levels)]
        rising = (ranks[a] <= ranks[b] for run in runs for a, b in pairwise(run))
        return self.rules.moon != "build" and all(rising)

    def first_ranked(
        self, state: State, throws: Iterable[Faces], ranks: Sequence[int], favours_low: bool = False
    ) -> list[Keep]:
        """From each sorted throw, the keep that leads to the lowest of the states' `ranks`."""
        listed, shifted = self._lowest_steps if favours_low else self._steps, ranks[state.points :]
        if self.allows_moon(state):
            shifted = list(shifted)
            shifted[self.top - state.points] = ranks[self.number(self.moon)]
        rank_of, options = shifted.__getitem__, map(listed, throws, repeat(state.skipped))
        return [steps[min(steps, key=rank_of)] for steps in options]

    def distinct_keeps(self, state: State, throw: Faces) -> list[Keep]:
        """One keep for each state in reach."""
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
    def _cheapest_side(self) -> dict[int, int]:
        place = self.die.place_of.__getitem__
        return {face: min(self.sides(face), key=place) for face in self.die.faces}

    @cached_property
    def _totals(self) -> list[list[int]]:
        one = {self.die.points_of(side) for face in self.die.falling for side in self.sides(face)}
        totals = [[0]]
        for _ in range(self.dice):
            totals.append(sorted({total + more for total in totals[-1] for more in one}))
        return totals


@lru_cache(maxsize=64)
def turn_of(rules: Rules, die: Die | None = None) -> Turn:
    """The turn under these rules, with their own die unless one is given."""
    names = ("dice", "bottoms", "moon", "keep_zeros", "skip")
    of_a_turn = Rules(**{name: getattr(rules, name) for name in names})
    return _shared(of_a_turn, die or usual_die(rules.zero_face))


_shared = lru_cache(maxsize=64)(Turn)
