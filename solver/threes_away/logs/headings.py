"""What the columns of a log, or of a list of scores, may be called."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from threes_away.errors import InputError, quoted
from threes_away.logs.sheets import SheetKind

REQUIRED = ("game", "player", "dice", "kept")
_OWN_THROWS = ("dice", "kept")  # enough in a log that states its positions
_IN_A_LIST = ("game", "player", "score")
_MAY_BE_IN_A_LIST = (*_IN_A_LIST, "round", "players", "rules", "goal")
# The first name for each is its own, and wins over the others.
NAMES = {
    "game": ("game", "game no", "game number", "hand"),
    "round": ("round", "round no", "round number"),
    "player": ("player", "name", "player name", "who"),
    "dice": ("dice", "roll", "rolled", "throw", "thrown", "dice rolled", "dice thrown"),
    "kept": ("kept", "keep", "held", "hold", "set aside", "dice kept", "kept dice", "kept so far"),
    "score": ("score", "final score", "final", "total", "result"),
    "players": ("threes players", "players"),
    "seat": ("seat", "position"),
    "beat": ("beat", "to beat", "score to beat", "target"),
    "held_by": ("held by",),
    "tied": ("tied",),
    "at_table": ("at table",),
    "pot": ("pot",),
    "rules": ("threes rules",),
    "goal": ("threes goal",),
}
_ALSO_A_SCORE = ("scores", "points", "pts")  # only where there are no dice that they could be of
_TOTAL = re.compile(
    r"(.* )?((sub)?totals?|balances?|antes|pots|wins|winnings|losses|average|avg)( .*)?"
    r"|sum|net|mean|games won"  # only alone, since they may be part of a name
)
_ONE_DIE = {
    "dice": re.compile(r"(d|die|dice|roll|throw) ?[0-9]+"),
    "kept": re.compile(r"(k|kept|keep|held|hold)( die)? ?[0-9]+"),
}


class Header(NamedTuple):
    """Where each fact is. The throw and the keep may have a column for each die."""

    places: dict[str, list[int]]
    unused: dict[int, str]
    unnamed: list[int]
    width: int

    @property
    def is_a_list(self) -> bool:
        """Whether the rows have only final scores."""
        return "dice" not in self.places


def missing_from(cells: list[str]) -> list[str]:
    """The columns that these cells would need to be a header."""
    found = _candidates(cells)
    needed = _OWN_THROWS if found["seat"] or found["beat"] else REQUIRED
    return [fact for fact in needed if not found[fact]]


def missing_from_a_list(cells: list[str]) -> list[str]:
    """The columns that these cells would need to head a list of final scores."""
    found = facts_named(cells)
    if found & set(_OWN_THROWS):  # then it is meant for a log
        return missing_from(cells)
    return [fact for fact in _IN_A_LIST if fact not in found]


def facts_named(cells: list[str]) -> set[str]:
    """The facts for which some cell could be the heading."""
    return {fact for fact, options in _candidates(cells).items() if options}


@lru_cache(maxsize=1024)
def is_a_total(cell: str) -> bool:
    """Whether a cell heads a row or a column that sums up others."""
    return bool(_TOTAL.fullmatch(plain_heading(cell)))


LOG = SheetKind(missing_from, "a log begins with the line game,round,player,dice,kept")


def header_of(cells: list[str]) -> Header:
    """The header, unless two of its columns could hold the same fact."""
    places, candidates = {}, _candidates(cells)
    needed = REQUIRED if candidates["dice"] else _IN_A_LIST
    for fact in NAMES if candidates["dice"] else _MAY_BE_IN_A_LIST:
        options = candidates[fact]
        own = [each for each in options if plain_heading(cells[each[0]]) == NAMES[fact][0]]
        options = own or options
        if len(options) > 1 and (fact in needed or (own and fact in ("round", "rules"))):
            first, second, *_ = (quoted(cells[each[0]]) for each in options)
            raise InputError(
                f"there are two columns named {fact}"
                if own
                else f"the {fact} could be in {first} or in {second}: name the right one {fact}"
            )
        if len(options) == 1:
            places[fact] = options[0]
    used = {index for each in places.values() for index in each}
    others = [index for index in range(len(cells)) if index not in used]
    unused = {index: cells[index] for index in others if cells[index]}
    return Header(places, unused, [index for index in others if not cells[index]], len(cells))


def _candidates(cells: list[str]) -> dict[str, list[list[int]]]:
    """For each fact, every column or run of columns that could hold it."""
    names, found = list(map(plain_heading, cells)), defaultdict[str, list[list[int]]](list)
    for fact, known in NAMES.items():
        found[fact] += [[index] for index, name in enumerate(names) if name in known]
    for fact, pattern in _ONE_DIE.items():
        if run := [index for index, name in enumerate(names) if pattern.fullmatch(name)]:
            found[fact].append(run)
    if not found["dice"]:
        found["score"] += [[index] for index, name in enumerate(names) if name in _ALSO_A_SCORE]
    return found


@lru_cache(maxsize=1024)
def plain_heading(cell: str) -> str:
    """A heading's words, in lower case."""
    return " ".join(re.findall(r"[^\W_]+", cell.lower()))
