"""A short document, such as a chart or a card, as text, Markdown or HTML."""

from dataclasses import dataclass, field
from textwrap import wrap
from typing import NamedTuple

from threes_away.render import formatting, terminal
from threes_away.render.result import element, html_table

STOP, STOP_BUST, THROW, BLANK = "S", "B", "·", " "  # in a grid; a number is that many spares
# Tints of the Okabe-Ito palette. They differ in lightness, so they survive black and white.
COLOURS = {"stop": "#6fb3dc", "more": "#f9d88a", "throw": "#ffffff", "blank": "#ececec"}
TEXT_WIDTH = 88
_STYLE = """\
body{font:15px/1.4 system-ui,sans-serif;margin:1.5em auto;padding:0 1em;max-width:75em;color:#111;
background:#fff}h1{font-size:1.5em}h2{font-size:1.05em;color:#0b5394;margin:.9em 0 .2em}
p{margin:.25em 0;max-width:52em}section{overflow-x:auto;break-inside:avoid}
table{border-collapse:collapse;margin:.3em 0}th,td{padding:.1em .6em;text-align:left;
border-bottom:1px solid #ddd}.grid{display:inline-block;vertical-align:top;margin-right:1.5em;
max-width:100%}.grid table{font-size:.85em;print-color-adjust:exact}
.grid td,.grid th{padding:0;min-width:1.45em;text-align:center;border:1px solid #e4e4e4}
.grid tr>:first-child{text-align:right;padding:0 .4em;max-width:13em;min-width:4em}
@media print{body{font-size:7.2pt;margin:0}}"""


@dataclass(frozen=True)
class Section:
    """A heading, some sentences and perhaps a table whose first row is its header."""

    heading: str
    lines: list[str]
    table: list[list[str]] = field(default_factory=list)


class Narrow(Section):
    """A section that may stand beside another."""


class Grid(Narrow):
    """A section whose table has a one-character keep in each cell, which is coloured."""


class Document(NamedTuple):
    """Sections under a title."""

    title: str
    sections: list[Section]
    footer: str

    def text(self) -> str:
        """The document for a terminal or a plain file."""
        parts = [formatting.styled(self.title, "bold")]
        for each in self.sections:
            lines = [formatting.wrapped(f"   {line}", most=TEXT_WIDTH) for line in each.lines]
            head = [formatting.styled(each.heading, "bold"), *lines] if each.heading else lines
            if isinstance(each, Grid):
                parts.append("\n".join([*head, _grid_text(each.table)]))
            else:
                parts += ["\n".join(head), _table_text(each.table)]
        return formatting.paragraphs(*parts, self.footer)

    def markdown(self) -> str:
        """The document as Markdown, with a table's stops in bold."""
        parts = [f"# {self.title}"]
        for each in self.sections:
            rows = [[f"**{c}**" if c == STOP else c for c in row] for row in each.table]
            rows[1:1] = [["---"] * len(row) for row in rows[:1]]
            table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
            parts += [each.heading and f"## {each.heading}", *each.lines, table]
        return "\n\n".join([*filter(None, parts), self.footer]) + "\n"

    def html_body(self) -> str:
        """A fragment, which a notebook can show."""
        parts = [element("h1", self.title)]
        for each in self.sections:
            heading = element("h2", each.heading) if each.heading else ""
            text = heading + "".join(element("p", line) for line in each.lines)
            if isinstance(each, Grid):
                parts.append(f'<section class="grid">{text}{_grid_html(each.table)}</section>')
            else:
                parts.append(f"<section>{text}{html_table(each.table)}</section>")
        return "\n".join([*parts, element("p", self.footer)])

    def html(self) -> str:
        """A page that needs no other file."""
        return (
            '<!doctype html>\n<html lang="en"><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width,initial-scale=1">'
            f"{element('title', self.title)}<style>{_STYLE}</style>\n{self.html_body()}\n</html>\n"
        )


def kind_of(cell: str) -> str:
    """A grid cell's key in `COLOURS`."""
    return {STOP: "stop", THROW: "throw", BLANK: "blank"}.get(cell, "more")


def label_lines(label: str, most: int) -> list[str]:
    """A row's label, broken at spaces to a width."""
    return wrap(label, most, break_long_words=False, break_on_hyphens=False) or [""]


def _table_text(table: list[list[str]]) -> str:
    rows = []
    for row in table:  # a long list of throws goes over several lines
        cells = [label_lines(cell, 48) for cell in row]
        for index in range(max(map(len, cells))):
            rows.append([lines[index] if index < len(lines) else "" for lines in cells])
    return formatting.columns([[f"   {first}", *rest] for first, *rest in rows], left=99)


def _grid_text(table: list[list[str]]) -> str:
    """A grid with two characters a column, so that a heading's digits stand one above another."""
    (corner, *headings), *body = table
    room = min(TEXT_WIDTH - 8, terminal.width()) - 3
    indent = min(max(len(row[0]) for row in table), max(9, min(24, room - 2 * len(headings))))
    numbers = [heading.removesuffix("+").rjust(2) for heading in headings]
    parts, step = [], max(1, (room - indent - 1) // 2)
    for first in range(0, len(headings), step):
        part = slice(first, first + step)
        more = "+" if headings[part][-1].endswith("+") else ""
        tens, units = (" ".join(number[place] for number in numbers[part]) for place in (0, 1))
        lines = [("", tens)] if tens.strip() else []
        lines.append((corner, units + more))
        for label, *cells in body:
            *above, last = label_lines(label, indent + 1)
            shown = "".join(formatting.styled(f"{cell} ", kind_of(cell)) for cell in cells[part])
            lines += [*((f"{line},", "") for line in above), (last, shown)]
        parts.append("\n".join(f"{a.rjust(indent + 1)} {b}".rstrip() for a, b in lines))
    return "\n\n".join(parts)


def _grid_html(table: list[list[str]]) -> str:
    rows = ["".join(element("th", cell) for cell in table[0])]
    for label, *cells in table[1:]:
        shaded = (
            f'<td style="background:{COLOURS[kind_of(c)]};color:#111">{c}</td>' for c in cells
        )
        rows.append(element("th", label) + "".join(shaded))
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"
