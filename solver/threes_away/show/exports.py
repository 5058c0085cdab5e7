"""A strategy as CSV, JSON or Markdown, a row for each position that play can reach."""

import csv
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from io import StringIO
from itertools import chain
from typing import Any

from threes_away import progress
from threes_away.model.goal import Beat, Goal
from threes_away.model.match import Match
from threes_away.model.notation import bracketed, keep_shown, spaced
from threes_away.model.problem import Position, opening
from threes_away.model.ranking import result_of
from threes_away.model.rules import Rules
from threes_away.model.rules_file import rules_line
from threes_away.model.situation import Situation
from threes_away.model.size import throw_count
from threes_away.model.solution import Solution, SolvedTurn
from threes_away.model.strategy import Strategy
from threes_away.model.turn import State
from threes_away.show.result import Result, Row, row_of
from threes_away.show.wording import Lines, rules_text


@dataclass(frozen=True, repr=False)
class Export(Result):
    """A strategy table. Its rows are worked out as they are asked for, since there are many."""

    format: str
    rules: Rules
    _solution: Solution
    _situations: list[Situation]
    _strategy: tuple[str, Strategy] | None  # in place of best play, with its name

    def chunks(self) -> Iterator[str]:
        """The table in its format, a piece at a time."""
        common = self._common()
        if self.format == "csv":
            return as_csv(common | {"rules": rules_line(self.rules)}, self._positions())
        if self.format == "json":
            return self.json_chunks()
        return as_markdown(self.about(), self._positions())

    def json_chunks(self) -> Iterator[str]:
        return as_json(self._common() | {"rules": vars(self.rules)}, self._positions())

    def to_json(self) -> dict[str, Any]:
        return dict(json.loads("".join(self.json_chunks())))

    def text(self) -> str:
        return "".join(self.chunks())

    def rows(self) -> list[Row]:
        return list(map(row_of, self._positions()))

    def row_count(self) -> int:
        """How many rows there are."""
        problem, turn = self._solution.problem, self._solution.problem.turn
        return sum(
            len(turn.live_states(level, problem.limit(each.beat))) * throw_count(turn, level.left)
            for each in self._situations
            for level in turn.levels
        )

    def about(self) -> Lines:
        lines = [(k.replace("_", " ").capitalize(), str(v)) for k, v in self._common().items()]
        return [*lines, ("Rules", rules_text(self.rules, self._solution.problem.goal))]

    def _goal_served(self) -> Goal:
        return self._solution.problem.goal

    def __repr__(self) -> str:
        return f"Export({self.format!r}; {'; '.join(f'{a}: {b}' for a, b in self.about())})"

    def _common(self) -> Row:
        goal, round = self._solution.problem.goal, self._solution.problem.round
        facts: Row = {"goal": goal.name}
        if isinstance(goal, Beat):
            facts["tie_value"] = str(goal.tie_value)
        if isinstance(goal, Match):
            facts |= {"match_round": goal.round, "match_seat": goal.seat}
            facts["totals"] = "".join(f"[{total}]" for total in goal.totals)
            facts["error_bound"] = self._solution.summary.error_bound
            facts |= {"assumes": goal.assumption.replace(",", "")} if goal.assumption else {}
        if round.players > 1:
            facts["players"] = round.players
            if round.ante:
                facts |= {"at_table": round.at_table, "opening_pot": round.pot}
            if round.number:
                facts["round"] = round.number
            facts["error_bound"] = self._solution.summary.error_bound
        return facts | ({"strategy": self._strategy[0]} if self._strategy else {})

    def _positions(self) -> Iterator[Row]:
        problem, strategy = self._solution.problem, self._strategy and self._strategy[1]
        for situation in progress.track(self._situations, "Writing"):
            where = situation._asdict()
            if problem.round.players == 1:
                where = {"beat": situation.beat} if problem.goal.has_rivals else {}
            start, solved = opening(self.rules, problem, situation), self._solution.turn(situation)
            yield from (where | row for row in _moves(start, solved, strategy))


def _moves(start: Position, solved: SolvedTurn, strategy: Strategy | None) -> Iterator[Row]:
    """The move for every throw in every state of a turn, and its value under best play after it."""
    turn, limit, flips = start.turn, start.limit, start.rules.bottoms == "flip"

    @cache
    def worth(reached: State) -> Row:
        row: Row = {"value": solved.value(reached)}
        if (exact := solved.exact(reached)) is not None:
            row["exact"] = str(exact)
        return row | {"result": result_of(start, reached)}

    for level in reversed(turn.levels):
        states = turn.live_states(level, limit)
        for shown in turn.die.throws(level.left):
            throw = start.as_read(shown)
            for state in states:
                if strategy:
                    [keep] = strategy.keeps(start.at(state), tuple(sorted(throw)))
                else:
                    keep = solved.best(state, throw)
                row: Row = {"score": state.points, "dice": shown, "keep": keep.faces}
                if start.rules.skip:
                    row["skipped"] = int(state.skipped)
                if flips:
                    row["turn_over"] = turn.turned_over(throw, keep)
                yield row | worth(turn.after(state, keep))


def as_csv(common: Row, rows: Iterable[Row]) -> Iterator[str]:
    """Dice and fractions stand in brackets, which no spreadsheet reads as a date or a number."""

    def cell(name: str, value: Any) -> Any:
        if name in ("exact", "tie_value"):
            return f"[{value}]"
        if name == "turn_over" and not value:
            return ""
        return bracketed(value) if isinstance(value, tuple) else value

    ending = [cell(name, value) for name, value in common.items()]
    buffer = StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    for number, row in enumerate(rows):
        result = row.pop("result")  # last, so that the other columns keep their places
        if number == 0:
            writer.writerow([*row, *common, "result"])
        writer.writerow([*map(cell, row, row.values()), *ending, result])
        yield buffer.getvalue()
        buffer.seek(0)
        buffer.truncate()


def as_json(common: Row, rows: Iterable[Row]) -> Iterator[str]:
    """One object, written a position at a time so that a large one never sits in memory."""
    yield json.dumps(common)[:-1] + ', "positions": ['
    for number, row in enumerate(rows):
        yield (",\n" if number else "\n") + json.dumps(row)
    yield "\n]}\n"


def as_markdown(about: Lines, rows: Iterable[Row]) -> Iterator[str]:
    """A list of the common facts, then one table."""

    def cell(value: Any) -> str:
        if isinstance(value, tuple):
            return spaced(value)
        return f"{value:.6f}" if isinstance(value, float) else "" if value is None else str(value)

    def line(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |\n"

    yield "# Threes Away: a strategy table\n\n"
    yield "For people, `threes chart` has best play on one page.\n\n"
    yield from (f"- {label}: {text}\n" for label, text in about)
    first = next(rows := iter(rows))
    yield "\n" + line(first) + line(["---"] * len(first))
    for row in chain([first], rows):
        yield line(map(cell, (row | {"keep": keep_shown(row["keep"])}).values()))
