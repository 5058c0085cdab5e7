"""What every public function returns: an answer that can be printed, tabled or made JSON."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from fractions import Fraction
from typing import Any

from threes_away.errors import counted, printable
from threes_away.game.notation import spaced
from threes_away.game.position import Position, Problem
from threes_away.game.rules import Rules, rules_json
from threes_away.render import formatting, terminal
from threes_away.render.descriptions import Lines, rules_text

Row = dict[str, Any]
ROWS_IN_A_NOTEBOOK = 60


class Result(ABC):
    """An answer. Its attributes are named as the keys of the command's JSON."""

    @abstractmethod
    def text(self) -> str:
        """What the command prints."""

    @abstractmethod
    def rows(self) -> list[Row]:
        """The main table, as dicts of numbers and text. `pandas.DataFrame` takes them."""

    @abstractmethod
    def about(self) -> Lines:
        """What was asked: the goal, the position and the rules."""

    @property
    def assumes(self) -> str | None:
        """What the answer takes for granted, beyond that the others play well."""
        problem = self._problem_answered()
        return problem.game.assumption if problem else None

    def to_json(self) -> dict[str, Any]:
        """What the command prints with --json, before it is made text."""
        answer: dict[str, Any] = jsonable(self)
        return answer | ({"assumes": self.assumes} if self.assumes else {})

    def json_chunks(self) -> Iterator[str]:
        """The JSON as text, in pieces if it is large."""
        yield json.dumps(self.to_json()) + "\n"

    def _problem_answered(self) -> Problem | None:
        """The one problem that this answers for, if some rules may have no bearing on it."""
        position: Position | None = getattr(self, "_position", None)
        return position.problem if position else None

    def __repr__(self) -> str:
        with terminal.plain_output():
            return self.text()

    def _repr_html_(self) -> str:
        rows = self.rows()
        about = "<br/>".join(element("b", f"{a}: ") + element("span", b) for a, b in self.about())
        cells = [list(map(_shown, row.values())) for row in rows[:ROWS_IN_A_NOTEBOOK]]
        hidden = len(rows) - len(cells)
        more = element("p", f"... and {hidden:,} more; rows() has them all.") if hidden else ""
        return f"<p>{about}</p>{html_table([*map(list, rows[:1]), *cells])}{more}"


@dataclass(frozen=True, repr=False, kw_only=True)
class Written(Result):
    """The files that were written."""

    written: list[str]
    rules: Rules
    _problem: Problem | None

    def _problem_answered(self) -> Problem | None:
        return self._problem

    def text(self) -> str:
        first, *others = self.written
        more = f" and {counted(len(others), 'other file')}" if others else ""
        return f"Wrote {printable(first)}{more}"

    def rows(self) -> list[Row]:
        return [{"written": path} for path in self.written]

    def about(self) -> Lines:
        return [("Rules", rules_text(self.rules, self._problem.goal if self._problem else None))]


def jsonable(value: Any) -> Any:
    """A value in JSON's types. A field whose default is None is left out while it is None."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Fraction):
        return formatting.fraction(value)
    if hasattr(value, "json_fields"):
        return jsonable(value.json_fields())
    if isinstance(value, Rules):
        return rules_json(value)
    if is_dataclass(value):
        named = ((field, getattr(value, field.name)) for field in fields(value))
        return {
            field.name.removesuffix("_"): jsonable(each)
            for field, each in named
            if not field.name.startswith("_") and not (each is None and field.default is None)
        }
    if isinstance(value, Mapping):
        return {str(key): jsonable(each) for key, each in value.items()}
    return [jsonable(each) for each in value]


def row_of(values: Mapping[str, Any]) -> Row:
    """A row in which dice and fractions are text."""

    def cell(value: Any) -> Any:
        if isinstance(value, Fraction):
            return formatting.fraction(value)
        return spaced(value) if isinstance(value, tuple) else value

    return {name: cell(value) for name, value in values.items() if not name.startswith("_")}


def element(tag: str, text: str) -> str:
    """An HTML element whose text stays text."""
    from html import escape

    return f"<{tag}>{escape(text)}</{tag}>"


def html_table(rows: list[list[str]]) -> str:
    """A table whose first row is its header."""
    lines = (
        "<tr>" + "".join(element("td" if number else "th", cell) for cell in row) + "</tr>"
        for number, row in enumerate(rows)
    )
    return f"<table>{''.join(lines)}</table>" if rows else ""


def _shown(value: Any) -> str:
    return "" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value)
