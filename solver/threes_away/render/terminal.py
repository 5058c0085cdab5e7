"""What the reader's terminal can show: colour, a width, and which characters."""

import codecs
import os
import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from threes_away.errors import in_shell

NO_LIMIT = 10**9
FALLBACK = "threes-plain"  # the name of the error handler for output that is not Unicode
_PLAIN = str.maketrans("█▉▊▋▌▍▎▏●│─┌┐└┘×–−’·…±", "#####...o|-++++x--'..~")
_for_a_file = ContextVar("for_a_file", default=False)


@contextmanager
def plain_output() -> Iterator[None]:
    """Make text that does not depend on the terminal."""
    token = _for_a_file.set(True)
    try:
        yield
    finally:
        _for_a_file.reset(token)


def wants_colour() -> bool:
    """Whether escape codes will show as colour."""
    refused = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    if refused or _for_a_file.get() or not (sys.stdout and sys.stdout.isatty()):
        return False
    return sys.platform != "win32" or _switch_colour_on()


def width() -> int:
    """How many characters fit on a line."""
    if _for_a_file.get() or not in_shell.get():
        return NO_LIMIT
    if (columns := os.environ.get("COLUMNS", "")).isdecimal() and int(columns):
        return max(20, int(columns))
    try:
        return max(20, os.get_terminal_size(sys.stdout.fileno()).columns or 80)
    except (OSError, ValueError):
        return NO_LIMIT


def length(text: str) -> int:
    """How many columns a text takes."""
    text = re.sub(r"\x1b\[[0-9;]*m", "", text) if "\x1b" in text else text
    if text.isascii():
        return len(text)
    if in_shell.get() and not _for_a_file.get() and (encoding := sys.stdout.encoding):
        text = text.encode(encoding, FALLBACK).decode(encoding)
    wide = sum(unicodedata.east_asian_width(each) in "WF" for each in text)
    return len(text) + wide - sum(map(bool, map(unicodedata.combining, text)))


def _plain_drawing(error: UnicodeError) -> tuple[str, int]:
    """ASCII for what we draw. Anything else, such as a name, is spelled out and so not lost."""
    assert isinstance(error, UnicodeEncodeError)
    drawn = error.object[error.start : error.end].translate(_PLAIN)
    return drawn.encode("ascii", "backslashreplace").decode(), error.end


codecs.register_error(FALLBACK, _plain_drawing)


@cache
def _switch_colour_on() -> bool:
    """The classic Windows console shows escape codes as text until it is told not to."""
    import ctypes

    kernel, mode = vars(ctypes)["windll"].kernel32, ctypes.c_ulong()
    standard_output, virtual_terminal = -11, 0x4
    kernel.GetStdHandle.restype = ctypes.c_void_p
    handle = ctypes.c_void_p(kernel.GetStdHandle(standard_output))
    return bool(
        kernel.GetConsoleMode(handle, ctypes.byref(mode))
        and kernel.SetConsoleMode(handle, mode.value | virtual_terminal)
    )
