"""Exact numbers: whole numerators over one denominator, which is far quicker than fractions."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import isfinite, lcm
from numbers import Rational, Real
from typing import TYPE_CHECKING, Generic, NamedTuple, Self, TypeVar

from threes_away.errors import InputError, InputTypeError, quoted

if TYPE_CHECKING:
    from random import Random

Item = TypeVar("Item", bound=Hashable)
Numbers = TypeVar("Numbers", covariant=True)
Listed = TypeVar("Listed")
Number = Fraction | float

_SIMPLE = 10**6  # the largest denominator that a float is taken to stand for
_WRITTEN = r"[-+]?([0-9]+(/0*[1-9][0-9]*)?|[0-9]*\.[0-9]+)"


class Scaled(NamedTuple, Generic[Numbers]):
    """Numbers in order, over one denominator. They are integers if `exact`, and else floats."""

    numbers: Numbers
    denominator: int
    exact: bool = True


def floats(numbers: Listed) -> Scaled[Listed]:
    """Floats, in the form that exact numbers have."""
    return Scaled(numbers, 1, exact=False)


def scaled(values: Iterable[Number]) -> Scaled[list[int]]:
    """Numbers over their least common denominator."""
    ratios = [value.as_integer_ratio() for value in values]
    common = lcm(*{denominator for _, denominator in ratios})
    return Scaled([number * (common // denominator) for number, denominator in ratios], common)


class Weights(Mapping[Item, Fraction]):
    """The chance of each item: its ways, out of the total of all ways."""

    def __init__(self, ways: Mapping[Item, int]) -> None:
        self.ways, self.total = ways, sum(ways.values())

    @classmethod
    def mixed(cls, parts: "Sequence[tuple[int, Weights[Item]]]") -> Self:
        """Pick a part by its ways, and then an item from it."""
        total = lcm(*{part.total for _, part in parts})
        ways: dict[Item, int] = {}
        for share, part in parts:
            share *= total // part.total
            for item, count in part.ways.items():
                ways[item] = ways.get(item, 0) + share * count
        return cls(ways)

    def pick(self, chance: "Random") -> Item:
        """One item, at random. A sure thing uses up no randomness."""
        items = list(self.ways)
        shares = [ways / self.total for ways in self.ways.values()]
        return chance.choices(items, shares)[0] if items[1:] else items[0]

    def __getitem__(self, item: Item) -> Fraction:
        if item not in self.ways:
            raise KeyError(item)
        return Fraction(self.ways[item], self.total)

    def __iter__(self) -> Iterator[Item]:
        return iter(self.ways)

    def __len__(self) -> int:
        return len(self.ways)

    def __repr__(self) -> str:
        return repr(dict(self))


def parse_fraction(name: str, given: object) -> Fraction:
    """The number that was meant: the float 1/3 is one third, and 0.1 is one tenth."""
    if isinstance(given, Rational):
        return Fraction(int(given.numerator), int(given.denominator))
    if isinstance(given, Real) and isfinite(number := float(given)):
        simple = Fraction(number).limit_denominator(_SIMPLE)
        close = abs(float(simple) - number) <= abs(number) * 2**-50  # 1 - 2/3 is a last bit off
        return simple if close else Fraction(repr(number))
    text = str(given).strip()
    if len(text) <= 40 and re.fullmatch(_WRITTEN, text):
        return Fraction(text)
    error = InputError if isinstance(given, str | Real) else InputTypeError
    raise error(f"{name} must be a number, as in 2, 0.5 or 1/3, not {quoted(given)}")
