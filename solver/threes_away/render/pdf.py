"""A document as a PDF, or as one figure."""

from io import BytesIO
from math import inf

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from threes_away import progress
from threes_away.render.document import Document
from threes_away.render.matplotlib_style import own_style
from threes_away.render.page_layout import HEIGHT, MARGIN, RULE, WIDTH, Block, Box, Text, pages_of


@own_style()
def pdf_of(document: Document) -> bytes:
    """Pages that print whole on A4 and on US Letter."""
    buffer = BytesIO()
    with PdfPages(buffer, metadata={"Title": document.title, "CreationDate": None}) as pdf:
        for page in progress.track(pages_of(document), "Printing"):
            pdf.savefig(_drawn(page, HEIGHT))
    return buffer.getvalue()


@own_style()
def figure_of(document: Document) -> Figure:
    """A figure as tall as the document needs."""
    pages = pages_of(document)
    [page] = pages if len(pages) == 1 else pages_of(document, usable=inf)
    return _drawn(page, page.height + 2 * MARGIN)


def _drawn(page: Block, height: float) -> Figure:
    figure = Figure(figsize=(WIDTH / 72, height / 72))
    axes = figure.add_axes(
        (0, 0, 1, 1), xlim=(-MARGIN, WIDTH - MARGIN), ylim=(height - MARGIN, -MARGIN)
    )
    axes.set_axis_off()
    boxes = [mark for mark in page.marks if isinstance(mark, Box)]
    corners = [[(x, y), (x + w, y), (x + w, y + h), (x, y + h)] for x, y, w, h, _, _ in boxes]
    widths, colours = [0.3 * box.outlined for box in boxes], [box.colour for box in boxes]
    axes.add_collection(PolyCollection(corners, facecolors=colours, edgecolors=RULE, lw=widths))
    for each in (mark for mark in page.marks if isinstance(mark, Text)):
        axes.text(
            *each[:3],
            size=each.size,
            color=each.colour,
            weight="bold" if each.bold else "normal",
            family="monospace" if each.mono else "sans-serif",
            horizontalalignment=each.align,
        )
    return figure
