"""matplotlib, with no regard to the user's settings for it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib


@contextmanager
def own_style() -> Iterator[None]:
    """matplotlib's defaults, whatever a matplotlibrc says. The same plot gives the same bytes."""
    defaults: Any = matplotlib.rcParamsDefault
    settings: Any = {name: defaults[name] for name in defaults if not name.startswith("backend")}
    with matplotlib.rc_context(settings | {"svg.hashsalt": "threes", "text.hinting": "none"}):
        yield
