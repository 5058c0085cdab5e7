"""A document laid out on pages, as text and boxes to draw. Lengths are in points."""

import re
from collections.abc import Iterator
from itertools import accumulate, groupby
from textwrap import wrap
from typing import NamedTuple

from threes_away.render.document import (
    COLOURS,
    Document,
    Grid,
    Narrow,
    Section,
    kind_of,
    label_lines,
)

# An A4 sheet, filled no further down than US Letter can print.
WIDTH, HEIGHT, MARGIN, USABLE_HEIGHT = 595, 842, 36, 720
INK, ACCENT, FAINT, RULE = "#1b1b1b", "#0b5394", "#555555", "#cccccc"
_FULL, _GUTTER = WIDTH - 2 * MARGIN, 10
_HALF = (_FULL - _GUTTER) / 2
_LETTER, _MONO = 0.54, 0.602  # a character's width in ems: a little over the mean, and exactly
_LABEL = 15  # the characters in a line of a grid's label


class Text(NamedTuple):
    """Text from a point on its baseline."""

    x: float
    y: float
    text: str
    size: float
    colour: str = INK
    bold: bool = False
    mono: bool = False
    align: str = "left"


class Box(NamedTuple):
    """A rectangle from its top left corner."""

    x: float
    y: float
    width: float
    height: float
    colour: str
    outlined: bool = False


Mark = Text | Box


class Block(NamedTuple):
    """Marks that stay together."""

    height: float
    marks: list[Mark]


def pages_of(document: Document, usable: float = USABLE_HEIGHT) -> list[Block]:
    """One page, in the largest type that fits, or else as many as are needed."""
    smallest = _pages(document, 7.5, usable)
    if len(smallest) == 1:
        for size in (10.5, 10, 9.5, 9, 8.5, 8):
            if len(pages := _pages(document, size, usable)) == 1:
                return pages
    return smallest


def _pages(document: Document, size: float, usable: float) -> list[Block]:
    pages = [_paragraph(document.title, 1.7 * size, _FULL, bold=True)]

    def add(block: Block) -> None:
        if pages[-1].height + block.height > usable:
            pages.append(Block(0, []))
        pages[-1] = _stacked([pages[-1], block])

    for side_by_side, run in groupby(document.sections, key=lambda each: isinstance(each, Narrow)):
        width = _HALF if side_by_side else _FULL
        blocks = [block for each in run for block in _blocks(each, size, width, usable)]
        while blocks:
            if side_by_side:
                room = usable - pages[-1].height
                block, blocks = _two_columns(blocks, room if room >= blocks[0].height else usable)
            else:
                block, *blocks = blocks
            add(block)
    add(_stacked([Block(size / 2, []), _paragraph(document.footer, 0.9 * size, _FULL, FAINT)]))
    return pages


def _two_columns(blocks: list[Block], room: float) -> tuple[Block, list[Block]]:
    """As many blocks as fit, in columns as even as can be, and the blocks that are left."""
    heights = [block.height for block in blocks]
    count = 1  # which is placed even if it is too tall
    while count < len(blocks) and _evenest_split(heights[: count + 1])[0] <= room:
        count += 1
    height, split = _evenest_split(heights[:count])
    left, right = _stacked(blocks[:split]), _stacked(blocks[split:count])
    moved_right = [mark._replace(x=mark.x + _HALF + _GUTTER) for mark in right.marks]
    return Block(height, left.marks + moved_right), blocks[count:]


def _evenest_split(heights: list[float]) -> tuple[float, int]:
    """The least height that two columns can have, and how many blocks then go in the left one."""

    def taller(split: int) -> float:
        return max(sum(heights[:split]), sum(heights[split:]))

    split = min(range(len(heights), 0, -1), key=taller)
    return taller(split), split


def _blocks(section: Section, size: float, width: float, usable: float) -> Iterator[Block]:
    """A section as one block, or as several if its table is long."""
    head = [Block(0.6 * size, []), _paragraph(section.heading, 1.1 * size, width, ACCENT, True)]
    head += [_paragraph(line, size, width) for line in section.lines]
    lay_out = _grid_rows if isinstance(section, Grid) else _table_rows
    rows = list(lay_out(section.table, size, width)) if section.table else []
    block = _stacked(head + rows[:1])
    for row in rows[1:]:
        if block.height + row.height > 0.75 * usable:
            yield block
            block = _stacked([Block(size, []), rows[0]])
        block = _stacked([block, row])
    yield block


def _paragraph(
    text: str, size: float, width: float, colour: str = INK, bold: bool = False
) -> Block:
    text = re.sub(r"(?<=\d) (?=\d|pts)", "\u00a0", text)  # keeps a throw on one line
    lines = wrap(text, int(width / ((_LETTER + 0.07 * bold) * size)))
    marks: list[Mark] = [
        Text(0, size * (1 + 1.3 * row), line, size, colour, bold) for row, line in enumerate(lines)
    ]
    return Block(size * (1.3 * len(lines) + 0.2), marks)


def _table_rows(table: list[list[str]], size: float, width: float) -> Iterator[Block]:
    cells = [[label_lines(cell, 60) for cell in row] for row in table]
    widths = [max(len(t) for c in column for t in c) + 2 for column in zip(*cells, strict=True)]
    size = min(size, width / (0.64 * sum(widths)))
    starts = [0.64 * size * start for start in (0, *accumulate(widths))]
    for number, row in enumerate(cells):
        height = size * (0.3 + 1.25 * max(map(len, row)))
        marks: list[Mark] = [Box(0, height - 0.4, starts[-1], 0.4, RULE)]
        for x, lines in zip(starts, row, strict=False):
            for index, line in enumerate(lines):
                marks.append(Text(x, size * (1.1 + 1.25 * index), line, size, bold=not number))
        yield Block(height, marks)


def _grid_rows(table: list[list[str]], size: float, width: float) -> Iterator[Block]:
    (corner, *headings), *body = table
    labels = [label_lines(row[0], _LABEL) for row in body]
    indent = max(len(line) for lines in [[corner], *labels] for line in lines) + 1
    size = min(size, width / (_MONO * (indent + 2 * len(headings))))
    cell, left, line = 2 * _MONO * size, indent * _MONO * size, 1.3 * size

    def label(index: int, text: str) -> Text:
        return Text(left - cell / 3, size + line * index, text, size, mono=True, align="right")

    *numbers, last = (
        Text(left + cell * (column + 0.5), size, heading, 0.75 * size, align="center")
        for column, heading in enumerate(headings)
    )
    numbers.append(last._replace(x=last.x - 0.4 * cell, align="left"))  # it has a + as well
    yield Block(line, [label(0, corner)._replace(colour=FAINT), *numbers])
    for lines, (_, *cells) in zip(labels, body, strict=True):
        height = line * len(lines)
        marks: list[Mark] = [Box(0, 0, left, 0.3, RULE), *map(label, range(len(lines)), lines)]
        for column, each in enumerate(cells):
            marks.append(Box(left + cell * column, 0, cell, height, COLOURS[kind_of(each)], True))
        middle = size + (height - line) / 2
        marks.append(Text(left + cell / 4, middle, " ".join(cells).rstrip(), size, mono=True))
        yield Block(height, marks)


def _stacked(blocks: list[Block]) -> Block:
    height, marks = 0.0, []
    for block in blocks:
        marks += (
            [mark._replace(y=mark.y + height) for mark in block.marks] if height else block.marks
        )
        height += block.height
    return Block(height, marks)
