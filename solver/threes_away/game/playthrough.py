"""Track one game as it is played: whose throw it is, the standing, and each player's money."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from threes_away.game.game import Amount, Game, Settlement, Standing
from threes_away.game.goal import Goal
from threes_away.game.position import Position, problem_of
from threes_away.game.rules import Rules
from threes_away.game.scores import Outcome
from threes_away.game.turn import Keep, State

Draw = Callable[[Sequence[int]], Sequence[int]]  # puts players in order for a replay or play-off


class Playthrough(NamedTuple):
    """An immutable snapshot of a game in progress.

    A keep, the end of a turn and the end of a round each return a new snapshot, so to undo one, go
    back to the old snapshot. Players are numbered from 0, in the first round's order.
    """

    rules: Rules  # the rules as the user gave them; in a play-off, `game.rules` has no caps
    goal: Goal
    game: Game
    order: tuple[int, ...]  # the player in each seat of this round
    standing: Standing
    state: State
    settled_balances: tuple[Amount, ...]  # each player's balance as of the last settled round
    rounds_settled: int = 0
    in_play_off: bool = False
    shares: tuple[Amount, ...] = ()  # each player's share of the win, once the game is over

    @property
    def player(self) -> int:
        """The number of the player whose throw it is."""
        return self.order[self.standing.seat - 1]

    @property
    def round(self) -> int:
        """The number of the round being played, from 1."""
        return self.rounds_settled + self.standing.round

    @property
    def pot(self) -> int:
        """The number of antes now in the pot."""
        return self.game.pot_at(self.standing)

    @property
    def balances(self) -> tuple[Amount, ...]:
        """Each player's net winnings so far: antes collected minus antes paid."""
        unsettled = 0 if self.shares else self.standing.antes
        return tuple(balance - unsettled for balance in self.settled_balances)

    @property
    def winners(self) -> tuple[int, ...]:
        """The players who won, in the last round's order. Empty until the game is over."""
        return tuple(player for player in self.order if self.shares and self.shares[player])

    @property
    def settlement(self) -> Settlement | None:
        """The settlement of the current round, or None if the round still has turns to play."""
        return self.game.settlement(self.standing) if self.game.is_over(self.standing) else None

    @property
    def position(self) -> Position:
        """The position of the player who is about to throw."""
        return Position(self.rules, problem_of(self.goal, self.game), self.standing, self.state)

    def players_in(self, seats: Sequence[int]) -> tuple[int, ...]:
        """Return the numbers of the players who have these seats in the current round."""
        return tuple(self.order[seat - 1] for seat in seats)

    def after_keep(self, keep: Keep) -> "Playthrough":
        """Return the game after the current player makes this keep, which may end the turn."""
        reached = self.position.after(keep)
        if (outcome := reached.outcome) is None:
            return self._replace(state=reached.state)
        return self.after_turn(outcome)

    def after_turn(self, outcome: Outcome) -> "Playthrough":
        """Return the game after the current player's turn ends with `outcome`."""
        standing = self.game.after(self.standing, outcome)
        return self._replace(standing=standing, state=self.game.turn.start)

    def settled(self, draw: Draw = sorted) -> "Playthrough":
        """Settle the round that has just finished, and return the new snapshot of the game.

        In that snapshot, either the game is over or the next round is about to start. `draw` is
        used only if the rules call for a random order in the next round. It is a function that
        takes that round's players and returns them in the order in which they will throw.
        """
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
    """Return a game before its first throw, with any opening antes already paid."""
    order, balances = tuple(range(game.players)), (-game.ante,) * game.players
    return Playthrough(rules, goal, game, order, game.start, game.turn.start, balances)


def next_starter(rules: Rules, players: int, starter: int, winner: int) -> int:
    """Return the player who throws first in the evening's next game, under the rule `first`.

    `starter` threw first in the game just played, and `winner` won it. If several players shared
    the win, pass the one who threw earliest.
    """
    return {"rotate": (starter + 1) % players, "winner": winner, "same": starter}[rules.first]
