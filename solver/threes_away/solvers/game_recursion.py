"""Any game, as plain recursion. Every faster solver of a game is tested against this.

    standing     the game between two turns
    settlement   how a round ends: who wins, pays and collects, and any sequel
    values       what each player at the table can expect, from the round's start

The mover's payoff for an outcome is their own value at the standing that follows. recursion.py
gives best play for that payoff, and everyone's value is the mean over where that play ends.

Replays need never end, so only so many rounds are played. With one die and two players, a round is
won by each seat 15 times in 36, and 6 times in 36 there is another:

>>> from threes_away import Rules
>>> from threes_away.game.pot import pot_game
>>> game_values(pot_game(Rules(dice=1), players=2).without_antes(), rounds=2)
[Fraction(35, 72), Fraction(35, 72)]
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from itertools import permutations

from threes_away.game.game import Game, Settlement, Standing
from threes_away.game.scores import Outcome
from threes_away.game.solution import RoundValues
from threes_away.solvers.recursion import best_chances

ByOutcome = Mapping[Outcome, Fraction]
# From a player, where they stand and their payoffs, to the chance of each outcome of their turn.
TakeTurn = Callable[[int, Game, Standing, ByOutcome], ByOutcome]


def game_values(
    first: Game,
    rounds: int,
    take_turn: TakeTurn = lambda player, game, now, payoffs: best_chances(game.turn, payoffs),
    beyond: Callable[[Game], RoundValues] = lambda game: RoundValues((0,) * game.players),
) -> list[Fraction]:
    """Each player's value, if a game that is unplayed after `rounds` rounds is worth `beyond`."""
    table = range(first.at_table)

    @cache
    def values(game: Game, seated: tuple[int, ...], now: Standing, left: int) -> list[Fraction]:
        if not left:
            worth = beyond(game)
            return by_player(dict(zip(seated, worth.seats, strict=True)), worth.outsider)
        if game.is_over(now):
            return settled(game, seated, game.settlement(now), left)
        mover, outcomes = seated[now.seat - 1], game.turn.outcomes
        after = {each: values(game, seated, game.after(now, each), left) for each in outcomes}
        chances = take_turn(mover, game, now, {each: after[each][mover] for each in outcomes})
        return [Fraction(sum(chances[each] * after[each][p] for each in outcomes)) for p in table]

    def settled(game: Game, seated: tuple[int, ...], end: Settlement, left: int) -> list[Fraction]:
        gains, outsiders_gain = game.gains(end)
        at_once = by_player(dict(zip(seated, gains, strict=True)), outsiders_gain)
        if end.sequel is None:
            return at_once
        playing = tuple(seated[seat - 1] for seat in end.order)
        orders = list(permutations(playing)) if end.drawn else [playing]
        later = [values(end.sequel, order, end.sequel.start, left - 1) for order in orders]
        return [at_once[p] + Fraction(sum(each[p] for each in later), len(orders)) for p in table]

    def by_player(
        known: Mapping[int, Fraction | float], others: Fraction | float
    ) -> list[Fraction]:
        return [Fraction(known.get(player, others)) for player in table]

    return values(first, tuple(range(first.players)), first.start, rounds)
