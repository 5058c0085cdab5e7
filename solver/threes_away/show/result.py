"""What every public function returns: an answer that can be printed, tabled or made JSON."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from fractions import Fraction
from typing import Any

from threes_away.model.notation import spaced
from threes_away.model.rules import Rules
from threes_away.show import words
from threes_away.show.wording import Lines, rules_text

Row = dict[str, Any]
ROWS_IN_A_NOTEBOOK = 60


class Result(ABC):
    """An answer. Its attributes are named as the keys of the command's JSON."""

    @abstractmethod
    def text(self) -> str:
        """What the command prints."""

    @abstractmethod
    def rows(self) -> list[Row]:
        """Its main table, as dicts of numbers and text. `pandas.DataFrame` takes them."""

    @abstractmethod
    def about(self) -> Lines:
        """What was asked: the goal, the position and the rules."""

    def to_json(self) -> dict[str, Any]:
        """What the command prints with --json, before it is made text."""
        answer: dict[str, Any] = jsonable(self)
        return answer

    def json_chunks(self) -> Iterator[str]:
        """The JSON as text, in pieces if it is large."""
        yield json.dumps(self.to_json()) + "\n"

    def __repr__(self) -> str:
        return words.unstyled(self.text())

    def _repr_html_(self) -> str:
        from html import escape

        def line(tag: str, cells: Any) -> str:
            return "<tr>" + "".join(f"<{tag}>{escape(_shown(c))}</{tag}>" for c in cells) + "</tr>"

        rows = self.rows()
        about = "<br>".join(f"<b>{escape(a)}:</b> {escape(b)}" for a, b in self.about())
        lines = [line("th", row) for row in rows[:1]]
        lines += [line("td", row.values()) for row in rows[:ROWS_IN_A_NOTEBOOK]]
        hidden = len(rows) - ROWS_IN_A_NOTEBOOK
        more = f"<p>... and {hidden:,} more; rows() has them all.</p>" if hidden > 0 else ""
        return f"<p>{about}</p><table>{''.join(lines)}</table>{more}"


@dataclass(frozen=True, repr=False, kw_only=True)
class Written(Result):
    """The files that were written."""

    written: list[str]
    rules: Rules

    def text(self) -> str:
        first, *others = self.written
        return f"Wrote {first}" + (
            f" and {words.counted(len(others), 'other file')}" * bool(others)
        )

    def rows(self) -> list[Row]:
        return [{"written": path} for path in self.written]

    def about(self) -> Lines:
        return [("Rules", rules_text(self.rules))]


def jsonable(value: Any) -> Any:
    """A value in JSON's types. A field whose default is None is left out while it is None."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Fraction):
        return words.fraction(value)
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
            return words.fraction(value)
        return spaced(value) if isinstance(value, tuple) else value

    return {name: cell(value) for name, value in values.items() if not name.startswith("_")}


def _shown(value: Any) -> str:
    return "" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value)
