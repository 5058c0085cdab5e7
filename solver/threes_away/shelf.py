"""Where tables come from: the ones that ship, the user's cache, or the solver."""

import os
import sys
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from threes_away import progress
from threes_away.errors import InputError, TableError
from threes_away.files import sweep_drafts, write_whole
from threes_away.game.position import first_stage
from threes_away.game.pot import ALONE, Game, Situation, Stage, game_at, game_of, is_exact
from threes_away.game.rules import STANDARD
from threes_away.lookup.table import Table, TurnTable
from threes_away.lookup.table_file import SUFFIX, decode, encode, file_name, game_in_file


def shipped_games() -> list[Game]:
    """The games whose tables come with the package."""
    return [
        game_of("average", STANDARD, ALONE),
        *(game_of("beat", STANDARD, ALONE, Fraction(halves, 2)) for halves in range(3)),
        *(game_of("win", STANDARD, first_stage(STANDARD, players)) for players in range(2, 9)),
    ]


def shipped_folder() -> str:
    """The tables inside an installed package, or else those at the top of a checkout."""
    package = os.path.dirname(os.path.abspath(__file__))
    installed = os.path.join(package, "tables")
    if os.path.isdir(installed):
        return installed
    return os.path.join(os.path.dirname(os.path.dirname(package)), "tables")


def cache_folder() -> str:
    """Where solved tables are kept."""
    if chosen := os.environ.get("THREES_CACHE_DIR"):
        return os.path.expanduser(chosen)
    usual = {"win32": "~/AppData/Local", "darwin": "~/Library/Caches"}.get(sys.platform, "~/.cache")
    return os.path.join(
        os.path.expanduser(os.environ.get("XDG_CACHE_HOME") or usual), "threes-away"
    )


class Shelf:
    """Hands out tables and keeps the latest few open. Given a folder, it reads nothing else."""

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self.folder = None if folder is None else os.fspath(folder)
        if self.folder is not None and not os.path.isdir(self.folder):
            raise InputError(f"--tables {self.folder} is not a folder")
        self.table = lru_cache(maxsize=8)(self._find)

    def turn(self, game: Game, situation: Situation, exact: bool = False) -> TurnTable:
        """One situation. With `exact`, goal `win` has its fractions worked out again."""
        table = self.table(game)
        turn = table.turn(situation)
        if exact and game.goal == "win" and is_exact(game):
            from threes_away.solve.tables import exact_values

            turn.fractions = exact_values(table, situation)
        return turn

    def sequel(self, first: Table, stage: Stage) -> Table:
        """The table of a later round, as the solution in `first` plays it."""
        game = game_at(first.game, stage)
        if game == first.game:
            return first
        if is_exact(game) or stage not in first.worths:
            return self.table(game)
        from threes_away.solve.tables import round_table

        return round_table(game, first.worths)

    def games(self) -> list[Game]:
        """The games in the folder, or else the ones that ship."""
        if self.folder is None:
            return shipped_games()
        paths = [os.path.join(self.folder, name) for name in sorted(os.listdir(self.folder))]
        games = []
        for path in (path for path in paths if path.endswith(SUFFIX)):
            try:
                games.append(game_in_file(_read(path)))
                if file_name(games[-1]) != os.path.basename(path):
                    raise TableError("it holds another game than its name says")
            except TableError as error:
                raise self._unusable(path, error) from None
        if not games:
            raise TableError(f"{self.folder} has no tables. {self._mend()}")
        return games

    def _find(self, game: Game) -> Table:
        if self.folder is None and game not in shipped_games():
            return _cached(game)
        path = os.path.join(self.folder or shipped_folder(), file_name(game))
        try:
            return decode(_read(path), game)
        except TableError as error:
            raise self._unusable(path, error) from None

    def _unusable(self, path: str, error: TableError) -> TableError:
        return TableError(f"cannot use {path}: {error}.\n{self._mend()}")

    def _mend(self) -> str:
        if self.folder is None:
            return "Reinstall threes-away, or in a checkout run scripts/build_tables.py."
        return f"Write it with this game's flags: threes export --format tables --out {self.folder}"


def _read(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError as error:
        raise TableError(str(error.strerror).lower()) from None


def _cached(game: Game) -> Table:
    folder = cache_folder()
    path = os.path.join(folder, file_name(game))
    with suppress(TableError):
        return decode(_read(path), game)
    from threes_away.solve.tables import solve_table

    data = encode(solve_table(game))
    try:
        os.makedirs(folder, exist_ok=True)
        write_whole(path, [data])
        sweep_drafts(folder)
    except (OSError, InputError):
        progress.notice(f"cannot keep tables in {folder}; THREES_CACHE_DIR names another folder")
    return decode(data, game)
