"""Text as people's programs save it."""

import codecs
import re
from contextlib import suppress

from threes_away.errors import InputError


def text_of(path: str, data: bytes) -> str:
    """A file's text, whether it was saved as UTF-8, UTF-16, Windows-1252 or Mac Roman."""
    if readings := _readings(data, _unicode_encoding(data)) or _readings(data, *_old(data)):
        best = readings[0] if len(readings) == 1 else max(readings, key=_plausibility)
        return best.lstrip("\ufeff")
    raise InputError(f"{path} is not a text file; save it as plain text or CSV, in UTF-8")


def _unicode_encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in data[:2]:  # UTF-16 with no mark: half of an ASCII letter is a zero byte
        return "utf-16-le" if data[0] else "utf-16-be"
    return "utf-8"


def _old(data: bytes) -> list[str]:
    """The one-byte encodings, the likelier first. Old Macs end their lines with CR alone."""
    return ["cp1252", "mac_roman"] if b"\n" in data else ["mac_roman", "cp1252"]


def _readings(data: bytes, *encodings: str) -> list[str]:
    readings = []
    for encoding in encodings:
        with suppress(UnicodeDecodeError):
            readings.append(data.decode(encoding))
    return [text for text in readings if "\0" not in text]


def _plausibility(text: str) -> int:
    """How many of the accents stand where a word could have them: Zoë, but not Zo‘ or ZoÎ."""
    score = 0
    for before, letter, after in re.findall(
        r"(?<=(.))([^\0-\x7f])(?=(..))", f" {text[:200_000]}  ", re.S
    ):
        if letter == "’":  # as in a surname, or before a final s
            score += before.isalpha() and (after[0].isupper() or after.rstrip(" ,;\t\r\n") == "s")
        elif letter.islower() and letter != "µ":
            score += (before.isalpha() or after[0].isalpha()) and not after[0].isupper()
        elif letter.isupper():
            score += not before.islower() and (before.isupper() or after[0].isalpha())
    return score
