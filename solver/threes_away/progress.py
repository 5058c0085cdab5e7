"""Progress and notices. A shell gets them on standard error, and Python through logging."""

import sys
import threading
import time
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, TypeVar

from threes_away.errors import in_shell, naming, option

Item = TypeVar("Item")

# The seconds before work that has shown nothing says that it goes on, and between such words.
QUIET_ON_A_TERMINAL, QUIET_ELSEWHERE, BETWEEN_WORDS = 4.0, 20.0, 30.0

_said: set[str] = set()
_under_way: list[str] = []  # what is being tracked, the outermost first
_finished = threading.Event()


@contextmanager
def shell() -> Iterator[None]:
    """Run one command of the command line."""
    token = in_shell.set(True)
    _said.clear()
    _finished.clear()
    watcher = threading.Thread(target=_break_silence, daemon=True)
    watcher.start()
    try:
        with naming("flags"):
            yield
    finally:
        stop_watching()
        watcher.join()
        in_shell.reset(token)
        _said.clear()
        _under_way.clear()


def stop_watching() -> None:
    """From here on, a long wait is for the user and not for us."""
    _finished.set()


def track(items: Sequence[Item], label: str) -> Iterator[Item]:
    """`items`, with a bar that shows on a terminal once the work has taken a moment."""
    return counting(items, label, len(items))


def counting(
    items: Iterable[Item], label: str, total: int | None = None
) -> Generator[Item, None, None]:
    """`track` for items whose number may not be known."""
    if not in_shell.get():
        yield from items
        return
    if sys.stderr.isatty() and (tqdm := _bar_maker()):
        shape = "{desc} {bar} {n_fmt}/{total_fmt}" if total else "{desc} {n_fmt}"
        items = tqdm(items, label, total, leave=False, delay=0.2, bar_format=shape + " [{elapsed}]")
    depth = len(_under_way)
    try:
        for done, item in enumerate(items):
            _under_way[depth:] = [
                f"{label.lower()}, {done:,}" + (f" of {total:,}" if total else "")
            ]
            yield item
    finally:
        del _under_way[depth:]


@cache
def _bar_maker() -> Any:
    """A fresh clone with no network has no tqdm, and the work can go on without it."""
    try:
        from tqdm import tqdm
    except ImportError:
        return None
    return tqdm


def say(message: str) -> None:
    """Write a line to standard error, if it can be written."""
    with suppress(OSError, ValueError):
        print(f"threes: {message}", file=sys.stderr, flush=True)


def notice(message: str) -> None:
    """Tell the user, once, something that is not part of the answer."""
    if message in _said:
        return
    _said.add(message)
    if in_shell.get():
        say(message)
    else:
        import logging

        logging.getLogger("threes_away").warning(message)


def warn_if_long(work: str, seconds: float) -> None:
    """Say so before starting work whose rough estimate is over a minute."""
    if seconds > 60:
        notice(f"{work} may take about {seconds / 60:,.0f} min. Ctrl-C stops it safely.")


def _break_silence() -> None:
    start, on_a_terminal = time.monotonic(), sys.stderr.isatty()
    wait = QUIET_ON_A_TERMINAL if on_a_terminal else QUIET_ELSEWHERE
    while not _finished.wait(wait):
        wait = BETWEEN_WORDS
        if not (on_a_terminal and _under_way):  # or a bar shows it
            done = "".join(f" ({each} done)" for each in _under_way[:1])
            say(f"still working after {time.monotonic() - start:.0f} s{done}")


def note_unused(facts: Mapping[str, object], names: Iterable[str], reason: str) -> None:
    """Say which of these options were given, and why they do nothing."""
    given = [name for name in names if facts.get(name) is not None and facts[name] is not False]
    if given:
        verb = "are" if given[1:] else "is"
        notice(f"{', '.join(map(option, given))} {verb} not used: {reason}")
