"""One round of the pot game, by backward induction over the seats.

The same code runs on integers over a growing common denominator, which is exact, and on floats.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from threes_away.game.exact import Number, Scaled, scaled
from threes_away.game.pot import Round, Settlement
from threes_away.game.situation import Situation, settlements_of
from threes_away.game.solution import Solution, Worth
from threes_away.game.turn import turn_of
from threes_away.solvers.pot.counting import seat_of
from threes_away.solvers.turn.kernel import Flow, flow_of, in_batches, outcomes, solve_turns
from threes_away.solvers.turn.throws import Array

WorthOf = Callable[[Round], Worth]


class Played(NamedTuple):
    """A round played out."""

    round: Round
    worth: Worth
    ways: list[Array]  # for each seat, [situation, outcome], out of the turn's ways


class Induction:
    """A round's values, carried back from its end one seat at a time.

    For each situation that the seat after `seat` can face, it holds two things:

        trailing[situation, player]  a player's value from there, if they hold no lowest score
        bonus[situation, place]      what the holder who made it first, second, ... gets on top

    The players are the seats and, last, someone who sits the round out.
    """

    def __init__(self, round: Round, worth_of: WorthOf, exact: bool) -> None:
        self._round, self.seat = round, round.players
        values, self._denominator = _final_values(round, worth_of, exact)
        self._trailing, self._bonus = np.hsplit(values, [round.players + 1])

    def payoffs(self) -> Scaled[Array]:
        """[situation, outcome]: what each way to end the turn is worth to `seat`."""
        seat, unit = seat_of(self._round, self.seat), self._denominator or 1
        trailing = self._trailing[seat.following, self.seat - 1]
        scores = trailing.copy()
        scores[seat.counts] += self._bonus[seat.following, seat.place][seat.counts]
        scores[:, 0] -= self._round.zero_ante * unit
        pots = [self._round.pot_at(each.standing) * unit for each in seat.situations]
        return Scaled(np.column_stack([scores, np.array(pots, scores.dtype)]), self._denominator)

    def step_back(self, own_values: Array, ways: Scaled[Array]) -> None:
        """Take `seat`'s turn, given its value to the mover and the ways that the others expect.

        Exact values are over the payoffs' denominator times that of the ways.
        """
        seat, unit = seat_of(self._round, self.seat), self._denominator or 1
        chances = _score_chances(ways, exact=self._denominator is not None)
        zero_antes = chances[:, :1] * (self._round.zero_ante * unit)
        self._trailing = _mixed(chances, seat.following, self._trailing) - zero_antes
        self._trailing[:, self.seat - 1] = own_values

        # A holder keeps their place only if the mover misses or ties.
        rows, beats = np.arange(len(chances)), [each.beat or 0 for each in seat.situations]
        miss, tie = np.where(seat.counts, 0, chances).sum(axis=1), chances[rows, beats]
        after_miss, after_tie = self._bonus[seat.on_miss], self._bonus[seat.following[rows, beats]]
        self._bonus = miss[:, None] * after_miss + tie[:, None] * after_tie
        if self._denominator and ways.denominator:
            self._denominator *= ways.denominator
        self.seat -= 1

    def step_back_by_ways(self, own: Array, expected: Scaled[Array]) -> None:
        """`step_back` in an exact round, from the mover's own ways to each outcome."""
        self.step_back((own.astype(object) * self.payoffs().numbers).sum(axis=1), expected)

    @property
    def worth(self) -> Worth:
        """The round's worth, once every seat has been taken."""
        unit = self._denominator
        *seats, outsider = (Fraction(v, unit) if unit else float(v) for v in self._trailing[0])
        return Worth(tuple(seats), outsider)


class Batch(NamedTuple):
    """Best play in some of one seat's situations."""

    situations: list[Situation]
    flow: Flow
    values: Scaled[Array]


class BestRound:
    """A round in which every seat maximises its payoff."""

    def __init__(self, round: Round, worth_of: WorthOf, exact: bool) -> None:
        self._round, self._induction = round, Induction(round, worth_of, exact)
        self._ways: list[Array] = []

    def batches(self) -> Iterator[Batch]:
        """Solve the seats that are left, last first. A large round would not fit in memory."""
        turn, induction = turn_of(self._round.rules), self._induction
        while induction.seat:
            situations = seat_of(self._round, induction.seat).situations
            (payoffs, denominator), own_values, ways = induction.payoffs(), [], []
            for part in in_batches(turn, payoffs):
                flow, values = solve_turns(turn, Scaled(payoffs[part], denominator))
                own_values.append(values.numbers[:, turn.number(turn.start)].copy())
                ways.append(outcomes(flow))
                yield Batch(situations[part], flow, values)
            self._ways.insert(0, np.concatenate(ways))
            induction.step_back(np.concatenate(own_values), Scaled(self._ways[0], turn.ways))

    def played(self) -> Played:
        """The whole round."""
        for _ in self.batches():
            pass
        return Played(self._round, self._induction.worth, self._ways)


def played_by(solution: Solution) -> Played:
    """The round as a solution plays it."""
    round, turn, ways = solution.problem.round, solution.problem.turn, []
    for seat in round.seats:
        ranks = np.array([solution.turn(each).ranks for each in seat_of(round, seat).situations])
        flows = (flow_of(turn, ranks[batch]) for batch in in_batches(turn, ranks))
        ways.append(np.concatenate(list(map(outcomes, flows))))
    return Played(round, solution.worth, ways)


def nearly_best(round: Round, worth_of: WorthOf) -> Played:
    """Play that is chosen in floats, with its exact worth. It is the best, barring a near-tie."""
    turn, induction = turn_of(round.rules), Induction(round, worth_of, exact=True)
    ways: list[Array] = []
    while induction.seat:
        payoffs, denominator = induction.payoffs()
        # Measured from the worst score, even the slimmest chance keeps all of a float's digits.
        gains = ((payoffs - payoffs[:, [turn.top]]) / denominator).astype(float)
        flows = (
            solve_turns(turn, Scaled(gains[part], None))[0] for part in in_batches(turn, gains)
        )
        ways.insert(0, np.concatenate(list(map(outcomes, flows))))
        induction.step_back_by_ways(ways[0], Scaled(ways[0], turn.ways))
    return Played(round, induction.worth, ways)


def arrivals(played: Played, exact: bool) -> list[Array]:
    """For each seat, and for the round's end, the chance of each of its situations.

    Exact chances are over the turn's ways to the power of the turns taken.
    """
    round, found = played.round, [np.ones(1, object if exact else float)]
    for seat, ways in enumerate(played.ways, 1):
        chances = _score_chances(Scaled(ways, turn_of(round.rules).ways), exact)
        reach = np.zeros(len(seat_of(round, seat + 1).situations), chances.dtype)
        np.add.at(reach, seat_of(round, seat).following, found[-1][:, None] * chances)
        found.append(reach)
    return found


def settlement_chances(played: Played, exact: bool) -> dict[Settlement, Number]:
    """The chance of each way for the round to end. A moon is not among them."""
    round, sums = played.round, defaultdict[Settlement, int](int)
    for each, ways in zip(settlements_of(round), arrivals(played, exact)[-1].tolist(), strict=True):
        sums[each] += ways
    total = turn_of(round.rules).ways ** round.players
    return {each: Fraction(ways, total) if exact else ways for each, ways in sums.items()}


def value_after(
    round: Round, settlement: Settlement, seat: int | None, worth_of: WorthOf
) -> Number:
    """What a settlement is worth to a seat, with any later rounds."""
    if settlement.sequel is None:
        return settlement.gain(seat)
    later = worth_of(settlement.sequel)
    if seat not in settlement.playing_on:
        return settlement.gain(seat) + later.outsider
    first, *others = (later.seats[i] for i in round.next_places(settlement.playing_on, seat))
    return settlement.gain(seat) + (sum(others, first) / (1 + len(others)) if others else first)


def _score_chances(ways: Scaled[Array], exact: bool) -> Array:
    """The weights of the scores. A moon leaves the others nothing, so it drops out of each sum."""
    scores = ways.numbers[:, :-1]
    return scores.astype(object) if exact else (scores / (ways.denominator or 1)).astype(float)


def _mixed(chances: Array, following: Array, rows: Array) -> Array:
    """For each situation, the sum over its scores of the chance times the row that follows."""
    if rows.dtype != object:
        return np.asarray((chances[:, None, :] @ rows[following])[:, 0])
    # Long integers are slow, so scores that lead to the same row share one product.
    merged = np.zeros((len(chances), len(rows)), object)
    np.add.at(merged, (np.arange(len(chances))[:, None], following), chances)
    return np.array(
        [each[used] @ rows[used] for each, used in zip(merged, merged != 0, strict=True)]
    )


def _final_values(round: Round, worth_of: WorthOf, exact: bool) -> Scaled[Array]:
    """For each situation at the round's end, `trailing` and then `bonus`."""
    distinct = {each: row for row, each in enumerate(dict.fromkeys(settlements_of(round)))}
    rows = []
    for each in distinct:
        # The holders are stand-ins with no seat, so what they get above an outsider is the bonus.
        trailing = [value_after(round, each, seat, worth_of) for seat in (*round.seats, None)]
        bonus = [value_after(round, each, seat, worth_of) - trailing[-1] for seat in each.holders]
        rows += [*trailing, *bonus, *[0] * (round.players - len(bonus))]
    numbers, denominator = scaled(rows) if exact else (rows, None)
    table = np.array(numbers, object if exact else float).reshape(len(distinct), -1)
    return Scaled(table[[distinct[each] for each in settlements_of(round)]], denominator)
