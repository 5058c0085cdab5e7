"""Solve one round of the pot game by backward induction: the last seat first, and so on back.

The settlements give every player's value after the last turn. Those values are the last seat's
payoffs, so kernel.py can solve its turn at every standing. Averaging over the outcomes of that turn
gives every player's value before it, and so the payoffs of the seat before.

A standing records how many players hold the lead, and not which ones. So a player's value is kept
in two parts, with a row for each standing that can follow the current seat's turn:

    trailing[standing, player]   the player's value if they do not hold the lead
    bonus[standing, place]       the extra value of being the first, second, ... holder

`trailing` has a column for each seat, and a last one for a player who is not in this round.

For example, take three players, one die and split pots. Seat 3 faces a 4 that one player holds. Its
die counts 0, 1, 2, 4, 5 or 6, for payoffs of 1, 1, 1, 1/2, 0 and 0. So at that standing, `trailing`
is [0, 0, 7/12, 0]. The holder wins on a 5 or a 6 and gets half on a 4, so their `bonus` is 5/12.
That is then seat 2's payoff for taking the lead with a 4.

The same code runs on floats, and exactly on integers over a growing common denominator. Values
count from the start of the round, so all antes paid during the round have been subtracted.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from threes_away.game.exact import Number, Scaled, floats, scaled
from threes_away.game.game import Game, Settlement, Standing
from threes_away.game.solution import RoundValues, Solution
from threes_away.solvers.pot.counting import (
    JOIN,
    MISS,
    counted_round,
    places_in_sequel,
    settlements_of,
)
from threes_away.solvers.turn.kernel import (
    Flow,
    StepFinder,
    best_outcomes,
    best_step,
    outcomes,
    ranked_outcomes,
    solve_in_batches,
)
from threes_away.solvers.turn.throws import Array

ValuesOf = Callable[[Game], RoundValues]  # returns the players' values in a later round


class PlayedRound(NamedTuple):
    """One way of playing a round: the players' values, and the chances of each turn's outcomes."""

    game: Game
    values: RoundValues
    ways: list[Array]  # for each seat: [standing, outcome], out of `turn.ways`


class Induction:
    """Every player's value in one round, worked out backward from its end, one seat at a time.

    The attribute `seat` starts at the last seat. The caller reads `payoffs()`, decides how that
    seat plays, and passes the result to `step_back`, which lowers `seat` by 1. When `seat` reaches
    0, `values` has the result.

    `values_of(round)` returns the values of any later round. `exact` asks for fractions. If
    `all_holders` is true, standings that differ only in their number of holders are never merged.
    """

    def __init__(
        self, game: Game, values_of: ValuesOf, exact: bool, all_holders: bool = False
    ) -> None:
        self._round, self.seat = counted_round(game, all_holders), game.players
        values, self._denominator, self._exact = _values_at_ends(
            game, values_of, exact, all_holders
        )
        self._trailing, self._bonus = np.hsplit(values, [game.players + 1])

    @property
    def standings(self) -> list[Standing]:
        """The standings that the current seat can face."""
        return self._round.seats[self.seat - 1].standings

    def payoffs(self) -> Scaled[Array]:
        """Return the current seat's value after each outcome, indexed [standing, outcome]."""
        seat = self._round.seats[self.seat - 1]
        payoffs, holds = self._trailing[seat.following, self.seat - 1], seat.effect != MISS
        payoffs[holds] += self._bonus[seat.following, seat.place][holds]
        return Scaled(payoffs, self._denominator, self._exact)

    def step_back(self, own_values: Array, ways: Scaled[Array]) -> None:
        """Work out every player's value before the current seat's turn, and move back one seat.

        The arguments say how the current seat plays. `own_values` has that seat's own value at each
        standing. `ways` has the chances of the turn's outcomes, indexed [standing, outcome]. The
        other players' values are computed from those chances.

        When solving in fractions, `own_values` holds numerators. Their denominator must be
        `self.payoffs().denominator * ways.denominator`.
        """
        seat, chances = self._round.seats[self.seat - 1], _chances(ways, self._exact)
        trailing = _weighted_rows(chances, seat.following, self._trailing)
        trailing[:, self.seat - 1] = own_values
        bonus = sum(  # a holder keeps their place only if the mover misses or joins them
            np.where(seat.effect == effect, chances, 0).sum(axis=1, keepdims=True)
            * self._bonus[seat.index_after(effect)]
            for effect in (MISS, JOIN)
        )
        scale = ways.denominator if self._exact else 1
        sudden = slice(len(self._trailing) - self._round.sudden, None)  # any seat can reach these
        self._trailing = np.vstack([trailing, self._trailing[sudden] * scale])
        self._bonus = np.vstack([bonus, self._bonus[sudden] * scale])
        self._denominator *= scale
        self.seat -= 1

    def step_back_by_ways(self, own: Array, expected: Scaled[Array]) -> None:
        """Work out every player's value before the current seat's turn, and move back one seat.

        Unlike `step_back`, this needs only the chances of the turn's outcomes, and works only when
        solving in fractions. `own` and `expected` both hold those chances as whole numbers, indexed
        [standing, outcome].

        The current seat's value is computed from `own`, and the other players' values from
        `expected`. The two are equal unless this seat is trying a different strategy from the one
        that the others expect.
        """
        self.step_back((own.astype(object) * self.payoffs().numbers).sum(axis=1), expected)

    @property
    def values(self) -> RoundValues:
        """Each player's value at the start of the round.

        Read this only after calling `step_back` once for every seat.
        """
        *seats, outsider = (
            Fraction(value, self._denominator) if self._exact else float(value)
            for value in self._trailing[0]
        )
        return RoundValues(tuple(seats), outsider)


class BestRound:
    """A solver for one round in which every seat plays best, given the values of later rounds."""

    def __init__(
        self, game: Game, values_of: ValuesOf, exact: bool, find_step: StepFinder = best_step
    ) -> None:
        self._game, self._induction = game, Induction(game, values_of, exact)
        self._find_step = find_step
        self._ways: list[Array] = []

    def batches(self) -> Iterator[tuple[list[Standing], Flow, Scaled[Array]]]:
        """Solve the remaining seats, last first, and yield (standings, best moves, state values).

        The results come in batches, because those of a large round would not all fit in memory.
        """
        turn, induction = self._game.turn, self._induction
        while induction.seat:
            own_values, ways = [], []
            for rows, flow, values in solve_in_batches(turn, induction.payoffs(), self._find_step):
                own_values.append(values.numbers[:, turn.index(turn.start)].copy())
                ways.append(outcomes(flow))
                yield induction.standings[rows], flow, values
            self._ways.insert(0, np.concatenate(ways))
            induction.step_back(np.concatenate(own_values), Scaled(self._ways[0], turn.ways))

    def played(self) -> PlayedRound:
        """Solve any remaining seats, and return the round's values and its outcome chances."""
        for _ in self.batches():
            pass
        return PlayedRound(self._game, self._induction.values, self._ways)


def played_by(solution: Solution, all_holders: bool = False) -> PlayedRound:
    """Return the chance of each outcome of every turn in a round, if all follow `solution`.

    Each seat's chances have a row for each standing that a table stores. A table merges some
    standings that differ only in their number of holders. If `all_holders` is true, those get a row
    each.
    """
    game, ways = solution.problem.game, []
    for seat in counted_round(game, all_holders).seats:
        ranks = np.array([solution.turn(standing).ranks for standing in seat.standings])
        ways.append(ranked_outcomes(game.turn, ranks))
    return PlayedRound(game, solution.values, ways)


def nearly_best(game: Game, values_of: ValuesOf) -> PlayedRound:
    """Solve a round quickly by choosing the keeps in floats, and return that play's exact values.

    The play is the best, unless two keeps are so close in value that rounding swaps them.
    """
    turn, induction = game.turn, Induction(game, values_of, exact=True)
    ways: list[Array] = []
    while induction.seat:
        payoffs, denominator, _ = induction.payoffs()
        # Subtract the payoff of the worst score first, so that rounding cannot hide tiny gains.
        worst = payoffs[:, [turn.scores.index(turn.worst)]]
        gains = ((payoffs - worst) / denominator).astype(float)
        ways.insert(0, best_outcomes(turn, floats(gains)))
        induction.step_back_by_ways(ways[0], Scaled(ways[0], turn.ways))
    return PlayedRound(game, induction.values, ways)


def reach_chances(played: PlayedRound, exact: bool, all_holders: bool = False) -> list[Array]:
    """Return the chance of reaching each standing of a round, if the seats play as `played` says.

    There is one array for each seat, and a last one for the standings on which the round can end.
    If `exact`, the chances after k turns are integers over `turn.ways ** k`.

    Set `all_holders` if `played` has a separate standing for every number of holders, and not just
    the standings that a table stores.
    """
    round, total = counted_round(played.game, all_holders), played.game.turn.ways
    sizes = [*(len(seat.standings) for seat in round.seats[1:]), len(round.ends) - round.sudden]
    dtype = object if exact else float
    found, sudden = [np.ones(1, dtype)], np.zeros(round.sudden, dtype)
    for seat, ways, size in zip(round.seats, played.ways, sizes, strict=True):
        reach = np.concatenate([np.zeros(size, dtype), sudden * (total if exact else 1)])
        np.add.at(reach, seat.following, found[-1][:, None] * _chances(Scaled(ways, total), exact))
        found.append(reach[:size])
        sudden = reach[size:]
    return [*found[:-1], np.concatenate([found[-1], sudden])]


def settlement_chances(played: PlayedRound, exact: bool) -> dict[Settlement, Number]:
    """Return the chance of each settlement of a round that is played as in `played`."""
    game, sums = played.game, defaultdict[Settlement, int](int)
    for end, ways in zip(
        settlements_of(game), reach_chances(played, exact)[-1].tolist(), strict=True
    ):
        sums[end] += ways
    total = game.turn.ways**game.players
    return {end: Fraction(ways, total) if exact else ways for end, ways in sums.items()}


def values_after(game: Game, end: Settlement, values_of: ValuesOf) -> RoundValues:
    """Return each player's gain from a settlement, plus their value in any round that follows."""
    gains, outsiders_gain = game.gains(end)
    if end.sequel is None:
        return RoundValues(tuple(gains), outsiders_gain)
    later = values_of(end.sequel)

    def in_sequel(seat: int) -> Number:
        first, *others = [later.seats[n] for n in places_in_sequel(end, seat)] or [later.outsider]
        return sum(others, first) / (1 + len(others)) if others else first

    seats = tuple(gain + in_sequel(seat) for seat, gain in enumerate(gains, 1))
    return RoundValues(seats, outsiders_gain + later.outsider)


def _chances(ways: Scaled[Array], exact: bool) -> Array:
    """Return the chances of outcomes as integer ways if `exact`, or else as floats from 0 to 1."""
    return ways.numbers.astype(object) if exact else (ways.numbers / ways.denominator).astype(float)


def _weighted_rows(chances: Array, following: Array, rows: Array) -> Array:
    """Return, for each standing, the mean of `rows[following]`, weighted by `chances`.

    An outcome of a turn has the chance `chances[standing, outcome]`, and leads to the row whose
    index is `following[standing, outcome]`. If the chances are integer ways, the result is the
    weighted sum, which is not divided by the total ways.
    """
    if rows.dtype != object:
        return np.asarray((chances[:, None, :] @ rows[following])[:, 0])
    # Long integers are slow, so outcomes that lead to the same row share one product.
    merged = np.zeros((len(chances), len(rows)), object)
    np.add.at(merged, (np.arange(len(chances))[:, None], following), chances)
    return np.array(
        [each[used] @ rows[used] for each, used in zip(merged, merged != 0, strict=True)]
    )


def _values_at_ends(
    game: Game, values_of: ValuesOf, exact: bool, all_holders: bool
) -> Scaled[Array]:
    """Return the players' values at each standing on which a round can end, one row for each.

    A standing here says how many players hold the lead, but not which ones. So a row has two parts.
    The first is the value for a player who does not hold the lead, with a column for each seat and
    one for a player who is not in the round. The second is the extra value of being the first
    holder, the second holder, and so on.

    `values_of(round)` returns the values of any later round. If `all_holders` is true, standings
    that differ only in their number of holders are never merged.
    """
    round = counted_round(game, all_holders)
    settlements = map(game.settlement, round.ends) if all_holders else settlements_of(game)
    places = (end.held_by if by else 0 for end, by in zip(round.ends, round.by_place, strict=True))
    distinct: dict[tuple[Settlement, int], int] = {}
    rows = [
        distinct.setdefault(key, len(distinct)) for key in zip(settlements, places, strict=True)
    ]
    values: list[Number] = []
    for settlement, holders in distinct:
        seats, outsider = values_after(game, settlement, values_of)[:2]
        # The holders are in the first seats, so the last seat has the value of a non-holder. If
        # everyone is a holder, that value is just a baseline for the bonuses.
        trailing = [seats[-1]] * game.players if holders else list(seats)
        bonus = [value - seats[-1] for value in seats[:holders]]
        values += [*trailing, outsider, *bonus, *[0] * (game.players - holders)]
    numbers, denominator, _ = scaled(values) if exact else floats(values)
    table = np.array(numbers, object if exact else float).reshape(len(distinct), -1)
    return Scaled(table[rows], denominator, exact)
