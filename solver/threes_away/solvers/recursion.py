"""Solve one turn by plain recursion. Every faster solver of a turn is tested against this.

    state    the dice left to throw, and what is set aside
    payoff   the reward for ending the turn in a given state; higher is better
    value    the expected payoff from a state, under best play
    keep     the dice set aside from a throw, which lead to the next state

Take the lowest score with two dice, so that the payoff is minus the score. The last die averages
(1 + 2 + 0 + 4 + 5 + 6) / 6 = 3. From a throw of 1 2, keeping both scores 3, which beats keeping the
1 and averaging 1 + 3. From 1 5, keeping the 1 alone is better. The mean over all 36 throws is:

>>> from threes_away import Rules
>>> from threes_away.game.game import turn_of
>>> value = best_values(turn_of(Rules(dice=2)), lambda final: Fraction(-final.points))
>>> value(State(left=1, points=1)), value(State(left=2, points=0))
(Fraction(-4, 1), Fraction(-79, 18))
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache

from threes_away.game.scores import Outcome
from threes_away.game.turn import State, Turn


def best_values(turn: Turn, payoff: Callable[[State], Fraction]) -> Callable[[State], Fraction]:
    """Return a function that gives the expected payoff from any state, under best play."""

    @cache
    def value(state: State) -> Fraction:
        if state.left == 0:
            return payoff(state)
        mean = Fraction(0)
        for throw, chance in turn.die.throws(state.left).items():
            keeps = turn.distinct_keeps(state, throw)
            mean += chance * max(value(turn.after(state, keep)) for keep in keeps)
        return mean

    return value


def best_chances(turn: Turn, payoffs: Mapping[Outcome, Fraction]) -> dict[Outcome, Fraction]:
    """Return the chance of each outcome of a turn that is played for the best expected payoff.

    If two keeps have the same value, the one whose next state has the lower index is chosen.
    """
    value = best_values(turn, lambda final: payoffs[turn.outcomes[turn.index(final)]])
    reach = defaultdict(Fraction, {turn.start: Fraction(1)})
    for state in reversed(turn.states):  # a keep always leads to a state with a lower index
        if state.left and state in reach:
            for throw, chance in turn.die.throws(state.left).items():
                options = (turn.after(state, keep) for keep in turn.distinct_keeps(state, throw))
                best = max(options, key=lambda option: (value(option), -turn.index(option)))
                reach[best] += reach[state] * chance
    return {outcome: reach[turn.final_state(outcome)] for outcome in turn.outcomes}
