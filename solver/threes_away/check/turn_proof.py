"""Prove one turn: check that the stored play is best for a payoff, and that its values are right.

Everything is computed from the rules, in integers, over every legal keep. The rules are written
again here on purpose, so that a mistake in the solver's version of them cannot hide.

A table gives each state a rank, and its play takes the keep that leads to the lowest rank. The
proof works back from the final states, one *level* at a time: the states with one die left, then
two, and so on. For each state it computes two values, that of the stored play and that of best
play. The two must be equal, and must match the stored value.

For example, play two dice for the lowest score, and suppose that a table ranks a final 6 ahead of
one die left with 1 point. It would then keep both dice of a throw of 1 5, and score 6. Best play
keeps the 1 and averages 4, so the values differ and the proof fails.

Values are dicts from a state to an integer. A keep is coded as one integer, from its number of dice
and its tally, which is normally its points: see statement.py.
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

# (dice left, False just after a skip, the tally aside). With no dice left, the last item is the
# index of the outcome. Of two states with equal values, the one that sorts first is preferred.
ProofState = tuple[int, bool, int]
Throw = tuple[int, ...]
NextStates = list[
    tuple[ProofState, int]
]  # each state that play moves to from one state, with its ways


class ProofError(ThreesError):
    """Raised when a table's play or values turn out to be wrong."""


class Payoff(NamedTuple):
    """The payoff for each outcome of a turn, as integers over one denominator."""

    numbers: list[int]
    denominator: int

    @classmethod
    def of(cls, values: Sequence[Fraction]) -> "Payoff":
        """Build a `Payoff` from fractions, using their least common denominator."""
        common = lcm(*(each.denominator for each in values))
        return cls([each.numerator * (common // each.denominator) for each in values], common)


class TurnProof(NamedTuple):
    """The results of proving one turn."""

    value: Fraction  # the expected payoff of the stored play
    gain: Fraction  # how much more best play would get
    ways: list[int]  # the stored play's ways to each outcome, out of `total_ways`


@cache
def keep_multiplier(game: Statement) -> int:
    """Return the multiplier that is used to code a keep as one integer.

    A keep's code is multiplier × (number of dice kept) + tally. The tally is the keep's points, or
    under a scoring a code for its faces. The multiplier is 1 more than the largest tally. With five
    ordinary dice it is 31, so keeping 3 1 has the code 31 × 2 + 1 = 63.
    """
    return game.tallies(game.dice)[-1] + 1


def packed(game: Statement, keeps: Iterable[int]) -> Sequence[int]:
    """Store coded keeps in a compact array, since 20 dice have millions of them."""
    return array("H" if keep_multiplier(game) * (game.dice + 1) < 2**16 else "Q", keeps)


@cache
def keeps_from(game: Statement, throw: Throw) -> Sequence[int]:
    """Return the integer code of every distinct keep from a throw, including a keep of no dice.

    This is recursive. It finds the keeps from the throw without its last die, and then lists each
    of them with and without that die. `keep_multiplier` explains the codes.
    """
    if not throw:
        return [0]
    face, rules = throw[-1], game.rules
    sides = {face, game.faces[-face]} if rules.bottoms == "flip" else {face}
    additions = [0, *(keep_multiplier(game) + game.tally([side]) for side in sides)]
    if rules.keep_zeros and game.points[face - 1] == 0:
        additions = [keep_multiplier(game)]
    return packed(
        game, {keep + last for keep in keeps_from(game, throw[:-1]) for last in additions}
    )


@cache
def throws(game: Statement, dice: int, fewest: int) -> list[tuple[Throw, int, Sequence[int]]]:
    """Return (throw, ways to throw it, its coded keeps) for each sorted throw of `dice` dice.

    Only keeps of at least `fewest` dice are included.
    """
    found, least = [], keep_multiplier(game) * fewest
    for each in game.hands(dice):
        orders = factorial(dice) // prod(map(factorial, Counter(each).values()))
        keeps = packed(game, [keep for keep in keeps_from(game, each) if keep >= least])
        found.append((each, orders * prod(game.weights[face - 1] for face in each), keeps))
    return found


def fewest_kept(game: Statement, state: ProofState) -> int:
    """Return the fewest dice that may be kept: 2 after a skip, 0 if a skip is allowed, else 1."""
    left, unskipped, _ = state
    return 2 if not unskipped else 0 if game.rules.skip and left >= 2 else 1


@cache
def levels(game: Statement) -> list[list[ProofState]]:
    """Return a turn's unfinished states, grouped by dice left and by whether they follow a skip.

    A keep always leads to an earlier group, or ends the turn.
    """
    return [
        [(left, unskipped, tally) for tally in game.tallies(game.dice - left)]
        for left in range(1, game.dice + 1)
        for unskipped in ([False, True] if game.rules.skip and left >= 2 else [True])
    ]


@cache
def finals(game: Statement) -> list[ProofState]:
    """Return the states in which a turn ends, one for each outcome."""
    return [(0, True, index) for index in range(len(game.outcomes))]


@cache
def total_ways(game: Statement) -> int:
    """Return a common denominator for all of a turn's chances.

    It is the number of ways to throw all the dice of the longest possible turn. With two ordinary
    dice, that turn throws two dice and then one, so the result is 6 ** (2 + 1). For a weighted die,
    the sum of its weights takes the place of 6.
    """
    return int(game.ways ** sum(level[0][0] for level in levels(game)))


@cache
def keeps_to(game: Statement, state: ProofState) -> tuple[list[int], list[ProofState]]:
    """Return two parallel lists: the coded keeps from a state, and the states they lead to."""
    (left, unskipped, tally), moon = state, game.rules.moon
    allows_moon = moon == "build" or (moon == "throw" and left == game.dice and unskipped)
    keeps, targets = [], list[ProofState]()
    for dice in range(fewest_kept(game, state), left + 1):
        for more in game.tallies(dice):
            keeps.append(keep_multiplier(game) * dice + more)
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
    """Count the ways in which each keep gets chosen, over all throws of `dice` dice.

    `preference` lists the keeps as integer codes, best first. From each throw, the player makes the
    first keep in that list that the throw allows. A keep must have at least `fewest` dice.

    Return an (index in `preference`, ways) pair for each keep that is ever chosen.
    """
    index_of = {keep: index for index, keep in enumerate(preference)}.__getitem__
    used = [0] * len(preference)
    for _, ways, keeps in throws(game, dice, fewest):
        used[min(map(index_of, keeps))] += ways
    return [(index, ways) for index, ways in enumerate(used) if ways]


def play(game: Statement, state: ProofState, rank: dict[ProofState, int]) -> NextStates:
    """Return (next state, ways) pairs that say where one throw and keep from `state` can lead.

    From each throw, the player makes the keep whose next state has the lowest number in `rank`.
    """
    keeps, targets = keeps_to(game, state)
    order = sorted(range(len(keeps)), key=list(map(rank.__getitem__, targets)).__getitem__)
    preference = tuple(map(keeps.__getitem__, order))
    choices = first_choices(game, state[0], fewest_kept(game, state), preference)
    return [(targets[order[index]], ways) for index, ways in choices]


@lru_cache(maxsize=1024)  # most turns of a table put the states in the same few orders
def play_level(
    game: Statement, level: int, order: tuple[ProofState, ...]
) -> dict[ProofState, NextStates]:
    """Play one throw from each state of a level. Return each state's (next state, ways) pairs.

    `level` is an index into `levels(game)`. `order` lists all the states that a keep could lead to,
    best first. From each throw, the player makes the keep whose next state comes first in `order`.
    """
    rank = {state: index for index, state in enumerate(order)}
    return {state: play(game, state, rank) for state in levels(game)[level]}


def means(
    game: Statement, values: dict[ProofState, int], played: dict[ProofState, NextStates]
) -> dict[ProofState, int]:
    """Return the expected value of each state in `played`, from the values of its next states.

    `played` maps a state to its (next state, ways) pairs, and `values` has each next state's value.
    The values must already be multiplied by `total_ways(game)`, so that the integer division is
    exact.
    """
    found = {}
    for state, moves in played.items():
        total = 0
        for target, ways in moves:
            total += ways * values[target]
        found[state] = total // game.ways ** state[0]
    return found


def by_value(values: dict[ProofState, int]) -> tuple[ProofState, ...]:
    """Sort states by value, highest first. Ties go to fewer dice left, and then to fewer points."""
    return tuple(sorted(sorted(values), key=values.__getitem__, reverse=True))


def best_ways(game: Statement, payoff: list[int]) -> list[int]:
    """Return the ways to reach each outcome of a turn, for a player who maximises `payoff`.

    Both lists have an entry for each of `game.outcomes`. Divide the ways by `total_ways(game)` to
    get chances.
    """
    best = {end: each * total_ways(game) for end, each in zip(finals(game), payoff, strict=True)}
    played: dict[ProofState, NextStates] = {}
    for level in range(len(levels(game))):
        perfect = play_level(game, level, by_value(best))
        best |= means(game, best, perfect)
        played |= perfect
    return _ways_to_finals(game, played)


def _ways_to_finals(game: Statement, played: dict[ProofState, NextStates]) -> list[int]:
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
    events: list[list[bool]],
    allowance: float,
    sign: int = 1,
) -> TurnProof:
    """Check that a solved turn is best play for `payoff`. Raise ProofError if it is not.

    The play, the value and the rank of every state are checked. Each stored value must equal the
    true value times `sign`, to within `allowance`. A `sign` of -1 is for a table that stores an
    average score where lower is better.

    `events` is empty, or is two lists with a bool for each outcome. The first marks the outcomes
    that take the lead, and the second marks those that tie. If they are given, the turn's stored
    chances to lead and to tie are checked too.
    """
    ends, total = finals(game), total_ways(game)
    later = [state for level in levels(game) for state in level]
    if len(turn.ranks) != len(ends + later):
        raise ProofError(
            f"the table stores {len(turn.ranks)} positions for a turn, "
            f"but a turn under its rules has {len(ends + later)}"
        )
    rank = dict(zip(ends + later, turn.ranks, strict=True))
    scale = total * payoff.denominator
    slack = 2 * Fraction(allowance) * scale // 1
    value = {end: each * total for end, each in zip(ends, payoff.numbers, strict=True)}
    best = dict(value)
    counts = [{s: total * mark for s, mark in zip(ends, row, strict=True)} for row in events]

    played: dict[ProofState, NextStates] = {}
    for level in range(len(levels(game))):
        made = play_level(game, level, tuple(sorted(value, key=rank.__getitem__)))
        perfect = play_level(game, level, by_value(best))
        own = means(game, value, made)
        best |= own if made is perfect and best == value else means(game, best, perfect)
        value |= own
        played |= made
        for each in counts:
            each |= means(game, each, made)
        for state, moves in made.items():
            differs = moves is not perfect[state] and dict(moves) != dict(perfect[state])
            if best[state] - value[state] > slack or (differs and not allowance):
                raise _wrong_move(game, state, rank, best)

    numbers, denominator, is_exact = turn.values
    for index, state in enumerate(ends + later):
        true, stored = sign * value[state], numbers[index] / denominator
        if is_exact:
            right = numbers[index] * scale == true * denominator
        else:  # with no allowance, the stored value must be the nearest float
            right = abs(stored - true / scale) <= allowance
        if not right:
            raise ProofError(
                f"the table gives a value of {stored!r} for {_describe(game, state)}, "
                f"but the true value is {true / scale!r}"
            )
        if counts and [turn.leads[index], turn.ties[index]] != [each[state] for each in counts]:
            raise ProofError(
                "the table gives the wrong chance to beat or to tie the score, "
                f"for {_describe(game, state)}"
            )
    for first, second in pairwise(sorted(rank, key=rank.__getitem__)):
        tie_broken_wrongly = not allowance and value[first] == value[second] and second < first
        if (
            value[second] - value[first] > slack
            or tie_broken_wrongly
            or rank[first] == rank[second]
        ):
            raise ProofError(
                f"the table wrongly prefers {_describe(game, first)} to {_describe(game, second)}"
            )

    start = (game.dice, True, 0)
    return TurnProof(
        Fraction(value[start], scale),
        Fraction(best[start] - value[start], scale),
        _ways_to_finals(game, played),
    )


def _describe(game: Statement, state: ProofState) -> str:
    left, aside_text = state[0], _describe_aside(game, state)
    return f"{aside_text} with {_dice_text(left)} left" if left else aside_text


def _dice_text(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


def _describe_aside(game: Statement, state: ProofState) -> str:
    """Describe a state for an error message, as in "4 points aside" or "a score of 6"."""
    left, unskipped, tally = state
    if not left:
        score = game.outcomes[tally]
        return "the moon" if score is None else f"a score of {score}"
    return f"{game.aside_text(game.dice - left, tally)} aside" + (
        "" if unskipped else " after a skip"
    )


def _wrong_move(
    game: Statement, state: ProofState, rank: dict[ProofState, int], best: dict[ProofState, int]
) -> ProofError:
    """Return a ProofError that names the throw on which the stored play from `state` loses most."""
    targets, found = dict(zip(*keeps_to(game, state), strict=True)), []
    for throw, ways, keeps in throws(game, state[0], fewest_kept(game, state)):
        options = sorted(targets[keep] for keep in keeps)
        made, right = min(options, key=rank.__getitem__), max(options, key=best.__getitem__)
        found.append((ways > 0, best[right] - best[made], made != right, throw, made, right))
    *_, throw, made, right = max(found)
    return ProofError(
        f"with {_describe_aside(game, state)} and a throw of {' '.join(map(str, throw))}, "
        f"the table keeps {_dice_text(state[0] - made[0])} (giving {_describe_aside(game, made)}), "
        f"but it is best to keep {_dice_text(state[0] - right[0])} "
        f"(giving {_describe_aside(game, right)})"
    )
