"""The forms in which games are written down: a log, a list of scores or a grid of them."""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import NamedTuple

from threes_away import progress
from threes_away.errors import quoted
from threes_away.game.game import turn_of
from threes_away.game.rules import Rules
from threes_away.logs.entries import games_in
from threes_away.logs.faults import Faults
from threes_away.logs.grid.columns import heads_a_grid
from threes_away.logs.grid.games import GridGames
from threes_away.logs.grid.rows import grids_in, unreadable_cells
from threes_away.logs.headings import LOG, missing_from_a_list
from threes_away.logs.replay_game import LoggedGame, game_at_its_start
from threes_away.logs.sheets import Sheet, SheetKind
from threes_away.logs.table_size import sized_games

_SCORES = SheetKind(
    missing_from_a_list,
    "a score sheet begins with game,player,score, or has a column for each player, "
    "as in Game,Ann,Ben",
    heads_a_grid,
)
FORMS = (LOG, _SCORES)


class GamesRead(NamedTuple):
    """The games in one table, whatever its form."""

    games: Iterable[LoggedGame]
    named_first: list[str]  # the players whom a grid's header names


def read_games(
    sheet: Sheet, rules_for: Callable[[str], Rules], players: int | None, faults: Faults
) -> GamesRead:
    """A table's games, ready to be replayed. `players` serves where it does not say."""
    header = next(sheet.rows)
    sheet = sheet._replace(rows=chain([header], sheet.rows))
    if not missing_from_a_list(header[1]):
        return GamesRead(sized_games(games_in(sheet), rules_for, players), [])
    grids, rules = list(grids_in(sheet)), rules_for("")
    game_at_its_start(rules, 2)  # which refuses what is past the limits
    unreadable = [fault for grid in grids for fault in unreadable_cells(grid, turn_of(rules))]
    for fault in unreadable:
        faults.add(sheet.name, fault)
    if unreadable:
        return GamesRead([], [])
    coming = (game for grid in grids for game in GridGames(grid, rules, players, sheet.name))
    games = list(progress.counting(coming, "Reading games"))
    seated = {entry.player for game in games for entry in game.entries}
    named = [name for grid in grids for name in grid.players]
    for name in (name for name in named if games and name not in seated):
        progress.notice(f"{sheet.name}: the column {quoted(name)} is not used, as it is empty")
    return GamesRead(games, [name for name in named if name in seated])
