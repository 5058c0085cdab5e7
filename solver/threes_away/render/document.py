"""Render a short document, such as a chart or a card, as text, Markdown or HTML."""

from dataclasses import dataclass, field
from textwrap import wrap
from typing import NamedTuple

from threes_away.render import formatting, terminal
from threes_away.render.result import element, html_table

# The characters in a grid's cells. A cell may also hold a digit, which is how many spares to keep.
STOP, STOP_BUST, THROW, BLANK = "S", "B", "·", " "
# Tints of the Okabe-Ito palette. They differ in lightness, so they work in black and white.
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
    """Part of a document: a heading, paragraphs, and an optional table with a header row."""

    heading: str
    lines: list[str]
    table: list[list[str]] = field(default_factory=list)


class NarrowSection(Section):
    """A section that a PDF prints in a half-width column, beside other such sections."""


class GridSection(NarrowSection):
    """A section whose table is a chart's grid, with one coloured character in each cell."""


class Document(NamedTuple):
    """A printable document, such as a card or a chart: a title, sections and a footer."""

    title: str
    sections: list[Section]
    footer: str

    def text(self) -> str:
        """Return the document as plain text, for a terminal or a .txt file."""
        parts = [formatting.styled(self.title, "bold")]
        for each in self.sections:
            lines = [formatting.wrapped(f"   {line}", most=TEXT_WIDTH) for line in each.lines]
            head = [formatting.styled(each.heading, "bold"), *lines] if each.heading else lines
            if isinstance(each, GridSection):
                parts.append("\n".join([*head, _grid_text(each.table)]))
            else:
                parts += ["\n".join(head), _table_text(each.table)]
        return formatting.paragraphs(*parts, self.footer)

    def markdown(self) -> str:
        """Return the document as Markdown. A table cell that holds just "S", for stop, is bold."""
        parts = [f"# {self.title}"]
        for each in self.sections:
            rows = [[f"**{c}**" if c == STOP else c for c in row] for row in each.table]
            rows[1:1] = [["---"] * len(row) for row in rows[:1]]
            table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
            parts += [each.heading and f"## {each.heading}", *each.lines, table]
        return "\n\n".join([*filter(None, parts), self.footer]) + "\n"

    def html_body(self) -> str:
        """Return the document as an HTML fragment, for a notebook or the web page."""
        parts = [element("h1", self.title)]
        for each in self.sections:
            heading = element("h2", each.heading) if each.heading else ""
            text = heading + "".join(element("p", line) for line in each.lines)
            if isinstance(each, GridSection):
                parts.append(f'<section class="grid">{text}{_grid_html(each.table)}</section>')
            else:
                parts.append(f"<section>{text}{html_table(each.table)}</section>")
        return "\n".join([*parts, element("p", self.footer)])

    def html(self) -> str:
        """Return the document as a complete HTML page, with its styles inside."""
        return (
            '<!doctype html>\n<html lang="en"><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width,initial-scale=1">'
            f"{element('title', self.title)}<style>{_STYLE}</style>\n{self.html_body()}\n</html>\n"
        )


def kind_of(cell: str) -> str:
    """Return the key in `COLOURS` for a character in a chart's grid, such as "stop" for S."""
    return {STOP: "stop", THROW: "throw", BLANK: "blank"}.get(cell, "more")


def label_lines(label: str, most: int) -> list[str]:
    """Split a label at spaces into lines of at most `most` characters.

    A longer word is not broken. An empty label gives [""], so there is always at least one line.
    """
    return wrap(label, most, break_long_words=False, break_on_hyphens=False) or [""]


def _table_text(table: list[list[str]]) -> str:
    rows = []
    for row in table:  # a long list of throws goes over several lines
        cells = [label_lines(cell, 48) for cell in row]
        for index in range(max(map(len, cells))):
            rows.append([lines[index] if index < len(lines) else "" for lines in cells])
    return formatting.columns([[f"   {first}", *rest] for first, *rest in rows], left=99)


def _grid_text(table: list[list[str]]) -> str:
    """Format a chart's grid as text, with each column just wide enough for its heading.

    `table` has a row of headings, and then rows that each begin with a label. Long labels wrap to
    fit the terminal. If the grid is still too wide, it is split into several grids, one under
    another, which each repeat the labels.
    """
    (corner, *headings), *body = table
    # A column holds its number and then a space, or the "+" of the last heading.
    widths = [len(heading.removesuffix("+")) + 1 for heading in headings]
    line_width = min(TEXT_WIDTH, terminal.width())
    longest_label = max(9, min(24, line_width - 1 - sum(widths)))
    labels = [label_lines(row[0], longest_label) for row in body]
    indent = max(len(line) for lines in [[corner], *labels] for line in lines)
    parts = []
    for columns in _column_groups(widths, line_width - 1 - indent):
        header = "".join(headings[column].ljust(widths[column]) for column in columns)
        lines = [f"{corner:>{indent}} {header}"]
        for (*above, last), (_, *cells) in zip(labels, body, strict=True):
            marks = (
                formatting.styled(f"{cells[column]} ".rjust(widths[column]), kind_of(cells[column]))
                for column in columns
            )
            lines += [f"{line:>{indent}}," for line in above]
            lines.append(f"{last:>{indent}} {''.join(marks)}")
        parts.append("\n".join(line.rstrip() for line in lines))
    return "\n\n".join(parts)


def _column_groups(widths: list[int], most: int) -> list[list[int]]:
    """Split a table's columns into consecutive groups, each at most `most` characters wide.

    Return the column indices in each group. For example, widths [3, 3, 3] with `most` 6 give
    [[0, 1], [2]].
    """
    groups = [[0]]
    for column in range(1, len(widths)):
        if sum(widths[groups[-1][0] : column + 1]) > most:
            groups.append([])
        groups[-1].append(column)
    return groups


def _grid_html(table: list[list[str]]) -> str:
    rows = ["".join(element("th", cell) for cell in table[0])]
    for label, *cells in table[1:]:
        shaded = (
            f'<td style="background:{COLOURS[kind_of(c)]};color:#111">{c}</td>' for c in cells
        )
        rows.append(element("th", label) + "".join(shaded))
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"
