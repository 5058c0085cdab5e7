"""A turn under a scoring such as Midnight, where the score depends on which faces are set aside.

A hand is the sorted dice set aside. The states are indexed as turn.py describes. The final states
are the distinct scores, in ascending order. Within a level there is a state for each hand, in
dictionary order: (1, 1), (1, 2) and so on. So when moves have equal value, the one chosen keeps the
most dice, and then the lowest faces (or, if it ends the turn, makes the lowest score).
"""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from threes_away.game.die import Die, Faces
from threes_away.game.rules import Rules, die_thrown
from threes_away.game.scoring import BUILT_IN, hands_of
from threes_away.game.turn import Keep, Level, State, Turn


class HandTurn(Turn):
    """A turn that tracks the faces set aside, because its score is a function of the final dice."""

    def __init__(self, rules: Rules) -> None:
        thrown = die_thrown(rules)
        # Here a face's points are used only to sort the faces.
        die = Die(thrown.faces, thrown.weights)
        self._hands = [list(hands_of(aside, len(die.points))) for aside in range(rules.dice + 1)]
        score_of = rules.scoring if callable(rules.scoring) else BUILT_IN[str(rules.scoring)]
        self._score_of = {hand: score_of(hand) for hand in self._hands[-1]}
        self.scores = sorted(set(self._score_of.values()))
        super().__init__(rules, die, [*self.scores], list(map(len, self._hands)))
        self.start = State(self.dice, 0, aside=())
        self._keeps_by_target = lru_cache(maxsize=100_000)(self._find_keeps_by_target)
        self._keeps = lru_cache(maxsize=8192)(self._find_keeps)

    def states_in(self, level: Level) -> list[State]:
        hands = self._hands[self.dice - level.left]
        return [State(level.left, 0, False, level.skipped, hand) for hand in hands]

    def live_states(self, level: Level, limit: int) -> list[State]:
        return [state for state in self.states_in(level) if self._is_possible(state.aside or ())]

    def index(self, state: State) -> int:
        return self._indices[state]

    def after(self, state: State, keep: Keep) -> State:
        hand = tuple(sorted((state.aside or ()) + keep.faces))
        if left := state.left - len(keep.faces):
            return State(left, 0, False, not keep.faces, hand)
        return State(0, self._score_of[hand])

    def possible_scores(self) -> list[int]:
        return self._possible_scores

    def score_at(self, state: State) -> int | None:
        return None if state.left else state.points

    def distinct_keeps(self, state: State, throw: Faces) -> list[Keep]:
        return list(self._keeps_by_target(state, tuple(sorted(throw))).values())

    def first_ranked(
        self, state: State, throws: Iterable[Faces], ranks: Sequence[int], favours_low: bool = False
    ) -> list[Keep]:
        per_throw = (self._keeps_by_target(state, throw) for throw in throws)
        return [keeps[min(keeps, key=ranks.__getitem__)] for keeps in per_throw]

    def _find_keeps_by_target(self, state: State, throw: Faces) -> dict[int, Keep]:
        """Return a throw's keeps, keyed by the index of the state that each leads to.

        If several keeps lead to the same state, the dict has the first in the order of
        `Turn.keeps`.
        """
        keeps = reversed(self._keeps(throw, state.skipped))
        return {self._indices[self.after(state, keep)]: keep for keep in keeps}

    def _find_keeps(self, throw: Faces, skipped: bool) -> list[Keep]:
        return self.keeps(State(len(throw), 0, skipped=skipped), throw)

    def _is_possible(self, hand: Faces) -> bool:
        """Return whether every face in the hand can occur with this die."""
        return self._possible_faces.issuperset(hand)

    @cached_property
    def _possible_faces(self) -> set[int]:
        """The faces that a die can show once it is set aside, including by being turned over."""
        return {side for face in self.die.falling for side in self.sides(face)}

    @cached_property
    def _possible_scores(self) -> list[int]:
        return sorted({score for hand, score in self._score_of.items() if self._is_possible(hand)})

    @cached_property
    def _indices(self) -> dict[State, int]:
        return {state: index for index, state in enumerate(self.states)}
