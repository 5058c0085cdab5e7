"""One round of the pot game, by backward induction over the seats.

The same code runs on integers over a growing common denominator, which is exact, and on floats.
Every value counts from the round's start, so it is net of all the antes that the round calls.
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
    BestStep,
    Flow,
    best_outcomes,
    best_step,
    outcomes,
    ranked_outcomes,
    solve_in_batches,
)
from threes_away.solvers.turn.throws import Array

WorthOf = Callable[[Game], RoundValues]


class Played(NamedTuple):
    """A round played out."""

    game: Game
    worth: RoundValues
    ways: list[Array]  # for each seat, [standing, outcome], out of the turn's ways


class Induction:
    """A round's values, carried back from its end one seat at a time.

    For each standing that can follow the turn of `seat`, it holds two things:

        trailing[standing, player]  a player's value from there, if they do not hold the lead
        bonus[standing, place]      what the first, second, ... holder gets on top

    The players are the seats and, last, someone who sits the round out.
    """

    def __init__(self, game: Game, worth_of: WorthOf, exact: bool, in_full: bool = False) -> None:
        self._round, self.seat = counted_round(game, in_full), game.players
        values, self._denominator, self._exact = _values_at_ends(game, worth_of, exact, in_full)
        self._trailing, self._bonus = np.hsplit(values, [game.players + 1])

    @property
    def standings(self) -> list[Standing]:
        """All that `seat` can face."""
        return self._round.seats[self.seat - 1].standings

    def payoffs(self) -> Scaled[Array]:
        """What each way to end the turn is worth to `seat`, as [standing, outcome]."""
        seat = self._round.seats[self.seat - 1]
        payoffs, holds = self._trailing[seat.following, self.seat - 1], seat.effect != MISS
        payoffs[holds] += self._bonus[seat.following, seat.place][holds]
        return Scaled(payoffs, self._denominator, self._exact)

    def step_back(self, own_values: Array, ways: Scaled[Array]) -> None:
        """Take `seat`'s turn, given its value to the mover and the ways that the others expect.

        Exact values are over the payoffs' denominator times that of the ways.
        """
        seat, chances = self._round.seats[self.seat - 1], _chances(ways, self._exact)
        trailing = _mixed(chances, seat.following, self._trailing)
        trailing[:, self.seat - 1] = own_values
        bonus = sum(  # a holder keeps their place only if the mover misses or joins them
            np.where(seat.effect == effect, chances, 0).sum(axis=1, keepdims=True)
            * self._bonus[seat.following_a(effect)]
            for effect in (MISS, JOIN)
        )
        scale = ways.denominator if self._exact else 1
        sudden = slice(len(self._trailing) - self._round.sudden, None)  # any seat can reach these
        self._trailing = np.vstack([trailing, self._trailing[sudden] * scale])
        self._bonus = np.vstack([bonus, self._bonus[sudden] * scale])
        self._denominator *= scale
        self.seat -= 1

    def step_back_by_ways(self, own: Array, expected: Scaled[Array]) -> None:
        """`step_back` in an exact round, from the mover's own ways to each outcome."""
        self.step_back((own.astype(object) * self.payoffs().numbers).sum(axis=1), expected)

    @property
    def worth(self) -> RoundValues:
        """The round's worth, once every seat has been taken."""
        *seats, outsider = (
            Fraction(value, self._denominator) if self._exact else float(value)
            for value in self._trailing[0]
        )
        return RoundValues(tuple(seats), outsider)


class BestRound:
    """A round in which every seat maximises its payoff."""

    def __init__(
        self, game: Game, worth_of: WorthOf, exact: bool, improve: BestStep = best_step
    ) -> None:
        self._game, self._induction = game, Induction(game, worth_of, exact)
        self._improve = improve
        self._ways: list[Array] = []

    def batches(self) -> Iterator[tuple[list[Standing], Flow, Scaled[Array]]]:
        """Solve the seats that are left, last first. A large round would not fit in memory."""
        turn, induction = self._game.turn, self._induction
        while induction.seat:
            own_values, ways = [], []
            for rows, flow, values in solve_in_batches(turn, induction.payoffs(), self._improve):
                own_values.append(values.numbers[:, turn.index(turn.start)].copy())
                ways.append(outcomes(flow))
                yield induction.standings[rows], flow, values
            self._ways.insert(0, np.concatenate(ways))
            induction.step_back(np.concatenate(own_values), Scaled(self._ways[0], turn.ways))

    def played(self) -> Played:
        """The whole round."""
        for _ in self.batches():
            pass
        return Played(self._game, self._induction.worth, self._ways)


def played_by(solution: Solution, in_full: bool = False) -> Played:
    """The round as a solution plays it."""
    game, ways = solution.problem.game, []
    for seat in counted_round(game, in_full).seats:
        ranks = np.array([solution.turn(standing).ranks for standing in seat.standings])
        ways.append(ranked_outcomes(game.turn, ranks))
    return Played(game, solution.values, ways)


def nearly_best(game: Game, worth_of: WorthOf) -> Played:
    """Play that is chosen in floats, with its exact worth. It is the best, barring a near-tie."""
    turn, induction = game.turn, Induction(game, worth_of, exact=True)
    ways: list[Array] = []
    while induction.seat:
        payoffs, denominator, _ = induction.payoffs()
        # Measured from the worst score, even the slimmest chance keeps all of a float's digits.
        gains = ((payoffs - payoffs[:, [turn.scores.index(turn.worst)]]) / denominator).astype(
            float
        )
        ways.insert(0, best_outcomes(turn, floats(gains)))
        induction.step_back_by_ways(ways[0], Scaled(ways[0], turn.ways))
    return Played(game, induction.worth, ways)


def arrivals(played: Played, exact: bool, in_full: bool = False) -> list[Array]:
    """The chance of each standing of each seat, and last of each of the round's ends.

    Exact chances are over the turn's ways to the power of the turns taken.
    """
    round, total = counted_round(played.game, in_full), played.game.turn.ways
    sizes = [*(len(seat.standings) for seat in round.seats[1:]), len(round.ends) - round.sudden]
    kind = object if exact else float
    found, sudden = [np.ones(1, kind)], np.zeros(round.sudden, kind)
    for seat, ways, size in zip(round.seats, played.ways, sizes, strict=True):
        reach = np.concatenate([np.zeros(size, kind), sudden * (total if exact else 1)])
        np.add.at(reach, seat.following, found[-1][:, None] * _chances(Scaled(ways, total), exact))
        found.append(reach[:size])
        sudden = reach[size:]
    return [*found[:-1], np.concatenate([found[-1], sudden])]


def settlement_chances(played: Played, exact: bool) -> dict[Settlement, Number]:
    """The chance of each way for the round to end."""
    game, sums = played.game, defaultdict[Settlement, int](int)
    for end, ways in zip(settlements_of(game), arrivals(played, exact)[-1].tolist(), strict=True):
        sums[end] += ways
    total = game.turn.ways**game.players
    return {end: Fraction(ways, total) if exact else ways for end, ways in sums.items()}


def worth_after(game: Game, end: Settlement, worth_of: WorthOf) -> RoundValues:
    """What a settlement is worth to each player, with any later rounds."""
    gains, outsiders_gain = game.gains(end)
    if end.sequel is None:
        return RoundValues(tuple(gains), outsiders_gain)
    later = worth_of(end.sequel)

    def in_sequel(seat: int) -> Number:
        first, *others = [later.seats[n] for n in places_in_sequel(end, seat)] or [later.outsider]
        return sum(others, first) / (1 + len(others)) if others else first

    seats = tuple(gain + in_sequel(seat) for seat, gain in enumerate(gains, 1))
    return RoundValues(seats, outsiders_gain + later.outsider)


def _chances(ways: Scaled[Array], exact: bool) -> Array:
    """The weights of the outcomes: their ways, or in floats their chances."""
    return ways.numbers.astype(object) if exact else (ways.numbers / ways.denominator).astype(float)


def _mixed(chances: Array, following: Array, rows: Array) -> Array:
    """For each standing, the sum over its outcomes of the chance times the row that follows."""
    if rows.dtype != object:
        return np.asarray((chances[:, None, :] @ rows[following])[:, 0])
    # Long integers are slow, so outcomes that lead to the same row share one product.
    merged = np.zeros((len(chances), len(rows)), object)
    np.add.at(merged, (np.arange(len(chances))[:, None], following), chances)
    return np.array(
        [each[used] @ rows[used] for each, used in zip(merged, merged != 0, strict=True)]
    )


def _values_at_ends(game: Game, worth_of: WorthOf, exact: bool, in_full: bool) -> Scaled[Array]:
    """The rows of `trailing`, with those of `bonus` beside them, at the round's ends."""
    round = counted_round(game, in_full)
    settlements = map(game.settlement, round.ends) if in_full else settlements_of(game)
    places = (end.held_by if by else 0 for end, by in zip(round.ends, round.by_place, strict=True))
    distinct: dict[tuple[Settlement, int], int] = {}
    rows = [
        distinct.setdefault(key, len(distinct)) for key in zip(settlements, places, strict=True)
    ]
    values: list[Number] = []
    for settlement, holders in distinct:
        seats, outsider = worth_after(game, settlement, worth_of)[:2]
        # The holders have the first seats, so the last shows how the others fare, if there are any.
        trailing = [seats[-1]] * game.players if holders else list(seats)
        bonus = [value - seats[-1] for value in seats[:holders]]
        values += [*trailing, outsider, *bonus, *[0] * (game.players - holders)]
    numbers, denominator, _ = scaled(values) if exact else floats(values)
    table = np.array(numbers, object if exact else float).reshape(len(distinct), -1)
    return Scaled(table[rows], denominator, exact)
