"""A sitting at the terminal: one person, their opponents and a tutor."""

import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count

from threes_away.advisor.advice import Advice
from threes_away.advisor.ranking import Move, keep_of_move
from threes_away.advisor.table_source import TableSource
from threes_away.commands.play.announcements import balance_name, round_ends, round_opens
from threes_away.commands.play.pips import drawn
from threes_away.commands.play.result import Sitting
from threes_away.errors import InputError
from threes_away.game.die import Faces
from threes_away.game.game import turn_of
from threes_away.game.match import is_match
from threes_away.game.notation import run_together, spaced
from threes_away.game.playthrough import Playthrough, next_starter
from threes_away.game.rules import Rules, die_thrown
from threes_away.game.strategy import Strategy
from threes_away.logs.verdict import Decision, judge
from threes_away.logs.writer import LogWriter
from threes_away.render import formatting
from threes_away.render.descriptions import aside_text, loss_text

HELP = "Type the faces to keep (3 3 1), or: a for all, h for a hint, u to undo, q to quit."
_UNDO = ("u", "undo")


class _LeaveError(Exception):
    """The person has had enough."""


@dataclass
class Dealer:
    """Games in a row. The person is `name`."""

    start: Playthrough  # how each game begins
    source: TableSource
    opponents: dict[str, Strategy]
    names: list[str]  # in the first game's order
    name: str
    seed: int
    threshold: float
    log: LogWriter
    ask: Callable[[str], str]
    say: Callable[[str], object]
    decisions: list[Decision] = field(default_factory=list)
    starters: list[int] = field(default_factory=list)  # who threw first in each finished game

    def __post_init__(self) -> None:
        self.rules, self.goal, self._order = self.start.rules, self.start.goal, self.names
        self._dice = random.Random(self.seed)
        self._balances: dict[str, Fraction | int] = dict.fromkeys(self.names, 0)

    def run(self, games: int | None) -> None:
        """Play until the games are done or the person leaves."""
        starter = 0
        with suppress(_LeaveError):
            for self._game in count(1):
                self._order = self.names[starter:] + self.names[:starter]
                winner = self.names.index(self._order[self._play_game().winners[0]])
                self.starters.append(starter)
                if self._game == games:
                    break
                if games is None and self._answer("Another game? [Y/n] ") in ("n", "no"):
                    break
                starter = next_starter(self.rules, len(self.names), starter, winner)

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
            _problem=self.start.position.problem,
            _name=self.name,
            _log_wanted=self.log.path,
        )

    def _play_game(self) -> Playthrough:
        game = self.start
        while not game.winners:
            if game.standing.seat == 1:
                self.say(f"\n{round_opens(game, self._game, self._order)}")
            before, game = game, self._turn(game)
            if game.pot > before.pot:
                self.say("A zero! Everyone antes again.")
            if end := game.settlement:
                self.say(formatting.styled(round_ends(game, end, self._order), "bold"))
                game = game.settled(lambda players: self._dice.sample(players, len(players)))
        for name, balance in zip(self._order, game.balances, strict=True):
            self._balances[name] += balance
        balances = (f"{name} {formatting.signed(each)}" for name, each in self._balances.items())
        self.say(f"{balance_name(self.rules)}: {', '.join(balances)}")
        return game

    def _turn(self, game: Playthrough) -> Playthrough:
        # A turn's dice are drawn ahead, so undoing a keep cannot fish for a better throw.
        sizes = [level.left for level in reversed(turn_of(self.rules).levels)]
        die = die_thrown(self.rules)
        throws = [tuple(self._dice.choices(die.faces, die.weights, k=n)) for n in sizes]
        if self._order[game.player] == self.name:
            return self._your_turn(game, throws)
        return self._bot_turn(game, throws)

    def _bot_turn(self, game: Playthrough, throws: list[Faces]) -> Playthrough:
        name, told = self._order[game.player], []
        game = game._replace(state=self.opponents[name].opening_state(game.game.turn))
        for dice in throws:
            throw, position = dice[: game.state.left], game.position
            keeps = self.opponents[name].keeps(position, tuple(sorted(position.as_read(throw))))
            move = self._advice(game, throw).move(keeps.pick(self._dice).faces)
            thrown, kept = (run_together(each, position.turn.die) for each in (throw, move.keep))
            told.append(f"{thrown} keeps {kept or 'none'}")
            game = self._played(game, throw, move)
            if move.result != "throw":
                break
        self.say(f"{name}: {', '.join(told)}: {_outcome(move)}.")
        return game

    def _your_turn(self, game: Playthrough, throws: list[Faces]) -> Playthrough:
        history: list[Playthrough] = []
        while True:
            throw, position = throws[len(history)][: game.state.left], game.position
            advice, pot = (
                self._advice(game, throw),
                "" if is_match(game.game) else f" Pot {game.pot}.",
            )
            place = position.game.describe(game.standing)
            what = "Points" if game.state.aside is None else "Dice"
            aside = f"{what} aside: {aside_text(game.state.points, game.state.aside)}"
            self.say(f"\nYour throw: {place}. {aside}.{pot}")
            self.say(drawn(throw))
            if game.state.skipped:
                self.say("You skipped, so keep at least two.")
            if self.rules.called_bottoms:
                self.say(f"Bottoms: it reads as {spaced(advice.dice)}.")
            move = self._choose(advice, can_undo=bool(history))
            if move is not None:
                history.append(game)
                where = self.log.next_line, str(self._game), game.round, self.name
                verdict = judge(position, advice, move, self.source)
                self.decisions.append(Decision(*where, game.in_play_off, verdict))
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

    def _advice(self, game: Playthrough, throw: Faces) -> Advice:
        position = game.position
        return Advice(position, self.source.solved(position), throw)

    def _played(self, game: Playthrough, throw: Faces, move: Move) -> Playthrough:
        name = self._order[game.player]
        self.log.add(self._game, game.round, name, throw, move.keep)
        return game.after_keep(keep_of_move(game.position, move))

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
    return f"{HELP} Type skip to keep nothing." if rules.skip else HELP


def _outcome(move: Move) -> str:
    return {"stop": f"a score of {move.score}", "bust": "bust"}.get(move.result, "the moon")
