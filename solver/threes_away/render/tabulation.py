"""Format a result's rows as a table to publish: CSV, Markdown or LaTeX."""

import csv
import re
from io import StringIO

from tabulate import tabulate

from threes_away.messages import printable
from threes_away.overwriting import CREATOR
from threes_away.render.descriptions import LabelledLines
from threes_away.render.result import Result

# The headings that are not just a row's key in plain words.
_HEADINGS = {
    "name": "Player",
    "exact": "Exactly",
    "antes_exact": "Antes exactly",
    "best": "Best play",
    "gain": "Gain over perfect",
    "mean": "Evening's mean",
    "down": "Finishes down",
}
# A spreadsheet would take text that starts this way for a formula, a number or a date.
_NOT_TEXT = re.compile(
    r"[\W\d]|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*\W*\d|(true|false)$"
)
_LATEX = str.maketrans(
    {each: f"\\{each}" for each in "#$%&_{}"}
    | {each: f"{{{each}}}" for each in "[*-`"}  # which could join the symbol before them
    | {"\\": r"\textbackslash{}", "^": r"\^{}", "~": r"\~{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}"}
)
_DIGITS_ON_A_LINE, _LINES_ON_A_PAGE = 34, 40
_PAGE_WIDTH, _FRACTION_WIDTH = 69, 23  # in digits, for a 10-point article
_BREAKS_ANYWHERE = r"\def\anybreak#1{\ifx#1\relax\else#1\allowbreak\expandafter\anybreak\fi}"

Columns = dict[str, list[object]]  # the cells under each heading


def table_text(result: Result, ending: str) -> str:
    """Return a result's table in the format for a file's ending: "csv", "md" or "tex"."""
    rows, headings = result.rows(), _HEADINGS | result._headings()
    columns = {
        headings.get(key, key.replace("_", " ").capitalize()): [row.get(key) for row in rows]
        for key in dict.fromkeys(key for row in rows for key in row)
        if any(row.get(key) is not None for row in rows)
    }
    return {"csv": _csv, "md": _markdown, "tex": _latex}[ending](columns, result._caption())


def _is_exact(heading: str) -> bool:
    return heading.lower().endswith("exactly")


def _csv(columns: Columns, caption: LabelledLines) -> str:
    """Format a table as CSV. The caption's lines become columns, so that it stays one table."""

    def cell(heading: str, value: object) -> object:
        if not isinstance(value, str):
            return value
        if _is_exact(heading):
            return f"[{value}]"
        is_a_name = heading in ("Player", "Strategy")
        return f"'{value}" if is_a_name and _NOT_TEXT.match(value.lower()) else value

    count = len(next(iter(columns.values())))
    about: Columns = {
        label: [text] * count for label, text in caption if label not in (*columns, "Rules")
    }
    columns = {**columns, **about, "Rules": [dict(caption)["Rules"]] * count}
    writer = csv.writer(text := StringIO(), lineterminator="\n")
    writer.writerow(columns)
    writer.writerows(map(cell, columns, row) for row in zip(*columns.values(), strict=True))
    mark = "" if text.getvalue().isascii() else "\ufeff"  # without it, Excel misreads accents
    return mark + text.getvalue()


def _markdown(columns: Columns, caption: LabelledLines) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", text)

    cells = {head: [escaped(_shown(each)) for each in column] for head, column in columns.items()}
    table = tabulate(cells, "keys", "pipe", disable_numparse=True, colalign=_alignments(columns))
    lines = "\n".join(f"- {label}: {escaped(printable(text))}" for label, text in caption)
    return f"<!-- Written by {CREATOR} -->\n\n{table}\n\n{lines}\n"


def _latex(columns: Columns, caption: LabelledLines) -> str:
    """Format a table for \\input. A wide one goes on in further tables, under its first column."""
    words = " ".join(f"{label}: {printable(text)}." for label, text in caption)
    (first, *rest), lines = columns.items(), [f"% Written by {CREATOR}", _BREAKS_ANYWHERE]
    part = [first]
    for column in rest:
        if part[1:] and sum(_width(*each) for each in [*part, column]) > _PAGE_WIDTH:
            lines += _latex_table(dict(part), words)
            part, words = [first], "Continued."
        part.append(column)
    return "\n".join([*lines, *_latex_table(dict(part), words), ""])


def _width(heading: str, cells: list[object]) -> int:
    """Estimate a column's width in digits, with the gap beside it."""
    longest = max(len(_shown(each)) for each in [heading, *cells])
    return 2 + (_FRACTION_WIDTH if _is_exact(heading) and longest > _DIGITS_ON_A_LINE else longest)


def _latex_table(columns: Columns, words: str) -> list[str]:
    """Return the lines of one table. One that is longer than a page needs the package longtable."""
    cells = {head: [_latex_cell(head, each) for each in column] for head, column in columns.items()}
    aligned = _alignments(columns)
    table = tabulate(cells, "keys", "latex_raw", disable_numparse=True, colalign=aligned)
    caption, rows = rf"\caption{{{words.translate(_LATEX)}}}", zip(*columns.values(), strict=True)
    lines = sum(1 + max(len(_shown(each)) for each in row) // _DIGITS_ON_A_LINE for row in rows)
    if lines > _LINES_ON_A_PAGE:
        first, rest = table.replace("{tabular}", "{longtable}").split("\n", 1)
        return [r"% Needs \usepackage{longtable}", first, rf"{caption} \\", rest]
    return [r"\begin{table}[ht]", r"\centering\small", caption, r"\medskip", table, r"\end{table}"]


def _latex_cell(heading: str, value: object) -> str:
    text = _shown(value)
    if _is_exact(heading) and len(text) > _DIGITS_ON_A_LINE:
        return rf"\parbox[t]{{4cm}}{{\raggedright\scriptsize\anybreak {text}\relax\strut}}"
    if isinstance(value, float):
        digits, _, power = text.partition("e")
        return rf"${digits} \times 10^{{{int(power)}}}$" if power else f"${digits}$"
    return text.translate(_LATEX)


def _alignments(columns: Columns) -> list[str]:
    return ["left" if isinstance(column[0], str) else "right" for column in columns.values()]


def _shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:#.6g}"
    return "" if value is None else printable(str(value))
