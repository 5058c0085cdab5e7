"""A scoring: a function from the final dice, sorted, to a whole number."""

import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from itertools import combinations_with_replacement
from math import comb
from typing import Self

from threes_away.errors import InputError, whole_number
from threes_away.game.die import Faces

ScoringFunction = Callable[[Faces], int]

MOST_HAND_DICE, MOST_HANDS, LARGEST_SCORE = 10, 2_500, 10**9


def midnight(dice: Faces) -> int:
    """A 1 and a 4 must be kept, and the other dice are summed."""
    return sum(dice) - 5 if 1 in dice and 4 in dice else 0


BUILT_IN: dict[str, ScoringFunction] = {"midnight": midnight}


def hands_of(dice: int, faces: int) -> Iterator[Faces]:
    """Every sorted hand of this many dice, the lowest faces first."""
    return combinations_with_replacement(range(1, faces + 1), dice)


def check_hands(dice: int, faces: int, what: str) -> None:
    """Refuse more hands than can be told apart. `what` names the thing that needs them."""
    if dice > MOST_HAND_DICE:
        raise InputError(f"the limit for {what} is {MOST_HAND_DICE} dice, not {dice}")
    if (count := comb(dice + faces - 1, dice)) > MOST_HANDS:
        raise InputError(
            f"{dice} dice of {faces} faces make {count:,} hands, "
            f"and the limit for {what} is {MOST_HANDS:,}"
        )


@dataclass(frozen=True)
class OwnScoring:
    """A user's function, by what it returned. It is asked once for each hand."""

    name: str
    dice: int
    faces: int
    scores: tuple[int, ...] = field(repr=False)  # in the order of `hands_of`
    function: ScoringFunction | None = field(default=None, compare=False, repr=False)

    @classmethod
    def of(cls, given: ScoringFunction, dice: int, faces: int) -> Self:
        """The scoring that a function gives these dice."""
        name = getattr(given, "label", None) or f"{getattr(given, '__name__', 'a function')}()"
        if isinstance(given, cls):
            if (given.dice, given.faces) == (dice, faces):
                return given
            if given.function is None:
                raise InputError(f"the scoring {given.name} is for other dice")
            name, given = given.name, given.function
        with redirect_stdout(sys.stderr):  # its printing must not spoil the answer
            scores = tuple(_score(given, name, hand) for hand in hands_of(dice, faces))
        return cls(name, dice, faces, scores, given)

    @classmethod
    def listed(cls, dice: int, faces: int, scores: list[int]) -> Self:
        """The scoring that a table lists."""
        check_hands(dice, faces, "a scoring")
        by_hand = dict(zip(hands_of(dice, faces), scores, strict=True))
        return cls.of(by_hand.__getitem__, dice, faces).unnamed()

    def __call__(self, dice: Faces) -> int:
        return self.by_hand[tuple(sorted(dice))]

    @cached_property
    def by_hand(self) -> dict[Faces, int]:
        """Each hand's score."""
        return dict(zip(hands_of(self.dice, self.faces), self.scores, strict=True))

    @cached_property
    def mark(self) -> str:
        """What a stored file calls it. It changes with any score, and names nothing to run."""
        return f"own-{sha256(repr(self.scores).encode()).hexdigest()[:24]}"

    def unnamed(self) -> Self:
        """The scoring under its mark, and so equal to any other that returns the same."""
        return replace(self, name=self.mark)

    def __hash__(self) -> int:
        return hash(self.mark)


@dataclass(frozen=True)
class FromFile:
    """A function that goes by the name `file.py:function`."""

    label: str
    function: ScoringFunction

    def __call__(self, dice: Faces) -> int:
        return self.function(dice)


def _score(function: ScoringFunction, name: str, hand: Faces) -> int:
    from threes_away.user_code import what, where

    code = getattr(getattr(function, "function", function), "__code__", None)
    asked = f"at dice {' '.join(map(str, hand))}"
    try:
        score = function(hand)
    except (Exception, SystemExit) as error:
        place = where(error, code and code.co_filename)
        raise InputError(f"the scoring {name} fails{place} ({what(error)}) {asked}") from None
    try:
        return whole_number("a score", score, -LARGEST_SCORE, LARGEST_SCORE)
    except InputError as error:
        place = f" in {code.co_filename}, line {code.co_firstlineno}," if code else ""
        raise InputError(f"the scoring {name}{place} is wrong {asked}: {error}") from None
