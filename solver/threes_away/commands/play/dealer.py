"""A sitting at the terminal: one person, their opponents and a tutor."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count
from typing import TypeVar

from threes_away.advisor.advice import Advice
from threes_away.advisor.ranking import Move, keep_in
from threes_away.advisor.table_source import TableSource
from threes_away.commands.play.pips import drawn
from threes_away.commands.play.result import Sitting
from threes_away.errors import InputError
from threes_away.game.die import Faces
from threes_away.game.goal import Goal
from threes_away.game.match import MatchGame, new_match
from threes_away.game.notation import spaced
from threes_away.game.playthrough import Game, new_game
from threes_away.game.pot import Settlement
from threes_away.game.rules import Rules
from threes_away.game.strategy import Strategy
from threes_away.game.turn import turn_of
from threes_away.logs.verdict import Decision, judge
from threes_away.logs.writer import LogWriter
from threes_away.render import formatting
from threes_away.render.descriptions import loss_text, place_text

HELP = "Type the faces to keep (3 3 1), or: a for all, h for a hint, u to undo, q to quit."
AnyGame = TypeVar("AnyGame", Game, MatchGame)
_UNDO = ("u", "undo")


class _LeaveError(Exception):
    """The person has had enough."""


@dataclass
class Dealer:
    """Games in a row. The person is `name`."""

    rules: Rules
    goal: Goal
    source: TableSource
    opponents: dict[str, Strategy]
    names: list[str]
    name: str
    seed: int
    threshold: float
    log: LogWriter
    ask: Callable[[str], str]
    say: Callable[[str], object]
    decisions: list[Decision] = field(default_factory=list)
    starters: list[str] = field(default_factory=list)  # who threw first in each finished game

    def __post_init__(self) -> None:
        self._dice = random.Random(self.seed)
        self._balances: dict[str, Fraction | int] = dict.fromkeys(self.names, 0)

    def run(self, games: int | None) -> None:
        """Play until the games are done or the person leaves."""
        try:
            for self._game in count(1):
                winners = self._play_match() if self.rules.rounds else self._play_for_the_pot()
                if self._game == games:
                    break
                if games is None and self._answer("Another game? [Y/n] ") in ("n", "no"):
                    break
                first = {"rotate": 1, "winner": winners[0], "same": 0}[self.rules.first]
                self.names = self.names[first:] + self.names[:first]
        except _LeaveError:
            pass

    def sitting(self) -> Sitting:
        """How it has gone so far."""
        return Sitting(
            goal=self.goal.name,
            rules=self.rules,
            seed=self.seed,
            games=len(self.starters),
            balances=dict(self._balances),
            decisions=list(self.decisions),
            log=self.log.finish(),
            _goal=self.goal,
            _name=self.name,
            _log_wanted=self.log.path,
        )

    def _play_for_the_pot(self) -> tuple[int, ...]:
        game = new_game(self.rules, len(self.names))
        while not game.winners:
            if game.standing.seat == 1:
                self._announce_round(game)
            before, game = game, self._turn(game)
            if game.pot > before.pot:
                self.say("A zero! Everyone antes again.")
            if settlement := game.settlement:
                self.say(formatting.styled(self._end_text(game, settlement), "bold"))
                game = game.settled(lambda players: self._dice.sample(players, len(players)))
        return self._finish(game, "Balance")

    def _play_match(self) -> tuple[int, ...]:
        game = new_match(self.rules, len(self.names))
        while not game.winners:
            if game.player == 0:
                title = f"Game {self._game}, round {game.rounds_begun} of {self.rules.rounds}."
                self.say(f"\n{formatting.styled(title, 'bold')} {self._totals(game)}")
            game = self._turn(game)
        who = " and ".join(self.names[player] for player in game.winners)
        self.say(formatting.styled(f"{self._totals(game)} The match goes to {who}.", "bold"))
        return self._finish(game, "Matches won")

    def _totals(self, game: MatchGame) -> str:
        totals = zip(self.names, game.match.totals, strict=True)
        return f"Totals: {', '.join(f'{name} {total}' for name, total in totals)}."

    def _finish(self, game: Game | MatchGame, label: str) -> tuple[int, ...]:
        self.starters.append(self.names[0])
        for name, balance in zip(self.names, game.balances, strict=True):
            self._balances[name] += balance
        balances = (f"{name} {formatting.signed(each)}" for name, each in self._balances.items())
        self.say(f"{label}: {', '.join(balances)}")
        return game.winners

    def _turn(self, game: AnyGame) -> AnyGame:
        # A turn's dice are drawn ahead, so undoing a keep cannot fish for a better throw.
        sizes = [level.left for level in reversed(turn_of(self.rules).levels)]
        throws = [tuple(1 + int(6 * self._dice.random()) for _ in range(n)) for n in sizes]
        if self.names[game.player] == self.name:
            return self._your_turn(game, throws)
        return self._bot_turn(game, throws)

    def _announce_round(self, game: Game) -> None:
        cap = "" if game.round.cap is None else f", cap {game.round.cap}"
        play_off = " (a play-off)" * game.in_play_off
        order = ", ".join(self.names[player] for player in game.order)
        title = f"Game {self._game}, round {game.rounds_begun}{cap}{play_off}. Pot {game.pot}."
        self.say(f"\n{formatting.styled(title, 'bold')} Order: {order}.")

    def _bot_turn(self, game: AnyGame, throws: list[Faces]) -> AnyGame:
        name, told = self.names[game.player], []
        for dice in throws:
            throw, position = dice[: game.state.left], game.position(self.goal)
            keeps = self.opponents[name].keeps(position, tuple(sorted(position.as_read(throw))))
            move = self._advice(game, throw).move(keeps.pick(self._dice).faces)
            told.append(
                f"{''.join(map(str, throw))} keeps {''.join(map(str, move.keep)) or 'none'}"
            )
            game = self._played(game, throw, move)
            if move.result != "throw":
                break
        self.say(f"{name}: {', '.join(told)}: {_outcome(move)}.")
        return game

    def _your_turn(self, game: AnyGame, throws: list[Faces]) -> AnyGame:
        history: list[AnyGame] = []
        while True:
            throw, position = throws[len(history)][: game.state.left], game.position(self.goal)
            advice, pot = (
                self._advice(game, throw),
                f" Pot {game.pot}." if isinstance(game, Game) else "",
            )
            self.say(
                f"\nYour throw: {place_text(position)}. Points aside: {game.state.points}.{pot}"
            )
            self.say(drawn(throw))
            if game.state.skipped:
                self.say("You skipped, so keep at least two.")
            if self.rules.called_bottoms:
                self.say(f"Bottoms: it reads as {spaced(advice.dice)}.")
            move = self._choose(advice, can_undo=bool(history))
            if move is not None:
                history.append(game)
                place = self.log.next_line, str(self._game), game.rounds_begun, self.name
                verdict = judge(position, advice, move, self.source)
                self.decisions.append(Decision(*place, game.in_play_off, verdict))
                game = self._played(game, throw, move)
                if move.result == "throw":
                    continue
                prompt = f"{_outcome(move).capitalize()}. Enter goes on, u undoes. "
                if self._answer(prompt) not in _UNDO:
                    return game
            game = history.pop()
            self.decisions.pop()
            self.log.undo()

    def _choose(self, advice: Advice, can_undo: bool) -> Move | None:
        """The person's keep, or None to undo the one before."""
        while True:
            answer = self._answer("Keep> ")
            if answer in _UNDO and can_undo:
                return None
            if answer in _UNDO:
                self.say("There is no keep to undo in this turn.")
            elif answer in ("h", "hint"):
                self.say(advice.text(4))
            elif answer in ("", "?", "help"):
                self.say(help_for(self.rules))
            else:
                try:
                    move = advice.move(advice.dice if answer in ("a", "all") else answer)
                except InputError as error:
                    self.say(f"{error}. (? for help)")
                    continue
                if move.loss <= self.threshold:
                    return move
                unit = "" if self.goal.is_chance else " antes"
                cost = formatting.styled(
                    f"Tutor: that costs {loss_text(self.goal, move.loss)}{unit}.", "bad"
                )
                if self._answer(f"{cost} Keep it anyway? [y/N] ") in ("y", "yes"):
                    return move

    def _advice(self, game: Game | MatchGame, throw: Faces) -> Advice:
        position = game.position(self.goal)
        return Advice(position, self.source.solved(position), throw)

    def _played(self, game: AnyGame, throw: Faces, move: Move) -> AnyGame:
        name = self.names[game.player]
        self.log.add(self._game, game.rounds_begun, name, throw, move.keep)
        return game.after_keep(keep_in(game.position(self.goal), move))

    def _end_text(self, game: Game, end: Settlement) -> str:
        who = " and ".join(self.names[player] for player in game.players_in(end.holders))
        if end.winners:
            winners = " and ".join(self.names[player] for player in game.players_in(end.winners))
            tie = f"{who} tie. " * (len(end.holders) > 1)
            goes = "is split by" if end.winners[1:] else "goes to"
            return f"{tie}The pot of {end.pot} {goes} {winners}."
        payers = "They ante" if end.tied_ante else "Everyone antes"
        if end.play_off:
            return f"{who} tie. {payers}, and the tied play off."
        return f"{who + ' tie' if who else 'Nobody makes the cap'}. {payers} and plays again."

    def _answer(self, prompt: str) -> str:
        try:
            answer = self.ask(prompt).strip().lower()
        except (EOFError, OSError):  # nobody is there to answer
            raise _LeaveError from None
        if answer in ("q", "quit", "exit"):
            raise _LeaveError
        return answer


def help_for(rules: Rules) -> str:
    """What may be typed."""
    return HELP + " Type skip to keep nothing." * rules.skip


def _outcome(move: Move) -> str:
    return {"stop": f"a score of {move.score}", "bust": "bust"}.get(move.result, "the moon")
