"""The turn under a scoring, in which the dice aside themselves matter.

Its final states are the scores, rising, and a level's states are the hands that can be aside, the
lowest faces first. So of equal moves, the one with the most dice and then the lowest faces is made.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from threes_away.game.die import Die, Faces
from threes_away.game.rules import Rules, die_thrown
from threes_away.game.scoring import BUILT_IN, hands_of
from threes_away.game.turn import Keep, Level, State, Turn


class HandTurn(Turn):
    """A turn whose score is a function of its final dice."""

    def __init__(self, rules: Rules) -> None:
        thrown = die_thrown(rules)
        die = Die(thrown.faces, thrown.weights)  # points only put the faces in order
        self._hands = [list(hands_of(aside, len(die.points))) for aside in range(rules.dice + 1)]
        score_of = rules.scoring if callable(rules.scoring) else BUILT_IN[str(rules.scoring)]
        self._score_of = {hand: score_of(hand) for hand in self._hands[-1]}
        self.scores = sorted(set(self._score_of.values()))
        super().__init__(rules, die, [*self.scores], list(map(len, self._hands)))
        self.start = State(self.dice, 0, aside=())
        self._options = lru_cache(maxsize=100_000)(self._options_from)
        self._keeps = lru_cache(maxsize=8192)(self._keeps_from)

    def states_in(self, level: Level) -> list[State]:
        hands = self._hands[self.dice - level.left]
        return [State(level.left, 0, False, level.skipped, hand) for hand in hands]

    def live_states(self, level: Level, limit: int) -> list[State]:
        return [state for state in self.states_in(level) if self._can_be(state.aside or ())]

    def index(self, state: State) -> int:
        return self._numbers[state]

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
        return list(self._options(state, tuple(sorted(throw))).values())

    def first_ranked(
        self, state: State, throws: Iterable[Faces], ranks: Sequence[int], favours_low: bool = False
    ) -> list[Keep]:
        options = (self._options(state, throw) for throw in throws)
        return [keeps[min(keeps, key=ranks.__getitem__)] for keeps in options]

    def _options_from(self, state: State, throw: Faces) -> dict[int, Keep]:
        """The number of each state in reach, with the first keep that leads there."""
        keeps = reversed(self._keeps(throw, state.skipped))
        return {self._numbers[self.after(state, keep)]: keep for keep in keeps}

    def _keeps_from(self, throw: Faces, skipped: bool) -> list[Keep]:
        return self.keeps(State(len(throw), 0, skipped=skipped), throw)

    def _can_be(self, hand: Faces) -> bool:
        return self._shown.issuperset(hand)

    @cached_property
    def _shown(self) -> set[int]:
        """The faces that a die can show once it is aside."""
        return {side for face in self.die.falling for side in self.sides(face)}

    @cached_property
    def _possible_scores(self) -> list[int]:
        return sorted({score for hand, score in self._score_of.items() if self._can_be(hand)})

    @cached_property
    def _numbers(self) -> dict[State, int]:
        return {state: number for number, state in enumerate(self.states)}
