"""Progress bars and notices on standard error. Silent until the command line turns them on."""

import sys
from collections.abc import Iterable, Sequence
from typing import TypeVar

Item = TypeVar("Item")

enabled = False


def track(items: Sequence[Item], label: str) -> Iterable[Item]:
    """`items`, with a bar that shows on a terminal once the work has taken a moment."""
    if not (enabled and sys.stderr.isatty()):
        return items
    from tqdm import tqdm

    shape = "{desc} {bar} {n_fmt}/{total_fmt} [{elapsed}]"
    return tqdm(items, desc=label, leave=False, delay=0.2, bar_format=shape)


def notice(message: str) -> None:
    """Tell the user something that is not part of the answer."""
    if enabled:
        print(f"threes: {message}", file=sys.stderr, flush=True)


def warn_if_long(work: str, seconds: float) -> None:
    """Say so before starting work whose rough estimate is over a minute."""
    if seconds > 60:
        notice(f"{work} may take about {seconds / 60:,.0f} min. Ctrl-C stops it safely.")
