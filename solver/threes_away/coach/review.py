"""A logged evening, replayed against the tables.

Each row's *luck* is how much the throw changed the player's value, and its *loss* is how much the
keep then gave away.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from threes_away.coach.log import Entry, dice_in, plain_name
from threes_away.coach.shelf import Shelf
from threes_away.errors import InputError, quoted
from threes_away.model.die import Faces
from threes_away.model.facts import MOST_PLAYERS
from threes_away.model.game import Game, new_game
from threes_away.model.goal import Goal
from threes_away.model.problem import Position
from threes_away.model.ranking import Move, Ranking, keep_in
from threes_away.model.rules import Rules


class Verdict(NamedTuple):
    """A keep, judged."""

    position: Position
    dice: Faces
    made: Move
    best: Move
    luck: float
    had_choice: bool


@dataclass(slots=True)
class Decision:
    """A throw in its place in the log, and the verdict on its keep."""

    line: int
    game: str
    round: int
    player: str
    seat: int
    beat: int | None
    held_by: int
    score: int
    dice: Faces
    kept: Faces
    best: Faces
    loss: float
    luck: float
    _verdict: Verdict = field(repr=False)

    @classmethod
    def of(cls, line: int, game: str, round: int, player: str, verdict: Verdict) -> "Decision":
        """The decision that a verdict is about."""
        position, dice, made, best, luck, _ = verdict
        where = (line, game, round, player, *position.situation, position.state.points)
        return cls(*where, dice, made.keep, best.keep, made.loss, luck, verdict)

    @property
    def verdict(self) -> Verdict:
        """All that was worked out about it."""
        return self._verdict


@dataclass
class Record:
    """One player's evening."""

    name: str
    loss: float = 0.0
    luck: float = 0.0
    decisions: int = 0  # the throws that left a choice
    mistakes: int = 0
    pots: int = 0
    antes: int = 0  # won less paid, in the games that were finished

    def add(self, verdict: Verdict) -> None:
        """Count a throw."""
        self.loss += verdict.made.loss
        self.luck += verdict.luck
        self.decisions += verdict.had_choice
        self.mistakes += verdict.made.loss > 0


def judge(position: Position, ranking: Ranking, made: Move, shelf: Shelf) -> Verdict:
    """The verdict on a move."""
    luck = ranking.value - shelf.solved(position).value(position.state)
    best = made if made.keep == ranking.keep else ranking.best
    return Verdict(position, ranking.dice, made, best, luck, ranking.has_choice)


@dataclass
class Replay:
    """Replays a log, game by game."""

    rules: Rules
    goal: Goal
    shelf: Shelf
    players: int | None = None  # at the table in every game, if that is known
    records: dict[str, Record] = field(default_factory=dict)
    decisions: list[Decision] = field(default_factory=list)
    games: int = 0
    unfinished: list[str] = field(default_factory=list)

    def read(self, rows: Iterable[Entry]) -> None:
        """Take in a whole log, and leave the worst decisions first."""
        self._verdicts: dict[tuple[object, ...], Verdict] = {}
        self._unseen: Counter[tuple[frozenset[str], int]] = Counter()
        mid_turn = None
        for game, players in self._sized_games(rows):
            if mid_turn:
                raise InputError(f"line {mid_turn.line}: {_name(mid_turn)}'s turn breaks off here")
            played = self._replay(game, _seating(game), players)
            mid_turn = game[-1] if played.state.left < self.rules.dice else None
        if not self.decisions:
            raise InputError("there are no throws under the header")
        for (seen, players), balance in self._unseen.items():
            if len(self.records) == players:  # so it is plain who else was at that table
                for name in self.records.keys() - seen:
                    self.records[name].antes += int(balance)
        self.decisions.sort(key=lambda decision: -decision.loss)

    def _sized_games(self, rows: Iterable[Entry]) -> Iterator[tuple[list[Entry], int]]:
        """Each game, with how many were at the table.

        A game that does not show this has as many as the one before, or else the first that does.
        """
        usual, waiting = None, []
        for _, group in groupby(rows, key=lambda row: row.game.casefold()):
            waiting.append(list(group))
            if usual := self._table_size(waiting[-1]) or usual:
                yield from ((game, max(usual, len(_seating(game)))) for game in waiting)
                waiting = []
        yield from ((game, max(2, len(_seating(game)))) for game in waiting)

    def _table_size(self, game: list[Entry]) -> int | None:
        """How many were at the table, unless the later seats may never have thrown."""
        names, stated = _seating(game), game[0].threes_players
        if stated in map(str, range(2, MOST_PLAYERS + 1)):
            return int(stated)
        if self.players:
            return self.players
        return None if len(names) == 1 or self._ends_in_a_moon(game) else len(names)

    def _ends_in_a_moon(self, game: list[Entry]) -> bool:
        """Whether the last turn of the first round sets aside nothing but 6s."""
        if self.rules.moon == "none":
            return False
        last = _seating(game)[-1]
        turn = [row for row in _first_round(game) if _name(row).casefold() == last]
        try:
            kept = [face for row in turn for face in dice_in(row.kept, "kept", self.rules)]
        except InputError:
            return False  # the replay names the row
        return kept == [6] * self.rules.dice

    def _replay(self, game: list[Entry], names: list[str], players: int) -> Game:
        played, past_cap = new_game(self.rules, players), None
        for row in game:
            name = _name(row)
            try:
                if past_cap == (name, row.round) and len(self._throw(row)) < self.rules.dice:
                    continue  # people finish a turn that can no longer make the cap
                verdict = self._verdict(played, row, names)
            except InputError as error:
                raise InputError(f"line {row.line}: {error}") from None
            record = self.records.setdefault(name.casefold(), Record(name))
            record.add(verdict)
            self.decisions.append(
                Decision.of(row.line, game[0].game, played.rounds_begun, record.name, verdict)
            )
            missed = verdict.made.result == "bust" and verdict.position.beat is None
            past_cap = (name, row.round) if missed else None
            played = played.after_keep(keep_in(verdict.position, verdict.made))
            played = played.settled() if played.settlement else played
        for winner in played.winners:
            self.records[names[winner]].pots += 1
        self.games += 1
        if played.winners:
            for name, balance in zip(names, played.balances, strict=False):
                self.records[name].antes += int(balance)
            if len(names) < players:  # a moon came before their turns, but they had paid
                self._unseen[frozenset(names), players] += int(played.balances[-1])
        else:
            self.unfinished.append(plain_name(game[0].game))
        return played

    def _verdict(self, played: Game, row: Entry, names: list[str]) -> Verdict:
        throw, kept = self._throw(row), dice_in(row.kept, "kept", self.rules)
        self._check_order(played, row, names)
        if len(throw) != played.state.left:
            hint = "; a spreadsheet may have read them as a number or a date" * row.dice.isdigit()
            raise InputError(
                f"{_name(row)} has {played.state.left} dice to throw, "
                f"but {quoted(row.dice)} is {len(throw)}{hint}"
            )
        # Long logs repeat positions, and sharing their verdicts saves time and memory.
        throw = tuple(sorted(throw))
        position = played.position(self.goal)
        key = (position, throw, tuple(sorted(kept)))
        if key not in self._verdicts:
            ranking = Ranking(position, self.shelf.solved(position), throw)
            self._verdicts[key] = judge(position, ranking, ranking.move(kept), self.shelf)
        return self._verdicts[key]

    def _throw(self, row: Entry) -> Faces:
        return dice_in(row.dice, "dice", self.rules)

    def _check_order(self, played: Game, row: Entry, names: list[str]) -> None:
        name, last = _name(row), self.decisions[-1] if self.decisions else None
        due = None if played.winners or played.player >= len(names) else names[played.player]
        if name.casefold() == due:
            if row.round and row.round.removesuffix(".0").lstrip("0") != str(played.rounds_begun):
                raise InputError(
                    f"this is round {played.rounds_begun} by the rules, not {quoted(row.round)}"
                )
            return
        if (
            last
            and last.player.casefold() == name.casefold()
            and last.verdict.made.result == "bust"
        ):
            limit = last.verdict.position.limit
            raise InputError(
                f"{name} went bust on line {last.line}, above {limit}, and throws no more"
            )
        if played.winners:
            raise InputError(f"game {quoted(row.game)} is over, since its pot was taken")
        expected = self.records[due].name if due in self.records else "the next player"
        raise InputError(
            f"{name} throws out of turn: {expected} has {played.state.left} dice to throw"
        )


def _first_round(game: list[Entry]) -> list[Entry]:
    return [row for row in game if row.round == game[0].round]


def _seating(game: list[Entry]) -> list[str]:
    """The names in the first round's order."""
    names = list(dict.fromkeys(_name(row).casefold() for row in _first_round(game)))
    if len(names) > MOST_PLAYERS:
        raise InputError(f"line {game[0].line}: this game has over {MOST_PLAYERS} players")
    return names


def _name(row: Entry) -> str:
    return plain_name(row.player)
