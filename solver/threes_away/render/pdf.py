"""A document as a PDF, or as one figure."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO
from math import inf

import numpy as np
from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from threes_away import progress
from threes_away.render.document import Document
from threes_away.render.matplotlib_style import own_style
from threes_away.render.page_layout import HEIGHT, MARGIN, RULE, WIDTH, Block, Box, Text, pages_of

_SHARE_TO_THE_LEFT = {"left": 0.0, "center": 0.5, "right": 1.0}  # of a text's point
_ON_THE_SHEET = Affine2D().scale(1, -1).translate(MARGIN, HEIGHT - MARGIN)


@own_style()
def pdf_of(document: Document) -> bytes:
    """Pages that print whole on A4 and on US Letter."""
    buffer, widths = BytesIO(), dict[tuple[str, FontProperties], float]()
    about = {"Title": document.title, "CreationDate": None}
    # Fonts that every reader has need no laying out letter by letter, which took most of the time.
    with rc_context({"pdf.use14corefonts": True}), PdfPages(buffer, metadata=about) as pdf:
        for page in progress.track(pages_of(document), "Printing"):
            figure = Figure(figsize=(WIDTH / 72, HEIGHT / 72))
            for patch in _patches(page):
                figure.add_artist(patch).set_transform(_ON_THE_SHEET)
            figure.add_artist(_Lettering(_texts(page), widths))
            pdf.savefig(figure)
    return buffer.getvalue()


@own_style()
def figure_of(document: Document) -> Figure:
    """A figure as tall as the document needs."""
    pages = pages_of(document)
    [page] = pages if len(pages) == 1 else pages_of(document, usable=inf)
    figure = Figure(figsize=(WIDTH / 72, (page.height + 2 * MARGIN) / 72))
    axes = figure.add_axes(
        (0, 0, 1, 1), xlim=(-MARGIN, WIDTH - MARGIN), ylim=(page.height + MARGIN, -MARGIN)
    )
    axes.set_axis_off()
    for patch in _patches(page):
        axes.add_artist(patch)
    for x, y, text, size, colour, bold, mono, align in _texts(page):
        axes.text(x, y, text, color=colour, font=_font(size, bold, mono), ha=align)
    return figure


class _Lettering(Artist):
    """All the text on a PDF page. An artist for each piece takes three times as long."""

    def __init__(self, texts: list[Text], widths: dict[tuple[str, FontProperties], float]) -> None:
        super().__init__()
        self._texts, self._widths = texts, widths
        self.set_zorder(2)  # above the patches

    def draw(self, renderer: RendererBase) -> None:
        pen = renderer.new_gc()
        points = _ON_THE_SHEET.transform([(each.x, each.y) for each in self._texts]).tolist()
        for (x, y), (_, _, text, size, colour, bold, mono, align) in zip(
            points, self._texts, strict=True
        ):
            font = _core_font(size, bold, mono)
            if share := _SHARE_TO_THE_LEFT[align]:
                x -= share * self._width(renderer, text, font)
            pen.set_foreground(colour)
            renderer.draw_text(pen, x, y, text, font, 0)
        pen.restore()

    def _width(self, renderer: RendererBase, text: str, font: FontProperties) -> float:
        if (text, font) not in self._widths:
            self._widths[text, font] = renderer.get_text_width_height_descent(text, font, False)[0]
        return self._widths[text, font]


def _texts(page: Block) -> list[Text]:
    return [mark for mark in page.marks if isinstance(mark, Text)]


@lru_cache(maxsize=256)
def _font(size: float, bold: bool, mono: bool) -> FontProperties:
    family = "monospace" if mono else "sans-serif"
    return FontProperties(family=family, weight="bold" if bold else "normal", size=size)


@lru_cache(maxsize=256)
def _core_font(size: float, bold: bool, mono: bool) -> FontProperties:
    family = "Courier" if mono else "Helvetica"
    return FontProperties(family=family, weight="bold" if bold or mono else "medium", size=size)


def _patches(page: Block) -> Iterator[PathPatch]:
    """The boxes, as one shape for each look: a page has thousands."""
    alike = defaultdict[tuple[str, bool], list[list[tuple[float, float]]]](list)
    for x, y, w, h, colour, outlined in (mark for mark in page.marks if isinstance(mark, Box)):
        alike[colour, outlined].append([(x, y), (x + w, y), (x + w, y + h), (x, y + h)])
    for (colour, outlined), corners in alike.items():
        path = Path.make_compound_path_from_polys(np.array(corners))
        yield PathPatch(path, facecolor=colour, edgecolor=RULE, lw=0.3 * outlined, snap=True)
