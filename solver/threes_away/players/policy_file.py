"""A strategy written as a table, in the columns of the CSV export, by a program in any language."""

from collections import defaultdict
from collections.abc import Hashable
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from threes_away import progress
from threes_away.errors import InputError, quoted
from threes_away.game.die import Faces
from threes_away.game.exact import Weights, fraction_of, scaled
from threes_away.game.notation import spaced
from threes_away.game.position import Position
from threes_away.game.rules import STANDARD, Rules
from threes_away.game.rules_file import parse_rules_line
from threes_away.game.scores import BUST
from threes_away.game.strategy import Strategy, always
from threes_away.game.turn import Keep, State, turn_of
from threes_away.logs.entries import dice_in
from threes_away.logs.sheets import SheetKind, sheets_in
from threes_away.players.habits import thrown_moon

ENDINGS = (".csv", ".tsv", ".txt", ".xlsx")
POLICY = SheetKind(
    lambda cells: [name for name in ("dice", "keep") if name not in map(_heading, cells)],
    "a policy has the columns score,dice,keep, as `threes export` writes them",
)
_READ = ("dice", "keep", "weight", "rules", "tie_value", "")
_DESCRIBING = ("value", "exact", "turn_over", "result", "goal", "error_bound", "strategy", "loss")
_ANY = -1  # an empty cell, or no such column. In the beat column an empty cell is no score.


class Where(NamedTuple):
    """The positions that a row is for."""

    players: int
    round: int
    seat: int
    beat: int | None
    held_by: int
    score: int
    skipped: int


class PolicyFile(Strategy):
    """Looks each keep up. `rules` of STANDARD give way to the file's own."""

    def __init__(self, path: str, rules: Rules) -> None:
        super().__init__()
        self.path, self.rules = path, rules
        self.tie_value: str | None = None
        self._rows = defaultdict[Where, dict[Faces, dict[Keep, Fraction]]](dict)
        self._keep, self._throw = lru_cache(None)(self._keep_in), lru_cache(None)(self._throw_in)
        self._where = lru_cache(None)(_where_in)
        sheet, *others = sheets_in(path, POLICY)
        if others:
            raise InputError(f"{path} has several sheets with a policy; keep just one")
        header = list(map(_heading, next(sheet.rows)[1]))
        for name in header:
            if header.count(name) > 1 and name:
                raise InputError(f"{path}: there are two columns named {quoted(name)}")
            if name not in (*Where._fields, *_READ, *_DESCRIBING):
                progress.notice(f"{path}: the column {quoted(name)} is not used")
        self._cells: tuple[str, str] | None = None
        for line, cells in progress.counting(sheet.rows, "Reading rows"):
            try:
                if any(cells[len(header) :]):
                    raise InputError("more cells than the header has; quote dice with commas")
                if any(cells) and list(map(_heading, cells[:3])) != header[:3]:
                    self._add(dict(zip(header, cells + [""] * len(header), strict=False)))
            except InputError as error:
                raise InputError(f"{path}: line {line}: {error}") from None
        if not self._rows:
            raise InputError(f"{path} has no rows under its header")
        self._shapes = list(dict.fromkeys(tuple(v == _ANY for v in each) for each in self._rows))
        self.tables = {each.players for each in self._rows} - {_ANY}  # the sizes that it names
        self._shapes.sort()  # the most particular first
        self._serving = lru_cache(maxsize=4096)(self._rows_for)

    @property
    def targets(self) -> list[int]:
        """The scores to beat that it is for, if it has no row for play without one."""
        beats = {_ANY if each.beat is None else each.beat for each in self._rows}
        return [] if _ANY in beats or self.tables else sorted(beats)

    @property
    def needs_a_cap(self) -> bool:
        """Whether all its rows are for rounds with a cap."""
        return all(each.round != _ANY for each in self._rows)

    def view(self, position: Position) -> Hashable:
        # The room decides whether a row that is missing would have gone without saying.
        return self._serving(position), position.limit - position.state.points

    def keeps(self, position: Position, throw: Faces) -> Weights[Keep]:
        for where in self._serving(position):
            if found := self._rows[where].get(throw):
                weights = dict(zip(found, scaled(found.values()).numbers, strict=True))
                if position.state.skipped and min(len(keep.faces) for keep in found) < 2:
                    break  # this row is for when there was no skip
                return Weights({keep: weight for keep, weight in weights.items() if weight})
        turn, keeps = position.turn, position.turn.keeps(position.state, throw)
        ends = {turn.outcome(turn.after(position.state, keep), position.limit) for keep in keeps}
        if moon := thrown_moon(position, throw):
            return moon
        if len(keeps) == 1 or ends == {BUST}:  # which goes without saying
            return always(keeps[0])
        place = self._place_for(position)._asdict()
        named = (
            name
            for i, name in enumerate(place)
            if not all(shape[i] for shape in self._shapes) or (name == "skipped" and place[name])
        )
        known = "".join(
            f"{name} {'(empty)' if place[name] is None else place[name]}, " for name in named
        )
        shown = sorted(position._replace(rules=self.rules).as_read(throw))
        raise InputError(f"{self.path} has no row for {known}dice {spaced(shown)}")

    def _place_for(self, position: Position) -> Where:
        """A round that has no rows borrows those of the seat most like it."""
        place, tables = _place(position), self.tables
        if place.players == 1 and tables:  # alone, it plays as the first or last seat
            seat = 1 if place.beat is None else max(tables)
            place = place._replace(players=max(tables), seat=seat, held_by=int(seat > 1))
        elif tables and place.players < max(tables) and place.players not in tables:
            progress.notice(
                f"{self.path} has no rows for play-offs among fewer players, so each seat there "
                "plays the row of the seat with as many still to throw"
            )
            seat = 1 if place.beat is None else place.seat + max(tables) - place.players
            place = place._replace(players=max(tables), seat=seat)
        return place

    def _rows_for(self, position: Position) -> tuple[Where, ...]:
        place = self._place_for(position)
        masked = (
            Where._make(_ANY if free else value for value, free in zip(place, shape, strict=True))
            for shape in self._shapes
        )
        return tuple(each for each in masked if each in self._rows)

    def _add(self, row: dict[str, str]) -> None:
        self._take_rules(row.get("rules", ""), row.get("tie_value", ""))
        where = self._where(*(row.get(name) for name in Where._fields))
        throw, weight = self._throw(row["dice"]), Fraction(1)
        if row.get("weight") and (weight := fraction_of("a weight", row["weight"].strip("[]"))) < 0:
            raise InputError("a weight cannot be below 0")
        keep, keeps = (
            self._keep(throw, row["keep"], where.skipped == 1),
            self._rows[where].setdefault(throw, {}),
        )
        if not row.get("weight") and keeps.keys() - {keep}:
            raise InputError("an earlier row keeps other dice here; a weight column would mix them")
        if weight:
            keeps[keep] = weight + (keeps.get(keep, 0) if row.get("weight") else 0)

    def _take_rules(self, rules: str, tie_value: str) -> None:
        if self._cells is None:
            self._cells, self.tie_value = (rules, tie_value), tie_value.strip("[]") or None
            own = parse_rules_line(rules) if rules else self.rules
            if self.rules not in (STANDARD, own):
                progress.notice(f"the rules given override those in {self.path}")
            self.rules = own if self.rules == STANDARD else self.rules
        elif rules and rules != self._cells[0]:
            raise InputError("this row is for other rules than the first")

    def _throw_in(self, cell: str) -> Faces:
        die = turn_of(self.rules).die
        throw = dice_in(cell, "dice", die)
        if len(throw) > self.rules.dice:
            raise InputError(f"that is {len(throw)} dice, but the game has {self.rules.dice}")
        return tuple(sorted(map(die.underside, throw) if self.rules.called_bottoms else throw))

    def _keep_in(self, throw: Faces, cell: str, skipped: bool) -> Keep:
        turn = turn_of(self.rules)
        return turn.keep(
            State(len(throw), 0, skipped=skipped), throw, dice_in(cell.lower(), "keep", turn.die)
        )


def _heading(cell: str) -> str:
    name = cell.strip().lower().replace(" ", "_")
    return "keep" if name == "kept" else name


def _where_in(*cells: str | None) -> Where:
    numbers: list[Any] = []
    for name, cell in zip(Where._fields, cells, strict=True):
        text = (cell or "").lower().removesuffix(".0").replace("false", "0").replace("true", "1")
        if text and not (text.isdecimal() and len(text) < 6):
            raise InputError(f"cannot read {quoted(cell)} in the {name} column as a whole number")
        numbers.append(int(text) if text else None if name == "beat" and cell == "" else _ANY)
    return Where(*numbers)


def _place(position: Position) -> Where:
    """A policy has no rows for a match, so there it plays as if it were alone."""
    game, standing, state = position.game, position.standing, position.state
    players, seat = (game.players, standing.seat) if game.has_tables else (1, 1)
    facing = standing.beat, standing.held_by
    return Where(players, game.number or 0, seat, *facing, state.points, int(state.skipped))
