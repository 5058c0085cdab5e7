"""A whole game among named players, through replays and play-offs among whoever tied.

No strategy looks at the pot. So each sum that is added to it is shared out by the chances from that
point on, and the antes need no horizon.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from itertools import count
from typing import NamedTuple

import numpy as np

from threes_away import progress
from threes_away.game.exact import Number
from threes_away.game.goal import WIN
from threes_away.game.position import opening, problem_of
from threes_away.game.pot import Round, first_round
from threes_away.game.rules import Rules
from threes_away.game.situation import Situation, counted
from threes_away.game.strategy import Strategy
from threes_away.solvers.equations import solve_linear
from threes_away.solvers.lineup.round import (
    Effect,
    EffectOf,
    Ending,
    Players,
    Seating,
    best_reply,
    effect_of,
    endings_of,
)
from threes_away.solvers.turn.throws import Array
from threes_away.solvers.turn.turns import ways_of

ERROR_BOUND = 1e-9  # far above the rounding of floats, and the rounds left out
_NEGLIGIBLE = 1e-16  # the chance of a capped round below which it is left out
_MOST_REPLIES = 30


class Prospects(NamedTuple):
    """For each player at the table, from a round's start."""

    chance: Array  # the expected share of the pot
    first: Array  # the chance of being its first winner
    antes: Array  # the net result of the antes still to be called


class Company:
    """The players, numbered from 0. Player `best` makes a best reply, whatever its strategy."""

    def __init__(
        self, rules: Rules, strategies: Sequence[Strategy], best: int | None, exact: bool
    ) -> None:
        self._rules, self._strategies, self._best, self._exact = rules, strategies, best, exact
        self._known: dict[Seating, Prospects] = {}
        self._effect, self._seen = cache(self._effect_of), dict[Hashable, Array]()
        self.endings: dict[Seating, dict[Ending, Number]] = {}
        self._solved = progress.counting(count(), "Working out rounds")

    def opening(self, first: int) -> Seating:
        """The first round of a game in which this player throws first."""
        size = len(self._strategies)
        order = tuple((first + seat) % size for seat in range(size))
        return Seating(replace(first_round(self._rules, size), pot=0), order)

    def game(self, first: int = 0) -> Prospects:
        """A whole game, net of the opening ante."""
        start, reach = [self.opening(first)], 1.0
        while start[-1].round.cap is not None and (self._exact or reach > _NEGLIGIBLE):
            endings = endings_of(start[-1], partial(self._effect_at, start[-1]), self._exact)
            later = {
                end.sequel: p
                for end, p in endings.items()
                if end.sequel and end.sequel.round.number
            }
            if not later:
                break
            [(sequel, again)] = later.items()
            start.append(sequel)
            reach *= float(again)
        if reach <= _NEGLIGIBLE and not self._exact:
            even = np.full(len(self._strategies), 1 / len(self._strategies))
            self._known.setdefault(start[-1], Prospects(even, even, 0 * even))
        for seating in reversed(start):  # a long schedule of caps would recurse too deep
            chance, first_winner, antes = self._prospects(seating)
        return Prospects(chance, first_winner, antes + len(chance) * chance - 1)

    def close(self) -> None:
        """Take the count of rounds off the terminal."""
        self._solved.close()

    def _prospects(self, seating: Seating) -> Prospects:
        if seating not in self._known:
            next(self._solved)
            self._known |= self._solve(self._with_its_replays(seating))
        return self._known[seating]

    def _with_its_replays(self, seating: Seating) -> list[Seating]:
        """The seatings that lead to each other when all play again."""
        round, drawn = seating.round, self._rules.replay_order == "random"
        if round.cap is not None:
            return [seating]
        order = sorted(seating.order) if drawn else round.reseated(seating.order)
        return list(dict.fromkeys([seating, Seating(round, tuple(order), drawn)]))

    def _solve(self, group: list[Seating]) -> dict[Seating, Prospects]:
        replies = self._best is not None and self._best in group[0].order
        guess = dict.fromkeys(group, 1 / len(group[0].order))
        for _ in range(_MOST_REPLIES):
            for seating in group:
                effect: EffectOf = partial(self._effect_at, seating)
                if replies and self._best is not None:
                    effect = best_reply(seating, effect, self._best, partial(self._chance, guess))
                self.endings[seating] = endings_of(seating, effect, self._exact)
            found = self._solve_equations(group)
            before, guess = guess, {each: found[each].chance[self._best or 0] for each in group}
            if not replies or all(abs(before[each] - guess[each]) < 1e-14 for each in group):
                break
        return found

    def _chance(self, guess: dict[Seating, float], ending: Ending) -> float:
        """The best player's, after an ending."""
        if ending.sequel is None:
            return (self._best in ending.winners) / len(ending.winners)
        if ending.sequel in guess:
            return guess[ending.sequel]
        if self._best not in ending.sequel.order:
            return 0.0
        return float(self._prospects(ending.sequel).chance[self._best or 0])

    def _solve_equations(self, group: list[Seating]) -> dict[Seating, Prospects]:
        """Each figure is what comes of the endings that leave the group, over all its replays."""
        size, one = len(self._strategies), Fraction(1) if self._exact else 1.0
        nothing = np.array([0 * one] * size)
        again = [
            [sum(p for e, p in self.endings[a].items() if e.sequel == b) for b in group]
            for a in group
        ]
        matrix = [
            [(i == j) - Fraction(q) for j, q in enumerate(row)] for i, row in enumerate(again)
        ]
        units = ([Fraction(a == b) for a in group] for b in group)
        visits = np.array([[one * v for v in solve_linear(matrix, unit)] for unit in units]).T

        def outside(ending: Ending) -> Prospects:
            if ending.sequel:
                return (
                    Prospects(*[nothing] * 3)
                    if ending.sequel in group
                    else self._prospects(ending.sequel)
                )
            won = np.array([one * (player in ending.winners) for player in range(size)])
            return Prospects(
                won / len(ending.winners), won * (np.arange(size) == ending.winners[0]), nothing
            )

        def spread(figure: Callable[[Ending], Array]) -> Array:
            sums = [
                sum((p * figure(e) for e, p in self.endings[each].items()), nothing)
                for each in group
            ]
            spread_out: Array = visits @ np.array(sums)
            return spread_out

        chances, firsts = spread(lambda e: outside(e).chance), spread(lambda e: outside(e).first)

        def antes(ending: Ending) -> Array:
            chance, _, later = outside(ending)
            if ending.sequel in group:
                chance = chances[group.index(ending.sequel)]
            net: Array = later + sum(ending.paid) * chance - ending.paid
            return net

        return dict(zip(group, map(Prospects, chances, firsts, spread(antes)), strict=True))

    def _effect_at(
        self, seating: Seating, player: int, thrown: Players, holders: Players
    ) -> Effect:
        return self._effect(self._strategies[player], seating.round, len(thrown) + 1, len(holders))

    def _effect_of(self, strategy: Strategy, round: Round, seat: int, held_by: int) -> Effect:
        problem = problem_of(WIN, round)
        size = len(problem.turn.outcomes)
        chances = np.zeros((size, size), object if self._exact else float)
        beats = range(problem.limit(None) + 1) if held_by else [-1]
        for beat in beats:
            situation = counted(round, seat, beat, held_by) if held_by else Situation(seat, None, 0)
            position = opening(self._rules, problem, situation)
            # Many situations look alike to a habit all through the turn.
            states = [] if strategy.follows(position) else problem.turn.states
            views = tuple(strategy.view(position.at(s)) for s in states if s.left) or position
            if (key := (strategy, position.limit, views)) not in self._seen:
                ways, total = ways_of(strategy, position)
                self._seen[key] = np.array([Fraction(n, total or 1) for n in ways], chances.dtype)
            chances[beat] = self._seen[key]
        return effect_of(round, chances)
