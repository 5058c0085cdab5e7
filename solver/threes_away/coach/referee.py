"""One game as it is played: whose throw it is, the score to beat, the pot and who pays."""

from typing import NamedTuple

from threes_away.game.dice import Faces
from threes_away.game.position import Setting, first_stage
from threes_away.game.pot import (
    OPENING,
    Ending,
    ending_of,
    game_at,
    game_of,
    pot_in,
    reseated,
    situation_after,
    zero_ante,
)
from threes_away.game.rules import Goal, Rules
from threes_away.lookup.advice import Advice, Move
from threes_away.lookup.table import TurnTable
from threes_away.shelf import Shelf


class RoundEnd(NamedTuple):
    """How a round ended, and who had the lowest score or the moon."""

    ending: Ending
    holders: list[int]


class Referee:
    """Players are numbered from 0, in the first round's order."""

    order: list[int]  # of this round
    holders: list[int]  # of the lowest score
    setting: Setting
    turn: TurnTable
    left: int
    points: int

    def __init__(self, rules: Rules, goal: Goal, players: int, shelf: Shelf) -> None:
        self._rules, self._goal, self._shelf = rules, goal, shelf
        self._money = game_of("money", rules, first_stage(rules, players))
        self.balances = [-1] * players
        self.round = 1
        self.over = False
        self._begin_round(list(range(players)))

    @property
    def player(self) -> int:
        """Whose throw it is."""
        return self.order[self.setting.situation.seat - 1]

    @property
    def pot(self) -> int:
        """The antes in the pot."""
        return pot_in(self._money, self.setting.situation)

    def advise(self, throw: Faces) -> Advice:
        """The advice on the throw that is due."""
        return Advice(self.setting, self.turn, throw, self.points)

    def play(self, move: Move) -> RoundEnd | None:
        """Make a move, and all that follows from it."""
        if move.result == "throw":
            self.left, self.points = self.left - len(move.keep), move.score
            return None
        if move.result == "moon":
            return self._end_round(Ending(self.pot, None), [self.player])
        before = self.setting.situation
        after = situation_after(self._money, before, move.score)
        if move.result == "stop":
            self.holders = [*(self.holders if move.score == before.beat else []), self.player]
        if move.score == 0:
            self.balances = [balance - zero_ante(self._money) for balance in self.balances]
        self.setting = self.setting._replace(situation=after, beat=after.beat)
        if after.seat > len(self.order):
            return self._end_round(ending_of(self._money, after), self.holders)
        self._begin_turn()
        return None

    def _begin_round(self, order: list[int]) -> None:
        self.order = order
        self.holders = []
        game = game_of(self._goal, self._rules, self._money.stage)
        self.setting = Setting(self._rules, game, OPENING, None)
        self._begin_turn()

    def _begin_turn(self) -> None:
        self.turn = self._shelf.turn(self.setting.game, self.setting.situation)
        self.left, self.points = self._rules.dice, 0

    def _end_round(self, ending: Ending, holders: list[int]) -> RoundEnd:
        self.balances = [
            balance - ending.ante - ending.tied_ante * (player in holders)
            for player, balance in enumerate(self.balances)
        ]
        if ending.sequel is None:
            self.balances[holders[0]] += ending.pot
            self.over = True
        else:
            self._money = game_at(self._money, ending.sequel)
            self.round += 1
            self._begin_round(reseated(self._rules, holders if ending.play_off else self.order))
        return RoundEnd(ending, holders)
