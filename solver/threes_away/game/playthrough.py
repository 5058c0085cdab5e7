"""One game as it is played: whose throw it is, how it stands, and who has paid."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from threes_away.game.game import Amount, Game, Settlement, Standing
from threes_away.game.goal import Goal
from threes_away.game.position import Position, problem_of
from threes_away.game.rules import Rules
from threes_away.game.scores import Outcome
from threes_away.game.turn import Keep, State

Draw = Callable[[Sequence[int]], Sequence[int]]


class Playthrough(NamedTuple):
    """A game in progress. Each event gives a new one, so undoing is keeping the old.

    Players are numbered from 0, in the first round's order.
    """

    rules: Rules  # as they were given; a play-off's own have no cap
    goal: Goal
    game: Game
    order: tuple[int, ...]  # the player in each seat of this round
    standing: Standing
    state: State
    settled_balances: tuple[Amount, ...]  # each player's, when the last round was settled
    rounds_settled: int = 0
    in_play_off: bool = False
    shares: tuple[Amount, ...] = ()  # each player's share of the win, once the game is over

    @property
    def player(self) -> int:
        """Whose throw it is."""
        return self.order[self.standing.seat - 1]

    @property
    def round(self) -> int:
        """The round being played, from 1."""
        return self.rounds_settled + self.standing.round

    @property
    def pot(self) -> int:
        """The antes in the pot."""
        return self.game.pot_at(self.standing)

    @property
    def balances(self) -> tuple[Amount, ...]:
        """What each player has collected, less what they have paid."""
        unsettled = 0 if self.shares else self.standing.antes
        return tuple(balance - unsettled for balance in self.settled_balances)

    @property
    def winners(self) -> tuple[int, ...]:
        """The players who won, in the last round's order. There are none until the game is over."""
        return tuple(player for player in self.order if self.shares and self.shares[player])

    @property
    def settlement(self) -> Settlement | None:
        """How the round ends, if it has had its last turn."""
        return self.game.settlement(self.standing) if self.game.is_over(self.standing) else None

    @property
    def position(self) -> Position:
        """What the player to throw knows."""
        return Position(self.rules, problem_of(self.goal, self.game), self.standing, self.state)

    def players_in(self, seats: Sequence[int]) -> tuple[int, ...]:
        """Who sits in these seats of this round."""
        return tuple(self.order[seat - 1] for seat in seats)

    def after_keep(self, keep: Keep) -> "Playthrough":
        """The event of setting dice aside, which may end the turn."""
        reached = self.position.after(keep)
        if (outcome := reached.outcome) is None:
            return self._replace(state=reached.state)
        return self.after_turn(outcome)

    def after_turn(self, outcome: Outcome) -> "Playthrough":
        """The event of a turn's end."""
        standing = self.game.after(self.standing, outcome)
        return self._replace(standing=standing, state=self.game.turn.start)

    def settled(self, draw: Draw = sorted) -> "Playthrough":
        """The event of a round's end. `draw` orders the players if the game leaves it to chance."""
        end, players = self.game.settlement(self.standing), range(len(self.settled_balances))
        net = dict(zip(self.order, end.net, strict=True))
        balances = tuple(
            self.settled_balances[p] + net.get(p, -end.outsiders_paid) for p in players
        )
        if end.sequel is None:
            share_of = dict(zip(self.order, end.shares, strict=True))
            shares = tuple(share_of.get(player, 0) for player in players)
            return self._replace(settled_balances=balances, shares=shares)
        order = self.players_in(end.order)
        return self._replace(
            game=end.sequel,
            order=tuple(draw(order)) if end.drawn else order,
            standing=end.sequel.start,
            settled_balances=balances,
            rounds_settled=self.round,
            in_play_off=self.in_play_off or end.play_off,
        )


def begin(rules: Rules, goal: Goal, game: Game) -> Playthrough:
    """A game in which everyone has paid any opening ante."""
    order, balances = tuple(range(game.players)), (-game.ante,) * game.players
    return Playthrough(rules, goal, game, order, game.start, game.turn.start, balances)


def next_starter(rules: Rules, players: int, starter: int, winner: int) -> int:
    """Who throws first in an evening's next game. `winner` is the earliest of this game's."""
    return {"rotate": (starter + 1) % players, "winner": winner, "same": starter}[rules.first]
