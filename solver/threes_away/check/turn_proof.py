"""The proof of one turn: does the stored play maximise this payoff, and are its values right?

All is worked out from the rules, in integers, over every legal keep. The rules are stated again
here on purpose, so that a mistake in the solver's reading of them cannot hide.
"""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import pairwise
from math import factorial, lcm, prod
from typing import NamedTuple

from threes_away.check.statement import Statement
from threes_away.errors import ThreesError
from threes_away.game.solution import SolvedTurn

# Dice left, whether the last keep was not a skip, and the tally aside, or with no dice left the
# outcome's place. In this order, states sort as ties between moves are broken.
State = tuple[int, bool, int]
Throw = tuple[int, ...]
Moves = list[tuple[State, int]]  # where play goes from a state, and in how many ways


class ProofError(ThreesError):
    """A table that is not what it claims to be."""


class Payoff(NamedTuple):
    """What each outcome is worth, in whole numbers over one denominator."""

    numbers: list[int]
    denominator: int

    @classmethod
    def of(cls, values: Sequence[Fraction]) -> "Payoff":
        """These fractions, over their least common denominator."""
        common = lcm(*(each.denominator for each in values))
        return cls([each.numerator * (common // each.denominator) for each in values], common)


class TurnProof(NamedTuple):
    """What the stored play is worth, what the best play would gain, and where it ends."""

    value: Fraction
    gain: Fraction
    ways: list[int]  # to each of the statement's outcomes, out of `total_ways`


@cache
def unit(game: Statement) -> int:
    """A keep is coded as this times its dice, plus its tally."""
    return game.tallies(game.dice)[-1] + 1


def packed(game: Statement, keeps: Iterable[int]) -> Sequence[int]:
    """Keeps in little memory, since 20 dice have millions."""
    return array("H" if unit(game) * (game.dice + 1) < 2**16 else "Q", keeps)


@cache
def keeps_from(game: Statement, throw: Throw) -> Sequence[int]:
    """Every keep, an empty one too: the last die is left or taken, on top of any of the others'."""
    if not throw:
        return [0]
    face, rules = throw[-1], game.rules
    sides = {face, game.faces[-face]} if rules.bottoms == "flip" else {face}
    fates = [0, *(unit(game) + game.tally([side]) for side in sides)]
    if rules.keep_zeros and game.points[face - 1] == 0:
        fates = [unit(game)]
    return packed(game, {keep + last for keep in keeps_from(game, throw[:-1]) for last in fates})


@cache
def throws(game: Statement, dice: int, fewest: int) -> list[tuple[Throw, int, Sequence[int]]]:
    """Each throw, with the ways to throw it and its keeps of at least `fewest` dice."""
    found, least = [], unit(game) * fewest
    for each in game.hands(dice):
        orders = factorial(dice) // prod(map(factorial, Counter(each).values()))
        keeps = packed(game, [keep for keep in keeps_from(game, each) if keep >= least])
        found.append((each, orders * prod(game.weights[face - 1] for face in each), keeps))
    return found


def fewest_kept(game: Statement, state: State) -> int:
    """The fewest dice that may be kept: two after a skip, and none where a skip is allowed."""
    left, unskipped, _ = state
    return 2 if not unskipped else 0 if game.rules.skip and left >= 2 else 1


@cache
def levels(game: Statement) -> list[list[State]]:
    """The states that throw, in groups that lead only to earlier groups or to the end."""
    return [
        [(left, unskipped, tally) for tally in game.tallies(game.dice - left)]
        for left in range(1, game.dice + 1)
        for unskipped in ([False, True] if game.rules.skip and left >= 2 else [True])
    ]


@cache
def finals(game: Statement) -> list[State]:
    """The states in which a turn ends."""
    return [(0, True, place) for place in range(len(game.outcomes))]


@cache
def total_ways(game: Statement) -> int:
    """The die's ways, as a factor for every die that a turn can throw."""
    return int(game.ways ** sum(level[0][0] for level in levels(game)))


@cache
def keeps_to(game: Statement, state: State) -> tuple[list[int], list[State]]:
    """Each keep, and the state that it leads to."""
    (left, unskipped, tally), moon = state, game.rules.moon
    allows_moon = moon == "build" or (moon == "throw" and left == game.dice and unskipped)
    keeps, targets = [], list[State]()
    for dice in range(fewest_kept(game, state), left + 1):
        for more in game.tallies(dice):
            keeps.append(unit(game) * dice + more)
            if dice < left:
                targets.append((left - dice, dice > 0, tally + more))
            elif allows_moon and tally + more == 6 * game.dice:
                targets.append(finals(game)[-1])
            else:
                targets.append((0, True, game.final(tally + more)))
    return keeps, targets


@lru_cache(maxsize=8192)
def first_choices(
    game: Statement, dice: int, fewest: int, preference: tuple[int, ...]
) -> list[tuple[int, int]]:
    """The ways that each place in a list of keeps is the first that a throw allows."""
    place = {keep: index for index, keep in enumerate(preference)}.__getitem__
    used = [0] * len(preference)
    for _, ways, keeps in throws(game, dice, fewest):
        used[min(map(place, keeps))] += ways
    return [(index, ways) for index, ways in enumerate(used) if ways]


def play(game: Statement, state: State, rank: dict[State, int]) -> Moves:
    """Where a player goes who always takes the lowest rank in reach, and in how many ways."""
    keeps, targets = keeps_to(game, state)
    order = sorted(range(len(keeps)), key=list(map(rank.__getitem__, targets)).__getitem__)
    preference = tuple(map(keeps.__getitem__, order))
    choices = first_choices(game, state[0], fewest_kept(game, state), preference)
    return [(targets[order[index]], ways) for index, ways in choices]


@lru_cache(maxsize=1024)  # most turns of a table put the states in the same few orders
def play_level(game: Statement, level: int, order: tuple[State, ...]) -> dict[State, Moves]:
    """The play from each state of a level, by this order of the states before it, best first."""
    rank = {state: place for place, state in enumerate(order)}
    return {state: play(game, state, rank) for state in levels(game)[level]}


def means(
    game: Statement, values: dict[State, int], played: dict[State, Moves]
) -> dict[State, int]:
    """Each state's mean over a throw. Values carry enough factors for this to divide exactly."""
    found = {}
    for state, moves in played.items():
        total = 0
        for target, ways in moves:
            total += ways * values[target]
        found[state] = total // game.ways ** state[0]
    return found


def by_merit(values: dict[State, int]) -> tuple[State, ...]:
    """Best first. Among equals: fewest dice left, then the least tally."""
    return tuple(sorted(sorted(values), key=values.__getitem__, reverse=True))


def best_ways(game: Statement, payoff: list[int]) -> list[int]:
    """The ways to each outcome under best play, out of `total_ways`."""
    best = {end: each * total_ways(game) for end, each in zip(finals(game), payoff, strict=True)}
    played: dict[State, Moves] = {}
    for level in range(len(levels(game))):
        perfect = play_level(game, level, by_merit(best))
        best |= means(game, best, perfect)
        played |= perfect
    return _ways_to_finals(game, played)


def _ways_to_finals(game: Statement, played: dict[State, Moves]) -> list[int]:
    reach = dict.fromkeys([*finals(game), *played], 0) | {(game.dice, True, 0): total_ways(game)}
    for state in reversed(played):
        for_each_way = reach[state] // game.ways ** state[0]
        for target, ways in played[state]:
            reach[target] += for_each_way * ways
    return [reach[final] for final in finals(game)]


def prove_turn(
    game: Statement,
    turn: SolvedTurn,
    payoff: Payoff,
    tallies: list[list[bool]],
    allowance: float,
    sign: int = 1,
) -> TurnProof:
    """Check every state. `payoff` and `tallies` have an entry for each outcome.

    `tallies` marks the outcomes that the stored ways count. A value may be off by `allowance`,
    and is stored times `sign`.
    """
    ends, total = finals(game), total_ways(game)
    later = [state for level in levels(game) for state in level]
    if len(turn.ranks) != len(ends + later):
        raise ProofError(f"there are {len(ends + later)} states, but {len(turn.ranks)} are stored")
    rank = dict(zip(ends + later, turn.ranks, strict=True))
    scale = total * payoff.denominator
    slack = 2 * Fraction(allowance) * scale // 1
    value = {end: each * total for end, each in zip(ends, payoff.numbers, strict=True)}
    best = dict(value)
    counts = [{s: total * mark for s, mark in zip(ends, row, strict=True)} for row in tallies]

    played: dict[State, Moves] = {}
    for level in range(len(levels(game))):
        made = play_level(game, level, tuple(sorted(value, key=rank.__getitem__)))
        perfect = play_level(game, level, by_merit(best))
        own = means(game, value, made)
        best |= own if made is perfect and best == value else means(game, best, perfect)
        value |= own
        played |= made
        for each in counts:
            each |= means(game, each, made)
        for state, moves in made.items():
            if best[state] - value[state] > slack or (not allowance and moves != perfect[state]):
                raise _wrong_move(game, state, rank, best)

    numbers, denominator, is_exact = turn.values
    for index, state in enumerate(ends + later):
        true, stored = sign * value[state], numbers[index] / denominator
        if is_exact:
            right = numbers[index] * scale == true * denominator
        else:  # the nearest float, if there is no allowance
            right = abs(stored - true / scale) <= allowance
        if not right:
            raise ProofError(
                f"{_place(game, state)}: the value is {true / scale!r}, but {stored!r} is stored"
            )
        if counts and [turn.leads[index], turn.ties[index]] != [each[state] for each in counts]:
            raise ProofError(
                f"{_place(game, state)}: the stored chances to beat and to tie are wrong"
            )
    for first, second in pairwise(sorted(rank, key=rank.__getitem__)):
        tie_broken_wrongly = not allowance and value[first] == value[second] and second < first
        if (
            value[second] - value[first] > slack
            or tie_broken_wrongly
            or rank[first] == rank[second]
        ):
            raise ProofError(
                f"{_place(game, first)} is wrongly ranked before {_place(game, second)}"
            )

    start = (game.dice, True, 0)
    return TurnProof(
        Fraction(value[start], scale),
        Fraction(best[start] - value[start], scale),
        _ways_to_finals(game, played),
    )


def _place(game: Statement, state: State) -> str:
    return f"{state[0]} dice left and {aside(game, state)}"


def aside(game: Statement, state: State) -> str:
    """What a state has aside, or its outcome, for a message."""
    left, unskipped, tally = state
    if not left:
        score = game.outcomes[tally]
        return "the moon" if score is None else f"a score of {score}"
    return f"{game.aside_text(game.dice - left, tally)} aside" + (
        "" if unskipped else " after a skip"
    )


def _wrong_move(
    game: Statement, state: State, rank: dict[State, int], best: dict[State, int]
) -> ProofError:
    """Name the throw on which the stored play loses most."""
    targets, found = dict(zip(*keeps_to(game, state), strict=True)), []
    for throw, ways, keeps in throws(game, state[0], fewest_kept(game, state)):
        options = sorted(targets[keep] for keep in keeps)
        made, right = min(options, key=rank.__getitem__), max(options, key=best.__getitem__)
        found.append((ways > 0, best[right] - best[made], made != right, throw, made, right))
    *_, throw, made, right = max(found)
    return ProofError(
        f"{aside(game, state)}, throw {' '.join(map(str, throw))}: the table keeps "
        f"{state[0] - made[0]} dice for {aside(game, made)}, but keeping "
        f"{state[0] - right[0]} for {aside(game, right)} is best"
    )
