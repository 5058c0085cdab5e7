"""Lay a document out on pages, as pieces of text and rectangles for pdf.py to draw.

Each paragraph and each table row becomes a `Block`, and blocks are stacked down the page.
Consecutive narrow sections share two columns. The width of text is estimated from its number of
characters, so no font is loaded here.

Lengths are in points (1/72 inch). x runs right and y runs down, from the top left of the block.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, groupby
from textwrap import wrap
from typing import NamedTuple

from threes_away.render.document import (
    COLOURS,
    Document,
    GridSection,
    NarrowSection,
    Section,
    kind_of,
    label_lines,
)

# The sheet is A4, but only the height that also fits on US Letter is used.
WIDTH, HEIGHT, MARGIN, USABLE_HEIGHT = 595, 842, 36, 720
INK, ACCENT, FAINT, RULE = "#1b1b1b", "#0b5394", "#555555", "#cccccc"
_FULL_WIDTH, _GUTTER = WIDTH - 2 * MARGIN, 10
_HALF_WIDTH = (_FULL_WIDTH - _GUTTER) / 2
_CHAR_WIDTH = 0.54  # a little over the mean width of a character in the text font, in ems
_MONO_WIDTH = 0.602  # the width of a character in the monospaced font, in ems
_LABEL_LENGTH = 15  # the most characters on one line of a grid's row label


class Text(NamedTuple):
    """One line of text to draw on a page, with its baseline at `y`.

    `align` is "left", "center" or "right". It says whether `x` is the text's left end, its middle
    or its right end.
    """

    x: float
    y: float
    text: str
    size: float
    colour: str = INK
    bold: bool = False
    mono: bool = False
    align: str = "left"


class Box(NamedTuple):
    """A filled rectangle to draw, with its top left corner at (x, y)."""

    x: float
    y: float
    width: float
    height: float
    colour: str
    outlined: bool = False


Shape = Text | Box


class Block(NamedTuple):
    """Text and rectangles that must stay together on one page, with their total height."""

    height: float
    shapes: list[Shape]


def pages_of(document: Document, usable: float = USABLE_HEIGHT) -> list[Block]:
    """Lay out a document as a list of pages, each at most `usable` points tall.

    Use the largest font size that fits everything on one page. If none does, use the smallest size
    and as many pages as needed.
    """
    smallest = _pages(document, 7.5, usable)
    if len(smallest) == 1:
        for size in (10.5, 10, 9.5, 9, 8.5, 8):
            if len(pages := _pages(document, size, usable)) == 1:
                return pages
    return smallest


def _pages(document: Document, size: float, usable: float) -> list[Block]:
    pages = [_paragraph(document.title, 1.7 * size, _FULL_WIDTH, bold=True)]

    def add(block: Block) -> None:
        if pages[-1].height + block.height > usable:
            pages.append(Block(0, []))
        pages[-1] = _stacked([pages[-1], block])

    for side_by_side, run in groupby(
        document.sections, key=lambda each: isinstance(each, NarrowSection)
    ):
        width = _HALF_WIDTH if side_by_side else _FULL_WIDTH
        blocks = [block for each in run for block in _blocks(each, size, width, usable)]
        while blocks:
            if side_by_side:
                room = usable - pages[-1].height
                block, blocks = _two_columns(blocks, room if room >= blocks[0].height else usable)
            else:
                block, *blocks = blocks
            add(block)
    add(
        _stacked([Block(size / 2, []), _paragraph(document.footer, 0.9 * size, _FULL_WIDTH, FAINT)])
    )
    return pages


def _two_columns(blocks: list[Block], room: float) -> tuple[Block, list[Block]]:
    """Arrange as many blocks as fit in height `room` into two columns of similar height.

    Return the two columns as one block, and the list of blocks that did not fit.
    """
    heights = [block.height for block in blocks]
    count = 1  # the first block is placed even if it is too tall
    while count < len(blocks) and _evenest_split(heights[: count + 1])[0] <= room:
        count += 1
    height, split = _evenest_split(heights[:count])
    left, right = _stacked(blocks[:split]), _stacked(blocks[split:count])
    moved_right = [shape._replace(x=shape.x + _HALF_WIDTH + _GUTTER) for shape in right.shapes]
    return Block(height, left.shapes + moved_right), blocks[count:]


def _evenest_split(heights: list[float]) -> tuple[float, int]:
    """Split blocks of these heights, in order, into two columns as evenly as possible.

    Return the height of the taller column, and the number of blocks in the left column.
    """

    def taller(split: int) -> float:
        return max(sum(heights[:split]), sum(heights[split:]))

    split = min(range(len(heights), 0, -1), key=taller)
    return taller(split), split


def _blocks(section: Section, size: float, width: float, usable: float) -> Iterator[Block]:
    """Lay out a section of a document, and yield it as blocks that must each stay on one page.

    A section is usually one block. A long table is split into several, which each repeat its header
    row. `size` is the font size, and `usable` is the height available on a page, both in points.
    """
    head = [Block(0.6 * size, []), _paragraph(section.heading, 1.1 * size, width, ACCENT, True)]
    head += [_paragraph(line, size, width) for line in section.lines]
    lay_out = _grid_rows if isinstance(section, GridSection) else _table_rows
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
    lines = wrap(text, int(width / ((_CHAR_WIDTH + 0.07 * bold) * size)))
    shapes: list[Shape] = [
        Text(0, size * (1 + 1.3 * row), line, size, colour, bold) for row, line in enumerate(lines)
    ]
    return Block(size * (1.3 * len(lines) + 0.2), shapes)


def _table_rows(table: list[list[str]], size: float, width: float) -> Iterator[Block]:
    cells = [[label_lines(cell, 60) for cell in row] for row in table]
    widths = [max(len(t) for c in column for t in c) + 2 for column in zip(*cells, strict=True)]
    size = min(size, width / (0.64 * sum(widths)))
    starts = [0.64 * size * start for start in (0, *accumulate(widths))]
    for number, row in enumerate(cells):
        height = size * (0.3 + 1.25 * max(map(len, row)))
        shapes: list[Shape] = [Box(0, height - 0.4, starts[-1], 0.4, RULE)]
        for x, lines in zip(starts, row, strict=False):
            for index, line in enumerate(lines):
                shapes.append(Text(x, size * (1.1 + 1.25 * index), line, size, bold=not number))
        yield Block(height, shapes)


def _grid_rows(table: list[list[str]], size: float, width: float) -> Iterator[Block]:
    (corner, *headings), *body = table
    labels = [label_lines(row[0], _LABEL_LENGTH) for row in body]
    indent = max(len(line) for lines in [[corner], *labels] for line in lines) + 1
    size = min(size, width / (_MONO_WIDTH * (indent + 2 * len(headings))))
    cell, left, line = 2 * _MONO_WIDTH * size, indent * _MONO_WIDTH * size, 1.3 * size

    def label(index: int, text: str) -> Text:
        return Text(left - cell / 3, size + line * index, text, size, mono=True, align="right")

    *numbers, last = (
        Text(left + cell * (column + 0.5), size, heading, 0.75 * size, align="center")
        for column, heading in enumerate(headings)
    )
    numbers.append(last._replace(x=last.x - 0.4 * cell, align="left"))  # room for its "+"
    yield Block(line, [label(0, corner)._replace(colour=FAINT), *numbers])
    for lines, (_, *cells) in zip(labels, body, strict=True):
        height = line * len(lines)
        shapes: list[Shape] = [Box(0, 0, left, 0.3, RULE), *map(label, range(len(lines)), lines)]
        for column, each in enumerate(cells):
            shapes.append(Box(left + cell * column, 0, cell, height, COLOURS[kind_of(each)], True))
        middle = size + (height - line) / 2
        shapes.append(Text(left + cell / 4, middle, " ".join(cells).rstrip(), size, mono=True))
        yield Block(height, shapes)


def _stacked(blocks: list[Block]) -> Block:
    height, shapes = 0.0, []
    for block in blocks:
        shapes += (
            [shape._replace(y=shape.y + height) for shape in block.shapes]
            if height
            else block.shapes
        )
        height += block.height
    return Block(height, shapes)
