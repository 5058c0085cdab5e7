"""What some logged games add up to for each player."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import chain, islice
from typing import NamedTuple

from threes_away import progress
from threes_away.errors import counted
from threes_away.game.game import Amount
from threes_away.game.match import is_match
from threes_away.game.playthrough import Playthrough
from threes_away.logs.entries import Entry, plain_name
from threes_away.logs.verdict import Decision, Tally

MOST_SLIPS = 10  # that are told of, in one log
_NAME_THEM = "give each player who did not throw a row after the moon, with the score -"


class FinishedGame(NamedTuple):
    """A game that was won, with those who threw in its first round, in their order."""

    first_row: Entry
    names: list[str]
    game: Playthrough


@dataclass
class Record:
    """One player's games."""

    name: str
    tally: Tally | None = None  # if any of their throws were logged
    by_log: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    pots: Amount = 0  # a shared win counts as its share
    antes: Amount = 0  # won less paid, in the games that were finished
    stakes: Amount = 0  # the antes, and one unit on each match
    results_known: bool = True  # whether all their games were logged whole


class Ledger:
    """A record for each player, under their name in lower case."""

    def __init__(self) -> None:
        self.records: dict[str, Record] = {}
        self._unaccented: dict[str, str] = {}

    def meet(self, player: str) -> Record:
        """A player's record, which is opened if they are new."""
        if (who := player.casefold()) not in self.records:
            self.records[who] = Record(player)
            if (other := self._unaccented.setdefault(_without_accents(who), player)) != player:
                progress.notice(
                    f"{other} and {player} differ only by an accent, and are taken for two players"
                )
        return self.records[who]

    def add_decision(self, decision: Decision, log: str) -> Decision:
        """Count a decision, and give it back with the name as it was first spelled."""
        record = self.records[decision.player.casefold()]
        record.tally = record.tally or Tally()
        record.tally.add(decision.verdict)
        record.by_log[log].add(decision.verdict)
        return decision._replace(player=record.name)

    def add_results(self, games: list[FinishedGame], log: str, may_have_slips: bool) -> None:
        """Count a log's finished games, and tell of players who seem to be slips of the pen."""
        tables = [_everyone_at(games, index) for index in range(len(games))]
        for index, ((first_row, throwers, game), names) in enumerate(
            zip(games, tables, strict=True)
        ):
            near = tables[max(0, index - 1) : index + 2]
            if doubtful := [n for n in names[len(throwers) :] if not all(n in t for t in near)]:
                progress.notice(
                    f"{log}: line {first_row.line}: a moon cuts game {plain_name(first_row.game)} "
                    f"short, and {', '.join(self.records[name].name for name in doubtful)} may "
                    f"not have been in it, but is taken to be; {_NAME_THEM}"
                )
            if unnamed := len(game.balances) - len(names):
                progress.notice(
                    f"{log}: game {plain_name(first_row.game)} had {counted(unnamed, 'player')} "
                    "whom it does not name, so their antes are left out"
                )
            for name, balance, share in zip(names, game.balances, game.shares, strict=False):
                record = self.records[name]
                record.pots += share
                record.antes += 0 if is_match(game.game) else balance
                record.stakes += share * len(game.shares) - 1 if is_match(game.game) else balance
        for message in islice(self._slips(games, tables), MOST_SLIPS if may_have_slips else 0):
            progress.notice(f"{log}: {message}")

    def why_unsettled(self) -> str | None:
        """Why the stakes are no balances that could be paid, if they are not."""
        if not all(record.results_known for record in self.records.values()):
            return "a log that leaves turns out has no balances to settle"
        if sum(record.stakes for record in self.records.values()):
            return f"the balances do not sum to 0 while some antes are left out; {_NAME_THEM}"
        return None

    def _slips(self, games: list[FinishedGame], tables: list[list[str]]) -> Iterator[str]:
        """A player who plays just one game in another's place, or who misses one between two."""
        played, spell_name = Counter(chain(*tables)), {k: v.name for k, v in self.records.items()}
        for index, ((first_row, _, _), names) in enumerate(zip(games, tables, strict=True)):
            game, near = plain_name(first_row.game), tables[max(0, index - 1) : index + 2]
            absent = [name for name in dict.fromkeys(chain(*near)) if name not in names]
            for name in (name for name in names if played[name] == 1 and absent):
                once = f"{spell_name[name]} plays only in game {game}"
                if like := get_close_matches(name, absent, 1):
                    absent.remove(like[0])
                    if _without_accents(like[0]) != _without_accents(name):  # which `meet` told
                        yield f"{once}; is that {spell_name[like[0]]}?"
                elif games[2:] and not first_row.players:
                    yield f"{once}; check the name"
            if len(near) == 3 and not first_row.players:  # a stated size shows that it was meant
                for name in (name for name in absent if name in near[0] and name in near[2]):
                    yield f"{spell_name[name]} misses game {game}; is a row left out?"


def _everyone_at(games: list[FinishedGame], index: int) -> list[str]:
    """A game's players. Any whom a moon kept from throwing are those of the nearest such table."""
    _, names, game = games[index]
    size = len(game.balances)
    if len(names) == size:
        return names
    for other in chain(reversed(range(index)), range(index + 1, len(games))):
        if len(table := games[other].names) == size and set(table) >= set(names):
            break
    else:
        table = list(dict.fromkeys(name for each in games for name in each.names))
    return names + [name for name in table if name not in names] if len(table) == size else names


def _without_accents(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).translate(str.maketrans("øłđ", "old"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
