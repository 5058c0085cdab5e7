"""Progress and notices. A shell gets them on standard error, and Python through logging."""

import sys
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from importlib.util import find_spec
from itertools import count
from typing import TypeVar

from threes_away.errors import in_shell, naming, option, printable

Item = TypeVar("Item")

# Where there is no bar: the seconds before work says that it goes on, and between such lines.
QUIET_AT_FIRST, BETWEEN_LINES = 20.0, 30.0

_said: set[str] = set()
_under_way: list["_Work"] = []  # the outermost first


class _Work:
    """A loop that is being tracked."""

    def __init__(self, label: str, total: int | None) -> None:
        self.label, self.total, self.done, self.start = label, total, 0, time.monotonic()
        self.quiet_until = self.start + QUIET_AT_FIRST

    def break_silence(self) -> None:
        """Say that the work goes on, if nothing has been said for a while."""
        if (now := time.monotonic()) >= self.quiet_until:
            self.quiet_until = now + BETWEEN_LINES
            done = f"{self.done:,} of {self.total:,}" if self.total else f"{self.done:,}"
            say(f"still working after {now - self.start:.0f} s ({self.label.lower()}, {done} done)")


@contextmanager
def shell() -> Iterator[None]:
    """Run one command of the command line."""
    token = in_shell.set(True)
    _said.clear()
    try:
        with naming("flags"):
            yield
    finally:
        in_shell.reset(token)
        _said.clear()
        _under_way.clear()


def track(items: Sequence[Item], label: str) -> Iterator[Item]:
    """`items`, with a bar that shows on a terminal once the work has taken a moment."""
    return counting(items, label, len(items))


def counting(
    items: Iterable[Item], label: str, total: int | None = None
) -> Generator[Item, None, None]:
    """`track` for items whose number may not be known."""
    if not in_shell.get():
        yield from items
    elif sys.stderr.isatty() and find_spec("tqdm"):  # a bare checkout may be without it
        from tqdm import tqdm

        shape = "{desc} {bar} {n_fmt}/{total_fmt}" if total else "{desc} {n_fmt}"
        shape += " [{elapsed}]"
        yield from tqdm(items, label, total, leave=False, delay=0.2, bar_format=shape)
    else:
        _under_way.append(work := _Work(label, total))
        try:
            for item in items:
                _under_way[0].break_silence()
                yield item
                work.done += 1
        finally:
            with suppress(ValueError):  # an error may have left it until after the command
                _under_way.remove(work)


@contextmanager
def counter(label: str) -> Iterator[Callable[[], object]]:
    """A function to call for each step of work that is no simple loop."""
    with closing(counting(count(), label)) as steps:
        yield steps.__next__


def say(message: str) -> None:
    """Write a line to standard error, if it can be written."""
    with suppress(OSError, ValueError):
        lines = map(printable, message.split("\n"))
        print("threes:", "\n".join(lines), file=sys.stderr, flush=True)


def notice(message: str) -> None:
    """Tell the user, once, something that is not part of the answer."""
    if message in _said:
        return
    _said.add(message)
    if in_shell.get():
        say(message)
    else:
        import logging

        logging.getLogger("threes_away").warning(printable(message))


def warn_if_long(work: str, seconds: float) -> None:
    """Say so before starting work whose rough estimate is over a minute."""
    if seconds > 60:
        notice(f"{work} may take about {seconds / 60:,.0f} min. Ctrl-C stops it safely.")


def note_unused(facts: Mapping[str, object], names: Iterable[str], reason: str) -> None:
    """Say which of these options were given, and why they do nothing."""
    given = [name for name in names if facts.get(name) is not None and facts[name] is not False]
    if given:
        verb = "are" if given[1:] else "is"
        notice(f"{', '.join(map(option, given))} {verb} not used: {reason}")
