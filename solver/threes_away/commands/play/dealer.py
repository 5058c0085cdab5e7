"""Run the games of `threes play`: throw the dice, play the bots' turns and prompt the user."""

import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count

from threes_away.advisor.advice import Advice
from threes_away.advisor.ranking import Move, keep_of_move
from threes_away.advisor.table_source import TableSource
from threes_away.commands.play.announcements import balance_name, round_end_text, round_start_text
from threes_away.commands.play.pips import draw_dice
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


class _QuitError(Exception):
    """Raised to stop play when the user quits or the input ends."""


@dataclass
class Dealer:
    """Runs a series of games at the terminal between the user and the bots, and keeps the score."""

    start: Playthrough  # the state in which every game begins
    source: TableSource
    opponents: dict[str, Strategy]
    names: list[str]  # all the players, in the first game's seat order
    name: str  # the user's name
    seed: int
    threshold: float  # the tutor warns about a keep whose loss is larger than this
    log: LogWriter
    ask: Callable[[str], str]
    say: Callable[[str], object]
    decisions: list[Decision] = field(default_factory=list)
    # For each finished game, the index in `names` of the player who threw first.
    starters: list[int] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.rules, self.goal, self._order = self.start.rules, self.start.goal, self.names
        self._dice = random.Random(self.seed)
        self._balances: dict[str, Fraction | int] = dict.fromkeys(self.names, 0)

    def run(self, games: int | None) -> None:
        """Play `games` games, or fewer if the user quits.

        If `games` is None, ask after each game whether to play another.
        """
        starter = 0
        with suppress(_QuitError):
            for self._game in count(1):
                self._order = self.names[starter:] + self.names[:starter]
                winner = self.names.index(self._order[self._play_game().winners[0]])
                self.starters.append(starter)
                if self._game == games:
                    break
                if games is None and self._prompt("Another game? [Y/n] ") in ("n", "no"):
                    break
                starter = next_starter(self.rules, len(self.names), starter, winner)

    def sitting(self) -> Sitting:
        """Return the results so far: the finished games, the balances and the user's decisions."""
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
        """Play rounds until the pot or match is won, update the balances, and return the game."""
        game = self.start
        while not game.winners:
            if game.standing.seat == 1:
                self.say(f"\n{round_start_text(game, self._game, self._order)}")
            before, game = game, self._turn(game)
            if game.pot > before.pot:
                self.say("A zero! Everyone antes again.")
            if end := game.settlement:
                self.say(formatting.styled(round_end_text(game, end, self._order), "bold"))
                game = game.settled(lambda players: self._dice.sample(players, len(players)))
        for name, balance in zip(self._order, game.balances, strict=True):
            self._balances[name] += balance
        balances = (f"{name} {formatting.signed(each)}" for name, each in self._balances.items())
        self.say(f"{balance_name(self.rules)}: {', '.join(balances)}")
        return game

    def _turn(self, game: Playthrough) -> Playthrough:
        """Play the next player's turn, and return the game after it."""
        # Roll all of the turn's dice now, so that undoing a keep cannot give a better throw.
        sizes = [level.left for level in reversed(turn_of(self.rules).levels)]
        die = die_thrown(self.rules)
        throws = [tuple(self._dice.choices(die.faces, die.weights, k=n)) for n in sizes]
        if self._order[game.player] == self.name:
            return self._your_turn(game, throws)
        return self._bot_turn(game, throws)

    def _bot_turn(self, game: Playthrough, throws: list[Faces]) -> Playthrough:
        name, steps = self._order[game.player], []
        game = game._replace(state=self.opponents[name].opening_state(game.game.turn))
        for dice in throws:
            throw, position = dice[: game.state.left], game.position
            keeps = self.opponents[name].keeps(position, tuple(sorted(position.as_read(throw))))
            move = self._advice(game, throw).move(keeps.pick(self._dice).faces)
            thrown, kept = (run_together(each, position.turn.die) for each in (throw, move.keep))
            steps.append(f"{thrown} keeps {kept or 'none'}")
            game = self._apply_move(game, throw, move)
            if move.result != "throw":
                break
        self.say(f"{name}: {', '.join(steps)}: {_outcome_text(move)}.")
        return game

    def _your_turn(self, game: Playthrough, throws: list[Faces]) -> Playthrough:
        history: list[Playthrough] = []
        while True:
            throw, position = throws[len(history)][: game.state.left], game.position
            advice = self._advice(game, throw)
            pot = "" if is_match(game.game) else f" Pot {game.pot}."
            place = position.game.describe(game.standing)
            what = "Points" if game.state.aside is None else "Dice"
            aside = f"{what} aside: {aside_text(game.state.points, game.state.aside)}"
            self.say(f"\nYour throw: {place}. {aside}.{pot}")
            self.say(draw_dice(throw))
            if game.state.skipped:
                self.say("You skipped, so keep at least two.")
            if self.rules.called_bottoms:
                self.say(f"Bottoms was called, so the throw counts as {spaced(advice.dice)}.")
            move = self._choose(advice, can_undo=bool(history))
            if move is not None:
                history.append(game)
                where = self.log.next_line, str(self._game), game.round, self.name
                verdict = judge(position, advice, move, self.source)
                self.decisions.append(Decision(*where, game.in_play_off, verdict))
                game = self._apply_move(game, throw, move)
                if move.result == "throw":
                    continue
                prompt = (
                    f"{_outcome_text(move).capitalize()}. Press Enter to go on, or type u to undo. "
                )
                if self._prompt(prompt) not in _UNDO:
                    return game
            game = history.pop()
            self.decisions.pop()
            self.log.undo()

    def _choose(self, advice: Advice, can_undo: bool) -> Move | None:
        """Prompt until the user chooses a legal keep, and return that keep's `Move`.

        Return None if the user asks to undo their last keep, which is allowed only if `can_undo`.
        """
        while True:
            answer = self._prompt("Keep> ")
            if answer in _UNDO and can_undo:
                return None
            if answer in _UNDO:
                self.say("There is no keep to undo in this turn.")
            elif answer in ("h", "hint"):
                self.say(advice.text(4))
            elif answer in ("", "?", "help"):
                self.say(help_text(self.rules))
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
                if self._prompt(f"{cost} Keep it anyway? [y/N] ") in ("y", "yes"):
                    return move

    def _advice(self, game: Playthrough, throw: Faces) -> Advice:
        position = game.position
        return Advice(position, self.source.solved(position), throw)

    def _apply_move(self, game: Playthrough, throw: Faces, move: Move) -> Playthrough:
        """Write a throw and its keep to the log, and return the game after that keep."""
        name = self._order[game.player]
        self.log.add(self._game, game.round, name, throw, move.keep)
        return game.after_keep(keep_of_move(game.position, move))

    def _prompt(self, prompt: str) -> str:
        """Ask the user, and return the reply in lower case. Raise _QuitError if the user quits."""
        try:
            answer = self.ask(prompt).strip().lower()
        except (EOFError, OSError):  # standard input has ended or is closed
            raise _QuitError from None
        if answer in ("q", "quit", "exit"):
            raise _QuitError
        return answer


def help_text(rules: Rules) -> str:
    """Return the line of help that lists what the user can type at the keep prompt."""
    return f"{HELP} Type skip to keep nothing." if rules.skip else HELP


def _outcome_text(move: Move) -> str:
    return {"stop": f"a score of {move.score}", "bust": "bust"}.get(move.result, "the moon")
