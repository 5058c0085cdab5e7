"""Cope with standard streams that are closed, or that cannot encode every character."""

import errno
import os
import sys
from contextlib import suppress

from threes_away.render import terminal


def prepare() -> None:
    """Replace closed standard streams with the null device, and make encoding errors harmless.

    A character that a stream cannot encode or decode is then replaced, instead of raising an
    exception.
    """
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115 (stays open until exit)
        with suppress(AttributeError, OSError, ValueError):  # not a file, or already in use
            getattr(sys, name).reconfigure(errors="replace" if mode == "r" else terminal.FALLBACK)


def is_closed_pipe(error: OSError) -> bool:
    """Return whether an error just means that the program reading our output closed the pipe.

    Windows reports this as EINVAL.
    """
    closed = error.errno in (errno.EPIPE, errno.EINVAL) and error.filename is None
    return closed or isinstance(error, BrokenPipeError)


def discard_output() -> None:
    """Redirect standard output to the null device, so that Python's flush at exit cannot fail."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
