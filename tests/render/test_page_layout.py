"""Printed pages, measured with the fonts that draw them."""

from io import BytesIO
from itertools import combinations

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_pdf import RendererPdf

from support import pages_in
from threes_away import Rules, chart, plot
from threes_away.render.matplotlib_style import own_style
from threes_away.render.pdf import figure_of, pdf_of


@pytest.mark.parametrize("facts", [{"beat": 5}, {"players": 3, "seat": 2, "beat": 5}])
def test_no_text_of_a_chart_lies_on_another_or_off_the_page(facts):
    figure = plot("policy", **facts).figure
    renderer = FigureCanvasAgg(figure).get_renderer()
    boxes = [text.get_window_extent(renderer).padded(-2) for text in figure.axes[0].texts]
    assert len(boxes) > 100
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert all(figure.bbox.contains(*corner) for box in boxes for corner in box.corners())


def test_a_booklet_goes_on_to_more_pages(tmp_path):
    chart(players=3, rules=Rules(dice=4), out=(path := tmp_path / "booklet.pdf"))
    assert pages_in(path) > 1


def test_a_pdf_puts_each_text_where_the_figure_does(monkeypatch):
    drawn, draw = [], RendererPdf.draw_text

    def spy(renderer, pen, x, y, text, font, *more, **keywords):
        look = text, font.get_size(), pen.get_rgb()
        drawn.append((look, x, renderer.height * 72 - y))
        draw(renderer, pen, x, y, text, font, *more, **keywords)

    monkeypatch.setattr(RendererPdf, "draw_text", spy)
    document = chart(beat=2, rules=Rules(dice=3))._document
    pdf_of(document)
    printed, drawn = drawn, []
    with own_style():
        figure_of(document).savefig(BytesIO(), format="pdf")
    assert len(printed) > 20
    for (look, *place), (same_look, *same_place) in zip(printed, drawn, strict=True):
        # The two have other fonts, so a centred text begins a little to one side.
        assert (look, place) == (same_look, pytest.approx(same_place, abs=1.5))
