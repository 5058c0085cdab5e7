"""The bad rows of some files, gathered so that one run can name them all."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from threes_away.errors import InputError

MOST_FAULTS = 20


class _TooManyError(Exception):
    """Reading stops here."""


class Faults:
    """On leaving its `with` block, it raises one error with a line for each fault."""

    def __init__(self) -> None:
        self.messages: list[str] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if self.messages and kind in (None, _TooManyError):
            raise InputError("\n".join(self.messages)) from None

    def add(self, file: str, fault: object) -> None:
        """Take note of a fault in a file."""
        if len(self.messages) == MOST_FAULTS:
            self.messages.append(f"... and more, after these {MOST_FAULTS}")
            raise _TooManyError
        self.messages.append(f"{file}: {fault}")

    @contextmanager
    def noted(self, file: str) -> Iterator[None]:
        """Take note of any bad input in the block, and go on after it."""
        try:
            yield
        except InputError as error:
            self.add(file, error)
