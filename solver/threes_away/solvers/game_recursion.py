"""Solve a whole game by plain recursion. Every faster solver of a game is tested against this.

    standing     the game between two turns: who is next, and the score to beat
    settlement   how a round ends: who wins, pays and collects, and any sequel
    sequel       the round that follows if nobody takes the pot, such as a replay after a tie
    value        a player's expected winnings, or chance to win if there are no antes

The mover is the player whose turn it is. Their payoff for a score is their own value at the
standing that the score leads to. recursion.py finds best play for those payoffs, and so the chance
of each score. Every player's value is then the mean of their values after each score.

Ties can repeat for ever, so the recursion stops after a given number of rounds. With one die and
two players, each seat wins a round 15 times in 36, and 6 times in 36 there is a tie. So each
player's chance to win within two rounds is 15/36 + 6/36 × 15/36:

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
# A function (player, game, standing, payoffs) that returns the chance of each outcome of a turn.
TakeTurn = Callable[[int, Game, Standing, ByOutcome], ByOutcome]


def game_values(
    first: Game,
    rounds: int,
    take_turn: TakeTurn = lambda player, game, now, payoffs: best_chances(game.turn, payoffs),
    beyond: Callable[[Game], RoundValues] = lambda game: RoundValues((0,) * game.players),
) -> list[Fraction]:
    """Return each player's value in a game that starts with the round `first`.

    At most `rounds` rounds are played. If the game needs another round after those, `beyond(round)`
    gives the values to assume for it. The default is 0 for everyone.

    `take_turn(player, game, standing, payoffs)` returns the chance of each outcome of that player's
    turn. The default is best play.
    """
    players = range(first.at_table)

    @cache
    def values(game: Game, seated: tuple[int, ...], now: Standing, left: int) -> list[Fraction]:
        """Return each player's value at the standing `now` of the round `game`.

        `seated` lists the players by seat. `left` is how many rounds may still be played, counting
        this one.
        """
        if not left:  # no rounds are left
            assumed = beyond(game)
            return by_player(dict(zip(seated, assumed.seats, strict=True)), assumed.outsider)
        if game.is_over(now):
            return values_at_end(game, seated, game.settlement(now), left)
        mover, outcomes = seated[now.seat - 1], game.turn.outcomes
        after = {each: values(game, seated, game.after(now, each), left) for each in outcomes}
        chances = take_turn(mover, game, now, {each: after[each][mover] for each in outcomes})
        return [Fraction(sum(chances[each] * after[each][p] for each in outcomes)) for p in players]

    def values_at_end(
        game: Game, seated: tuple[int, ...], end: Settlement, left: int
    ) -> list[Fraction]:
        """Return each player's gain from a settlement, plus their value in any sequel."""
        gains, outsiders_gain = game.gains(end)
        gained = by_player(dict(zip(seated, gains, strict=True)), outsiders_gain)
        if end.sequel is None:
            return gained
        playing = tuple(seated[seat - 1] for seat in end.order)
        orders = list(permutations(playing)) if end.drawn else [playing]
        later = [values(end.sequel, order, end.sequel.start, left - 1) for order in orders]
        return [gained[p] + Fraction(sum(each[p] for each in later), len(orders)) for p in players]

    def by_player(
        known: Mapping[int, Fraction | float], others: Fraction | float
    ) -> list[Fraction]:
        return [Fraction(known.get(player, others)) for player in players]

    return values(first, tuple(range(first.players)), first.start, rounds)
