"""One round of the pot game, by backward induction over the seats.

Given what each later round is worth, two arrays are carried from the last seat to the first:

    worth[situation, player]   a player's value from here on, if they do not hold the lowest score
    bonus[situation, place]    what the holder who scored it first, second, ... gets on top

They give each seat its payoff for every final score. The same code runs on integers over a
growing common denominator, which is exact, and on floats.
"""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import NamedTuple

import numpy as np

from threes_away.game.pot import (
    Ending,
    Game,
    Situation,
    Stage,
    ending_of,
    limit_of,
    pot_in,
    reseated,
    situation_after,
    situations_at,
    zero_ante,
)
from threes_away.game.rules import Rules, top_score
from threes_away.game.turn import turn_ways
from threes_away.lookup.table import Number, Table, Worth
from threes_away.solve.throws import Array
from threes_away.solve.turn import Turns, in_batches, outcomes, policy_of, solve_turns

WorthOf = Callable[[Stage], Worth]
# From one seat's situations, payoffs and the payoffs' denominator, to the mover's values (times
# `turn_ways` if exact) and the ways to each outcome as the other players expect them.
Mover = Callable[[list[Situation], Array, int], tuple[Array, Array]]
# Sees each batch of solved turns, with the denominator of its values.
Watcher = Callable[[list[Situation], Turns, int], None]


class Seat(NamedTuple):
    """How one seat's scores lead to the next seat's situations."""

    situations: list[Situation]
    following: Array  # [situation, score]
    counts: Array  # [situation, score]: whether the mover then holds the lowest score
    on_miss: Array  # [situation]: what follows a score that does not count


class Round(NamedTuple):
    """A round played out."""

    game: Game
    worth: Worth
    ways: list[Array]  # for each seat, [situation, outcome], out of `turn_ways`


def best_mover(rules: Rules, watch: Watcher | None = None) -> Mover:
    """A player who maximises their payoff."""

    def move(situations: list[Situation], payoffs: Array, scale: int) -> tuple[Array, Array]:
        values, ways = [], []
        for batch in in_batches(rules, payoffs):
            turns = solve_turns(rules, payoffs[batch])
            values.append(turns.values[:, -1].copy())
            ways.append(outcomes(turns.policy))
            if watch:
                unit = turn_ways(rules.dice) if payoffs.dtype == object else 1
                watch(situations[batch], turns, scale * unit)
        return np.concatenate(values), np.concatenate(ways)

    return move


def stored_round(table: Table) -> Round:
    """The round that a table plays."""
    game, ways = table.game, []
    for number in range(1, game.stage.players + 1):
        ranks = np.array([table.turn(each).ranks for each in seat_of(game, number).situations])
        policies = (policy_of(game.rules, ranks[batch]) for batch in in_batches(game.rules, ranks))
        ways.append(np.concatenate(list(map(outcomes, policies))))
    return Round(game, table.worths[game.stage], ways)


def play_round(game: Game, worth_of: WorthOf, mover: Mover, exact: bool) -> Round:
    """The round's worth to each seat when `mover` takes every turn."""
    players, total = game.stage.players, turn_ways(game.rules.dice)
    worth, bonus, scale = _settlements(game, worth_of, exact)
    all_ways = []
    for number in range(players, 0, -1):
        seat, ante = seat_of(game, number), zero_ante(game) * scale
        places = [max(each.held_by - 1, 0) for each in seat_of(game, number + 1).situations]
        trailing = worth[:, number - 1]
        leading = trailing + bonus[np.arange(len(bonus)), places]
        moon = np.array([pot_in(game, each) * scale for each in seat.situations], worth.dtype)
        scores = np.where(seat.counts, leading[seat.following], trailing[seat.following])
        payoffs = np.column_stack([scores, moon])
        payoffs[:, 0] -= ante

        values, ways = mover(seat.situations, payoffs, scale)
        all_ways.append(ways)
        chances = _score_chances(game.rules, ways, exact)
        worth = (chances[:, None, :] @ worth[seat.following])[:, 0] - chances[:, :1] * ante
        worth[:, number - 1] = values
        rows, beats = np.arange(len(chances)), [each.beat or 0 for each in seat.situations]
        miss = np.where(seat.counts, 0, chances).sum(axis=1)[:, None]
        tie = chances[rows, beats][:, None]
        bonus = miss * bonus[seat.on_miss] + tie * bonus[seat.following[rows, beats]]
        scale *= total if exact else 1
    *seats, outsider = (Fraction(value, scale) if exact else float(value) for value in worth[0])
    return Round(game, Worth(tuple(seats), outsider), all_ways[::-1])


def arrivals(played: Round, exact: bool) -> list[Array]:
    """For each seat, and for the round's end, the chance of each of its situations.

    Exact chances are over `turn_ways` to the power of the turns taken.
    """
    found = [np.ones(1, object if exact else float)]
    for number, ways in enumerate(played.ways, 1):
        chances = _score_chances(played.game.rules, ways, exact)
        reach = np.zeros(len(seat_of(played.game, number + 1).situations), chances.dtype)
        np.add.at(reach, seat_of(played.game, number).following, found[-1][:, None] * chances)
        found.append(reach)
    return found


def ending_chances(played: Round, exact: bool) -> dict[Ending, Number]:
    """The chance of each way for the round to end. A moon is not among them."""
    game = played.game
    finals = seat_of(game, game.stage.players + 1).situations
    sums: dict[Ending, int] = defaultdict(int)
    for final, chance in zip(finals, arrivals(played, exact)[-1].tolist(), strict=True):
        sums[ending_of(game, final)] += chance
    scale = turn_ways(game.rules.dice) ** game.stage.players
    return {ending: Fraction(each, scale) if exact else each for ending, each in sums.items()}


def _score_chances(rules: Rules, ways: Array, exact: bool) -> Array:
    """The weights of the scores. A moon leaves the others nothing, so it drops out of each sum."""
    scores = ways[:, :-1]
    return scores.astype(object) if exact else (scores / turn_ways(rules.dice)).astype(float)


def seat_of(game: Game, number: int) -> Seat:
    """A seat's situations and where they lead, which neither the pot nor later seats change."""
    return _seat(Game("win", game.rules, Stage(0, 0, 0, game.stage.round)), number)


@lru_cache(maxsize=256)
def _seat(game: Game, number: int) -> Seat:
    situations, scores = situations_at(game, number), range(top_score(game.rules) + 1)
    index = {situation: i for i, situation in enumerate(situations_at(game, number + 1))}
    after = np.array([[index[situation_after(game, s, x)] for x in scores] for s in situations])
    limits = np.array([limit_of(game, situation.beat) for situation in situations])
    # Only the first seat of a round with no cap cannot miss, and there the entry is never used.
    on_miss = [index.get(situation._replace(seat=number + 1), 0) for situation in situations]
    return Seat(situations, after, np.array(scores) <= limits[:, None], np.array(on_miss))


def _settlements(game: Game, worth_of: WorthOf, exact: bool) -> tuple[Array, Array, int]:
    """`worth` and `bonus` when the round ends, and their denominator."""
    players = game.stage.players
    endings = [ending_of(game, final) for final in seat_of(game, players + 1).situations]
    rows = {ending: _settlement(game, ending, worth_of) for ending in set(endings)}
    if exact:
        fractions = {ending: [Fraction(v) for v in row] for ending, row in rows.items()}
        scale = lcm(*(value.denominator for row in fractions.values() for value in row))
        whole = {
            e: [v.numerator * (scale // v.denominator) for v in r] for e, r in fractions.items()
        }
        both = np.array([whole[ending] for ending in endings], object)
    else:
        both, scale = np.array([rows[ending] for ending in endings], float), 1
    return both[:, : players + 1], both[:, players + 1 :], scale


def _settlement(game: Game, ending: Ending, worth_of: WorthOf) -> list[Number]:
    """The worth to each seat and to an outsider, then the bonus for each place."""
    players = game.stage.players
    worth: list[Number] = [0] * (players + 1)
    bonus: list[Number] = [0] * players
    if ending.sequel is None:
        bonus[0] = ending.pot
        return worth + bonus
    sequel = worth_of(ending.sequel)
    seats = reseated(game.rules, sequel.seats)
    if ending.play_off:
        worth = [sequel.outsider] * (players + 1)
        bonus[: len(seats)] = [value - sequel.outsider - ending.tied_ante for value in seats]
    else:
        worth = [*seats, sequel.outsider]
    return [value - ending.ante for value in worth] + bonus
