"""Recognise the column headings of a log of throws or a list of scores."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from threes_away.errors import InputError
from threes_away.messages import quoted
from threes_away.spreadsheets import SheetKind

REQUIRED = ("game", "player", "dice", "kept")
_OWN_THROWS = ("dice", "kept")  # enough in a log that states its positions
_IN_A_LIST = ("game", "player", "score")
_MAY_BE_IN_A_LIST = (*_IN_A_LIST, "round", "players", "rules", "goal")
# The headings for each field of an entry. The first is the usual one, and wins over the others.
NAMES = {
    "game": ("game", "game no", "game number", "game id", "gameid", "hand"),
    "round": ("round", "round no", "round number"),
    "player": ("player", "name", "player name", "who"),
    "dice": ("dice", "roll", "rolled", "throw", "thrown", "dice rolled", "dice thrown"),
    "kept": ("kept", "keep", "held", "hold", "set aside", "dice kept", "kept dice", "kept so far"),
    "score": ("score", "final score", "final", "total", "total score", "totalscore", "result"),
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
_FACT_NAMED = {name: fact for fact, names in NAMES.items() for name in names}
_ALSO_A_SCORE = ("scores", "points", "pts")  # only without dice, or they may be one throw's points
WINNER = ("winner", "winners", "won by", "who won", "won", "win", "is winner", "result", "outcome")
WON = ("1", "w", "won", "win", "winner", "y", "yes", "true", "✓", "✔")
LOST = ("0", "l", "lost", "loss", "lose", "n", "no", "false")
_TOTAL = re.compile(
    r"(.* )?((sub)?totals?|balances?|antes|pots|wins|winnings|losses|average|avg)( .*)?"
    r"|sum|net|mean|games (won|played)"  # only alone, since they may be part of a name
    r"|(best|worst|lowest|highest)( score)?|seats?|table|order|rank|position|place|stakes?|pot|paid"
)
_ONE_DIE = {
    "dice": re.compile(r"(d|die|dice|roll|throw) ?[0-9]+"),
    "kept": re.compile(r"(k|kept|keep|held|hold)( die)? ?[0-9]+"),
}


class Header(NamedTuple):
    """The layout of a log or a list of scores: which columns hold each field, such as "player".

    The "dice" and "kept" fields may each span several columns, with one die in each.
    """

    places: dict[str, list[int]]  # the column indices, by field
    unused: dict[int, str]  # the headings that were not recognised, by index
    unnamed: list[int]  # the columns with no heading
    width: int

    @property
    def is_a_list(self) -> bool:
        """Whether the file is a list of final scores, which has no column for the dice thrown."""
        return "dice" not in self.places


def missing_from(cells: list[str]) -> list[str]:
    """Return the columns that a log needs but the header row `cells` lacks, such as ["kept"]."""
    found = _candidates(cells)
    needed = _OWN_THROWS if found["seat"] or found["beat"] else REQUIRED
    return [fact for fact in needed if not found[fact]]


def missing_from_a_list(cells: list[str]) -> list[str]:
    """Return the columns that a list of scores needs but the header row `cells` lacks.

    A list needs "player", "score", and "game" or "round". If the row has a heading for the dice
    thrown or kept, it is checked as the header of a log instead.
    """
    found = facts_named(cells)
    if found & set(_OWN_THROWS):  # then it is meant for a log
        return missing_from(cells)
    found |= {"game"} if "round" in found else set()
    return [fact for fact in _IN_A_LIST if fact not in found]


def facts_named(cells: list[str]) -> set[str]:
    """Return the fields, such as "game" or "dice", for which this row has a heading."""
    return {fact for fact, options in _candidates(cells).items() if options}


@lru_cache(maxsize=1024)
def is_a_total(cell: str) -> bool:
    """Return whether a heading marks something other than scores, such as Total, Best or Seat."""
    return bool(_TOTAL.fullmatch(plain_heading(cell)))


LOG = SheetKind(missing_from, "a log begins with the line game,round,player,dice,kept")


def headings_over_won_or_lost(rows: list[list[str]]) -> set[str]:
    """Return the headings of the columns that only say who won, with marks such as 1/0 or W/L.

    The first of `rows` is the header.
    """
    header, *below = rows
    marks, found = {*WON, *LOST, "tie", "t", "draw"}, set()
    turns = [row for row in below if row != header and not any(map(is_a_total, row))]
    for index, heading in enumerate(header):
        cells = {row[index].casefold().removesuffix(".0") for row in turns if row[index:]} - {""}
        if cells and cells <= marks:
            found.add(heading)
    return found


def parse_header(cells: list[str], won_or_lost: set[str]) -> Header:
    """Parse a header row. Raise InputError if two columns could hold the same required field.

    `won_or_lost` has the headings of columns that hold only won/lost marks, such as 1 and 0. Such a
    column may be headed "Result", like a score. It is read as the score only if no other column
    could be.
    """
    places, candidates = {}, _candidates(cells)
    scores = [each for each in candidates["score"] if cells[each[0]] not in won_or_lost]
    candidates["score"] = scores or candidates["score"]
    needed = REQUIRED if candidates["dice"] else _IN_A_LIST
    for fact in NAMES if candidates["dice"] else _MAY_BE_IN_A_LIST:
        options = candidates[fact]
        own = [each for each in options if plain_heading(cells[each[0]]) == NAMES[fact][0]]
        options = own or options
        if len(options) > 1 and (fact in needed or (own and fact in ("round", "rules"))):
            first, second, *_ = (quoted(cells[each[0]]) for each in options)
            raise InputError(
                f"there are two columns named {fact}: rename one"
                if own
                else f"the {fact} could be in the column {first} or the column {second}: "
                f"change the right one's heading to '{fact}'"
            )
        if len(options) == 1:
            places[fact] = options[0]
    if not candidates["dice"]:
        winners = ([i] for i, cell in enumerate(cells) if plain_heading(cell) in WINNER)
        if won := next((each for each in winners if each not in places.values()), None):
            places["won"] = won
    used = {index for each in places.values() for index in each}
    others = [index for index in range(len(cells)) if index not in used]
    unused = {index: cells[index] for index in others if cells[index]}
    return Header(places, unused, [index for index in others if not cells[index]], len(cells))


def _candidates(cells: list[str]) -> dict[str, list[list[int]]]:
    """Map each field, such as "dice", to the places in a header row that could hold it.

    A place is a list of column indices. It has several if there is a column for each die. For
    example, in the header "roll,d1,d2" the places for "dice" are [0] and [1, 2].
    """
    names, found = list(map(plain_heading, cells)), defaultdict[str, list[list[int]]](list)
    for index, name in enumerate(names):
        if name in _FACT_NAMED:
            found[_FACT_NAMED[name]].append([index])
    for fact, pattern in _ONE_DIE.items():
        if run := [index for index, name in enumerate(names) if pattern.fullmatch(name)]:
            found[fact].append(run)
    if not found["dice"]:
        found["score"] += [[index] for index, name in enumerate(names) if name in _ALSO_A_SCORE]
    return found


@lru_cache(maxsize=1024)
def plain_heading(cell: str) -> str:
    """Return a heading's words in lower case, so that "Game #" and "game" compare equal."""
    return " ".join(re.findall(r"[^\W_]+", cell.lower()))
