"""The die, the scoring and which score wins, written again for the proof and the simulator.

This is separate from game/ on purpose, so that a mistake there cannot hide from the checks.

The dice set aside are summed up in one number, their *tally*. Normally that is their points: 3 1 4
has a tally of 5. A scoring such as Midnight depends on the faces themselves. Each face then adds a
code, chosen so that different hands of the same size have different sums.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement

from threes_away.game.rules import Rules

Hand = tuple[int, ...]


def midnight(hand: Hand) -> int:
    """Return a hand's Midnight score: 0 without a 1 and a 4, or else the sum of the other dice."""
    left = list(hand)
    for needed in (1, 4):
        if needed not in left:
            return 0
        left.remove(needed)
    return sum(left)


class Statement:
    """The checker's own version of the rules of a turn: the die, the scores and which is better.

    This class ignores the house rule in which a player calls that the undersides of the dice count.
    For such a game, pass `rules` that describe the die by those undersides.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules, self.dice, die = rules, rules.dice, rules.die
        usual = [0 if face == rules.zero_face else face for face in range(1, 7)]
        self.points = list(die.points) if die else usual
        self.weights = list(die.weights) if die else [1] * 6
        self.faces, self.ways = range(1, len(self.points) + 1), sum(self.weights)
        self.most = max(*self.points, len(self.points))  # the most per die that a table lists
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
        """Return every distinct throw of `dice` dice, each as a sorted tuple of faces."""
        return list(combinations_with_replacement(self.faces, dice))

    def score(self, hand: Hand) -> int:
        """Return the final score of a complete hand of dice."""
        if callable(self.rules.scoring):
            return self.rules.scoring(hand)
        return {None: self.tally, "midnight": midnight}[self.rules.scoring](hand)

    def tally(self, faces: Iterable[int]) -> int:
        """Return one integer that sums up some dice. Normally it is their points: 5 for 3 1 4.

        Under a scoring such as Midnight, the faces themselves matter, so it is a code for the
        faces. Two different sets of the same number of dice have different codes. The codes are in
        the same order as the sorted faces: 1 1 4 has a lower code than 1 2 2.
        """
        if not self.rules.scoring:
            return sum(self.points[face - 1] for face in faces)
        base, last = self.dice + 1, self.faces[-1]
        return sum(int(base ** (last - 1) - base ** (last - face)) for face in faces)

    def tallies(self, dice: int) -> Sequence[int]:
        """Return, in rising order, every tally that a table lists for `dice` dice set aside.

        A tally is normally the dice's points, so two ordinary dice give 0 to 12. Under a scoring
        such as Midnight it is a code for their faces, and there is one for each distinct set of
        faces.
        """
        if self.rules.scoring:
            return sorted(map(self.tally, self.hands(dice)))
        return range(self.most * dice + 1)

    def final(self, tally: int) -> int:
        """Return the index in `outcomes` of the score of a complete hand.

        `tally` is the hand's points. Under a scoring, it is the code that `tally()` gives the hand.
        """
        return self._finals[tally]

    def beats(self, score: int, other: int) -> bool:
        """Return whether `score` is strictly better than `other`."""
        return score > other if self.sign > 0 else score < other

    def is_zero(self, score: int | None) -> bool:
        """Return whether `score` is a 0 in a game where the fewest points win.

        Such a 0 is special: it can make everyone pay an ante, and a tie on it goes to a play-off.
        """
        return self.can_bust and score == 0

    def aside_text(self, dice: int, tally: int) -> str:
        """Describe the dice set aside, for an error message: "5 points", or the faces "1 4 6"."""
        if not self.rules.scoring:
            return "1 point" if tally == 1 else f"{tally} points"
        hand = next(each for each in self.hands(dice) if self.tally(each) == tally)
        return " ".join(map(str, hand)) or "nothing"


statement_of = lru_cache(maxsize=64)(Statement)
