"""Progress bars and notices. A shell gets them on standard error, and Python through logging."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from threes_away.errors import in_shell

Item = TypeVar("Item")

_said: set[str] = set()


@contextmanager
def shell() -> Iterator[None]:
    """Run one command of the command line."""
    token = in_shell.set(True)
    _said.clear()
    try:
        yield
    finally:
        in_shell.reset(token)
        _said.clear()


def track(items: Sequence[Item], label: str) -> Iterable[Item]:
    """`items`, with a bar that shows on a terminal once the work has taken a moment."""
    if not (in_shell.get() and sys.stderr.isatty()):
        return items
    from tqdm import tqdm

    shape = "{desc} {bar} {n_fmt}/{total_fmt} [{elapsed}]"
    return tqdm(items, desc=label, leave=False, delay=0.2, bar_format=shape)


def notice(message: str) -> None:
    """Tell the user, once, something that is not part of the answer."""
    if message in _said:
        return
    _said.add(message)
    if in_shell.get():
        print(f"threes: {message}", file=sys.stderr, flush=True)
    else:
        import logging

        logging.getLogger("threes_away").warning(message)


def warn_if_long(work: str, seconds: float) -> None:
    """Say so before starting work whose rough estimate is over a minute."""
    if seconds > 60:
        notice(f"{work} may take about {seconds / 60:,.0f} min. Ctrl-C stops it safely.")
