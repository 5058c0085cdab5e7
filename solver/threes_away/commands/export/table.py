"""A strategy as CSV, JSON or Markdown, a row for each position that play can reach."""

import csv
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from io import StringIO
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

from threes_away import progress
from threes_away.advisor.ranking import result_of
from threes_away.game.die import Faces
from threes_away.game.exact import Weights
from threes_away.game.game import Standing
from threes_away.game.goal import Beat
from threes_away.game.match import is_match
from threes_away.game.notation import bracketed, keep_shown, spaced
from threes_away.game.pay_table import PayTable
from threes_away.game.position import Position, Problem, opening
from threes_away.game.rules import Rules, die_thrown, rules_json
from threes_away.game.rules_file import format_rules_line
from threes_away.game.size import throw_count
from threes_away.game.solution import Solution, SolvedTurn
from threes_away.game.strategy import always
from threes_away.game.supported import is_supported
from threes_away.game.turn import Keep, Level, State
from threes_away.render.descriptions import Lines, rules_text
from threes_away.render.result import Result, Row, row_of

if TYPE_CHECKING:
    from threes_away.commands.export.listing import Listing

Part = TypeVar("Part")

_THROWS_AT_A_TIME = 1000


@dataclass(frozen=True, repr=False)
class Export(Result):
    """A strategy table. Its rows are worked out as they are asked for, since there are many."""

    format: str
    rules: Rules
    _solution: Solution
    _standings: list[Standing]
    _strategy: "Listing | None"  # in place of best play

    def chunks(self) -> Iterator[str]:
        """The table in its format, a piece at a time."""
        if self.format == "json":
            return self.json_chunks()
        return self._csv_chunks() if self.format == "csv" else self._markdown_chunks()

    def json_chunks(self) -> Iterator[str]:
        head = json.dumps(self._common() | {"rules": rules_json(self.rules)})[:-1]
        yield f'{head}, "positions": ['
        for number, rows in enumerate(self._rows(lambda cells: json.dumps(cells)[1:-1])):
            yield ",\n" if number else "\n"
            yield ",\n".join([f"{{{place}, {move}, {worth}}}" for place, move, worth in rows])
        yield "\n]}\n"

    def _csv_chunks(self) -> Iterator[str]:
        common = self._common() | {"rules": format_rules_line(self.rules)}

        def with_common(cells: Row) -> Row:
            """`result` comes last, so that the other columns keep their places."""
            others = {name: value for name, value in cells.items() if name != "result"}
            return others | common | {"result": cells["result"]} if "result" in cells else cells

        yield ",".join(with_common(next(self._whole_rows()))) + "\n"
        for rows in self._rows(lambda cells: _csv_cells(with_common(cells))):
            yield "".join([f"{place},{move},{worth}\n" for place, move, worth in rows])

    def _markdown_chunks(self) -> Iterator[str]:
        yield "# Threes Away: a strategy table\n\n"
        if is_supported(self.rules, "card"):
            yield "For people, `threes card` has a short strategy for every seat.\n\n"
        yield from (f"- {label}: {text}\n" for label, text in self.about())
        names = next(self._whole_rows())
        yield f"\n| {' | '.join(names)} |\n{'| --- ' * len(names)}|\n"
        for rows in self._rows(_markdown_cells):
            yield "".join([f"| {place} | {move} | {worth} |\n" for place, move, worth in rows])

    def to_json(self) -> dict[str, Any]:
        return dict(json.loads("".join(self.json_chunks())))

    def text(self) -> str:
        return "".join(self.chunks())

    def rows(self) -> list[Row]:
        return list(map(row_of, self._whole_rows()))

    def row_count(self) -> int:
        """How many rows there are."""
        problem, turn = self._solution.problem, self._solution.problem.turn
        if self._strategy:
            plans = self._strategy.plans.values()
            return sum(len(keeps) for plan in plans for a in plan.values() for keeps in a.each)
        return sum(
            len(turn.live_states(level, problem.limit(each))) * throw_count(turn, level.left)
            for each in self._standings
            for level in turn.levels
        )

    def about(self) -> Lines:
        lines = [(k.replace("_", " ").capitalize(), str(v)) for k, v in self._common().items()]
        if isinstance(self._solution.problem.goal, Beat):
            lines.append(("Assumes", "you throw last"))
        return [*lines, ("Rules", rules_text(self.rules, self._solution.problem.goal))]

    def _problem_answered(self) -> Problem:
        return self._solution.problem

    def __repr__(self) -> str:
        return f"Export({self.format!r}; {'; '.join(f'{a}: {b}' for a, b in self.about())})"

    def _common(self) -> Row:
        """What holds for every row."""
        problem, first = self._solution.problem, self._standings[0]
        goal, game = problem.goal, problem.game
        facts: Row = {"goal": goal.name}
        if isinstance(goal, Beat):
            facts["tie_value"] = str(goal.tie_value)
        if isinstance(goal, PayTable):
            facts["payoff"] = goal.source
        if is_match(game):
            facts |= {"match_round": first.round, "match_seat": first.seat}
            facts["totals"] = "".join(f"[{total}]" for total in first.totals)
        elif game.players > 1:
            facts["players"] = game.players
        if game.ante:
            facts |= {"at_table": game.at_table, "opening_pot": game.pot}
        if game.number:
            facts["round"] = game.number
        if game.players > 1:
            facts["error_bound"] = self._solution.summary.error_bound
        if game.assumption:
            facts["assumes"] = game.assumption.replace(",", "")
        return facts | ({"strategy": self._strategy.name} if self._strategy else {})

    def _whole_rows(self) -> Iterator[Row]:
        return (place | move | worth for rows in self._rows(dict) for place, move, worth in rows)

    def _rows(self, written: Callable[[Row], Part]) -> Iterator[list[tuple[Part, Part, Part]]]:
        """Rows, some at a time, in three parts that recur so often that each is `written` once.

        They are a place (seat 2, beat 5, score 0), a move (dice 33146, keep 33) and its worth.
        """
        problem, turn = self._solution.problem, self._solution.problem.turn
        after = lru_cache(maxsize=100_000)(turn.after)
        move = lru_cache(maxsize=100_000)(lambda *given: written(self._move_cells(*given)))
        for standing in progress.track(self._standings, "Writing"):
            where = self._standing_cells(standing)
            start, solved = opening(self.rules, problem, standing), self._solution.turn(standing)
            worth = cache(partial(_value_cells, start, solved, written))
            for level in reversed(turn.levels):
                states = self._states(start, level)
                places = [written(where | _aside_cell(state)) for state in states]
                throws = iter(die_thrown(self.rules).throws(level.left))
                while states and (some := list(islice(throws, _THROWS_AT_A_TIME))):
                    read = [tuple(sorted(start.as_read(shown))) for shown in some]
                    keeps = [self._keeps(start.at(state), solved, read) for state in states]
                    yield [
                        (place, move(shown, keep, weight, level.skipped), worth(after(state, keep)))
                        for shown, *each in zip(some, *keeps, strict=True)
                        for place, state, mixed in zip(places, states, each, strict=True)
                        for keep, weight in mixed.ways.items()
                    ]

    def _standing_cells(self, standing: Standing) -> Row:
        problem = self._solution.problem
        if not problem.goal.has_rivals:
            return {}
        if problem.game.players == 1:
            return {"beat": standing.beat}
        return {"seat": standing.seat, "beat": standing.beat, "held_by": standing.held_by}

    def _move_cells(self, shown: Faces, keep: Keep, weight: int, skipped: bool) -> Row:
        cells: Row = {"dice": shown, "keep": keep.faces}
        if self._strategy and self._strategy.may_mix:
            cells["weight"] = weight
        if self.rules.skip:
            cells["skipped"] = int(skipped)
        if self.rules.bottoms == "flip":
            start = opening(self.rules, self._solution.problem, self._standings[0])
            cells["turn_over"] = start.turn.turned_over(start.as_read(shown), keep)
        return cells

    def _states(self, start: Position, level: Level) -> list[State]:
        if not self._strategy:
            return start.turn.live_states(level, start.limit)
        plan = self._strategy.plans[start.problem, start.standing]
        return sorted(each for each in plan if (each.left, each.skipped) == level[:2])

    def _keeps(self, at: Position, solved: SolvedTurn, throws: list[Faces]) -> list[Weights[Keep]]:
        if not self._strategy:
            return list(map(always, solved.bests(at.state, throws)))
        by_throw = self._strategy.plans[at.problem, at.standing][at.state].by_throw
        return [by_throw[throw] for throw in throws]


def _aside_cell(state: State) -> Row:
    return {"score": state.points} if state.aside is None else {"kept": state.aside}


def _value_cells(
    start: Position, solved: SolvedTurn, written: Callable[[Row], Part], reached: State
) -> Part:
    """The cells that say what a keep leads to, with best play after it."""
    cells: Row = {"value": solved.value(reached)}
    if (exact := solved.exact(reached)) is not None:
        cells["exact"] = str(exact)
    return written(cells | {"result": result_of(start.at(reached))})


def _csv_cells(cells: Row) -> str:
    """Dice and fractions stand in brackets, which no spreadsheet reads as a date or a number."""

    def cell(name: str, value: Any) -> Any:
        if name in ("exact", "tie_value", "payoff"):
            return f"[{value}]"
        if name == "turn_over" and not value:
            return ""
        return bracketed(value) if isinstance(value, tuple) else value

    csv.writer(line := StringIO(), lineterminator="").writerow(map(cell, cells, cells.values()))
    return line.getvalue()


def _markdown_cells(cells: Row) -> str:
    def cell(name: str, value: Any) -> str:
        if isinstance(value, tuple):
            return keep_shown(value) if name == "keep" else spaced(value)
        return f"{value:.6f}" if isinstance(value, float) else "" if value is None else str(value)

    return " | ".join(map(cell, cells, cells.values()))
