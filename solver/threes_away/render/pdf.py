"""Draw a document, such as a card or a chart, as a PDF or as one matplotlib figure."""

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

# For each alignment, the fraction of a text's width that lies to the left of its x.
_SHARE_TO_THE_LEFT = {"left": 0.0, "center": 0.5, "right": 1.0}
_TO_PDF_COORDINATES = Affine2D().scale(1, -1).translate(MARGIN, HEIGHT - MARGIN)


@own_style()
def pdf_of(document: Document) -> bytes:
    """Return a document as the bytes of a PDF, whose pages fit both A4 and US Letter paper."""
    buffer, widths = BytesIO(), dict[tuple[str, FontProperties], float]()
    metadata = {"Title": document.title, "CreationDate": None}
    # With the standard PDF fonts, matplotlib skips its slow letter-by-letter layout.
    with rc_context({"pdf.use14corefonts": True}), PdfPages(buffer, metadata=metadata) as pdf:
        for page in progress.track(pages_of(document), "Printing"):
            figure = Figure(figsize=(WIDTH / 72, HEIGHT / 72))
            for patch in _patches(page):
                figure.add_artist(patch).set_transform(_TO_PDF_COORDINATES)
            figure.add_artist(_PageText(_texts(page), widths))
            pdf.savefig(figure)
    return buffer.getvalue()


@own_style()
def figure_of(document: Document) -> Figure:
    """Draw a whole document as one matplotlib figure, as tall as it needs to be."""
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


class _PageText(Artist):
    """A matplotlib artist that draws all the text on one PDF page.

    This is three times as fast as using a separate artist for each piece of text.
    """

    def __init__(self, texts: list[Text], widths: dict[tuple[str, FontProperties], float]) -> None:
        super().__init__()
        self._texts, self._widths = texts, widths
        self.set_zorder(2)  # above the patches

    def draw(self, renderer: RendererBase) -> None:
        pen = renderer.new_gc()
        points = _TO_PDF_COORDINATES.transform([(each.x, each.y) for each in self._texts]).tolist()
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
    return [shape for shape in page.shapes if isinstance(shape, Text)]


@lru_cache(maxsize=256)
def _font(size: float, bold: bool, mono: bool) -> FontProperties:
    family = "monospace" if mono else "sans-serif"
    return FontProperties(family=family, weight="bold" if bold else "normal", size=size)


@lru_cache(maxsize=256)
def _core_font(size: float, bold: bool, mono: bool) -> FontProperties:
    family = "Courier" if mono else "Helvetica"
    return FontProperties(family=family, weight="bold" if bold or mono else "medium", size=size)


def _patches(page: Block) -> Iterator[PathPatch]:
    """Yield matplotlib patches that draw a page's rectangles.

    Rectangles with the same colour and outline share one patch. A page has thousands of rectangles,
    so giving each its own patch would be slow.
    """
    by_style = defaultdict[tuple[str, bool], list[list[tuple[float, float]]]](list)
    for x, y, w, h, colour, outlined in (shape for shape in page.shapes if isinstance(shape, Box)):
        by_style[colour, outlined].append([(x, y), (x + w, y), (x + w, y + h), (x, y + h)])
    for (colour, outlined), corners in by_style.items():
        path = Path.make_compound_path_from_polys(np.array(corners))
        yield PathPatch(path, facecolor=colour, edgecolor=RULE, lw=0.3 * outlined, snap=True)
