"""One turn: its states, its throws and the legal keeps.

A state is (dice left, points set aside). States are numbered row by row: first the final scores,
then the moon, then the states with one die left, two dice left and so on, each row by rising
points. Of two keeps, the one that leads to the lower number has more dice or else fewer points,
so this order is also the tie-break between moves of equal value.
"""

from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import accumulate, combinations_with_replacement
from math import factorial, prod
from typing import NamedTuple

from threes_away.errors import InputError
from threes_away.game.dice import Faces, spaced
from threes_away.game.rules import FACES, Rules, points_of, sides_of, top_score


class Keep(NamedTuple):
    """Dice to set aside."""

    faces: Faces  # as they lie once set aside, lowest first
    points: int


@cache
def row_starts(dice: int, top: int) -> tuple[int, ...]:
    """The number of state (left, 0) for each `left`, and last the count of all states."""
    widths = [top + 2] + [top - 6 * left + 1 for left in range(1, dice + 1)]
    return (0, *accumulate(widths))


def state_count(rules: Rules) -> int:
    """How many states a turn has."""
    return row_starts(rules.dice, top_score(rules))[-1]


def state_of(rules: Rules, left: int, points: int) -> int:
    """The number of a state."""
    return row_starts(rules.dice, top_score(rules))[left] + points


def moon_state(rules: Rules) -> int:
    """The number of the state in which a moon has taken the pot."""
    return top_score(rules) + 1


def is_moon(rules: Rules, thrown: int, total: int) -> bool:
    """Whether reaching `total` from a throw of this many dice takes the pot at once."""
    allowed = rules.moon == "build" or (rules.moon == "throw" and thrown == rules.dice)
    return allowed and total == top_score(rules)


def is_bust(rules: Rules, limit: int, left: int, points: int) -> bool:
    """Whether the points set aside end the turn, `limit` being the highest score that counts."""
    building_moon = rules.moon == "build" and points == 6 * (rules.dice - left)
    return points > limit and not building_moon


def state_after(rules: Rules, left: int, points: int, keep: Keep) -> int:
    """The state that a keep leads to."""
    if is_moon(rules, left, points + keep.points):
        return moon_state(rules)
    return state_of(rules, left - len(keep.faces), points + keep.points)


def turn_ways(dice: int) -> int:
    """A common denominator for the chances of a turn: 6 to the most dice that it can throw."""
    return int(6 ** (dice * (dice + 1) // 2))


@cache
def possible_points(rules: Rules, dice: int) -> frozenset[int]:
    """The totals that this many dice can have."""
    if dice == 0:
        return frozenset([0])
    fewer = possible_points(rules, dice - 1)
    return frozenset(total + points_of(rules, face) for total in fewer for face in FACES)


def live_points(rules: Rules, limit: int, left: int) -> list[int]:
    """The points that a player who is not bust can have aside with this many dice left."""
    totals = possible_points(rules, rules.dice - left)
    return sorted(points for points in totals if not is_bust(rules, limit, left, points))


@cache
def throws_of(dice: int) -> dict[Faces, int]:
    """Each sorted throw, with the number of ways to throw it."""
    return {
        throw: factorial(dice) // prod(map(factorial, Counter(throw).values()))
        for throw in combinations_with_replacement(FACES, dice)
    }


def lowest_first(rules: Rules, faces: Faces) -> Faces:
    """Faces in the order of their points."""
    return tuple(sorted(faces, key=lambda face: points_of(rules, face)))


def lowest_sides(rules: Rules, throw: Faces) -> Faces:
    """A throw with each die on its cheapest allowed side, lowest first."""
    return lowest_first(rules, tuple(lowest_first(rules, sides_of(rules, f))[0] for f in throw))


def keep_of(rules: Rules, throw: Faces, faces: Faces) -> Keep:
    """The keep that sets these faces aside, if the throw allows it."""
    if not faces:
        raise InputError("at least one die must be kept")
    spare = list(throw)
    for face in faces:
        sides = [side for side in sides_of(rules, face) if side in spare]
        if not sides:
            raise InputError(f"{spaced(faces)} cannot be kept from a throw of {spaced(throw)}")
        spare.remove(sides[0])
    return Keep(lowest_first(rules, faces), sum([points_of(rules, face) for face in faces]))


def legal_keeps(rules: Rules, throw: Faces) -> tuple[Keep, ...]:
    """Every distinct keep from a throw, in the order of their dice's points."""
    alike = Counter(tuple(sorted(sides_of(rules, face))) for face in throw)
    choices: list[Faces] = [()]
    for sides, count in alike.items():
        points = [points_of(rules, side) for side in sides]
        some = [c for k in range(count + 1) for c in combinations_with_replacement(points, k)]
        choices = [chosen + more for chosen in choices for more in some]
    ordered = sorted(sorted(chosen) for chosen in choices if chosen)
    return tuple(Keep(tuple([p or rules.zero_face for p in each]), sum(each)) for each in ordered)


@cache
def steps_for(rules: Rules) -> Callable[[Faces], dict[int, Keep]]:
    """For a sorted throw: each state that it leads to from no points aside, with a keep for it."""

    # A throw of many dice has hundreds of steps, so fewer of those are remembered.
    @lru_cache(maxsize=4096 if rules.dice <= 8 else 256)
    def steps(throw: Faces) -> dict[int, Keep]:
        starts, left = row_starts(rules.dice, top_score(rules)), len(throw)
        keeps = reversed(legal_keeps(rules, throw))  # so that the first of like keeps is left
        return {starts[left - len(keep.faces)] + keep.points: keep for keep in keeps}

    return steps


def dice_to_turn(throw: Faces, keep: Faces) -> Faces:
    """The fewest thrown dice that must be turned over to make this keep."""
    spare, turned = list(throw), []
    for face in keep:
        if face in spare:
            spare.remove(face)
        else:
            turned.append(7 - face)
    return tuple(turned)
