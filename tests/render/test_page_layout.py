"""Printed pages, measured with the fonts that draw them."""

from itertools import combinations

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from support import pages_in
from threes_away import Rules, chart, plot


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
