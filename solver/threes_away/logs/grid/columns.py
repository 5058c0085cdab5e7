"""A grid's header, and which of its columns are players."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from threes_away import progress
from threes_away.errors import InputError, quoted
from threes_away.logs.entries import plain_name
from threes_away.logs.final_scores import outcome_named
from threes_away.logs.headings import NAMES, facts_named, is_a_total, plain_heading
from threes_away.logs.sheets import UNSAVED

_GAME = (*NAMES["game"], "games", "game nr", "game id", "hand no", "match", "deal")
_ROUND = (*NAMES["round"], "rounds", "round nr", "rd", "rnd")
_CORNER = (*NAMES["player"], "players", "names", "", "no", "nr", "num", "number", "row", "id")
_NO_PLAYER = re.compile(
    r"(.* )?(dates?|time|notes?|comments?|remarks?|winners?|pot|stakes?|results?)"
    r"|day|night|evening|week|when|where|venue|place|table|seat|first|starter"
    r"|(winning|final|best|top|low|lowest|high|highest)( score)?|scores?|won( by)?|paid|to beat"
    r"|cap|tied?|replay|(threes )?(rules|goal|players)|unnamed \d+|index"
)
_ANY_NUMBER = re.compile(r"\(?[-+]?\d+([.,]\d+)?(e[-+]?\d+)?\)?( ?pts| ?points)?", re.IGNORECASE)
_A_ROUND = re.compile(r"(game|round|hand|g|r) ?\d+")


class Columns(NamedTuple):
    """Where a grid has its labels and its players."""

    game: int | None
    round: int | None  # or any other column that numbers the rows
    players: dict[int, str]


def heads_a_grid(cells: list[str], below: Iterable[list[str]]) -> bool:
    """Whether a row names players, with their scores under it. A title has none under it."""
    names, facts = _names_in(cells), facts_named(cells)
    if len(names) < 2 or facts & {"dice", "kept"} or facts >= {"player", "score"}:
        return False
    has_numbers = any(isinstance(outcome_named(cell), int) for cell in cells[1:])
    if has_numbers or all(outcome_named(name) is not None for name in names.values()):
        return False
    first = next((row for row in below if sum(map(bool, row)) > 1), [])
    scores = sum(_is_a_score(cell) for index, cell in enumerate(first) if index in names)
    has_labels = any(plain_heading(cell) in (*_GAME, *_ROUND) for cell in cells)
    if has_labels and not (first and first[0].isalpha()):  # as a title's "Players,3" would be
        return bool(scores) or not first
    return scores > 1


def columns_of(header: list[str], rows: list[list[str]], source: str) -> Columns:
    """The columns, from their headings and their cells. Each that is not used gets a notice."""
    game, round = (_only(header, names) for names in (_GAME, _ROUND))
    filled = defaultdict[int, list[str]](list)
    for row in rows:
        for index, cell in enumerate(row):
            if cell:
                filled[index].append(cell)
    if game is None and round is None and _numbers_the_rows(header[0], filled.get(0, []), source):
        round = 0
    names = {index: name for index, name in _names_in(header).items() if index != round}
    if sum(bool(_A_ROUND.fullmatch(plain_heading(name))) for name in names.values()) > 1:
        raise InputError("the players must be across the top, with a row for each round")
    of_text = {index for index, cells in filled.items() if not any(map(_is_a_score, cells))}
    players = {index: name for index, name in names.items() if index not in of_text}
    for index in sorted(filled.keys() - {game, round, *players}):
        if heading := header[index] if index < len(header) else "":
            why = ", as it has no scores" if index in names else ""
            progress.notice(f"{source}: the column {quoted(heading)} is not used{why}")
        elif index in of_text or index < min(names, default=0):
            progress.notice(f"{source}: column {index + 1} is not used, as it has no heading")
        else:
            raise InputError(f"column {index + 1} has scores but no heading: name it")
    _check_players(list(players.values()))
    return Columns(game, round, players)


def _numbers_the_rows(heading: str, cells: list[str], source: str) -> bool:
    """Whether the first column does so, under a heading that is not Game or Round."""
    if plain_heading(heading) in _CORNER or heading.isdecimal():
        return True
    if counts_up := _is_a_name(heading) and _counts_up(cells):
        progress.notice(
            f"{source}: the column {quoted(heading)} counts up, so it is taken to number the "
            "rows; if it is a player, put a Game column before it"
        )
    return counts_up


def _names_in(cells: list[str]) -> dict[int, str]:
    return {index: plain_name(cell) for index, cell in enumerate(cells) if _is_a_name(cell)}


def _is_a_name(cell: str) -> bool:
    heading = plain_heading(cell)
    if not heading:  # such as #, though a picture can be a name
        return not cell.isascii() and outcome_named(cell) is None
    is_known = heading in (*_GAME, *_ROUND, *_CORNER) or _NO_PLAYER.fullmatch(heading)
    return not (is_known or is_a_total(cell) or heading.isdecimal() or cell == UNSAVED)


def _is_a_score(cell: str) -> bool:
    """Whether a cell may be meant as one. A bad number must not pass for a note."""
    return cell == UNSAVED or outcome_named(cell) is not None or bool(_ANY_NUMBER.fullmatch(cell))


def _only(header: list[str], names: tuple[str, ...]) -> int | None:
    found = [index for index, cell in enumerate(header) if plain_heading(cell) in names]
    if found[1:]:
        first, second, *_ = (quoted(header[index]) for index in found)
        raise InputError(f"the {names[0]} could be in {first} or in {second}: keep one of them")
    return found[0] if found else None


def _counts_up(cells: list[str]) -> bool:
    """Whether cells run 1, 2, 2, 3 and so on, perhaps from 1 again, as no player's scores do."""
    numbers = [number for number in map(outcome_named, cells) if isinstance(number, int)]
    in_step = all(after in (before, before + 1, 1) for before, after in pairwise(numbers))
    return numbers[:1] == [1] and max(numbers) >= 3 and in_step


def _check_players(names: list[str]) -> None:
    if len(names) < 2:
        raise InputError("a grid needs a column of scores for each of two players or more")
    folded = [name.casefold() for name in names]
    for name in (name for name in names if folded.count(name.casefold()) > 1):
        raise InputError(f"there are two columns named {name}: give each player their own name")
