"""The die, the scoring and the order of scores, stated afresh for the proof and the simulator.

What is aside is one number, its *tally*, to which each die adds its own. That is its points, or
under a scoring a number so spaced that the sum tells which dice they were.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement

from threes_away.game.rules import Rules

Hand = tuple[int, ...]


def midnight(hand: Hand) -> int:
    """Take out a 1 and a 4, and add up what is left."""
    left = list(hand)
    for needed in (1, 4):
        if needed not in left:
            return 0
        left.remove(needed)
    return sum(left)


class Statement:
    """A table's rules, in which any call of bottoms is already made."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.dice, die = rules, rules.dice, rules.die
        usual = [0 if face == rules.zero_face else face for face in range(1, 7)]
        self.points = list(die.points) if die else usual
        self.weights = list(die.weights) if die else [1] * 6
        self.faces, self.ways = range(1, len(self.points) + 1), sum(self.weights)
        self.most = max(*self.points, len(self.points))  # that a table has room for, in one die
        self.sign = {"lowest": -1, "highest": 1}[rules.wins]
        self.can_bust = rules.wins == "lowest" and rules.scoring is None
        self.scores: Sequence[int] = range(self.most * self.dice + 1)
        self.outcomes: list[int | None] = [*self.scores, None]  # in a table's order; None is a moon
        self._finals: Sequence[int] | dict[int, int] = self.scores
        if rules.scoring:
            scored = {self.tally(hand): self.score(hand) for hand in self.hands(self.dice)}
            self.scores = sorted(set(scored.values()))
            self.outcomes = [*self.scores]
            self._finals = {tally: self.scores.index(score) for tally, score in scored.items()}
        self.best_first = self.scores[:: -self.sign]

    def hands(self, dice: int) -> list[Hand]:
        """Every sorted hand, or throw, of this many dice."""
        return list(combinations_with_replacement(self.faces, dice))

    def score(self, hand: Hand) -> int:
        """What some final dice score."""
        if callable(self.rules.scoring):
            return self.rules.scoring(hand)
        return {None: self.tally, "midnight": midnight}[self.rules.scoring](hand)

    def tally(self, faces: Iterable[int]) -> int:
        """Under a scoring, of hands of one size the one with the lowest faces has the least."""
        if not self.rules.scoring:
            return sum(self.points[face - 1] for face in faces)
        base, last = self.dice + 1, self.faces[-1]
        return sum(int(base ** (last - 1) - base ** (last - face)) for face in faces)

    def tallies(self, dice: int) -> Sequence[int]:
        """All that a table lists for this many dice, rising."""
        if self.rules.scoring:
            return sorted(map(self.tally, self.hands(dice)))
        return range(self.most * dice + 1)

    def final(self, tally: int) -> int:
        """The place among `outcomes` of a final tally's score."""
        return self._finals[tally]

    def beats(self, score: int, other: int) -> bool:
        """Whether one score is better than another."""
        return score > other if self.sign > 0 else score < other

    def is_zero(self, score: int | None) -> bool:
        """Whether a score calls an ante, and if it is shared a play-off."""
        return self.can_bust and score == 0

    def aside_text(self, dice: int, tally: int) -> str:
        """What is aside, for a message."""
        if not self.rules.scoring:
            return f"{tally} points"
        hand = next(each for each in self.hands(dice) if self.tally(each) == tally)
        return " ".join(map(str, hand)) or "nothing"


statement_of = lru_cache(maxsize=64)(Statement)
