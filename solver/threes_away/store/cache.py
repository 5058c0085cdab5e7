"""The user's cache of solved tables."""

import os
import sys
from contextlib import suppress

from threes_away import progress
from threes_away.errors import InputError, TableError
from threes_away.files import sweep_drafts, write_whole
from threes_away.model.problem import Problem
from threes_away.model.solution import SOLVER_REVISION, Solution
from threes_away.store.table_file import SUFFIX, decode, read_file, table_name


def cache_folder() -> str:
    """Where solved tables are kept."""
    if chosen := os.environ.get("THREES_CACHE_DIR"):
        return os.path.expanduser(chosen)
    usual = {"win32": "~/AppData/Local", "darwin": "~/Library/Caches"}.get(sys.platform, "~/.cache")
    return os.path.join(
        os.path.expanduser(os.environ.get("XDG_CACHE_HOME") or usual), "threes-away"
    )


def load(problem: Problem) -> Solution | None:
    """The solution, if this revision of the solver has kept it and it is whole."""
    with suppress(TableError):
        return decode(read_file(_path(problem)), problem)
    return None


def save(problem: Problem, data: bytes) -> None:
    """Keep a table if that can be done. An answer does not depend on it."""
    folder = cache_folder()
    try:
        os.makedirs(folder, exist_ok=True)
        write_whole(_path(problem), [data])
        sweep_drafts(folder)
    except (OSError, InputError):
        progress.notice(f"cannot keep tables in {folder}; THREES_CACHE_DIR names another folder")


def _path(problem: Problem) -> str:
    return os.path.join(cache_folder(), f"{table_name(problem)}.r{SOLVER_REVISION}{SUFFIX}")
