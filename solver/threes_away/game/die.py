"""A die: what each face counts, and how often it falls."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from math import gcd
from typing import TypeVar

from threes_away.errors import InputError, InputTypeError, option, quoted, whole_number
from threes_away.game.exact import Weights, parse_fraction, scaled

Faces = tuple[int, ...]
Item = TypeVar("Item")

MOST_FACES = 20
MOST_POINTS = 100
MOST_WAYS = 10**9  # the sum of the weights, as whole numbers in lowest terms


@dataclass(frozen=True, init=False)
class Die:
    """Face 1 counts `points[0]` and falls with `weights[0]`, and so on. No weights is a fair die.

    >>> Die([1, 2, 0, 4, 5, 6], weights=[0.5, 0.5, 1, 0.5, 0.5, 0.5])
    Die(points=(1, 2, 0, 4, 5, 6), weights=(1, 1, 2, 1, 1, 1))
    """

    points: tuple[int, ...]
    weights: tuple[int, ...]

    def __init__(
        self, points: Iterable[int], weights: Iterable[Fraction | float | str] | None = None
    ) -> None:
        listed = _listed("points", points)
        if not 1 <= len(listed) <= MOST_FACES:
            raise InputError(f"a die has from 1 to {MOST_FACES} faces, not {len(listed):,}")
        counts = tuple(whole_number("a face's points", each, 0, MOST_POINTS) for each in listed)
        given = [1] * len(counts) if weights is None else _listed("weights", weights)
        if len(given) != len(counts):
            raise InputError(f"there are {len(given)} weights for {len(counts)} faces")
        whole = scaled(parse_fraction("a weight", each) for each in given).numbers
        if min(whole) < 0 or not any(whole):
            raise InputError("no weight may be below 0, and at least one must be above")
        common = gcd(*whole)
        if sum(whole) > MOST_WAYS * common:
            raise InputError(f"as whole numbers the weights sum to over {MOST_WAYS:,}: round them")
        object.__setattr__(self, "points", counts)
        object.__setattr__(self, "weights", tuple(each // common for each in whole))

    @property
    def faces(self) -> range:
        """The faces' numbers."""
        return range(1, len(self.points) + 1)

    @property
    def ways(self) -> int:
        """The sum of the weights."""
        return sum(self.weights)

    @property
    def is_fair(self) -> bool:
        """Whether every face falls as often as any other."""
        return min(self.weights) == max(self.weights)

    @cached_property
    def falling(self) -> Faces:
        """The faces that can be thrown."""
        return tuple(face for face in self.faces if self.weights[face - 1])

    @cached_property
    def zero_face(self) -> int | None:
        """The first face that counts 0."""
        return self.points.index(0) + 1 if 0 in self.points else None

    def points_of(self, face: int) -> int:
        """What the die counts when it lies with this face up."""
        return self.points[face - 1]

    def total(self, faces: Iterable[int]) -> int:
        """What these dice count together."""
        return sum([self.points[face - 1] for face in faces])

    def underside(self, face: int) -> int:
        """The face opposite."""
        return len(self.points) + 1 - face

    def lowest_first(self, faces: Iterable[int]) -> Faces:
        """Faces in the order of their points."""
        return tuple(sorted(faces, key=self.place_of.__getitem__))

    @cached_property
    def place_of(self) -> dict[int, int]:
        """Each face's place in the order of points, from 0."""
        return {face: place for place, face in enumerate(sorted(self.faces, key=self.points_of))}

    def throws(self, dice: int) -> Weights[Faces]:
        """Each sorted throw of this many dice, with its chance."""
        return _throws(self, dice)


@cache
def usual_die(zero_face: int) -> Die:
    """A fair six-sided die that counts its pips, but for one face."""
    return Die([0 if face == zero_face else face for face in range(1, 7)])


@lru_cache(maxsize=64)
def _throws(die: Die, dice: int) -> Weights[Faces]:
    if not dice:
        return Weights({(): 1})
    found = {}
    for fewer, ways in _throws(die, dice - 1).ways.items():
        for face in die.falling:
            if not fewer or face >= fewer[-1]:
                orders = ways * dice // (fewer.count(face) + 1)
                found[*fewer, face] = orders * die.weights[face - 1]
    return Weights(found)


def _listed(name: str, given: Iterable[Item]) -> list[Item]:
    # A pandas Series is read in its own order, which is the faces' only if its labels are sorted.
    labels = list(getattr(given, "keys", list)())
    by_label = isinstance(given, Mapping) or labels not in (
        [*range(n, n + len(labels))] for n in (0, 1)
    )
    if by_label or isinstance(given, str | Set) or not isinstance(given, Iterable):
        raise InputTypeError(
            f"{option(name)} must be a list with each face in order, not {quoted(given)}"
        )
    return list(given)
