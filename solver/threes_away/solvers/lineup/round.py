"""Find the chance of each way for one round to end, when each player has their own strategy.

The round is followed forward, a turn at a time. Between turns, three things matter: who has thrown
(`gone`), who holds the lead (`holders`), and the score to beat. For each pair (gone, holders) there
is an array of chances, with an entry for each score to beat. A turn splits each array three ways:
the player misses the score, joins its holders, or takes the lead. A *sudden end*, such as a moon,
settles the round at once.

For example, players A and B each throw one die, which counts 0, 1, 2, 4, 5 or 6. The chances are,
in 36ths:

    gone   holders   score 0   1   2   3   4   5   6
    A      A               6   6   6   0   6   6   6    after A's turn
    A B    A               5   4   3   0   2   1   0    B misses
    A B    A B             1   1   1   0   1   1   1    B joins
    A B    B               5   4   3   0   2   1   0    B leads

So each player wins the round 15 times in 36, and there is a tie 6 times. `best_reply` goes through
the same pairs backward, to find one player's best play against the others.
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
    PlayerIndices,
    Seating,
    final_settlements,
    ordered_holders,
    sudden_settlement,
)
from threes_away.solvers.pot.counting import JOIN, LEAD, MISS, counted_round
from threes_away.solvers.turn.kernel import best_outcomes
from threes_away.solvers.turn.throws import Array


class TurnEffect(NamedTuple):
    """The chances that one turn misses the score to beat, ties it, beats it or ends the round.

    Each array has a row for each score to beat.
    """

    miss: Array
    join: Array
    lead: Array  # [score to beat, new score to beat]
    sudden: Array  # [score to beat, sudden end]


class SeatTurn(NamedTuple):
    """Arrays that say which outcomes of one seat's turn miss, tie or beat the score to beat.

    There is a row for each possible score to beat. The number of players who hold that score is the
    same in every row, so each number of holders needs its own `SeatTurn`.
    """

    standings: list[Standing]
    kind: Array  # [row, outcome]: MISS, JOIN or LEAD
    led_to: Array  # [row, outcome]: for a LEAD, an index into the new scores and then `sudden`
    scores: int  # how many different scores to beat a LEAD can set
    sudden: list[int]  # the indices of the sudden ends, such as a moon, that this turn can reach

    def effect_of(self, chances: Array) -> TurnEffect:
        """Add up the chances of a turn's outcomes by their effect on the score to beat.

        `chances` is indexed [score to beat, outcome]. For each score to beat, the result has the
        chance of missing it, of tying it, of taking the lead with each new score, and of ending the
        round at once, as with a moon.
        """
        miss, join = (np.where(self.kind == e, chances, 0).sum(axis=1) for e in (MISS, JOIN))
        led = np.zeros((len(chances), self.scores + len(self.sudden)), chances.dtype)
        rows, outcomes = (self.kind == LEAD).nonzero()
        np.add.at(led, (rows, self.led_to[rows, outcomes]), chances[rows, outcomes])
        return TurnEffect(miss, join, led[:, : self.scores], led[:, self.scores :])


# A function (player, players who have thrown, holders) that describes that player's turn.
EffectOf = Callable[[int, PlayerIndices, PlayerIndices], TurnEffect]
# For each (players who have thrown, holders), the payoffs as [score to beat, outcome].
ReplyPayoffs = dict[tuple[PlayerIndices, PlayerIndices], Array]


@lru_cache(maxsize=1024)
def seat_turn_of(game: Game, seat: int, held_by: int) -> SeatTurn:
    """Return arrays that say which outcomes of a seat's turn miss, tie or beat each score.

    They apply when `held_by` players hold the score to beat.
    """
    round = counted_round(game, all_holders=True)
    own, last = round.seats[seat - 1], round.ends[: len(round.ends) - round.sudden]
    later = round.seats[seat].standings if seat < game.players else last
    # Keep only the standings that have `held_by` holders.
    rows = [row for row, standing in enumerate(own.standings) if standing.held_by == held_by]
    leads = [row for row, standing in enumerate(later) if standing.held_by == 1]
    following = own.following[rows]
    sudden = list(dict.fromkeys(following[following >= len(later)].tolist()))
    # A lead goes to a standing with one holder or to a sudden end. Give each of those a column.
    column = np.zeros(len(later) + round.sudden, int)
    column[leads + sudden] = range(len(leads) + len(sudden))
    standings, ends = [own.standings[row] for row in rows], [n - len(later) for n in sudden]
    return SeatTurn(standings, own.effect[rows], column[following], len(leads), ends)


def settlement_chances(
    seating: Seating, effect: EffectOf, exact: bool
) -> dict[NamedSettlement, Number]:
    """Return the chance of each settlement of one round among the players in `seating`.

    `effect(player, players who have thrown, holders)` returns the chances that this player's turn
    misses the score to beat, ties it or takes the lead. `exact` asks for fractions.
    """
    certain = np.array([Fraction(1) if exact else 1.0])
    # A pair (gone, holders) that cannot arise has the integer 0 in place of an array.
    reached: dict[tuple[PlayerIndices, PlayerIndices], Any] = {((), ()): certain}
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
                ends = seat_turn_of(seating.game, seat, len(holders)).sudden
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
) -> tuple[EffectOf, ReplyPayoffs]:
    """Find the play in one round that gives player `replier` the best chance to win the game.

    `seating` is the round with its order of play. `effect(player, gone, holders)` returns the
    chances that a player's turn misses the score to beat, ties it or takes the lead. Here `gone`
    lists the players who have already thrown. `chance_after(settlement)` returns the replier's
    chance to win if the round ends that way.

    Return two things. The first is a function like `effect`, in which the replier plays best. The
    second is a dict from (gone, holders) to the replier's payoffs, indexed
    [score to beat, outcome].
    """
    game, chosen, reply_payoffs = (
        seating.game,
        dict[tuple[PlayerIndices, PlayerIndices], TurnEffect](),
        ReplyPayoffs(),
    )

    @cache
    def chance(gone: PlayerIndices, holders: PlayerIndices) -> Array:
        """Return the chance to win of the player who makes the best reply, by score to beat.

        The players in `gone` have thrown in this round, and those in `holders` have the lead.
        """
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

    def chance_in_turn(player: int, gone: PlayerIndices, holders: PlayerIndices) -> Array:
        seat_turn = seat_turn_of(game, len(gone) + 1, len(holders))
        missed, joined, led = _after(seating, player, gone, holders)
        impossible = np.zeros(len(seat_turn.standings))
        on_miss = chance(*missed) if (seat_turn.kind == MISS).any() else impossible
        on_join = chance(*joined) if (seat_turn.kind == JOIN).any() else impossible
        on_lead = chance(*led)
        on_sudden = [chance_after(sudden_settlement(seating, player, n)) for n in seat_turn.sudden]
        if player == replier:
            on_led = np.concatenate([on_lead, on_sudden])[seat_turn.led_to]
            payoffs = np.choose(seat_turn.kind, [on_miss[:, None], on_join[:, None], on_led])
            reply_payoffs[gone, holders] = payoffs
            chances = best_outcomes(game.turn, floats(payoffs)) / game.turn.ways
            chosen[gone, holders] = seat_turn.effect_of(chances.astype(float))
        miss, join, lead, sudden = effect_with_reply(player, gone, holders)
        return np.asarray(miss * on_miss + join * on_join + lead @ on_lead + sudden @ on_sudden)

    def effect_with_reply(player: int, gone: PlayerIndices, holders: PlayerIndices) -> TurnEffect:
        return chosen[gone, holders] if player == replier else effect(player, gone, holders)

    chance((), ())
    return effect_with_reply, reply_payoffs


def _next_players(seating: Seating, gone: PlayerIndices) -> list[int]:
    left = [player for player in seating.order if player not in gone]
    return left if seating.drawn else left[:1]


def _after(
    seating: Seating, player: int, gone: PlayerIndices, holders: PlayerIndices
) -> list[tuple[PlayerIndices, PlayerIndices]]:
    """Return the three situations that can follow a turn by `player`: a miss, a tie and a lead.

    Each is a pair: the players who have now thrown, and the players who now hold the lead.
    """
    gone, joined = standard_order(seating, (*gone, player), (*holders, player))
    return [(gone, holders), (gone, joined), (gone, (player,))]


def standard_order(
    seating: Seating, gone: PlayerIndices, holders: PlayerIndices
) -> tuple[PlayerIndices, PlayerIndices]:
    """Return `(gone, holders)` sorted so that equivalent situations give the same dict key.

    `gone` lists the players who have thrown, and is always sorted. `holders` lists the tied
    leaders, earliest first. It is left unchanged unless the order of play is random. In that case,
    the holders whose order cannot affect the settlement are sorted. For example, if the earliest
    holder wins a tie, the holders (2, 3, 0) become (2, 0, 3).
    """
    if seating.drawn:  # a random order gives very many cases, so merge those that settle alike
        ordered = ordered_holders(seating.game)
        holders = (*holders[:ordered], *sorted(holders[ordered:]))
    return tuple(sorted(gone)), holders
