"""One game as it is played: whose throw it is, the score to beat, the pot and who has paid."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from threes_away.game.goal import Goal
from threes_away.game.position import Position, problem_of
from threes_away.game.pot import Round, Settlement, Standing, first_round
from threes_away.game.rules import Rules
from threes_away.game.scores import Outcome
from threes_away.game.situation import situation_of
from threes_away.game.turn import Keep, State, turn_of

Draw = Callable[[Sequence[int]], Sequence[int]]


class Game(NamedTuple):
    """A game's state. Each event gives a new one, so undoing is keeping the old.

    Players are numbered from 0, in the first round's order.
    """

    rules: Rules
    round: Round
    rounds_begun: int
    order: tuple[int, ...]  # the player in each seat of this round
    standing: Standing
    state: State
    balances: tuple[Fraction | int, ...]  # each player's antes, won less paid
    winners: tuple[int, ...] = ()  # once the game is over
    in_play_off: bool = False

    @property
    def player(self) -> int:
        """Whose throw it is."""
        return self.order[self.standing.seat - 1]

    @property
    def pot(self) -> int:
        """The antes in the pot."""
        return self.round.pot_at(self.standing)

    @property
    def settlement(self) -> Settlement | None:
        """What follows, if the round has had its last turn."""
        return self.round.settle(self.standing) if self.round.is_over(self.standing) else None

    def players_in(self, seats: tuple[int, ...]) -> tuple[int, ...]:
        """Who sits in these seats of this round."""
        return tuple(self.order[seat - 1] for seat in seats)

    def position(self, goal: Goal) -> Position:
        """What the player to throw knows."""
        situation = situation_of(self.round, self.standing)
        return Position(self.rules, problem_of(goal, self.round), situation, self.state)

    def after_keep(self, keep: Keep) -> "Game":
        """The event of setting dice aside, which may end the turn."""
        turn, limit = turn_of(self.rules), self.round.limit(self.standing.beat)
        state = turn.after(self.state, keep)
        outcome = turn.outcome(state, turn.top if limit is None else limit)
        return self._replace(state=state) if outcome is None else self.after_turn(outcome)

    def after_turn(self, outcome: Outcome) -> "Game":
        """The event of a turn's end."""
        standing = self.round.after(self.standing, outcome)
        paid = (standing.zeros - self.standing.zeros) * self.round.zero_ante
        balances = tuple(balance - paid for balance in self.balances)
        return self._replace(standing=standing, state=turn_of(self.rules).start, balances=balances)

    def settled(self, draw: Draw = sorted) -> "Game":
        """The event of a round's end. `draw` orders the players if the rules leave it to chance."""
        settlement = self.round.settle(self.standing)
        seat_of = {player: seat for seat, player in enumerate(self.order, 1)}
        balances = tuple(
            balance + settlement.gain(seat_of.get(player))
            for player, balance in enumerate(self.balances)
        )
        if settlement.sequel is None:
            return self._replace(balances=balances, winners=self.players_in(settlement.winners))
        order = tuple(self.round.reseated(self.players_in(settlement.playing_on)))
        order = tuple(draw(order)) if self.rules.replay_order == "random" else order
        sequel, number = settlement.sequel, self.rounds_begun + 1
        begun = Game(self.rules, sequel, number, order, sequel.start, self.state, balances)
        return begun._replace(in_play_off=self.in_play_off or settlement.play_off)


def new_game(rules: Rules, players: int) -> Game:
    """A game in which everyone has paid the opening ante."""
    round = first_round(rules, players)
    order, balances = tuple(range(players)), (-round.ante,) * players
    return Game(rules, round, 1, order, round.start, turn_of(rules).start, balances)
