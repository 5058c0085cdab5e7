"""The errors that this package raises on purpose. Each message names the cause."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

Naming = Literal["flags", "keywords", "columns"]
in_shell = ContextVar("in_shell", default=False)  # whether this is the command line
_naming: ContextVar[Naming] = ContextVar("naming", default="keywords")
_CONTROLS = {code: f"\\x{code:02x}" for code in (*range(0x20), *range(0x7F, 0xA0))}


class ThreesError(Exception):
    """Base of them all. Raised itself when a check fails or no horizon suffices."""


class InputError(ThreesError, ValueError):
    """Dice, rules, a position or a file that cannot be right."""


class InputTypeError(InputError, TypeError):
    """A value of the wrong type, or a keyword that does not exist."""


class UnsupportedGameError(ThreesError):
    """A game that breaks what a fast solver assumes."""

    def __init__(self, assumption: str) -> None:
        super().__init__(
            f"the solver does not support this game, because it assumes that {assumption}. "
            "If you have not changed the game's code, this is our bug: please report it"
        )


class TableError(ThreesError):
    """A table that is missing, damaged or of a newer format."""


@contextmanager
def naming(style: Naming) -> Iterator[None]:
    """Have messages name options as the user wrote them."""
    token = _naming.set(style)
    try:
        yield
    finally:
        _naming.reset(token)


def option(name: str, value: object = None) -> str:
    """An option as the caller writes it: --held-by 2 in a shell, and held_by=2 in Python."""
    if _naming.get() == "columns":
        return f"the {name} column" if value is None else f"{name} {value}"
    if _naming.get() == "flags":
        return f"--{spell_name(name)}" + ("" if value is None or value is True else f" {value}")
    return f"{name}=" + ("" if value is None else repr(value))


def spell_name(name: str) -> str:
    """A name with the caller's mark between its words."""
    return name.replace("_", "-") if _naming.get() == "flags" else name


def quoted(value: object) -> str:
    """A user's value for an error message: short, and with no control characters."""
    if isinstance(value, int) and abs(value) > 10**30:
        return "a number that long"
    text = " ".join(repr(value).splitlines())
    return text if len(text) <= 40 else f"{text[:36]}..."


def printable(text: str) -> str:
    """A text with each character that could steer a terminal spelled out, as in \\x1b."""
    return text.translate(_CONTROLS)


def counted(number: int, noun: str) -> str:
    """A number with its noun: 1 die, 2 dice, 3 games."""
    plural = "dice" if noun == "die" else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"


def whole_number(name: str, value: object, least: int, most: int) -> int:
    """The value, if it is an integer within the limits."""
    is_an_array = bool(getattr(value, "shape", ()))
    if isinstance(value, bool) or not hasattr(value, "__index__") or is_an_array:
        raise InputTypeError(f"{name} must be a whole number, not {quoted(value)}")
    number: int = value.__index__()
    if not least <= number <= most:
        raise InputError(f"{name} must be from {least:,} to {most:,}, not {quoted(number)}")
    return number


def whole_option(name: str, value: object, least: int, most: int) -> int:
    """`whole_number` for the value of a flag or keyword."""
    if type(value) is int and least <= value <= most:
        return value
    return whole_number(option(name), value, least, most)


def unknown_keyword(owner: str, name: str, known: Iterable[str]) -> InputTypeError:
    """The error for a keyword that `owner` lacks, with the one that was probably meant."""
    from difflib import get_close_matches

    known = list(known)
    close = get_close_matches(name, known, 1)
    hint = f"did you mean {close[0]}?" if close else f"it takes {', '.join(known)}"
    return InputTypeError(f"{owner} has no keyword {quoted(name)}; {hint}")
