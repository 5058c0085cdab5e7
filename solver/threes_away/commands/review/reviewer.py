"""Reading logs game by game, judging each and adding it to the ledger."""

from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from threes_away import progress
from threes_away.advisor.table_source import TableSource
from threes_away.commands.review.ledger import FinishedGame, Ledger
from threes_away.errors import InputError, option, quoted
from threes_away.game.goal import POT_GOALS
from threes_away.game.position import Problem
from threes_away.game.rules import GoalName, Rules, is_for_a_match
from threes_away.logs.entries import Entry, LineError, plain_name
from threes_away.logs.faults import Faults
from threes_away.logs.forms import read_games
from threes_away.logs.replay_game import (
    Judged,
    LoggedGame,
    game_at_its_start,
    judge_game,
    seating,
    unreadable_rows,
)
from threes_away.logs.replay_turn import TurnReader, is_a_score
from threes_away.logs.sheets import Sheet
from threes_away.logs.table_size import note_if_it_may_go_on
from threes_away.logs.verdict import Decision


class Reviewer:
    """Takes in logs. `rules_for` gives the rules to judge by, from a log's own cell.

    All games for a pot are judged for one goal: the one given, or else the first game's.
    """

    def __init__(
        self,
        source: TableSource,
        rules_for: Callable[[str], Rules],
        pot_goal: GoalName | None = None,
        players: int | None = None,
    ) -> None:
        self._rules_for, self._players = rules_for, players
        self._pot_goal, self._goal_was_given = pot_goal, pot_goal is not None
        self._readers = [TurnReader(source, so_far) for so_far in (False, True)]
        self.ledger, self.decisions = Ledger(), list[Decision]()
        self.rule_sets, self.unfinished = Counter[Rules](), list[str]()
        self.shows_order = False  # whether any game does
        self.first_problem: Problem | None = None
        self.last_table: tuple[list[str], Rules] | None = None  # of the last game with all named

    def read(self, sheet: Sheet, faults: Faults, one_of_many: bool = False) -> None:
        """Take in a whole log. A game with a bad row goes to `faults`, and the next is read."""
        self._readers.sort(key=lambda reader: reader.so_far)
        throws_before, scores = len(self.decisions), set[bool]()
        finished: list[FinishedGame] = []
        last: tuple[LoggedGame, Judged] | None = None
        latest = deque[LoggedGame](maxlen=2)
        games, named_first = read_games(sheet, self._rules_for, self._players, faults)
        for name in named_first:
            self.ledger.meet(name)
        for log in progress.counting(games, "Reviewing games"):
            if last and not log.entries[0].after_header:
                with faults.noted(sheet.name):
                    _check_that_it_ended(*last, log.entries[0], sheet.name)
            try:
                last = log, (judged := self._judged(log, self._goal_for(log)))
            except LineError as first:
                last = None
                for fault in (first, *unreadable_rows(log, after=first.line)):
                    faults.add(sheet.name, fault)
                continue
            self._count(log, judged, sheet.name, one_of_many)
            latest.append(log)
            if judged.game and judged.is_won:
                finished.append(FinishedGame(log.entries[0], seating(log.entries), judged.game))
            scores.update(is_a_score(entry) for entry in log.entries if entry.score)
        if faults.messages:
            return
        self.ledger.add_results(finished, sheet.name, may_have_slips=not named_first)
        if not latest:
            if not one_of_many:
                raise InputError("there are no throws or scores under the header")
            progress.notice(f"{sheet.name} has no throws or scores")
        is_a_sheet = len(self.decisions) == throws_before
        if is_a_sheet and len(latest) == 2 and last and last[1].is_won and not self._players:
            note_if_it_may_go_on(latest[0], latest[1], sheet.name)
        if scores == {False}:
            progress.notice(f"{sheet.name}: the score column is not used beside a throw")

    def _goal_for(self, log: LoggedGame) -> GoalName:
        if any(is_for_a_match(rules) != is_for_a_match(log.rules) for rules in self.rule_sets):
            progress.notice(
                "matches and games for a pot are each judged as such, but then added together, "
                "wins with pots; review them apart to keep them apart"
            )
        goal = "match" if is_for_a_match(log.rules) else self._pot_goal_for(log.entries[0])
        if goal == "match" and self._goal_was_given:
            progress.notice(f"{option('goal')} is not used for a match")
        start = game_at_its_start(log.rules, log.players or 2, goal)
        self.first_problem = self.first_problem or start.position.problem
        return goal

    def _pot_goal_for(self, first: Entry) -> GoalName:
        played_for = first.goal.lower()
        if played_for == "match":
            raise InputError(f"this is the log of a match: give {option('rounds')} too")
        if played_for not in ("", *POT_GOALS):
            raise LineError(first.line, f"{quoted(played_for)} is not goal win or money")
        self._pot_goal = goal = self._pot_goal or cast(GoalName, played_for or "win")
        if played_for not in ("", goal):
            why = f"{option('goal')} overrides it" if self._goal_was_given else "the first one is"
            progress.notice(f"games played for goal {played_for} are judged for {goal}, as {why}")
        return goal

    def _judged(self, log: LoggedGame, goal: GoalName) -> Judged:
        """The game under whichever way to read the kept column fits, the last one tried first."""
        usual, other = self._readers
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
        if judged.broken_off and not self.rule_sets:  # so nothing has shown which way is meant
            with suppress(LineError):
                if judge_game(log, goal, other) != judged:
                    progress.notice(
                        "kept could be all the dice so far, but is read as the new ones"
                    )
        return judged

    def _count(self, log: LoggedGame, judged: Judged, source: str, one_of_many: bool) -> None:
        records, file = self.ledger.records, source if one_of_many else None
        for entry in log.entries:
            self.ledger.meet(entry.player).results_known &= judged.game is not None
        for decision in judged.decisions:
            self.decisions.append(self.ledger.add_decision(decision._replace(file=file), source))
        self.rule_sets[log.rules] += 1
        self.shows_order |= log.shows_order
        if len(names := seating(log.entries)) == log.players:
            self.last_table = [records[name].name for name in names], log.rules
        if judged.game and not judged.is_won:
            label = plain_name(log.entries[0].game)
            self.unfinished.append(f"{label} of {source}" if one_of_many else label)


def _check_that_it_ended(log: LoggedGame, judged: Judged, following: Entry, source: str) -> None:
    """A game that another follows should have ended, unless it is only one player's throws."""
    if last := judged.broken_off:
        cause = f"the next row is in game {quoted(following.game)}"
        raise LineError(last.line, f"{last.player}'s turn breaks off here: {cause}")
    has_others = is_a_score(log.entries[0]) or len(seating(log.entries)) > 1
    if judged.game and not judged.is_won and has_others:
        rule = "rounds" if is_for_a_match(log.rules) else "ties"
        progress.notice(
            f"{source}: a game is unfinished where line {following.line} begins another, and "
            f"counts for no pot; check the game column, and the rule {option(rule)}"
        )
