"""What some logged games add up to for each player."""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field

from threes_away import progress
from threes_away.game.game import Amount
from threes_away.game.playthrough import Playthrough
from threes_away.logs.entries import Entry
from threes_away.logs.verdict import Decision, Tally


@dataclass
class Record:
    """One player's games."""

    name: str
    tally: Tally | None = None  # if any of their throws were logged
    by_log: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    pots: int = 0
    antes: Amount = 0  # won less paid, in the games that were finished
    results_known: bool = True  # whether all their games were logged whole


class Ledger:
    """A record for each player, under their name in lower case."""

    def __init__(self) -> None:
        self.records: dict[str, Record] = {}
        self._unaccented: dict[str, str] = {}

    def meet(self, entry: Entry) -> None:
        """Open a record for a row's player, if they are new."""
        if entry.who in self.records:
            return
        self.records[entry.who] = Record(entry.player)
        other = self._unaccented.setdefault(_without_accents(entry.who), entry.player)
        if other != entry.player:
            progress.notice(
                f"{other} and {entry.player} differ only by an accent, "
                "and are taken for two players"
            )

    def add_decision(self, decision: Decision, log: str) -> Decision:
        """Count a decision, and give it back with the name as it was first spelled."""
        record = self.records[decision.player.casefold()]
        record.tally = record.tally or Tally()
        record.tally.add(decision.verdict)
        record.by_log[log].add(decision.verdict)
        return decision._replace(player=record.name)

    def add_results(self, games: list[tuple[list[str], Playthrough]]) -> None:
        """Count a log's finished games, each with the players who threw, in their order."""
        everyone = {name for names, _ in games for name in names}
        for names, game in games:
            if len(everyone) == len(game.balances):  # a moon came before their turns, but they paid
                names = names + sorted(everyone.difference(names))
            for name, balance, share in zip(names, game.balances, game.shares, strict=False):
                self.records[name].pots += bool(share)
                self.records[name].antes += balance if game.game.ante else 0


def _without_accents(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).translate(str.maketrans("øłđ", "old"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
