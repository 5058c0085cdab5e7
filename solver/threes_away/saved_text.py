"""Text as people's programs save it."""

import codecs
import json
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from threes_away import progress
from threes_away.errors import InputError, option, quoted

# With Mac Roman among these, some names in Windows-1252 would be taken for it.
_USUAL = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "windows-1252"]


@dataclass
class _Choice:
    """An encoding that the user named."""

    name: str
    was_used: bool = False


_choice: ContextVar[_Choice | None] = ContextVar("encoding", default=None)


@contextmanager
def read_as(encoding: str | None) -> Iterator[None]:
    """Read each text file in this encoding, if one is named."""
    if encoding is None:
        yield
        return
    try:
        "".encode(encoding)
    except (LookupError, TypeError, ValueError):
        raise InputError(f"{quoted(encoding)} is no encoding: try utf-8 or mac-roman") from None
    token = _choice.set(choice := _Choice(encoding))
    try:
        yield
    finally:
        _choice.reset(token)
    if not choice.was_used:
        progress.notice(f"{option('encoding')} is not used: no text file is read")


def text_of(path: str, data: bytes) -> str:
    """A file's text. One that is not Unicode gets a notice, since its names may be misspelt."""
    if choice := _choice.get():
        encoding, choice.was_used = choice.name, True
    elif not codecs.lookup(encoding := _encoding_of(data)).name.startswith("utf"):
        other = option("encoding", "mac-roman")
        progress.notice(f"{path} is read as {encoding}; if that misspells a name, try {other}")
    try:
        text = data.decode(encoding, "strict" if choice else "replace")
    except UnicodeError:
        raise InputError(f"{path} is not in the encoding {encoding}") from None
    if "\0" in text:
        raise InputError(f"{path} is not a text file; save it as plain text or CSV, in UTF-8")
    return text.lstrip("\ufeff")


def _encoding_of(data: bytes) -> str:
    """chardet takes twice as long to load as advice does, and misses unmarked UTF-16 of digits."""
    if data.isascii():
        return json.detect_encoding(data)
    from chardet import detect

    found = detect(data, max_bytes=len(data), include_encodings=_USUAL)
    return found["encoding"] or json.detect_encoding(data)
