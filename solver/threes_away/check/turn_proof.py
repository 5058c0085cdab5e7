"""The proof of one turn: does the stored play maximise this payoff, and are its values right?

All is worked out from the rules, in integers, over every legal keep. The rules are stated again
here on purpose, so that a mistake in the solver's reading of them cannot hide.
"""

from array import array
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations_with_replacement, pairwise
from math import factorial, lcm, prod
from typing import NamedTuple

from threes_away.errors import ThreesError
from threes_away.game.rules import Rules
from threes_away.game.solution import SolvedTurn

# Dice left, whether the last keep was not a skip, and points aside. The moon is one point past the
# top score. In this order, states sort as ties between moves are broken.
State = tuple[int, bool, int]
Throw = tuple[int, ...]
DIE = 128  # a keep is coded as DIE * its dice + its points


class ProofError(ThreesError):
    """A table that is not what it claims to be."""


class TurnProof(NamedTuple):
    """What the stored play is worth, what the best play would gain, and where it ends."""

    value: Fraction
    gain: Fraction
    chances: list[Fraction]  # of each final score, then of the moon


@cache
def keeps_from(rules: Rules, throw: Throw) -> Sequence[int]:
    """Every keep, an empty one too: the last die is left or taken, on top of any of the others'."""
    if not throw:
        return [0]
    sides = {throw[-1], 7 - throw[-1]} if rules.bottoms == "flip" else {throw[-1]}
    fates = [0, *(DIE + (0 if side == rules.zero_face else side) for side in sides)]
    if rules.keep_zeros and throw[-1] == rules.zero_face:
        fates = [DIE]
    return array("H", {keep + last for keep in keeps_from(rules, throw[:-1]) for last in fates})


@cache
def throws(rules: Rules, dice: int, fewest: int) -> list[tuple[Throw, int, Sequence[int]]]:
    """Each throw, with the ways to throw it and its keeps of at least `fewest` dice."""
    return [
        (each, factorial(dice) // prod(map(factorial, Counter(each).values())), keeps)
        for each in combinations_with_replacement(range(1, 7), dice)
        for keeps in [array("H", [k for k in keeps_from(rules, each) if k >= DIE * fewest])]
    ]


def fewest_kept(rules: Rules, state: State) -> int:
    """The fewest dice that may be kept: two after a skip, and none where a skip is allowed."""
    left, unskipped, _ = state
    return 2 if not unskipped else 0 if rules.skip and left >= 2 else 1


def levels(rules: Rules) -> list[list[State]]:
    """The states that throw, in groups that lead only to earlier groups or to the end."""
    return [
        [(left, unskipped, points) for points in range(6 * (rules.dice - left) + 1)]
        for left in range(1, rules.dice + 1)
        for unskipped in ([False, True] if rules.skip and left >= 2 else [True])
    ]


def total_ways(rules: Rules) -> int:
    """Enough factors of 6 for every die that a turn can throw."""
    return int(6 ** sum(level[0][0] for level in levels(rules)))


@cache
def keeps_to(rules: Rules, state: State) -> dict[State, int]:
    """Each state that can follow, with the keep that leads to it."""
    (left, unskipped, points), top = state, 6 * rules.dice
    keeps = {
        (left - dice, dice > 0, points + more): DIE * dice + more
        for dice in range(fewest_kept(rules, state), left + 1)
        for more in range(6 * dice + 1)
    }
    first_throw = left == rules.dice and unskipped
    if (rules.moon == "build" or (rules.moon == "throw" and first_throw)) and (
        0,
        True,
        top,
    ) in keeps:
        keeps[0, True, top + 1] = keeps.pop((0, True, top))
    return keeps


@lru_cache(maxsize=8192)
def first_choices(
    rules: Rules, dice: int, fewest: int, preference: tuple[int, ...]
) -> list[tuple[int, int]]:
    """The ways that each place in a list of keeps is the first that a throw allows."""
    place = {keep: index for index, keep in enumerate(preference)}.__getitem__
    used = [0] * len(preference)
    for _, ways, keeps in throws(rules, dice, fewest):
        used[min(map(place, keeps))] += ways
    return [(index, ways) for index, ways in enumerate(used) if ways]


def play(rules: Rules, state: State, rank: dict[State, int]) -> list[tuple[State, int]]:
    """Where a player goes who always takes the lowest rank in reach, and in how many ways."""
    keeps = keeps_to(rules, state)
    order = sorted(keeps, key=rank.__getitem__)
    choices = first_choices(
        rules, state[0], fewest_kept(rules, state), tuple(map(keeps.__getitem__, order))
    )
    return [(order[index], ways) for index, ways in choices]


def mean(values: dict[State, int], moves: list[tuple[State, int]], dice: int) -> int:
    """The mean over a throw. Values carry enough factors of 6 for this to divide exactly."""
    total: int = sum([ways * values[target] for target, ways in moves]) // 6**dice
    return total


def by_merit(values: dict[State, int]) -> list[State]:
    """Best first. Among equals: fewest dice left, then fewest points."""
    return sorted(sorted(values), key=values.__getitem__, reverse=True)


def best_chances(rules: Rules, payoff: list[Fraction]) -> list[Fraction]:
    """The chance of each score, and then of the moon, under best play."""
    scale = total_ways(rules) * lcm(*(each.denominator for each in payoff))
    best, played = {(0, True, score): int(each * scale) for score, each in enumerate(payoff)}, {}
    for level in levels(rules):
        merit = {state: place for place, state in enumerate(by_merit(best))}
        for state in level:
            played[state] = play(rules, state, merit)
            best[state] = mean(best, played[state], state[0])
    return _chances(rules, played)


def _chances(rules: Rules, played: dict[State, list[tuple[State, int]]]) -> list[Fraction]:
    total = total_ways(rules)
    reach = Counter({(rules.dice, True, 0): total})
    for state in reversed(played):
        for target, ways in played[state]:
            reach[target] += reach[state] // 6 ** state[0] * ways
    return [Fraction(reach[0, True, score], total) for score in range(6 * rules.dice + 2)]


def prove_turn(
    rules: Rules,
    turn: SolvedTurn,
    payoff: list[Fraction],
    tallies: list[list[bool]],
    allowance: float,
    sign: int = 1,
) -> TurnProof:
    """Check every state. `payoff` and `tallies` have an entry for each score, then for the moon.

    `tallies` marks the outcomes that the stored ways count. A value may be off by `allowance`,
    and is stored times `sign`.
    """
    top, total = 6 * rules.dice, total_ways(rules)
    finals = [(0, True, score) for score in range(top + 2)]
    later = [state for level in levels(rules) for state in level]
    rank = dict(zip(finals + later, turn.ranks, strict=True))
    scale = total * lcm(*(each.denominator for each in payoff))
    slack = 2 * Fraction(allowance) * scale // 1
    value = {
        state: each.numerator * (scale // each.denominator)
        for state, each in zip(finals, payoff, strict=True)
    }
    best = dict(value)
    counts = [{s: total * mark for s, mark in zip(finals, row, strict=True)} for row in tallies]

    played = {}
    for level in levels(rules):
        merit = {state: place for place, state in enumerate(by_merit(best))}
        agrees = list(merit) == sorted(merit, key=rank.__getitem__)
        for state in level:
            left = state[0]
            played[state] = play(rules, state, rank)
            perfect = played[state] if agrees else play(rules, state, merit)
            best[state] = mean(best, perfect, left)
            for each in (value, *counts):
                each[state] = mean(each, played[state], left)
            if best[state] - value[state] > slack or (not allowance and played[state] != perfect):
                raise _wrong_move(rules, state, rank, best)

    numbers, denominator, is_exact = turn.values
    for index, state in enumerate(finals + later):
        place = f"{state[0]} dice left and {aside(state)}"
        true, stored = sign * value[state], numbers[index] / denominator
        if is_exact:
            right = numbers[index] * scale == true * denominator
        else:  # the nearest float, if there is no allowance
            right = abs(stored - true / scale) <= allowance
        if not right:
            raise ProofError(f"{place}: the value is {true / scale!r}, but {stored!r} is stored")
        if counts and [turn.leads[index], turn.ties[index]] != [each[state] for each in counts]:
            raise ProofError(f"{place}: the stored chances to beat and to tie are wrong")
    for first, second in pairwise(sorted(rank, key=rank.__getitem__)):
        tie_broken_wrongly = not allowance and value[first] == value[second] and second < first
        if (
            value[second] - value[first] > slack
            or tie_broken_wrongly
            or rank[first] == rank[second]
        ):
            raise ProofError(
                f"{first[0]} dice left and {aside(first)} is wrongly ranked "
                f"before {second[0]} and {aside(second)}"
            )

    start = (rules.dice, True, 0)
    return TurnProof(
        Fraction(value[start], scale),
        Fraction(best[start] - value[start], scale),
        _chances(rules, played),
    )


def aside(state: State) -> str:
    """A state's points, for a message."""
    return f"{state[2]} points aside" + ("" if state[1] else " after a skip")


def _wrong_move(
    rules: Rules, state: State, rank: dict[State, int], best: dict[State, int]
) -> ProofError:
    """Name the throw on which the stored play loses most."""
    targets, found = {keep: to for to, keep in keeps_to(rules, state).items()}, []
    for throw, _, keeps in throws(rules, state[0], fewest_kept(rules, state)):
        options = sorted(targets[keep] for keep in keeps)
        made, right = min(options, key=rank.__getitem__), max(options, key=best.__getitem__)
        found.append((best[right] - best[made], made != right, throw, made, right))
    *_, throw, made, right = max(found)
    return ProofError(
        f"{aside(state)}, throw {' '.join(map(str, throw))}: the table keeps "
        f"{state[0] - made[0]} dice for a total of {made[2]}, but keeping "
        f"{state[0] - right[0]} for a total of {right[2]} is best"
    )
