"""One round among named players, followed forward a turn at a time.

Between turns, all that matters is who has thrown, who holds the lead, and the score to beat. For
each pair of the first two there is an array over the third.
"""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from threes_away.game.exact import Number, floats
from threes_away.game.game import Game, Standing
from threes_away.solvers.lineup.settlements import (
    NamedSettlement,
    Players,
    Seating,
    final_settlements,
    ordered_holders,
    sudden_settlement,
)
from threes_away.solvers.pot.counting import JOIN, LEAD, MISS, counted_round
from threes_away.solvers.turn.kernel import best_outcomes
from threes_away.solvers.turn.throws import Array


class Effect(NamedTuple):
    """The chances of what one turn does, for each score to beat."""

    miss: Array
    join: Array
    lead: Array  # [score to beat, new score to beat]
    sudden: Array  # [score to beat, sudden end]


class Step(NamedTuple):
    """One seat's turn against one number of holders, with a row for each score to beat."""

    standings: list[Standing]
    kind: Array  # [row, outcome]: MISS, JOIN or LEAD
    led_to: Array  # [row, outcome]: the new score to beat's row, or past those a sudden end
    scores: int  # how many scores a lead can set
    sudden: list[int]  # the round's sudden ends that the turn can reach

    def effect_of(self, chances: Array) -> Effect:
        """What the turn does, if it ends with these chances as [row, outcome]."""
        miss, join = (np.where(self.kind == e, chances, 0).sum(axis=1) for e in (MISS, JOIN))
        led = np.zeros((len(chances), self.scores + len(self.sudden)), chances.dtype)
        rows, outcomes = (self.kind == LEAD).nonzero()
        np.add.at(led, (rows, self.led_to[rows, outcomes]), chances[rows, outcomes])
        return Effect(miss, join, led[:, : self.scores], led[:, self.scores :])


EffectOf = Callable[[int, Players, Players], Effect]  # the player, who has thrown, and the holders
Payoffs = dict[tuple[Players, Players], Array]  # by the last two, as [score to beat, outcome]


@lru_cache(maxsize=1024)
def step_of(game: Game, seat: int, held_by: int) -> Step:
    """A seat's turn against so many holders."""
    round = counted_round(game, in_full=True)
    own, last = round.seats[seat - 1], round.ends[: len(round.ends) - round.sudden]
    later = round.seats[seat].standings if seat < game.players else last
    # Of the counted round's rows, keep those with so many holders.
    rows = [row for row, standing in enumerate(own.standings) if standing.held_by == held_by]
    leads = [row for row, standing in enumerate(later) if standing.held_by == 1]
    following = own.following[rows]
    sudden = list(dict.fromkeys(following[following >= len(later)].tolist()))
    # A lead goes to a standing with one holder or to a sudden end: number those from 0.
    column = np.zeros(len(later) + round.sudden, int)
    column[leads + sudden] = range(len(leads) + len(sudden))
    standings, ends = [own.standings[row] for row in rows], [n - len(later) for n in sudden]
    return Step(standings, own.effect[rows], column[following], len(leads), ends)


def settlement_chances(
    seating: Seating, effect: EffectOf, exact: bool
) -> dict[NamedSettlement, Number]:
    """The chance of each settlement."""
    certain = np.array([Fraction(1) if exact else 1.0])
    reached: dict[tuple[Players, Players], Any] = {((), ()): certain}  # or 0, if out of reach
    found = defaultdict[NamedSettlement, Any](int)
    for seat in seating.game.seats:
        before, reached = reached, defaultdict(int)
        for (gone, holders), chances in before.items():
            players = [] if isinstance(chances, int) else _next_players(seating, gone)
            for player in players:
                miss, join, lead, sudden = effect(player, gone, holders)
                share = chances / len(players)
                parts = share * miss, share * join, share @ lead
                for pair, part in zip(_after(seating, player, gone, holders), parts, strict=True):
                    reached[pair] += part if part.any() else 0
                ends = step_of(seating.game, seat, len(holders)).sudden
                for end, chance in zip(ends, share @ sudden, strict=True):
                    found[sudden_settlement(seating, player, end)] += chance
    for (_, holders), chances in reached.items():
        for rows, settlement in final_settlements(seating, holders):
            found[settlement] += 0 if isinstance(chances, int) else chances[rows].sum()
    return {settlement: chance for settlement, chance in found.items() if chance}


def best_reply(
    seating: Seating,
    effect: EffectOf,
    replier: int,
    chance_after: Callable[[NamedSettlement], float],
) -> tuple[EffectOf, Payoffs]:
    """`effect` with one player making the most of their chance, and what they play for."""
    game, chosen, played_for = seating.game, dict[tuple[Players, Players], Effect](), Payoffs()

    @cache
    def chance(gone: Players, holders: Players) -> Array:
        """The replier's chance, for each score to beat."""
        players = _next_players(seating, gone)
        if players:
            turns = [chance_in_turn(player, gone, holders) for player in players]
            return np.asarray(np.mean(turns, axis=0))
        at_ends = {
            row: chance_after(end)
            for rows, end in final_settlements(seating, holders)
            for row in rows
        }
        return np.array([at_ends[row] for row in sorted(at_ends)])

    def chance_in_turn(player: int, gone: Players, holders: Players) -> Array:
        step = step_of(game, len(gone) + 1, len(holders))
        missed, joined, led = _after(seating, player, gone, holders)
        impossible = np.zeros(len(step.standings))
        on_miss = chance(*missed) if (step.kind == MISS).any() else impossible
        on_join = chance(*joined) if (step.kind == JOIN).any() else impossible
        on_lead, on_sudden = (
            chance(*led),
            [chance_after(sudden_settlement(seating, player, n)) for n in step.sudden],
        )
        if player == replier:
            on_led = np.concatenate([on_lead, on_sudden])[step.led_to]
            payoffs = np.choose(step.kind, [on_miss[:, None], on_join[:, None], on_led])
            played_for[gone, holders] = payoffs
            chances = best_outcomes(game.turn, floats(payoffs)) / game.turn.ways
            chosen[gone, holders] = step.effect_of(chances.astype(float))
        miss, join, lead, sudden = replied(player, gone, holders)
        return np.asarray(miss * on_miss + join * on_join + lead @ on_lead + sudden @ on_sudden)

    def replied(player: int, gone: Players, holders: Players) -> Effect:
        return chosen[gone, holders] if player == replier else effect(player, gone, holders)

    chance((), ())
    return replied, played_for


def _next_players(seating: Seating, gone: Players) -> list[int]:
    left = [player for player in seating.order if player not in gone]
    return left if seating.drawn else left[:1]


def _after(
    seating: Seating, player: int, gone: Players, holders: Players
) -> list[tuple[Players, Players]]:
    """Who has thrown and who holds the lead, after a miss, a join and a lead."""
    gone, joined = as_followed(seating, (*gone, player), (*holders, player))
    return [(gone, holders), (gone, joined), (gone, (player,))]


def as_followed(seating: Seating, gone: Players, holders: Players) -> tuple[Players, Players]:
    """Who has thrown and who holds the lead, without the orders that are not told apart."""
    if seating.drawn:  # there are then so many orders that those that do not matter are dropped
        ordered = ordered_holders(seating.game)
        holders = (*holders[:ordered], *sorted(holders[ordered:]))
    return tuple(sorted(gone)), holders
