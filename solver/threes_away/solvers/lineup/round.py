"""One round among named players, each with their own strategy.

A standing is who has thrown and who holds the score, with an array over the score to beat. The
array's last entry is for no score.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from threes_away.game.exact import Number, Scaled
from threes_away.game.pot import Round, Standing
from threes_away.game.turn import turn_of
from threes_away.solvers.turn.kernel import in_batches, outcomes, solve_turns
from threes_away.solvers.turn.throws import Array

Players = tuple[int, ...]


class Seating(NamedTuple):
    """A round, with an empty pot, and who is in it."""

    round: Round
    order: Players
    drawn: bool = False  # whether chance sets the order, so that each who is left may be next


class Ending(NamedTuple):
    """One way for a round to end."""

    paid: tuple[int, ...]  # by each player at the table, during the round and for the next
    winners: Players
    sequel: Seating | None


class Effect(NamedTuple):
    """The chances of what one turn does to the standing, by the score to beat."""

    miss: Array
    tie: Array
    lead: Array  # [score to beat, new score to beat]
    moon: Array


EffectOf = Callable[[int, Players, Players], Effect]  # the player, who has thrown, and the holders


def effect_of(round: Round, chances: Array) -> Effect:
    """From [score to beat, outcome]."""
    scores, limits = np.arange(len(chances)), _limits(round)
    ties = (scores == limits) & (scores[:, None] < len(scores) - 1)
    leads = (scores <= limits) & ~ties
    misses = (scores > limits) & (scores < len(scores) - 1)
    tie, miss = ((chances * each).sum(axis=1) for each in (ties, misses))
    return Effect(miss, tie, chances * leads, chances[:, -1])


def endings_of(seating: Seating, effect: EffectOf, exact: bool) -> dict[Ending, Number]:
    """The chance of each ending."""
    start = np.array([Fraction(0)] * len(_limits(seating.round)), object if exact else float)
    start[-1] = Fraction(1)
    standings: dict[tuple[Players, Players], Array] = {((), ()): start}
    found = defaultdict[Ending, Any](Fraction if exact else float)
    for _ in seating.order:
        before, standings = standings, defaultdict(lambda: 0 * start)
        for (thrown, holders), chances in before.items():
            players = _next_players(seating, thrown)
            for player in players if chances.any() else ():
                miss, tie, lead, moon = effect(player, thrown, holders)
                share, (missed, tied, led) = (
                    chances / len(players),
                    _after(seating, player, thrown, holders),
                )
                standings[missed] += share * miss
                standings[tied] += share * tie
                standings[led] += share @ lead
                for zeros, chance in (
                    (len(holders), share[0] * moon[0]),
                    (0, share[1:] @ moon[1:]),
                ):
                    found[_ending(seating, Standing(0, None, (player,), zeros))] += chance
    for (_, holders), chances in standings.items():
        for scores, ending in _final_endings(seating, holders):
            found[ending] += chances[scores].sum()
    return {ending: chance for ending, chance in found.items() if chance}


def best_reply(
    seating: Seating, effect: EffectOf, best: int, chance_after: Callable[[Ending], float]
) -> EffectOf:
    """`effect`, but with one player making the most of their chance against the others."""
    round, turn, limits = seating.round, turn_of(seating.round.rules), _limits(seating.round)
    scores, chosen = np.arange(len(limits)), dict[tuple[Players, Players], Effect]()

    def choose(on_miss: Array, on_tie: Array, on_lead: Array) -> Effect:
        payoffs = np.where(scores <= limits, on_lead, on_miss[:, None])
        payoffs[scores[:-1], scores[:-1]], payoffs[:, -1] = on_tie[:-1], 1.0
        batches = (Scaled(payoffs[part], None) for part in in_batches(turn, payoffs))
        ways = np.concatenate([outcomes(solve_turns(turn, each)[0]) for each in batches])
        return effect_of(round, (ways / turn.ways).astype(float))

    @cache
    def chance(thrown: Players, holders: Players) -> Array:
        total, players = np.zeros(len(limits)), _next_players(seating, thrown)
        if thrown and not holders and round.cap is None:
            return total  # the first seat cannot miss
        for part, ending in () if players else _final_endings(seating, holders):
            total[part] = chance_after(ending)
        for player in players:
            missed, tied, led = _after(seating, player, thrown, holders)
            on_miss, on_tie, on_lead = chance(*missed), chance(*tied), chance(*led)
            if player == best:
                chosen[thrown, holders] = choose(on_miss, on_tie, on_lead)
            miss, tie, lead, moon = replied(player, thrown, holders)
            won = miss * on_miss + tie * on_tie + lead @ on_lead + moon * (player == best)
            total += won / len(players)
        return total

    def replied(player: int, thrown: Players, holders: Players) -> Effect:
        return chosen[thrown, holders] if player == best else effect(player, thrown, holders)

    chance((), ())
    return replied


def _limits(round: Round) -> Array:
    """The highest score that counts against each score to beat, as a column."""
    top = turn_of(round.rules).top
    return np.array([*range(top + 1), top if round.cap is None else round.cap])[:, None]


def _next_players(seating: Seating, thrown: Players) -> list[int]:
    left = [player for player in seating.order if player not in thrown]
    return left if seating.drawn else left[:1]


def _after(
    seating: Seating, player: int, thrown: Players, holders: Players
) -> list[tuple[Players, Players]]:
    """The standings after a miss, a tie and a lead."""
    thrown, tied = tuple(sorted((*thrown, player))), (*holders, player)
    if seating.drawn:  # their order will be drawn again, so only who was first can matter
        first = int(seating.round.rules.ties in ("earliest", "split"))
        tied = (*tied[:first], *sorted(tied[first:]))
    return [(thrown, holders), (thrown, tied), (thrown, (player,))]


def _final_endings(seating: Seating, holders: Players) -> Iterator[tuple[slice, Ending]]:
    if holders:
        yield slice(0, 1), _ending(seating, Standing(0, 0, holders, len(holders)))
        yield slice(1, -1), _ending(seating, Standing(0, 1, holders))
    elif seating.round.cap is not None:
        yield slice(-1, None), _ending(seating, Standing())


def _ending(seating: Seating, final: Standing) -> Ending:
    round, end = seating.round, seating.round.settle(final)
    everyone = final.zeros * round.zero_ante + end.ante
    paid = tuple(everyone + end.tied_ante * (p in end.holders) for p in range(round.at_table))
    if end.sequel is None:
        return Ending(paid, end.winners, None)
    drawn = round.rules.replay_order == "random"
    order = round.reseated(end.holders if end.play_off else seating.order)
    return Ending(
        paid,
        (),
        Seating(replace(end.sequel, pot=0), tuple(sorted(order) if drawn else order), drawn),
    )
