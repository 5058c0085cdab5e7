"""matplotlib, with no regard to the user's settings for it. Import it only through here."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from threes_away.errors import InputError

# Jupyter names a backend that our environment may lack, which would stop the import. We need none.
_backend, _was_loaded = os.environ.pop("MPLBACKEND", None), "matplotlib" in sys.modules
try:
    import matplotlib
    from matplotlib.axes import Axes
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.collections import PolyCollection
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter
except UnicodeDecodeError:
    raise InputError("matplotlib cannot read your matplotlibrc file; save it as UTF-8") from None
finally:
    if _backend is not None:
        os.environ["MPLBACKEND"] = _backend
if _backend and not _was_loaded:
    with suppress(ValueError):  # the caller's own plots should still get it
        matplotlib.rcParams["backend"] = _backend

__all__ = [
    "Axes",
    "Figure",
    "MaxNLocator",
    "PdfPages",
    "PercentFormatter",
    "PolyCollection",
    "own_style",
]


@contextmanager
def own_style() -> Iterator[None]:
    """matplotlib's defaults, whatever a matplotlibrc says. The same plot gives the same bytes."""
    defaults: Any = matplotlib.rcParamsDefault
    settings: Any = {name: defaults[name] for name in defaults if not name.startswith("backend")}
    with matplotlib.rc_context(settings | {"svg.hashsalt": "threes", "text.hinting": "none"}):
        yield
