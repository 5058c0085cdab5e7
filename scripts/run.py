"""Run `threes` from a checkout.

Nothing is installed until a command first imports one of the libraries in pyproject.toml. So advice
from a shipped table works at once with only Python. So does help, which never uses a library.
"""

from __future__ import annotations  # so that an old Python can reach `check_python`

import os
import sys
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

from environment import ROOT, check_python, folder_of_libraries, requirements


class SetUpOnFirstUse:
    """An import hook that makes all the libraries available when any of them is first imported."""

    def __init__(self, libraries: set[str]) -> None:
        self._libraries = libraries
        self._folder: str | None = None  # of our own environment, once that is in use

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """Set up the libraries if `name` is one. Then look in our environment, if it is in use."""
        if name in self._libraries:
            self._libraries, self._folder = set(), folder_of_libraries()
            if self._folder:
                sys.path.insert(0, self._folder)
                # Python may have loaded part of an older library at start-up, as Debian's does.
                for each in os.listdir(self._folder):
                    sys.modules.pop(each, None)
        # Being first on sys.path is not enough for a package that has no __init__.py.
        return PathFinder.find_spec(name, [self._folder]) if self._folder and not path else None


class Placeholders:
    """An import hook that replaces the libraries with objects that do nothing.

    A command's help is in the same module as its code, which may import libraries as it loads.
    """

    def __init__(self, libraries: set[str]) -> None:
        self._libraries = libraries

    def find_spec(self: Any, name: str, path: object = None, target: object = None) -> Any:
        is_a_library = name.partition(".")[0] in self._libraries
        return ModuleSpec(name, self, is_package=True) if is_a_library else None

    def create_module(self, spec: ModuleSpec) -> Any:
        from unittest.mock import MagicMock

        return MagicMock()

    def exec_module(self, module: object) -> None:
        pass


def run() -> int:
    """Run the command, and return its exit status."""
    check_python()
    libraries = {"PIL" if name == "pillow" else name for name in requirements()}
    wants_help = sys.argv[1:2] == ["help"] or not {"-h", "--help"}.isdisjoint(sys.argv)
    sys.meta_path.insert(0, Placeholders(libraries) if wants_help else SetUpOnFirstUse(libraries))
    sys.path.insert(0, str(ROOT / "solver"))
    from threes_away.cli.main import main

    return main()


raise SystemExit(run())
