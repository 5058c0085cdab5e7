"""A sitting at the terminal: one person, perfect opponents and a tutor."""

import random
from dataclasses import dataclass, field
from itertools import count

from threes_away.coach.log import log_text, logged
from threes_away.coach.referee import Referee, RoundEnd
from threes_away.coach.review import Decision, Record, judge
from threes_away.errors import InputError
from threes_away.files import write_whole
from threes_away.game.dice import Faces, spaced
from threes_away.game.rules import Goal, Rules
from threes_away.lookup.advice import Advice, Move
from threes_away.shelf import Shelf
from threes_away.show import words
from threes_away.show.advice import advice_text
from threes_away.show.dice import drawn
from threes_away.show.review import mean_loss_text, mistakes_text

HELP = "Type the faces to keep (3 3 1), or: a for all, h for a hint, u to undo, q to quit."


class _LeaveError(Exception):
    """The person has had enough."""


@dataclass
class Session:
    """Games in a row. The person is `names[you]`, and the first throw moves round the table."""

    rules: Rules
    goal: Goal
    shelf: Shelf
    names: list[str]
    you: int
    seed: int
    threshold: float
    log: str | None
    rows: list[list[str]] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)

    def run(self, games: int | None) -> None:
        """Play until the games are done or the person leaves, then sum up."""
        self._dice, self._name = random.Random(self.seed), self.names[self.you]
        self._balances = dict.fromkeys(self.names, 0)
        try:
            for self._game in count(1):
                self._play_game()
                if self._game == games:
                    break
                if games is None and _ask("Another game? [Y/n] ") in ("n", "no"):
                    break
                self.names = self.names[1:] + self.names[:1]
        except _LeaveError:
            pass
        finally:
            self._sum_up()

    def _play_game(self) -> None:
        referee = Referee(self.rules, self.goal, len(self.names), self.shelf)
        while not referee.over:
            if referee.setting.situation.seat == 1:
                cap = f", cap {referee.setting.limit}" if referee.setting.game.stage.round else ""
                order = ", ".join(self.names[player] for player in referee.order)
                title = f"Game {self._game}, round {referee.round}{cap}. Pot {referee.pot}."
                print(f"\n{words.styled(title, 'bold')} Order: {order}.")
            # A turn's dice are drawn ahead, so undoing a keep cannot fish for a better throw.
            sizes = range(self.rules.dice, 0, -1)
            throws = [tuple(1 + int(6 * self._dice.random()) for _ in range(n)) for n in sizes]
            name = self.names[referee.player]
            last = (self._your_turn if name == self._name else self._bot_turn)(referee, throws)
            if last.score == 0 and self.rules.zero_ante:
                print("A zero! Everyone antes again.")
            if end := referee.play(last):
                print(words.styled(self._end_text(end), "bold"))
        for name, balance in zip(self.names, referee.balances, strict=True):
            self._balances[name] += balance
        print("Balance: " + ", ".join(f"{name} {net:+}" for name, net in self._balances.items()))

    def _bot_turn(self, referee: Referee, throws: list[Faces]) -> Move:
        """Make an opponent's keeps, up to the last move, which is left for the caller to play."""
        told = []
        for dice in throws:
            throw = dice[: referee.left]
            move = referee.advise(throw).best
            self._record(referee, throw, move)
            told.append(f"{''.join(map(str, throw))} keeps {''.join(map(str, move.keep))}")
            if move.result != "throw":
                break
            referee.play(move)
        print(f"{self.names[referee.player]}: {', '.join(told)}: {_outcome(move)}.")
        return move

    def _your_turn(self, referee: Referee, throws: list[Faces]) -> Move:
        """Take the person's keeps, up to the last move, which is left for the caller to play."""
        history: list[tuple[int, int]] = []
        while True:
            throw = throws[len(history)][: referee.left]
            advice = referee.advise(throw)
            where = words.situation_text(referee.setting.situation, len(referee.order))
            print(f"\nYour throw: {where}. Points aside: {referee.points}. Pot {referee.pot}.")
            print(drawn(throw))
            if self.rules.called_bottoms:
                print(f"Bottoms: it reads as {spaced(advice.dice)}.")
            move = self._choose(referee, advice, can_undo=bool(history))
            if move is not None:
                history.append((referee.left, referee.points))
                place = len(self.rows) + 2, str(self._game), referee.round, self._name
                self.decisions.append(Decision(*place, judge(referee, advice, move)))
                self._record(referee, throw, move)
                if move.result == "throw":
                    referee.play(move)
                    continue
                if _ask(f"{_outcome(move).capitalize()}. Enter goes on, u undoes. ") not in _UNDO:
                    return move
            referee.left, referee.points = history.pop()
            del self.rows[-1], self.decisions[-1]
            self._save()

    def _choose(self, referee: Referee, advice: Advice, can_undo: bool) -> Move | None:
        """The person's keep, or None to undo the one before."""
        while True:
            answer = _ask("Keep> ")
            if answer in _UNDO and can_undo:
                return None
            if answer in _UNDO:
                print("There is no keep to undo in this turn.")
            elif answer in ("h", "hint"):
                print(advice_text(referee.setting, advice, 4))
            elif answer in ("", "?", "help"):
                print(HELP)
            else:
                try:
                    move = advice.move(advice.dice if answer in ("a", "all") else answer)
                except InputError as error:
                    print(f"{error}. (? for help)")
                    continue
                if move.loss <= self.threshold:
                    return move
                cost = words.styled(
                    f"Tutor: that costs {words.loss_text(self.goal, move.loss)}.", "bad"
                )
                if _ask(f"{cost} Keep it anyway? [y/N] ") in ("y", "yes"):
                    return move

    def _record(self, referee: Referee, throw: Faces, move: Move) -> None:
        name = self.names[referee.player]
        self.rows.append(logged(self._game, referee.round, name, throw, move.keep))
        self._save()

    def _save(self) -> None:
        if self.log:
            write_whole(self.log, [log_text(self.rows, len(self.names), self.rules).encode()])

    def _end_text(self, end: RoundEnd) -> str:
        who = " and ".join(self.names[player] for player in end.holders)
        if end.ending.sequel is None:
            return f"The pot of {end.ending.pot} goes to {who}."
        payers = "They ante" if end.ending.tied_ante else "Everyone antes"
        if end.ending.play_off:
            return f"{who} tie. {payers}, and the tied play off."
        return f"{who + ' tie' if who else 'Nobody makes the cap'}. {payers} and plays again."

    def _sum_up(self) -> None:
        record = Record(self._name)
        for decision in self.decisions:
            record.add(decision.verdict)
        summary = (
            f"{words.counted(record.decisions, 'decision')}, "
            f"{words.counted(record.mistakes, 'mistake')}. "
            f"Mean loss per decision: {mean_loss_text(self.goal, record)}. "
            f"Balance: {self._balances[self._name]:+}."
        )
        saved = f"The log is in {self.log}; `threes review` reads it." if self.log else ""
        mistakes = mistakes_text(self.goal, self.decisions, 5)
        print("\n" + words.paragraphs(words.styled(summary, "bold"), mistakes, saved))


_UNDO = ("u", "undo")


def _ask(prompt: str) -> str:
    try:
        answer = input(prompt).strip().lower()
    except EOFError:
        raise _LeaveError from None
    if answer in ("q", "quit", "exit"):
        raise _LeaveError
    return answer


def _outcome(move: Move) -> str:
    return {"stop": f"a score of {move.score}", "bust": "bust"}.get(move.result, "the moon")
