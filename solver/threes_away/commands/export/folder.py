"""Write a folder of tables, with the one-file advisor beside them."""

import os
from dataclasses import dataclass

from threes_away import progress
from threes_away.advisor.table_source import TableSource
from threes_away.errors import option, printable
from threes_away.files import make_folder, read_bytes, write_atomically
from threes_away.game.position import Problem
from threes_away.game.rules import Rules
from threes_away.render.result import Written
from threes_away.store.folder import shipped_path
from threes_away.store.table_file import encode, file_name

ADVISOR = "advisor.py"
_MOST_BYTES = 10**7
# Every version of our advisor.py contains this sentence. A file without it is the user's own.
_OUR_MARK = b"`threes export --format tables` replaces advisor.py"


@dataclass(frozen=True, repr=False, kw_only=True)
class WrittenTables(Written):
    """The files that `export --format tables` wrote.

    `advisor` is the path of the copy of advisor.py, or None if it was not written. It is separate
    from `written`, because existing programs expect that list to contain only tables.
    """

    advisor: str | None = None

    def text(self) -> str:
        if self.advisor is None:
            return super().text()
        use = "" if self.rules.scoring else ", which answers from them"
        return f"{super().text()}\nWrote {printable(self.advisor)}{use}"


def write_folder(
    folder: str, problems: list[Problem], rules: Rules, source: TableSource
) -> WrittenTables:
    """Write each problem's table into `folder`, and copy the advisor there."""
    make_folder(folder)
    paths = [os.path.join(folder, file_name(problem)) for problem in problems]
    for problem, path in zip(problems, paths, strict=True):
        write_atomically(path, [encode(source.solution(problem))])
    if rules.scoring:
        progress.notice(
            f"{ADVISOR} cannot read tables made with {option('scoring')}: "
            "use `threes advise --tables` for these"
        )
    advisor = _copy_advisor(folder)
    return WrittenTables(written=paths, advisor=advisor, rules=rules, _problem=problems[0])


def _copy_advisor(folder: str) -> str | None:
    """Copy the one-file advisor into `folder`, and return the copy's path.

    If the folder has an advisor.py of the user's own, leave it alone, warn, and return None.
    """
    path = os.path.join(folder, ADVISOR)
    if os.path.exists(path) and _OUR_MARK not in read_bytes(path, _MOST_BYTES):
        progress.notice(
            f"{path} already exists and is not the Threes Away advisor, so it was left alone. "
            "To get the advisor, rename that file and export again"
        )
        return None
    write_atomically(path, [read_bytes(os.path.join(shipped_path(), ADVISOR), _MOST_BYTES)])
    return path
