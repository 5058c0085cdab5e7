"""An argument parser that raises our own errors, and warns about a flag that is given twice."""

import argparse
from collections.abc import Sequence
from functools import partial
from typing import Any, NoReturn

from threes_away import progress
from threes_away.errors import InputError
from threes_away.render import terminal


class Parser(argparse.ArgumentParser):
    """An argument parser that raises InputError on bad arguments, instead of exiting."""

    def __init__(self, prog: str, usage: str, description: str) -> None:
        # Passing the width saves argparse from importing shutil to find it.
        width = min(terminal.width(), 100) - 2
        layout = partial(argparse.RawDescriptionHelpFormatter, width=width)
        # Abbreviated flags are refused, because a flag added later could make one ambiguous.
        super().__init__(prog, usage, description, formatter_class=layout, allow_abbrev=False)
        self.register("action", None, _Value)
        self.register("action", argparse.BooleanOptionalAction, _YesOrNo)

    def parse(self, arguments: Sequence[str]) -> argparse.Namespace:
        """Parse a command's arguments. Raise InputError if any is unknown or invalid."""
        args, unknown = self.parse_known_args(_with_totals_joined(arguments))
        if any(each.partition("=")[0] == "--payoff" for each in unknown):
            raise InputError(
                "this command does not take --payoff. For the best keep under a payoff, use solve, "
                "as in: threes solve 33146 --payoff 0=20,1-2=5"
            )
        if unknown:
            self.error(f"unrecognized arguments: {' '.join(unknown)}")
        return args

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[:200]} (see {self.prog} --help)")


class _Value(argparse.Action):
    """An argparse action that stores a flag's value, and warns if a different one came earlier.

    With `--seat 2 --seat 3`, the 3 is stored, and a notice says that `--seat 2` has no effect.
    """

    _last: str | None = None  # the flag and its value, as last given

    def __call__(self, parser: Any, namespace: Any, values: Any, flag: str | None = None) -> None:
        words = values if isinstance(values, list) else [values]
        given = " ".join(map(str, [flag, *words]))
        if self._last not in (None, given):
            progress.notice(f"{self._last} has no effect, because {given} comes after it")
        self._last = given
        self._store(namespace, values, flag)

    def _store(self, namespace: Any, values: Any, flag: str | None) -> None:
        setattr(namespace, self.dest, values)


class _YesOrNo(_Value, argparse.BooleanOptionalAction):
    """An argparse action for a pair of opposite flags, such as --skip and --no-skip.

    If both are given, the later one wins, and a notice says that the earlier one has no effect.
    """

    def _store(self, namespace: Any, values: Any, flag: str | None) -> None:
        setattr(namespace, self.dest, not str(flag).startswith("--no-"))


def _with_totals_joined(arguments: Sequence[str]) -> list[str]:
    """Rewrite `--totals -30,5` as `--totals=-30,5`, so that argparse does not see a second flag.

    A total in a match can be negative after a moon.
    """
    joined: list[str] = []
    for each in arguments:
        if joined[-1:] == ["--totals"] and each[1:2].isdigit():
            joined[-1] += f"={each}"
        else:
            joined.append(each)
    return joined
