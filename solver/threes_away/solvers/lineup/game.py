"""A whole game among named players, through replays and play-offs among whoever tied."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from threes_away.errors import ThreesError
from threes_away.game.exact import Number, floats
from threes_away.game.game import Game
from threes_away.game.goal import WIN
from threes_away.game.position import Position, opening, problem_of
from threes_away.game.rules import Rules
from threes_away.game.solution import SolvedTurn
from threes_away.game.strategy import Strategy
from threes_away.solvers.equations import through_replays
from threes_away.solvers.lineup.round import (
    Effect,
    EffectOf,
    Payoffs,
    as_followed,
    best_reply,
    settlement_chances,
    step_of,
)
from threes_away.solvers.lineup.settlements import NamedSettlement, Players, Seating, sequels_among
from threes_away.solvers.turn.kernel import ranks_of, solve_turns
from threes_away.solvers.turn.solo import ways_of
from threes_away.solvers.turn.throws import Array

ERROR_BOUND = 1e-9  # far above the rounding of floats, and the rounds left out
_NEGLIGIBLE = 1e-16  # the chance of a capped round below which it is left out
_MOST_REPLIES = 30


class Prospects(NamedTuple):
    """What each player at the table can expect, from the start of a round with an empty pot.

    Money has one more entry, for the house, so that it adds up even under a rake.
    """

    chance: Array  # their share of the win
    first: Array  # their chance of being its first winner
    take: Array  # what they would collect of each ante that was in the pot
    antes: Array  # what they collect, less what they pay


class LineupSolver:
    """The players are numbered from 0. Player `replier` makes a best reply, whatever its strategy.

    `on_round` is called as each round is begun.
    """

    def __init__(
        self,
        rules: Rules,
        game: Game,
        strategies: Sequence[Strategy],
        replier: int | None = None,
        exact: bool = False,
        on_round: Callable[[], object] = lambda: None,
    ) -> None:
        self.rules, self.game, self._strategies, self._replier = rules, game, strategies, replier
        self._exact, self._on_round = exact, on_round
        self._kind = object if exact else float  # of every array
        self._known: dict[Seating, Prospects] = {}
        self._effect, self._seen = cache(self._effect_of), dict[Hashable, Array]()
        self.settlements: dict[Seating, dict[NamedSettlement, Number]] = {}
        self._payoffs: dict[Seating, Payoffs] = {}  # the replier's

    def opening(self, starter: int) -> Seating:
        """The first round of a game in which this player throws first."""
        size = self.game.players
        order = tuple((starter + seat) % size for seat in range(size))
        return Seating(replace(self.game, pot=0), order)

    def whole_game(self, starter: int = 0) -> Prospects:
        """A game from its opening ante, which `antes` is net of."""
        first = self.opening(starter)
        for capped in reversed(self._capped_rounds(first)[1:]):
            self._prospects(capped)  # now, since a long schedule of caps would recurse too deep
        found = self._prospects(first)
        antes = found.antes + self.game.pot * found.take
        slack = 0 if self._exact else ERROR_BOUND
        if abs(found.chance.sum() - 1) > slack or abs(antes.sum() - self.game.pot) > slack:
            raise ThreesError("the chances or the antes do not add up, so there is no answer here")
        players = slice(self.game.players)
        return found._replace(take=found.take[players], antes=antes[players] - self.game.ante)

    def reply(
        self, seating: Seating, gone: Players, holders: Players, beat: int | None
    ) -> SolvedTurn:
        """The replier's turn, once these players have thrown and these hold the score to beat."""
        if seating not in self._payoffs:  # a capped round that was too unlikely to count
            self._known |= self._solve(_with_its_replays(seating))
        turn, step = seating.game.turn, step_of(seating.game, len(gone) + 1, len(holders))
        row = [each.beat for each in step.standings].index(beat)
        payoffs = self._payoffs[seating][as_followed(seating, gone, holders)][[row]]
        values = solve_turns(turn, floats(payoffs))[1].numbers
        ranks, numbers = ranks_of(values)[0].tolist(), floats(values[0].tolist())
        return SolvedTurn(turn, ranks, numbers, error_bound=ERROR_BOUND)

    def _capped_rounds(self, first: Seating) -> list[Seating]:
        """A round and the capped ones that follow it, as far as they are likely enough to count."""
        chain, reach = [first], 1.0
        while chain[-1].game.cap is not None:
            if reach <= _NEGLIGIBLE and not self._exact:
                even = np.full(self.game.players, 1 / self.game.players)
                take = np.append(even, 0)
                self._known.setdefault(chain[-1], Prospects(even, even, take, 0 * take))
                break
            settlements = settlement_chances(
                chain[-1], partial(self._effect_at, chain[-1]), self._exact
            )
            capped = {
                e: p for e, p in settlements.items() if e.sequel and e.sequel.game.cap is not None
            }
            if not capped:
                break
            chain += {settlement.sequel for settlement in capped if settlement.sequel}
            reach *= float(sum(capped.values()))
        return chain

    def _prospects(self, seating: Seating) -> Prospects:
        if seating not in self._known:
            self._on_round()
            self._known |= self._solve(_with_its_replays(seating))
        return self._known[seating]

    def _solve(self, group: list[Seating]) -> dict[Seating, Prospects]:
        """Solve seatings that lead to each other. A best reply is improved until it settles."""
        replier = self._replier if self._replier in group[0].order else None
        guess = dict.fromkeys(group, 1 / len(group[0].order))
        for _ in range(_MOST_REPLIES):
            for seating in group:
                effect: EffectOf = partial(self._effect_at, seating)
                if replier is not None:
                    effect, self._payoffs[seating] = best_reply(
                        seating, effect, replier, partial(self._chance, replier, guess)
                    )
                self.settlements[seating] = settlement_chances(seating, effect, self._exact)
            found = self._add_up(group)
            if replier is None:
                break
            before, guess = guess, {seating: found[seating].chance[replier] for seating in group}
            if all(abs(before[seating] - guess[seating]) < 1e-14 for seating in group):
                break
        return found

    def _chance(
        self, player: int, guess: dict[Seating, float], settlement: NamedSettlement
    ) -> float:
        """A player's chance after a settlement, if a replay is worth `guess` to them."""
        if settlement.sequel is None or player not in settlement.sequel.order:
            return float(settlement.shares[player])
        if settlement.sequel in guess:
            return guess[settlement.sequel]
        return float(self._prospects(settlement.sequel).chance[player])

    def _add_up(self, group: list[Seating]) -> dict[Seating, Prospects]:
        """Each figure is what the settlements give, summed over a round and all its replays."""
        again = [[self._chance_of_going(a, to=b) for b in group] for a in group]

        def expected(
            gives: Callable[[NamedSettlement], Sequence[Number] | Array], figure: str
        ) -> list[Array]:
            at_once = []
            for seating in group:
                rows = []
                for settlement in self.settlements[seating]:
                    rows.append(np.array(gives(settlement), self._kind))
                    if settlement.sequel and settlement.sequel not in group:
                        rows[-1] += getattr(self._prospects(settlement.sequel), figure)
                at_once.append(np.array(list(self.settlements[seating].values())) @ np.array(rows))
            return through_replays(again, at_once)

        players = range(self.game.at_table)
        chance = expected(lambda settlement: settlement.shares, "chance")
        first = expected(
            lambda settlement: [int(p == settlement.first_winner) for p in players], "first"
        )
        take = dict(zip(group, expected(lambda settlement: settlement.take, "take"), strict=True))

        def antes_from(settlement: NamedSettlement) -> Array:
            """What changes hands now, and what will come back of all that is left in the pot."""
            net: Array = np.array(settlement.collected) - np.array(settlement.paid)
            if settlement.sequel is None:
                return net
            later = (
                take[settlement.sequel]
                if settlement.sequel in take
                else self._known[settlement.sequel].take
            )
            return np.asarray(net + settlement.added * later)

        found = map(Prospects, chance, first, take.values(), expected(antes_from, "antes"))
        return dict(zip(group, found, strict=True))

    def _chance_of_going(self, seating: Seating, to: Seating) -> Number:
        chance = sum(
            p for settlement, p in self.settlements[seating].items() if settlement.sequel == to
        )
        return Fraction(chance) if self._exact else float(chance)

    def _effect_at(self, seating: Seating, player: int, gone: Players, holders: Players) -> Effect:
        return self._effect(self._strategies[player], seating.game, len(gone) + 1, len(holders))

    def _effect_of(self, strategy: Strategy, game: Game, seat: int, held_by: int) -> Effect:
        problem, step, rows = problem_of(WIN, game), step_of(game, seat, held_by), []
        for standing in step.standings:
            shown = standing if strategy.counts_holders else problem.game.stored_as(standing)
            position = opening(self.rules, problem, shown)
            if (
                key := (strategy, position.limit, _view_of_turn(strategy, position))
            ) not in self._seen:
                ways, total, _ = ways_of(strategy, position)
                self._seen[key] = np.array([Fraction(n, total) for n in ways], self._kind)
            rows.append(self._seen[key])
        return step.effect_of(np.array(rows))


def _view_of_turn(strategy: Strategy, start: Position) -> Hashable:
    """All that a strategy's turn depends on. Many standings look alike to a habit."""
    if solved := strategy.follows(start):
        return solved
    return tuple(strategy.view(start.at(state)) for state in start.turn.states if state.left)


def _with_its_replays(first: Seating) -> list[Seating]:
    """The seatings of the same round and players that can follow one another."""
    group = [first]
    for seating in group:
        group += [each for each in sequels_among(seating) if each not in group]
    return group
