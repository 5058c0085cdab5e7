"""The user's cache of solved tables, and of the cards that are made from them."""

import os
import re
import sys
from contextlib import suppress

from threes_away import progress
from threes_away.errors import InputError, TableError
from threes_away.files import remove_stale_drafts, write_atomically
from threes_away.game.position import Problem
from threes_away.game.solution import SOLVER_REVISION, Solution
from threes_away.store.table_file import SUFFIX, decode, read_file, table_name

USUAL_MEGABYTES = 500
CARD = ".card"
_CACHED = r"\.r[0-9]+\.(table|card)$"  # no other file in the folder is ours to remove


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
    try:
        return decode(_read(_path(problem)), problem)
    except TableError:
        return None


def load_card(problem: Problem) -> bytes:
    """What was saved as the problem's card, or nothing."""
    try:
        return _read(_path(problem, CARD))
    except TableError:
        return b""


def _read(path: str) -> bytes:
    with suppress(OSError):
        os.utime(path)  # so that it counts as lately used
    return read_file(path)


def save(problem: Problem, data: bytes, suffix: str = SUFFIX) -> None:
    """Keep a table or a card, if that can be done. An answer does not depend on it."""
    folder = cache_folder()
    try:
        os.makedirs(folder, exist_ok=True)
        write_atomically(_path(problem, suffix), [data])
        remove_stale_drafts(folder)
        _evict(folder, _path(problem, suffix))
    except (OSError, InputError):
        progress.notice(f"cannot keep tables in {folder}; THREES_CACHE_DIR names another folder")


def _evict(folder: str, newest: str) -> None:
    """Remove the tables that were used longest ago, until the cache is within its limit."""
    entries = []
    for entry in os.scandir(folder):
        with suppress(OSError):  # another process may be evicting too
            if re.search(_CACHED, entry.name):
                entries.append((entry.stat().st_mtime, entry.stat().st_size, entry.path))
    excess = sum(size for _, size, _ in entries) - _most_bytes()
    for _, size, path in sorted(entries):
        if excess > 0 and path != newest:
            excess -= size
            with suppress(OSError):
                os.remove(path)


def _most_bytes() -> float:
    text = os.environ.get("THREES_CACHE_MB") or str(USUAL_MEGABYTES)
    if not re.fullmatch(r"[0-9]+(\.[0-9]+)?", text):
        progress.notice(f"THREES_CACHE_MB is not a number, so the limit is {USUAL_MEGABYTES} MB")
        text = str(USUAL_MEGABYTES)
    return float(text) * 1e6


def _path(problem: Problem, suffix: str = SUFFIX) -> str:
    return os.path.join(cache_folder(), f"{table_name(problem)}.r{SOLVER_REVISION}{suffix}")
