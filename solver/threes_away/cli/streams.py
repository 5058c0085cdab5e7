"""The standard streams, as other people's machines hand them over."""

import errno
import os
import sys
from contextlib import suppress

from threes_away.render import terminal


def prepare() -> None:
    """Make closed streams harmless, and no character an error."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115 (it lasts as the process does)
        with suppress(AttributeError, OSError, ValueError):  # not a file, or already in use
            getattr(sys, name).reconfigure(errors="replace" if mode == "r" else terminal.FALLBACK)


def reader_left(error: OSError) -> bool:
    """Whether an error is only the other end of a pipe closing, which Windows calls EINVAL."""
    closed = error.errno in (errno.EPIPE, errno.EINVAL) and error.filename is None
    return closed or isinstance(error, BrokenPipeError)


def discard_output() -> None:
    """Python flushes again as it exits, and that must find somewhere to write."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
