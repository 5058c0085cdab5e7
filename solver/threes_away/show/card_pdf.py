"""A card as one printable page."""

import re
from io import BytesIO
from textwrap import wrap

from threes_away.show.card import Section
from threes_away.show.drawing import Figure, Line2D, own_style

# In points. The text stays within what both A4 and US Letter paper can print.
WIDTH, HEIGHT, MARGIN, USABLE_HEIGHT = 595, 842, 54, 700
INK, ACCENT, RULE = "#1b1b1b", "#0b5394", "#bbbbbb"
_CHARACTER_WIDTH = 0.53  # of the font size, a little over the mean for this font


@own_style()
def card_pdf(title: str, sections: list[Section], footer: str) -> bytes:
    """The page, in the largest type that fits."""
    size = 11.0
    while (page := _Page(title, sections, footer, size)).used > USABLE_HEIGHT:
        size *= 0.95
    buffer = BytesIO()
    page.figure.savefig(buffer, format="pdf", metadata={"Title": title, "CreationDate": None})
    return buffer.getvalue()


class _Page:
    def __init__(self, title: str, sections: list[Section], footer: str, size: float) -> None:
        self.figure, self.used = Figure(figsize=(WIDTH / 72, HEIGHT / 72)), 0.0
        self._paragraph(title, 1.8 * size, "bold", INK)
        for section in sections:
            self.used += size
            self._paragraph(section.heading, 1.15 * size, "bold", ACCENT)
            for line in section.lines:
                self._paragraph(line, size, "normal", INK)
            if section.table:
                self._table(section.table, size)
        self.used += size
        self._paragraph(footer, 0.85 * size, "normal", "#555555")

    def _paragraph(self, text: str, size: float, weight: str, colour: str) -> None:
        text = re.sub(r"(?<=\d) (?=\d|pts)", "\u00a0", text)  # keeps a throw on one line
        for line in wrap(text, int((WIDTH - 2 * MARGIN) / (_CHARACTER_WIDTH * size))):
            self.used += 1.35 * size
            self._text(MARGIN, line, size, weight, colour)
        self.used += 0.25 * size

    def _table(self, rows: list[list[str]], size: float) -> None:
        widths = [max(map(len, column)) + 4 for column in zip(*rows, strict=True)]
        size = min(size, (WIDTH - 2 * MARGIN) / (0.52 * sum(widths)))
        step = min(0.7 * size, (WIDTH - 2 * MARGIN) / sum(widths))
        self.used += 0.5 * size
        for number, row in enumerate(rows):
            self.used += 1.35 * size
            for column, cell in enumerate(row):
                weight = "normal" if number else "bold"
                self._text(MARGIN + step * sum(widths[:column]), cell, size, weight, INK)
            self.used += 0.5 * size
            ends = [MARGIN / WIDTH, (MARGIN + step * sum(widths)) / WIDTH]
            self.figure.add_artist(Line2D(ends, [self._y] * 2, color=RULE, linewidth=0.6))

    def _text(self, x: float, text: str, size: float, weight: str, colour: str) -> None:
        self.figure.text(x / WIDTH, self._y, text, size=size, weight=weight, color=colour)

    @property
    def _y(self) -> float:
        return 1 - (MARGIN + self.used) / HEIGHT
