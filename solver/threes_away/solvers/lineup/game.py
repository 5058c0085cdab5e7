"""Work out one whole game for a line-up, through all its replays and play-offs.

A *seating* is a round together with the players who are in it, in order. round.py gives the chance
of each way for a seating to be settled. A player's result is what those settlements pay, plus their
result in any seating that follows. Play-offs among fewer players are solved by recursion. Seatings
that can lead back to themselves are solved together, as linear equations.

For example, with one die, each of two players wins a round 15 times in 36, and 6 times in 36 they
play again. So a player's chance x satisfies x = 15/36 + 6/36 · x, and x = 1/2.

Money is linear in the pot, so every seating is solved with an empty pot. Its results include each
player's expected share of any ante that was in the pot already. In the example that share is 1/2,
so the 2 antes that a tie adds to the pot bring each player 1.

The results for a seating are `Prospects`: four arrays, indexed by player.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from threes_away.game.exact import Number, floats
from threes_away.game.game import Game
from threes_away.game.goal import WIN
from threes_away.game.position import Position, opening, problem_of
from threes_away.game.rules import Rules
from threes_away.game.solution import SolvedTurn
from threes_away.game.strategy import Strategy
from threes_away.solvers.equations import through_replays, totals_error
from threes_away.solvers.lineup.round import (
    EffectOf,
    ReplyPayoffs,
    TurnEffect,
    best_reply,
    seat_turn_of,
    settlement_chances,
    standard_order,
)
from threes_away.solvers.lineup.settlements import (
    NamedSettlement,
    PlayerIndices,
    Seating,
    replays_of,
)
from threes_away.solvers.turn.kernel import ranks_of, solve_turns
from threes_away.solvers.turn.solo import ways_of
from threes_away.solvers.turn.throws import Array

ERROR_BOUND = 1e-9  # far more than the error from rounding and from the rounds left out
_NEGLIGIBLE = 1e-16  # a capped round that is less likely than this is left out
_MOST_REPLIES = 30  # the most iterations in the search for a best reply


class Prospects(NamedTuple):
    """Each player's expected results from the start of a round to the end of the game.

    Each field is an array indexed by player. `antes` is the net winnings if the pot starts empty.
    `take` is the player's expected fraction of any money already in the pot. So with a starting pot
    of P, the net winnings are `antes + P * take`.

    Those two arrays have an extra last entry for the house, so that all the money is accounted for
    even with a rake.
    """

    chance: Array  # the player's expected share of the win
    first: Array  # the chance of winning alone, or of being the earliest of several winners
    take: Array  # the expected share of any ante that was in the pot at the start
    antes: Array  # the antes collected, minus the antes paid


class LineupSolver:
    """Calculates each player's chance to win and expected antes, given everyone's strategy.

    Players are indexed from 0, in the order of `strategies`. If `replier` is a player's index, that
    player's strategy is replaced by the best reply to the others. `exact` asks for fractions.
    `on_round` is called whenever work begins on a new round, to show progress.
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
        self._dtype = object if exact else float
        self._known: dict[Seating, Prospects] = {}
        self._effect, self._outcome_chances = cache(self._effect_of), dict[Hashable, Array]()
        self.settlements: dict[Seating, dict[NamedSettlement, Number]] = {}
        self._payoffs: dict[Seating, ReplyPayoffs] = {}  # the payoffs of the player `replier`

    def opening(self, starter: int) -> Seating:
        """Return the first round, with its order of play, when player `starter` throws first."""
        size = self.game.players
        order = tuple((starter + seat) % size for seat in range(size))
        return Seating(replace(self.game, pot=0), order)

    def whole_game(self, starter: int = 0) -> Prospects:
        """Return each player's expected results in one game, when `starter` throws first.

        In the result, `antes` is each player's expected profit for the whole game: all that they
        collect, minus all that they pay. That includes the ante paid to start the game.
        """
        first = self.opening(starter)
        # Solve capped rounds last first, since recursion through a long schedule would go too deep.
        for capped in reversed(self._capped_rounds(first)[1:]):
            self._prospects(capped)
        found = self._prospects(first)
        antes = found.antes + self.game.pot * found.take
        tolerance = 0 if self._exact else ERROR_BOUND
        if abs(found.chance.sum() - 1) > tolerance or abs(antes.sum() - self.game.pot) > tolerance:
            raise totals_error("the players' chances or winnings")
        players = slice(self.game.players)
        return found._replace(take=found.take[players], antes=antes[players] - self.game.ante)

    def reply(
        self, seating: Seating, gone: PlayerIndices, holders: PlayerIndices, beat: int | None
    ) -> SolvedTurn:
        """Solve one turn for the player who plays best against the others' known strategies.

        `seating` is the current round with its order of play, and `gone` lists the players who have
        already thrown in it. `beat` is the best score so far, or None if there is none. `holders`
        lists the players who made that score.
        """
        if seating not in self._payoffs:  # a capped round that was left out as too unlikely
            self._known |= self._solve(_with_its_replays(seating))
        turn, seat_turn = seating.game.turn, seat_turn_of(seating.game, len(gone) + 1, len(holders))
        row = [each.beat for each in seat_turn.standings].index(beat)
        payoffs = self._payoffs[seating][standard_order(seating, gone, holders)][[row]]
        values = solve_turns(turn, floats(payoffs))[1].numbers
        ranks, numbers = ranks_of(values)[0].tolist(), floats(values[0].tolist())
        return SolvedTurn(turn, ranks, numbers, error_bound=ERROR_BOUND)

    def _capped_rounds(self, first: Seating) -> list[Seating]:
        """List the rounds of a progressive game in order, from `first` to the last one with a cap.

        If `first` has no cap, it is the only item. When solving in floats, the list stops early, at
        the first round that is too unlikely to matter. That round is not solved: every player is
        recorded as having an equal chance to win it.
        """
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
        """Return the players' expected results from the start of each round in `group`.

        `group` holds one round in each order of play that its replays can have. A tie can lead from
        one of these to another, so they are solved together.

        If one player is to make a best reply to the others, that reply depends on the player's
        chance to win a replay. So the chance is guessed, and the group is solved again and again
        until the chance stops changing.
        """
        replier = self._replier if self._replier in group[0].order else None
        guess = dict.fromkeys(group, 1 / len(group[0].order))
        for _ in range(_MOST_REPLIES):
            for seating in group:
                effect: EffectOf = partial(self._effect_at, seating)
                if replier is not None:
                    effect, self._payoffs[seating] = best_reply(
                        seating, effect, replier, partial(self._chance_after, replier, guess)
                    )
                self.settlements[seating] = settlement_chances(seating, effect, self._exact)
            found = self._add_up(group)
            if replier is None:
                break
            before, guess = guess, {seating: found[seating].chance[replier] for seating in group}
            if all(abs(before[seating] - guess[seating]) < 1e-14 for seating in group):
                break
        return found

    def _chance_after(
        self, player: int, guess: dict[Seating, float], settlement: NamedSettlement
    ) -> float:
        """Return a player's chance to win after a round ends in `settlement`.

        `guess` has the player's assumed chance in each replay that is still being solved.
        """
        if settlement.sequel is None or player not in settlement.sequel.order:
            return float(settlement.shares[player])
        if settlement.sequel in guess:
            return guess[settlement.sequel]
        return float(self._prospects(settlement.sequel).chance[player])

    def _add_up(self, group: list[Seating]) -> dict[Seating, Prospects]:
        """Return the players' expected results in each round of `group`, including all replays.

        The chances of each round's settlements must already be in `self.settlements`.
        """
        again = [[self._chance_of_going(a, to=b) for b in group] for a in group]

        def expected(
            gives: Callable[[NamedSettlement], Sequence[Number] | Array], field: str
        ) -> list[Array]:
            at_once = []
            for seating in group:
                rows = []
                for settlement in self.settlements[seating]:
                    rows.append(np.array(gives(settlement), self._dtype))
                    if settlement.sequel and settlement.sequel not in group:
                        rows[-1] += getattr(self._prospects(settlement.sequel), field)
                at_once.append(np.array(list(self.settlements[seating].values())) @ np.array(rows))
            return through_replays(again, at_once)

        players = range(self.game.at_table)
        chance = expected(lambda settlement: settlement.shares, "chance")
        first = expected(
            lambda settlement: [int(p == settlement.first_winner) for p in players], "first"
        )
        take = dict(zip(group, expected(lambda settlement: settlement.take, "take"), strict=True))

        def antes_from(settlement: NamedSettlement) -> Array:
            """Return each player's net antes from a settlement.

            If the pot carries over to another round, include the player's expected share of the
            antes that this round added to the pot.
            """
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

    def _effect_at(
        self, seating: Seating, player: int, gone: PlayerIndices, holders: PlayerIndices
    ) -> TurnEffect:
        return self._effect(self._strategies[player], seating.game, len(gone) + 1, len(holders))

    def _effect_of(self, strategy: Strategy, game: Game, seat: int, held_by: int) -> TurnEffect:
        problem, seat_turn, rows = problem_of(WIN, game), seat_turn_of(game, seat, held_by), []
        for standing in seat_turn.standings:
            shown = standing if strategy.counts_holders else problem.game.stored_as(standing)
            position = opening(self.rules, problem, shown)
            if (
                key := (strategy, position.limit, _turn_key(strategy, position))
            ) not in self._outcome_chances:
                ways, total, _ = ways_of(strategy, position)
                self._outcome_chances[key] = np.array(
                    [Fraction(n, total) for n in ways], self._dtype
                )
            rows.append(self._outcome_chances[key])
        return seat_turn.effect_of(np.array(rows))


def _turn_key(strategy: Strategy, start: Position) -> Hashable:
    """Return a cache key for how a strategy plays the turn that begins at `start`.

    A simple strategy plays the same way at many standings, and those get the same key.
    """
    if solved := strategy.follows(start):
        return solved
    return tuple(strategy.view(start.at(state)) for state in start.turn.states if state.left)


def _with_its_replays(first: Seating) -> list[Seating]:
    """Return `first` and each order of play in which the same players can replay that round."""
    group = [first]
    for seating in group:
        group += [each for each in replays_of(seating) if each not in group]
    return group
