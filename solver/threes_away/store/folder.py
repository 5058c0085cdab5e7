"""A folder of tables: the one that ships, or one that the user names."""

import os
from fractions import Fraction
from functools import cache

from threes_away.errors import InputError, TableError, option
from threes_away.game.goal import AVERAGE, WIN, Beat
from threes_away.game.position import Problem, problem_of, solo_problem
from threes_away.game.pot import pot_game
from threes_away.game.rules import STANDARD
from threes_away.game.solution import Solution
from threes_away.store.cache import CARD
from threes_away.store.table_file import (
    SUFFIX,
    decode,
    file_name,
    problem_in_file,
    read_file,
    table_name,
)


@cache
def shipped_problems() -> tuple[Problem, ...]:
    """The problems whose tables come with the package."""
    return (
        solo_problem(AVERAGE, STANDARD),
        *(solo_problem(Beat(Fraction(halves, 2)), STANDARD) for halves in range(3)),
        *(problem_of(WIN, pot_game(STANDARD, players)) for players in range(2, 9)),
    )


def card_name(problem: Problem) -> str:
    """The name of the card that ships beside a pot game's table."""
    return table_name(problem) + CARD


def shipped_card(problem: Problem) -> bytes:
    """The problem's card as it comes with the package, or nothing."""
    try:
        return read_file(os.path.join(shipped_path(), card_name(problem)))
    except TableError:
        return b""


class Folder:
    """Tables under their own names. With no path, those that ship."""

    def __init__(self, path: str | None = None) -> None:
        if path is not None and not os.path.isdir(path):
            raise InputError(f"{option('tables', path)} is not a folder")
        self.path, self.is_shipped = path or shipped_path(), path is None

    def solution(self, problem: Problem) -> Solution:
        """A problem's solution, or an error that says how to mend the folder."""
        path = os.path.join(self.path, file_name(problem))
        try:
            return decode(read_file(path), problem)
        except TableError as error:
            raise self._unusable(path, error) from None

    def problems(self) -> list[Problem]:
        """All that it should hold."""
        if self.is_shipped:
            return list(shipped_problems())
        names = sorted(name for name in os.listdir(self.path) if name.endswith(SUFFIX))
        if not names:
            raise TableError(f"{self.path} has no tables. {self._mend()}")
        return list(map(self._problem_in, names))

    def _problem_in(self, name: str) -> Problem:
        path = os.path.join(self.path, name)
        try:
            problem = problem_in_file(read_file(path))
            if file_name(problem) != name:
                raise TableError("it holds another game than its name says")
        except TableError as error:
            raise self._unusable(path, error) from None
        return problem

    def _unusable(self, path: str, error: TableError) -> TableError:
        return TableError(f"cannot use {path}: {error}.\n{self._mend()}")

    def _mend(self) -> str:
        if self.is_shipped:
            return "Reinstall threes-away, or in a checkout run scripts/build_tables.py."
        return f"Write it with this game's flags: threes export --format tables --out {self.path}"


def shipped_path() -> str:
    """The tables inside an installed package, or else those at the top of a checkout."""
    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    installed = os.path.join(package, "tables")
    if os.path.isdir(installed):
        return installed
    return os.path.join(os.path.dirname(os.path.dirname(package)), "tables")
