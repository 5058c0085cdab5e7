"""Find best play in a match: the equilibrium for two players, or the best plan for more.

Both are a *chain*: a sequence of turns, called steps, in which play depends on one running
*number*.

    Duel   two players take turns; the number is the mover's total minus the opponent's
    Plan   one player's remaining turns; the number is what they have added to their total

Totals are costs, so lower is better. The chain is solved from its last step back. The payoff for an
outcome is the mover's share of the win at the number that the outcome leads to. The payoffs of one
step are an array indexed [number, outcome], which kernel.py solves for the value of each number.

For example, take one round with one die, where the first player has scored 4. At step 1 the second
player's number is 0 - 4. Their die counts 0, 1, 2, 4, 5 or 6, for payoffs of 1, 1, 1, 1/2, 0 and 0.
Their value is 7/12, so at step 0 the first player's payoff for a 4 is 5/12.

>>> from threes_away import Rules
>>> from threes_away.game.match import match_of
>>> duel = duel_of(match_of(Rules(dice=1, rounds=1), players=2))
>>> duel.values_at(1)[-4], duel.denominator(1), duel.value_after(0, 4)
(7, 12, 5)
"""

from abc import ABC, abstractmethod
from functools import lru_cache

import numpy as np

from threes_away import progress
from threes_away.game.exact import Scaled, Weights
from threes_away.game.game import Standing
from threes_away.game.match import Match
from threes_away.game.points_turn import PointsTurn, by_points
from threes_away.game.solution import SolvedTurn, ranks_by
from threes_away.game.turn import State, Turn
from threes_away.solvers.match.totals import (
    added_points,
    check_assumptions,
    cost_of,
    shares_by_total,
    total_of,
)
from threes_away.solvers.turn.arrays import with_head_start
from threes_away.solvers.turn.kernel import (
    best_outcomes,
    ranked_outcomes,
    ranks_of,
    solve_in_batches,
    solve_turns,
)
from threes_away.solvers.turn.throws import Array


class Chain(ABC):
    """A solver for a sequence of turns in a match, where best play depends on a single number.

    With two players (`Duel`), the number is the mover's total minus the opponent's. With more
    (`Plan`), it is the points that one player has added since the first turn of the sequence. The
    number is negated if the highest total wins, so lower is always better.

    The turns are called steps, and run from 0 to `steps` - 1. A value is an expected share of the
    win, stored as an integer over `denominator(step)`.
    """

    def __init__(self, match: Match, steps: int, last_denominator: int) -> None:
        check_assumptions(match)
        self.turn, self.steps, self._last_denominator = match.turn, steps, last_denominator
        self.points = [cost_of(match, outcome) for outcome in self.turn.outcomes]
        self.least, self.most = min(self.points), max(self.points)
        self._values_by_step: dict[int, dict[int, int]] = {}
        self._long = lru_cache(maxsize=2)(self._long_turn)

    @abstractmethod
    def span(self, step: int) -> range:
        """Return the range of match scores for which turn `step` needs to be solved.

        With two players, a match score is the mover's total minus the opponent's. With more, it is
        the points that the mover has added since step 0.
        """

    @abstractmethod
    def value_after(self, step: int, number: int) -> int:
        """Return the expected share of the win for the player who has just finished turn `step`.

        `number` describes the match after that turn. With two players, it is this player's total
        minus the opponent's. With more, it is the points that this player has added since step 0.
        It is negated if the highest total wins.

        The result is a numerator over `denominator(step + 1)`.
        """

    def denominator(self, step: int) -> int:
        """Return the common denominator of the values at the start of turn `step`."""
        return int(self._last_denominator * self.turn.ways ** (self.steps - step))

    def payoffs(self, step: int, numbers: range) -> Scaled[Array]:
        """Return the mover's expected share of the win after each outcome of turn `step`.

        Each of `numbers` is a match score with which the turn may begin, such as the mover's total
        minus the opponent's. The result is indexed [match score, outcome].
        """
        reach = range(numbers.start + self.least, numbers.stop + self.most)
        values = np.array([self.value_after(step, number) for number in reach], object)
        return Scaled(
            values[np.add.outer(numbers, self.points) - reach.start], self.denominator(step + 1)
        )

    def solved(self, step: int, number: int) -> SolvedTurn:
        """Return best play in turn `step` of a match, given the match score `number`.

        With two players, `number` is the mover's total minus the opponent's. With more, it is the
        points that the mover has added since step 0. It is negated if the highest total wins.
        """
        if number not in self.span(step) or (long := self._long(step)) is None:
            return _best_play(self.turn, self.payoffs(step, range(number, number + 1)))
        turn = by_points(self.turn)
        part = with_head_start(long, turn, self._head_start(step, number)).values
        values = list(part.numbers)
        values[turn.index(turn.moon)] = values[0]  # no moon rule, so a moon adds 0 points
        return SolvedTurn(turn, ranks_by(values), Scaled(values, part.denominator))

    def best_average(self) -> SolvedTurn:
        """Return best play for a turn that ignores the totals and aims at the best average."""
        return _best_play(self.turn, Scaled(-np.array([self.points], object), 1))

    def average_turn(self) -> Weights[int]:
        """Return the chance of each score in a turn played for the best average.

        The scores are negated if the highest total wins.
        """
        [ways] = ranked_outcomes(self.turn, np.array([self.best_average().ranks])).tolist()
        return added_points(zip(self.points, ways, strict=True))

    def outcome_ways(self, step: int) -> Array:
        """Return the chance of each outcome of turn `step` under best play.

        `span(step)` lists the match scores with which the turn may begin, such as the mover's total
        minus the opponent's. The result has a row for each of those, and a column for each outcome.
        The chances are numerators over `turn.ways`.
        """
        return best_outcomes(self.turn, self.payoffs(step, self.span(step)))

    def values_at(self, step: int) -> dict[int, int]:
        """Return a dict from each match score to the mover's value at the start of turn `step`.

        With two players, a match score is the mover's total minus the opponent's. With more, it is
        the points that the mover has added since step 0. A value is an expected share of the win,
        as an integer over `denominator(step)`. Any later turns are solved first, and cached.
        """
        if step not in self._values_by_step:
            pending = [each for each in range(step, self.steps) if each not in self._values_by_step]
            for each in progress.track(pending[::-1], "Solving turns"):
                self._values_by_step[each] = dict(
                    zip(self.span(each), self._solve(each), strict=True)
                )
        return self._values_by_step[step]

    def _solve(self, step: int) -> list[int]:
        turn, span = self.turn, self.span(step)
        if long := self._long(step):
            starts = (State(turn.dice, self._head_start(step, number)) for number in span)
            return [long.values.numbers[long.turn.index(start)] for start in starts]
        batches, start = solve_in_batches(turn, self.payoffs(step, span)), turn.index(turn.start)
        return [value for _, _, values in batches for value in values.numbers[:, start]]

    def _long_turn(self, step: int) -> SolvedTurn | None:
        """Solve turn `step` of a match for all of the mover's possible totals at once.

        Starting a turn with a total that is 3 points higher is the same as starting it with 3
        points already aside. So this solves a single turn that has extra states for such points.

        Return None under a scoring or a rule for moons. The shortcut works only if a turn's result
        is just the sum of its points.
        """
        turn, span = self.turn, self.span(step)
        if not isinstance(turn, PointsTurn) or turn.rules.moon != "none":
            return None
        long = PointsTurn(turn.rules, len(span) - 1)
        no_head_start = span[-1] if turn.sign > 0 else span[0]
        reach = [no_head_start - turn.sign * points for points in long.scores]
        payoff = np.array([[*(self.value_after(step, number) for number in reach), 0]], object)
        return _best_play(long, Scaled(payoff, self.denominator(step + 1)))

    def _head_start(self, step: int, number: int) -> int:
        """Return the points aside that have the same effect on a turn as the match score `number`.

        `number` is, for example, the mover's total minus the opponent's. `_long_turn` solves turn
        `step` for all such numbers at once, by treating each as points already aside. If the lowest
        total wins and the numbers start at -10, then -10 is 0 points aside and -7 is 3.
        """
        span = self.span(step)
        return span[-1] - number if self.turn.sign > 0 else number - span[0]


def _best_play(turn: Turn, payoff: Scaled[Array]) -> SolvedTurn:
    _, (values, denominator, _) = solve_turns(turn, payoff)
    return SolvedTurn(turn, ranks_of(values)[0].tolist(), Scaled(values[0].tolist(), denominator))


class Duel(Chain):
    """A solver for best play in a match of two players.

    Play in each turn depends only on the turns left, and on the mover's total minus the opponent's.
    """

    def span(self, step: int) -> range:
        own_taken, others_taken, rounds = step // 2, (step + 1) // 2, self.steps // 2
        possible = self._swing(own_taken, others_taken)
        remaining = self._swing(rounds - own_taken, rounds - others_taken)
        return range(max(possible[0], -remaining[1]), min(possible[1], -remaining[0]) + 1)

    def value_after(self, step: int, number: int) -> int:
        certain_win = self.denominator(step + 1)
        if step + 1 < self.steps and -number in (opponents := self.values_at(step + 1)):
            return certain_win - opponents[-number]
        if step + 1 < self.steps:  # outside the span, the match is already won or lost
            return certain_win if -number >= self.span(step + 1).stop else 0
        return certain_win if number < 0 else 0 if number else certain_win // 2

    def _swing(self, own: int, others: int) -> tuple[int, int]:
        """Return the (lowest, highest) possible change in the mover's total minus the opponent's.

        The change is over `own` turns by the mover and `others` turns by the opponent. For example,
        if a turn adds 0 to 30 points, then `own=1` and `others=2` give (-60, 30).
        """
        return own * self.least - others * self.most, own * self.most - others * self.least


class Plan(Chain):
    """A solver for one player's remaining turns, in a match of three or more players.

    It reads the opponents' totals only once, at the start, and assumes that they play each later
    turn for the best average. So the player's best keep in a later turn depends on the points that
    the player has added since the start, and not on what the opponents go on to score.
    """

    def __init__(self, match: Match, steps: int, others: tuple[tuple[int, int], ...]) -> None:
        """Plan `steps` turns against the opponents in `others`.

        Each item of `others` is (the opponent's total minus the planner's, the opponent's turns
        left).
        """
        super().__init__(match, steps, 1)
        one_turn, totals = self.average_turn(), self.span(steps)
        rivals = [total_of(one_turn, turns, lead) for lead, turns in others]
        shares, self._last_denominator, _ = shares_by_total(totals, rivals)
        self._final = dict(zip(totals, shares, strict=True))

    def span(self, step: int) -> range:
        return range(step * self.least, step * self.most + 1)

    def value_after(self, step: int, number: int) -> int:
        return (self._final if step + 1 == self.steps else self.values_at(step + 1))[number]


def chain_for(match: Match, standing: Standing) -> tuple[Chain, int, int]:
    """Return a solver for a match, and the two arguments that select the turn at `standing`.

    The result is `(solver, step, number)`, and `solver.solved(step, number)` gives best play in
    that turn.

    With two players, the solver covers the whole match. `step` is how many turns the two have taken
    in all. `number` is how many points the mover is behind, and is negative if they are ahead. For
    example, in round 2, seat 2 has a total of 5 against 12, and the lowest total wins. Then `step`
    is 3 and `number` is -7.

    With more players, the solver covers only the mover's remaining turns. `step` and `number` count
    the mover's turns and points from `standing` onward, so both are 0.
    """
    costs = [-match.turn.sign * total for total in standing.totals]
    own = costs[standing.seat - 1]
    leads = {seat: costs[seat - 1] - own for seat in match.seats if seat != standing.seat}
    if match.players == 2:
        [lead] = leads.values()
        return duel_of(match), 2 * (standing.round - 1) + standing.seat - 1, -lead
    remaining = {seat: match.rounds - match.turns_taken(standing, seat) for seat in match.seats}
    others = tuple(sorted((lead, remaining[seat]) for seat, lead in leads.items()))
    return _plan(match, remaining[standing.seat], others), 0, 0


@lru_cache(maxsize=8)
def duel_of(match: Match) -> Duel:
    """Return the cached solver for a match of two players."""
    return Duel(match, 2 * match.rounds, last_denominator=2)


_plan = lru_cache(maxsize=8)(Plan)
