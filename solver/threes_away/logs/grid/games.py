"""A grid's rounds as games of turns. The game says where each ends, and who is in a replay.

A grid does not say who threw first, so each round is put in an order in which it can have gone.
Every such order is settled alike, or else the row is refused.
"""

from collections import defaultdict, deque
from collections.abc import Iterator

from threes_away import progress
from threes_away.errors import InputError, option
from threes_away.game.game import Game, Standing, turn_of
from threes_away.game.rules import Rules
from threes_away.game.scores import BUST, MOON, Outcome
from threes_away.logs.entries import Entry, LineError
from threes_away.logs.final_scores import NO_SCORE, as_it_counts, outcome_named, outcome_written
from threes_away.logs.grid.labels import Labels
from threes_away.logs.grid.rows import Grid, GridRow
from threes_away.logs.replay_game import LoggedGame, game_at_its_start
from threes_away.logs.table_size import note_if_unused

# What comes after a row's numbers, since a bust needs one before it and a moon ends the round.
_PLACE: dict[Outcome | None, int] = {MOON: 1, BUST: 2, None: 3}


class GridGames:
    """Reads one grid. `players` can say that its last row is waiting for more scores."""

    def __init__(self, grid: Grid, rules: Rules, players: int | None, source: str) -> None:
        self._grid, self._rules, self._players, self._source = grid, rules, players, source
        self._turn, self._rows = turn_of(rules), deque(grid.rows)
        self._labels = Labels(is_match=bool(rules.rounds))
        self._above: GridRow | None = None
        self._table: list[str] = []  # of the latest game
        self._numbers = defaultdict[str, list[int]](list)  # each player's, since any totals
        self._rows_since_totals = 0

    def __iter__(self) -> Iterator[LoggedGame]:
        number = 0
        while self._rows:
            try:
                if self._adds_up_the_rows_above():
                    line = self._rows.popleft().line
                    self._tell(line, "this row adds up those above it, and is not used")
                    self._numbers.clear()
                    self._rows_since_totals = 0
                else:
                    yield self._next_game(number := number + 1)
            except InputError as error:
                raise LineError(self._rows[0].line, error) from None

    def _next_game(self, number: int) -> LoggedGame:
        """A row leaves the queue only when it is found good, so that an error is given its line."""
        label, entries, round = self._rows[0].game or str(number), list[Entry](), 1
        self._table = due = self._next_table()
        size = self._size()
        game = game_at_its_start(self._rules, size).game
        standing = game.start
        while self._rows:
            row = self._rows[0]
            self._labels.check(row, round, self._above)
            if round > 1:
                self._check_a_later_round(row, due)
            order = self._in_a_possible_order(row, due)
            standing, turns = self._played(row, order, game, standing)
            for player in turns:
                is_first, score = number == 1 and not entries, row.scores.get(player, "-")
                entries.append(Entry(row.line, is_first, label, str(round), player, score=score))
            self._pass(row)
            if game.is_over(standing):
                end = game.settlement(standing)
                if not end.sequel:
                    break
                game, standing = end.sequel, end.sequel.start
                due = [order[seat - 1] for seat in end.order]
            round += 1
        return LoggedGame(entries, self._rules, size, is_whole=True, shows_order=False)

    def _next_table(self) -> list[str]:
        """Who is in the game that the next row begins.

        A moon leaves empty the cells of those who had anted and were yet to throw. They are taken
        to be whoever plays both the game before and the game after.
        """
        row, players = self._rows[0], self._grid.players
        empty = [name for name in players if name not in row.scores and name not in row.away]
        if not (empty and self._is_cut_short(row)):
            return list(row.scores)
        following = (each.scores for each in self._rows if not self._is_cut_short(each))
        before, after = self._table or players, next(following, players)
        if waiting := [name for name in empty if name in before and name in after]:
            self._tell(
                row.line,
                f"the moon is taken to have kept {', '.join(waiting)} from throwing after the "
                "ante; write away for anyone who was not in the game",
            )
        if left := [name for name in empty if name in self._table and name not in waiting]:
            self._tell(
                row.line,
                f"the moon is taken to have come after {', '.join(left)} had left; "
                "write - for anyone who had anted",
            )
        return [name for name in players if name in row.scores or name in waiting]

    def _is_cut_short(self, row: GridRow) -> bool:
        outcomes = (outcome_written(cell, self._turn) for cell in row.scores.values())
        return not self._rules.rounds and MOON in outcomes

    def _size(self) -> int:
        size = len(self._table)
        if len(self._rows) == 1 and not self._is_cut_short(self._rows[0]):
            size = max(size, self._players or 2)
        if size < 2:
            raise InputError(f"only {self._table[0]} has a score, and a game takes two")
        note_if_unused(self._players, size)
        return size

    def _check_a_later_round(self, row: GridRow, due: list[str]) -> None:
        if not self._rules.rounds and self._adds_up_the_rows_above():
            raise InputError("this row may be a replay or the totals: label it as one of them")
        for name, cell in row.scores.items():
            if name not in due and cell.lower() not in NO_SCORE:
                hint = f"check {option('ties')}" if name in self._table else "nobody can join it"
                raise InputError(f"{name} has a score, but {self._who_plays_on(due)}; {hint}")
        missing = [name for name in due if name not in row.scores]
        if not missing or self._is_cut_short(row):
            return
        cause = f"{missing[0]} has no score, but {self._who_plays_on(due)}"
        if not self._rules.rounds:
            cause += f"; write bust for a bust, or check {option('ties')}"
        if len(self._rows) > 1:
            raise InputError(cause)
        self._tell(row.line, f"the game is unfinished: {cause}")

    def _who_plays_on(self, due: list[str]) -> str:
        kind = "the same match" if self._rules.rounds else "a replay"
        names = ", ".join(name for name in self._table if name in due)
        return f"by the rules this row is {kind}, for {names}"

    def _in_a_possible_order(self, row: GridRow, due: list[str]) -> list[str]:
        if self._rules.rounds:  # any order will do, but it must stay the same
            return due
        ends = {name: outcome_written(cell, self._turn) for name, cell in row.scores.items()}
        if [*ends.values()].count(MOON) > 1:
            raise InputError("there are two moons, but the first one ends the round")
        return sorted(due, key=lambda name: _PLACE.get(ends.get(name), 0))

    def _played(
        self, row: GridRow, order: list[str], game: Game, standing: Standing
    ) -> tuple[Standing, list[str]]:
        """The standing after a row, and the players for whom it has a turn or a lost turn."""
        for index, name in enumerate(order):
            if game.is_over(standing):
                break
            if name not in row.scores:
                return standing, order[:index]
            outcome = outcome_written(row.scores[name], self._turn)
            standing = game.after(standing, as_it_counts(outcome, game, standing))
        is_tied = standing.held_by > 1 and game.is_over(standing)
        if is_tied and 0 < len(game.settlement(standing).winners) < standing.held_by:
            tied = " and ".join(order[seat - 1] for seat in standing.holders)
            # A bust would not do for a score that called an ante.
            or_else = "" if standing.antes else "write bust for the later score, or "
            raise InputError(
                f"{tied} tie on {standing.beat}, and under {option('ties', self._rules.ties)} it "
                f"matters who threw first, which a grid does not say; {or_else}keep a row for "
                "each turn"
            )
        return standing, order

    def _pass(self, row: GridRow) -> None:
        self._above = self._rows.popleft()
        self._rows_since_totals += 1
        for name, cell in row.scores.items():
            if isinstance(score := outcome_named(cell), int):
                self._numbers[name].append(score)

    def _adds_up_the_rows_above(self) -> bool:
        """Whether the next row is totals that no word marks as such: the last, or a match's."""
        row, columns = self._rows[0], self._numbers.items()
        follows_one_match = self._rows_since_totals == self._rules.rounds
        is_in_place = len(self._rows) == 1 or follows_one_match
        if not is_in_place or any(map(str.isdecimal, row.game + row.round)):
            return False
        if sum(len(numbers) > 1 for _, numbers in columns) < 2:  # then it is likelier by chance
            return False
        return all(outcome_named(row.scores.get(name, "")) == sum(each) for name, each in columns)

    def _tell(self, line: int, message: str) -> None:
        progress.notice(f"{self._source}: line {line}: {message}")
