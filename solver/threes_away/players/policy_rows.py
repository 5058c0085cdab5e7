"""Reading a policy file's rows: where each holds, and what it keeps there."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import cache, lru_cache
from operator import eq, itemgetter
from typing import Any, NamedTuple

from threes_away import progress
from threes_away.errors import InputError, counted, quoted
from threes_away.game.die import Faces
from threes_away.game.exact import parse_fraction
from threes_away.game.game import turn_of
from threes_away.game.points_turn import PointsTurn, by_points
from threes_away.game.rules import Rules
from threes_away.game.turn import Keep, State
from threes_away.logs.entries import parse_dice
from threes_away.logs.faults import Faults
from threes_away.logs.file_rules import RulesGiven
from threes_away.logs.sheets import UNSAVED, SheetKind, read_sheets, unsaved_formula

ANY = -(10**10)  # an empty cell, or no such column. In the beat column an empty cell is no score.
POLICY = SheetKind(
    lambda cells: [name for name in ("dice", "keep") if name not in _headings(cells)],
    "a policy has the columns score,dice,keep, as `threes export` writes them",
)
_DESCRIBING = (
    "value",
    "exact",
    "turn_over",
    "result",
    "goal",
    "error_bound",
    "strategy",
    "loss",
    "payoff",
)


class Where(NamedTuple):
    """The positions that a row is for."""

    players: int
    round: int
    seat: int
    beat: int | None
    held_by: int
    score: int | None
    skipped: int
    kept: Faces | int  # the dice aside


_COLUMNS = (*Where._fields, "dice", "keep", "weight", "rules", "tie_value")  # that are read


class Choice(NamedTuple):
    """The keeps from one throw, with their weights, and the first line that gives one."""

    line: int
    weights: Mapping[Keep, Fraction | int]


class PolicyRows:
    """A file's rows, by where they hold and then by the throw as it counts."""

    def __init__(self, path: str, given: RulesGiven) -> None:
        self.path, self._given = path, given
        self.choices: dict[Where, dict[Faces, Choice]] = {}
        self._first_rules: str | None = None
        self._where, self._move = cache(self._where_in), cache(self._move_in)
        sheet, *others = read_sheets(path, POLICY)
        if others:
            raise InputError(f"{path} has several sheets with a policy; keep just one")
        _, written = next(sheet.rows)
        header = self._checked(_headings(written))
        width, first_headings = len(header), list(map(_heading, written[:3]))
        # Each row is padded past the header's end with a None, for any column that it lacks.
        columns = itemgetter(*(header.index(name) if name in header else -1 for name in _COLUMNS))
        padding = [*[""] * width, None]
        with Faults() as faults:
            for line, cells in progress.counting(sheet.rows, "Reading rows"):
                try:
                    if any(cells[width:]):
                        raise InputError("more cells than the header has; quote dice with commas")
                    if any(cells) and not all(map(eq, map(_heading, cells), first_headings)):
                        self._add(line, columns(cells + padding))
                except InputError as error:
                    faults.add(path, f"line {line}: {error}")
        if not self.choices:
            raise InputError(f"{path} has no rows under its header")

    def _checked(self, header: list[str]) -> list[str]:
        for name in filter(None, header):
            if header.count(name) > 1:
                raise InputError(f"{self.path}: there are two columns named {quoted(name)}")
            if name not in (*_COLUMNS, *_DESCRIBING):
                progress.notice(f"{self.path}: the column {quoted(name)} is not used")
        return header

    def _add(self, line: int, row: tuple[Any, ...]) -> None:
        """`row` has the cell in each of `_COLUMNS`, or None."""
        if UNSAVED in row:
            raise InputError(unsaved_formula(_COLUMNS[row.index(UNSAVED)]))
        dice, kept, weight, rules, tie_value = row[-5:]
        if self._first_rules is None:
            self.rules: Rules = self._given.merged_with(rules or "", "policy")
            self.tie_value = _number_text(tie_value or "") or None
            self._first_rules = rules or ""
        elif rules and rules != self._first_rules:
            raise InputError("this row is for other rules than the first")
        where = self._where(row[:-5])
        throw, alone = self._move(dice, kept, where.skipped == 1)
        choices = self.choices.setdefault(where, {})
        if weight or throw in choices:
            [keep] = alone
            choices[throw] = _mixed_in(choices.get(throw, Choice(line, {})), keep, weight)
        else:
            choices[throw] = Choice(line, alone)

    def _where_in(self, cells: tuple[str | None, ...]) -> Where:
        *numbers, kept = cells
        aside = tuple(sorted(parse_dice(kept, "kept", turn_of(self.rules).die))) if kept else ANY
        return Where._make([*map(_number_in, Where._fields, numbers), aside])

    def _move_in(self, dice: str, kept: str, skipped: bool) -> tuple[Faces, Mapping[Keep, int]]:
        """A throw, and the weights of its keep alone, which many rows share."""
        turn, throw = turn_of(self.rules), self._throw_in(dice)
        faces = throw if kept.lower() == "all" else parse_dice(kept.lower(), "keep", turn.die)
        return throw, {turn.keep(State(len(throw), 0, skipped=skipped), throw, faces): 1}

    def _throw_in(self, cell: str) -> Faces:
        die = turn_of(self.rules).die
        throw = parse_dice(cell, "dice", die)
        if len(throw) > self.rules.dice:
            dice = counted(len(throw), "die")
            raise InputError(f"that is {dice}, but the game has {self.rules.dice}")
        return tuple(sorted(map(die.underside, throw) if self.rules.called_bottoms else throw))


def _mixed_in(choice: Choice, keep: Keep, cell: str | None) -> Choice:
    """A choice with one more row, whose weight is in this cell."""
    weights = dict(choice.weights)
    if not cell:
        if weights.keys() - {keep}:
            raise InputError(
                f"an earlier row keeps other dice here, on line {choice.line}; "
                "a weight column would mix them"
            )
        weights[keep] = 1
    elif (weight := parse_fraction("a weight", _number_text(cell))) < 0:
        raise InputError("a weight cannot be below 0")
    elif weight:
        weights[keep] = weights.get(keep, 0) + weight
    return Choice(choice.line, weights)


def why_it_never_fits(where: Where, left: int, rules: Rules) -> str | None:
    """The reason why no position is like this, if none is."""
    turn = turn_of(rules)
    if isinstance(where.kept, tuple) and len(where.kept) + left != rules.dice:
        return f"the game has {counted(rules.dice, 'die')}"
    if where.score != ANY and not isinstance(turn, PointsTurn):
        return "a scoring has no points aside: name the dice in a kept column"
    if where.score != ANY and where.score not in by_points(turn).possible_points(rules.dice - left):
        return f"{counted(rules.dice - left, 'die')} aside cannot be worth {where.score}"
    if where.seat == 0 or where.players in (0, 1) or ANY != where.players < where.seat:
        return "there is no such seat"
    if where.beat not in (None, ANY) and where.beat not in turn.scores:
        return f"no turn scores {where.beat}"
    if where.seat == 1 and where.beat not in (None, ANY):
        return "seat 1 has no score to beat"
    if where.seat > 1 and where.beat is None and rules.progressive == "none":
        return f"seat {where.seat} has a score to beat"
    if ANY != where.seat <= where.held_by or (where.beat is None and where.held_by > 0):
        return f"{where.held_by} cannot hold the score there"
    if where.skipped > 0 and not rules.skip:
        return "these rules have no skip"
    if where.round > 0 and rules.progressive == "none":
        return "these rules have no caps"
    return None


def _number_text(cell: str) -> str:
    """A number without an export's brackets, and with a point for a decimal comma."""
    if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", cell):
        raise InputError(f"{quoted(cell)} could be thousands or decimals: write it with no comma")
    return cell.strip("[]").replace(",", ".")


@lru_cache(maxsize=1024)
def _heading(cell: str) -> str:
    return cell.strip().lower().replace(" ", "_")


def _headings(cells: list[str]) -> list[str]:
    """`kept` is the dice aside, unless it stands in for a `keep` that is missing."""
    names = list(map(_heading, cells))
    return names if "keep" in names else ["keep" if name == "kept" else name for name in names]


def _number_in(name: str, cell: str | None) -> int | None:
    text = (cell or "").lower().removesuffix(".0").replace("false", "0").replace("true", "1")
    digits = text.removeprefix("-") if name == "beat" else text
    if text and not (digits.isdecimal() and len(digits) <= 10):
        raise InputError(f"cannot read {quoted(cell)} in the {name} column as a whole number")
    return int(text) if text else None if name == "beat" and cell == "" else ANY
