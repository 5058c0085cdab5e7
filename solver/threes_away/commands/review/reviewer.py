"""Logs, game by game, added up for each player."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction

from threes_away import progress
from threes_away.advisor.question import MOST_PLAYERS, position_of
from threes_away.advisor.table_source import TableSource
from threes_away.errors import InputError, option, quoted
from threes_away.game.goal import POT_GOALS, WIN, Goal
from threes_away.game.match import MatchGame, new_match
from threes_away.game.rules import Rules
from threes_away.game.scores import MOON
from threes_away.game.turn import turn_of
from threes_away.logs.entries import Entry, LineError, dice_in, games_in, plain_name
from threes_away.logs.replay_game import Judged, LoggedGame, judge_game, seating
from threes_away.logs.replay_turn import TurnReader, at_line, is_a_score
from threes_away.logs.sheets import Sheet
from threes_away.logs.verdict import Decision, Tally


@dataclass
class Record:
    """One player's games."""

    name: str
    tally: Tally | None = None  # if any of their throws were logged
    by_log: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    pots: int = 0
    antes: Fraction | int = 0  # won less paid, in the games that were finished
    results_known: bool = True  # whether all their games were logged whole


class Reviewer:
    """Takes in logs. `rules_for` gives the rules to judge by, from a log's own cell."""

    def __init__(
        self,
        source: TableSource,
        rules_for: Callable[[str], Rules],
        goal: Goal | None = None,
        players: int | None = None,
    ) -> None:
        self._rules_for, self._players, self._goal_given = rules_for, players, goal is not None
        self._readers = [TurnReader(source, so_far) for so_far in (False, True)]
        self._goal, self._unaccented = goal, dict[str, str]()
        self.records: dict[str, Record] = {}
        self.decisions: list[Decision] = []
        self.rule_sets, self.games = Counter[Rules](), 0
        self.unfinished: list[str] = []
        self.last_table: tuple[list[str], Rules] | None = None  # of the last game with all named

    @property
    def goal(self) -> Goal:
        """The goal given, or else that of the first game."""
        return self._goal or WIN

    def read(self, sheet: Sheet, one_of_many: bool = False) -> None:
        """Take in a whole log."""
        self._readers.sort(key=lambda reader: reader.so_far)
        unseen, seen = defaultdict[tuple[frozenset[str], int], Fraction](Fraction), set[str]()
        unfinished = False
        broken_off, before, any_scores, stray_scores = None, len(self.decisions), False, False
        for log in progress.counting(self._sized(games_in(sheet)), "Reviewing games"):
            if broken_off and not log.entries[0].after_header:
                cause = f"the next row is in game {quoted(log.entries[0].game)}"
                raise LineError(
                    broken_off.line, f"{broken_off.player}'s turn breaks off here: {cause}"
                )
            if unfinished and not log.entries[0].after_header:
                progress.notice(
                    f"{sheet.name}: a game is unfinished where line {log.entries[0].line} begins "
                    "another; check the game column"
                )
            self._meet(log)
            judged = self._judged(log)
            self._count(log, judged, sheet.name, one_of_many)
            names, game, broken_off = seating(log.entries), judged.game, judged.broken_off
            unfinished = game is not None and not game.winners and _has_others(log)
            if game and game.winners and len(names) < len(game.balances):
                unseen[frozenset(names), len(game.balances)] += game.balances[-1]
            seen.update(names)
            any_scores |= any(map(is_a_score, log.entries))
            stray_scores |= any(entry.score for entry in log.entries)
        if len(self.decisions) == before:
            if not one_of_many:
                raise InputError("there are no throws under the header")
            progress.notice(f"{sheet.name} has no throws")
        if stray_scores and not any_scores:
            progress.notice(f"{sheet.name}: the score column is not used beside a throw")
        # A moon came before their turns, but they had paid.
        for (names_seen, players), balance in unseen.items():
            for name in seen - names_seen if len(seen) == players else ():
                self.records[name].antes += balance

    def _sized(self, games: Iterator[list[Entry]]) -> Iterator[LoggedGame]:
        """Each game, with how many were at the table.

        A game that does not show this has as many as the one before, or else the first that does.
        """
        usual, waiting, were_whole = None, list[LoggedGame](), False
        for entries in games:
            with at_line(entries[0]):
                rules = self._rules_for(entries[0].rules)
                position_of(rules, players=2)  # which refuses what is past the limits
            stated, names = self._stated_size(entries), seating(entries)
            if not _is_whole(entries, rules, stated, were_whole):
                yield from (self._at_table(each, usual or stated) for each in waiting)
                yield LoggedGame(entries, rules, stated, is_whole=False)
                waiting, were_whole = [], False
                continue
            waiting.append(LoggedGame(entries, rules, None, is_whole=True))
            cut_short, were_whole = (
                len(names) == 1 or (not rules.rounds and _ends_in_a_moon(entries, rules)),
                True,
            )
            if usual := stated or (None if cut_short else len(names)) or usual:
                yield from (self._at_table(each, usual) for each in waiting)
                waiting = []
        yield from (self._at_table(each, None) for each in waiting)

    def _at_table(self, log: LoggedGame, usual: int | None) -> LoggedGame:
        names = seating(log.entries)
        players = max(usual or 2, len(names))
        if self._players not in (None, players):
            unused = option("players", self._players)
            progress.notice(f"{unused} is not used for the games that show {players} players")
        if len(names) == 1 and usual is None and not _ends_in_a_moon(log.entries, log.rules):
            progress.notice(
                f"only {log.entries[0].player} throws, so those turns are judged as the first "
                "of two; seat, beat and players columns would say otherwise"
            )
        return log._replace(players=players)

    def _stated_size(self, entries: list[Entry]) -> int | None:
        cell = entries[0].players
        if cell in map(str, range(2, MOST_PLAYERS + 1)):
            if self._players not in (None, int(cell)):
                unused = option("players", self._players)
                progress.notice(f"{unused} is not used for the games that show {cell} players")
            return int(cell)
        if cell:
            progress.notice("the players column is not used where it is no number from 2 to 20")
        return self._players

    def _meet(self, log: LoggedGame) -> None:
        """Take note of a game's goal and names."""
        if log.rules.rounds:
            position_of(log.rules, players=log.players or 2)  # which refuses too many
            if self._goal_given:
                progress.notice(f"{option('goal')} is not used for a match")
            self._goal = self._goal or new_match(log.rules, log.players or 2).match
        if (cell := log.entries[0].goal.lower()) and not log.rules.rounds:
            if cell == "match":
                raise InputError(f"this is the log of a match: give {option('rounds')} too")
            if cell not in POT_GOALS:
                raise LineError(log.entries[0].line, f"{quoted(cell)} is not goal win or money")
            judged_for = POT_GOALS.get(self.goal.name, WIN)
            if self._goal and judged_for != POT_GOALS[cell]:
                why = f"{option('goal')} overrides it" if self._goal_given else "the first one is"
                progress.notice(
                    f"games played for goal {cell} are judged for {judged_for.name}, as {why}"
                )
        self._goal = self._goal or POT_GOALS.get(cell, WIN)
        if any(bool(rules.rounds) != bool(log.rules.rounds) for rules in self.rule_sets):
            progress.notice(
                "matches and games for a pot are each judged as such, but then added together, "
                "wins with pots; review them apart to keep them apart"
            )
        for entry in log.entries:
            if entry.who not in self.records:
                self.records[entry.who] = Record(entry.player)
                other = self._unaccented.setdefault(_without_accents(entry.who), entry.player)
                if other != entry.player:
                    progress.notice(
                        f"{other} and {entry.player} differ only by an accent, "
                        "and are taken for two players"
                    )

    def _judged(self, log: LoggedGame) -> Judged:
        """The game under whichever way to read the kept column fits, the last one tried first."""
        (usual, other), goal = self._readers, POT_GOALS.get(self.goal.name, WIN)
        try:
            judged = judge_game(log, goal, usual)
        except LineError as usual_error:
            try:
                judged = judge_game(log, goal, other)
            except LineError as other_error:
                raise max(usual_error, other_error, key=lambda error: error.line) from None
            self._readers.reverse()
            reading = "all the dice so far" if other.so_far else "the dice of that throw"
            progress.notice(f"from line {log.entries[0].line}, kept is read as {reading}")
            return judged
        if judged.broken_off and not self.games:  # so nothing has shown which way is meant
            with suppress(LineError):
                if judge_game(log, goal, other) != judged:
                    progress.notice(
                        "kept could be all the dice so far, but is read as the new ones"
                    )
        return judged

    def _count(self, log: LoggedGame, judged: Judged, source: str, one_of_many: bool) -> None:
        for decision in judged.decisions:
            record = self.records[decision.player.casefold()]
            record.tally = record.tally or Tally()
            record.tally.add(decision.verdict)
            record.by_log[source].add(decision.verdict)
            file = source if one_of_many else None
            self.decisions.append(decision._replace(player=record.name, file=file))
        self.games += 1
        if len(names := seating(log.entries)) == log.players:
            self.last_table = [self.records[name].name for name in names], log.rules
        self.rule_sets[log.rules] += 1
        if judged.game is None:
            for entry in log.entries:
                self.records[entry.who].results_known = False
        elif judged.game.winners:
            for player, name in enumerate(seating(log.entries)):
                if not isinstance(judged.game, MatchGame):
                    self.records[name].antes += judged.game.balances[player]
                self.records[name].pots += player in judged.game.winners
        else:
            self.unfinished.append(plain_name(log.entries[0].game) + f" of {source}" * one_of_many)


def _has_others(log: LoggedGame) -> bool:
    """Whether a game is more than one player's own throws."""
    return is_a_score(log.entries[0]) or len(seating(log.entries)) > 1


def _is_whole(entries: list[Entry], rules: Rules, stated: int | None, were_whole: bool) -> bool:
    """Whether a game has every turn. One that states its positions need not."""
    names, first = seating(entries), entries[0]
    if first.beat is None and (first.seat is None or len(names) > 1):
        return True
    first_round = [entry for entry in entries if entry.round == first.round]
    seats = [
        int(s)
        for s in dict.fromkeys(e.seat or "" for e in first_round)
        if s.isdecimal() and len(s) < 3
    ]
    if len(names) >= (stated or max([2, *seats])):
        return True
    from_the_start = seats == list(range(1, len(names) + 1)) and first_round == entries
    return from_the_start and (were_whole or _ends_in_a_moon(entries, rules))


def _ends_in_a_moon(entries: list[Entry], rules: Rules) -> bool:
    """Whether the last turn of the first round sets aside nothing but 6s."""
    if rules.moon == "none":
        return False
    last, turn = (seating(entries)[-1], entries[0].round), turn_of(rules)
    rows = [entry for entry in entries if (entry.who, entry.round) == last]
    if is_a_score(rows[0]):
        return rows[0].score.lower() in (MOON, str(turn.top))
    try:
        cells = (row.dice if row.kept.lower() in ("", "all") else row.kept for row in rows)
        kept = [face for cell in cells for face in dice_in(cell, "kept", turn.die)]
    except InputError:
        return False  # the replay names the row
    return len(kept) >= turn.dice and set(kept) == {6}


def _without_accents(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).translate(str.maketrans("øłđ", "old"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
