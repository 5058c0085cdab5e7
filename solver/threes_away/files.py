"""Reading text that people saved, and writing files whole or not at all."""

import codecs
import os
import time
from collections.abc import Iterable
from contextlib import suppress

from threes_away.errors import InputError, InputTypeError, quoted

_DRAFT_PREFIX, _DRAFT_SUFFIX = ".threes-", ".part"
_STALE_DRAFT_SECONDS = 3600


def path_of(name: str, given: object) -> str:
    """`given` as text, if it is a path."""
    if not isinstance(given, str | os.PathLike):
        raise InputTypeError(f"{name} must be a path, not {quoted(given)}")
    return os.fsdecode(given)


def read_text(path: str, most_bytes: int) -> str:
    """A file's text, whether it was saved as UTF-8, UTF-16 or Windows-1252."""
    try:
        with open(path, "rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > most_bytes:
        raise InputError(f"{path} is larger than the limit of {most_bytes / 1e6:g} MB")
    for encoding in _likely_encodings(data):
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if "\0" not in text:
                return text.lstrip("\ufeff")
    raise InputError(f"{path} is not a text file; save it as plain text or CSV, in UTF-8")


def _likely_encodings(data: bytes) -> list[str]:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return ["utf-32"]
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ["utf-16"]
    if b"\0" in data[:2]:  # UTF-16 with no mark: half of an ASCII letter is a zero byte
        return ["utf-16-le" if data[0] else "utf-16-be"]
    return ["utf-8", "cp1252"]


def write_whole(path: str, chunks: Iterable[bytes]) -> None:
    """Write beside `path`, then rename, so that no reader or crash ever meets half a file."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as stream:  # a pipe or a device must not be replaced
                stream.writelines(chunks)
        else:
            _replace(os.path.realpath(path), chunks)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def sweep_drafts(folder: str) -> None:
    """Remove what killed processes left. A recent draft may belong to one that still runs."""
    for entry in os.scandir(folder):
        with suppress(OSError):
            draft = entry.name.startswith(_DRAFT_PREFIX) and entry.name.endswith(_DRAFT_SUFFIX)
            if draft and time.time() - entry.stat().st_mtime > _STALE_DRAFT_SECONDS:
                os.remove(entry.path)


def _replace(path: str, chunks: Iterable[bytes]) -> None:
    draft = os.path.join(os.path.dirname(path), _DRAFT_PREFIX + os.urandom(8).hex() + _DRAFT_SUFFIX)
    try:
        with open(draft, "xb") as file:
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            os.chmod(draft, os.stat(path).st_mode)
        os.replace(draft, path)
    finally:
        with suppress(OSError):
            os.remove(draft)
