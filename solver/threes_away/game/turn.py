"""One turn: the legal keeps, and what any kind of turn must say of where they lead.

points_turn.py follows the points aside, and hand_turn.py the dice themselves. In both, states are
numbered: first the final ones, then a level for one die left, for two dice left and so on. A level
for after a skip comes just before its own. So a keep always leads to an earlier level. Of two moves
of equal value, the one that leads to the lower number is made.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import combinations_with_replacement
from typing import NamedTuple

from threes_away.errors import InputError
from threes_away.game.die import Die, Faces
from threes_away.game.notation import spaced
from threes_away.game.rules import Rules
from threes_away.game.scores import BUST, Outcome


class State(NamedTuple):
    """Where a turn stands between throws. With no dice left it is over."""

    left: int
    points: int  # so far; under a scoring, 0 until the score is known
    moon: bool = False
    skipped: bool = False  # whether the last keep was, so that two dice must be kept now
    aside: Faces | None = None  # the dice themselves, sorted, where they are followed


class Keep(NamedTuple):
    """Dice to set aside. None at all is a skip."""

    faces: Faces  # as they lie once set aside, lowest first
    points: int


class Level(NamedTuple):
    """The states that differ only in what is aside."""

    left: int
    skipped: bool
    indices: range


class Turn(ABC):
    """The turn under one set of rules, whose throws are given as they count."""

    start: State
    scores: Sequence[int]  # that it has a final state for, rising

    def __init__(
        self, rules: Rules, die: Die, outcomes: list[Outcome], widths: Sequence[int]
    ) -> None:
        """`widths[n]` is how many states have n dice aside."""
        self.rules, self.die, self.dice = rules, die, rules.dice
        self.sign = 1 if rules.wins == "highest" else -1  # that makes a better score larger
        self.outcomes, self.size = outcomes, len(outcomes)  # these are of the final states
        self.levels: list[Level] = []
        for left in range(1, self.dice + 1):
            for skipped in (True, False) if rules.skip and left > 1 else (False,):
                numbers = range(self.size, self.size + widths[self.dice - left])
                self.levels.append(Level(left, skipped, numbers))
                self.size = numbers.stop
        # A denominator for every chance: no turn throws the dice of a level twice.
        self.ways: int = die.ways ** sum(level.left for level in self.levels)

    # The order of scores.

    def beats(self, score: int, other: int) -> bool:
        """Whether one score is better than another."""
        return self.sign * (score - other) > 0

    @cached_property
    def worst(self) -> int:
        """The worst of `scores`."""
        return self.scores[0] if self.sign > 0 else self.scores[-1]

    # The states.

    @cached_property
    def states(self) -> list[State]:
        """Every state, in the order of their numbers."""
        finals = map(self.final_state, self.outcomes)
        return [*finals, *(state for level in self.levels for state in self.states_in(level))]

    def state(self, number: int) -> State:
        """The state with this number."""
        return self.states[number]

    def final_state(self, outcome: Outcome) -> State:
        """The state in which a turn ends on a score or on the moon."""
        return State(0, outcome) if isinstance(outcome, int) else State(0, self.scores[-1], True)

    @abstractmethod
    def states_in(self, level: Level) -> list[State]:
        """A level's states."""

    @abstractmethod
    def live_states(self, level: Level, limit: int) -> list[State]:
        """The states of a level that a player can be in and throw from."""

    @abstractmethod
    def index(self, state: State) -> int:
        """A state's place in `states`."""

    @abstractmethod
    def after(self, state: State, keep: Keep) -> State:
        """The state that a keep leads to."""

    def outcome(self, state: State, limit: int) -> Outcome | None:
        """How the turn has ended, or None if it goes on. No score worse than `limit` counts."""
        if state.left:
            return None
        return BUST if self.beats(limit, state.points) else state.points

    @abstractmethod
    def possible_scores(self) -> list[int]:
        """The scores that can be thrown, rising."""

    def possible_outcomes(self) -> list[Outcome]:
        """The ways that a turn can end, where every score counts."""
        return [*self.possible_scores()]

    def allows_moon(self, at: State | Level) -> bool:
        """Whether reaching the top score from this throw is a moon."""
        is_first = at.left == self.dice and not at.skipped
        return self.rules.moon == "build" or (self.rules.moon == "throw" and is_first)

    def score_at(self, state: State) -> int | None:
        """The score so far, if there is such a thing."""
        return state.points

    # The keeps.

    @abstractmethod
    def distinct_keeps(self, state: State, throw: Faces) -> list[Keep]:
        """One keep for each state in reach."""

    @abstractmethod
    def first_ranked(
        self, state: State, throws: Iterable[Faces], ranks: Sequence[int], favours_low: bool = False
    ) -> list[Keep]:
        """From each sorted throw, the keep that leads to the lowest of the states' `ranks`."""

    def favours_low(self, ranks: Sequence[int]) -> bool:
        """Whether a best keep is always of the lowest dice, which is quicker to find."""
        return False

    def keep_of(self, faces: Iterable[int]) -> Keep:
        """The keep of these faces, whether or not a throw allows it."""
        ordered = self.die.lowest_first(faces)
        return Keep(ordered, self.die.total(ordered))

    def sides(self, face: int) -> Faces:
        """The faces that a thrown die may show once it is set aside."""
        return (face, self.die.underside(face)) if self.rules.bottoms == "flip" else (face,)

    def lowest_sides(self, throw: Faces) -> Faces:
        """A throw with each die on its cheapest side, lowest first."""
        return self.die.lowest_first(map(self._cheapest_side.__getitem__, throw))

    @cached_property
    def _cheapest_side(self) -> dict[int, int]:
        place = self.die.place_of.__getitem__
        return {face: min(self.sides(face), key=place) for face in self.die.faces}

    def must_keep(self, face: int) -> bool:
        """Whether a die that is thrown with this face up must be kept so."""
        return self.rules.keep_zeros and self.die.points_of(face) == 0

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
        sizes, bound = self.sizes(state), Counter(filter(self.must_keep, throw))
        legal = (f for f in ordered if len(f) in sizes and (not bound or Counter(f) >= bound))
        return [Keep(faces, self.die.total(faces)) for faces in legal]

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
        if unkept := Counter(filter(self.must_keep, throw)) - Counter(faces):
            raise InputError(f"every thrown {spaced(unkept)} must be kept, as it lies")
        return self.keep_of(faces)

    def turned_over(self, throw: Faces, keep: Keep) -> Faces:
        """The fewest thrown dice that must be turned over to make this keep."""
        if self.rules.bottoms != "flip":
            return ()
        spare, turned = list(throw), []
        for face in keep.faces:
            if face in spare:
                spare.remove(face)
            else:
                turned.append(self.die.underside(face))
        return tuple(turned)
