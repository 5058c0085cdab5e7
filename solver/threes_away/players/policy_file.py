"""A strategy written as a table, in the columns of the CSV export, by a program in any language."""

from collections.abc import Hashable
from fractions import Fraction
from functools import lru_cache

from threes_away import progress
from threes_away.errors import InputError, counted
from threes_away.game.die import Faces
from threes_away.game.exact import Weights, scaled
from threes_away.game.match import is_match
from threes_away.game.notation import bracketed, spaced
from threes_away.game.position import Position
from threes_away.game.scores import BUST
from threes_away.game.strategy import Answers, Strategy, always
from threes_away.game.turn import Keep
from threes_away.logs.file_rules import RulesGiven
from threes_away.players.habits import thrown_moon
from threes_away.players.policy_rows import ANY, Choice, PolicyRows, Where, why_it_never_fits

ENDINGS = (".csv", ".tsv", ".txt", ".xlsx")


class PolicyFile(Strategy):
    """Looks each keep up. Of two rows that fit, the one that says more of the position wins."""

    may_mix = True

    def __init__(self, path: str, given: RulesGiven) -> None:
        super().__init__()
        rows = PolicyRows(path, given)
        self.path, self.rules, self.tie_value = path, rows.rules, rows.tie_value
        self._choices = rows.choices
        self._shapes = sorted({tuple(v == ANY for v in where) for where in self._choices}, key=sum)
        self._serving = lru_cache(maxsize=4096)(self._rows_for)
        self.tables = {where.players for where in self._choices} - {ANY}  # the sizes that it names
        self.counts_holders = any(where.held_by > 2 for where in self._choices)
        self.follows_the_dice = any(where.kept != ANY for where in self._choices)
        self._note_rows_that_never_fit()

    @property
    def targets(self) -> list[int]:
        """The scores to beat that the file is for, if it has no row for play without one."""
        beats = {ANY if where.beat is None else where.beat for where in self._choices}
        return [] if ANY in beats or self.tables else sorted(beats)

    @property
    def needs_a_cap(self) -> bool:
        """Whether all the rows are for rounds with a cap."""
        return all(where.round != ANY for where in self._choices)

    def view(self, position: Position) -> Hashable:
        # The room decides whether a row that is missing would have gone without saying.
        return self._serving(position), position.limit - position.state.points, position.state.aside

    def keeps(self, position: Position, throw: Faces) -> Weights[Keep]:
        return self._keeps(position, self._serving(position), throw)

    def ask_all(self, position: Position) -> Answers:
        throws, serving = position.turn.die.throws(position.state.left), self._serving(position)
        return Answers(throws, [self._keeps(position, serving, throw) for throw in throws])

    def _keeps(self, position: Position, serving: tuple[Where, ...], throw: Faces) -> Weights[Keep]:
        found = self._choice(position, serving, throw)
        # A row with no word of skips may keep too few dice to serve after one.
        if found and not (position.state.skipped and min(len(k.faces) for k in found.weights) < 2):
            if len(found.weights) == 1:
                return always(*found.weights)
            return Weights(
                dict(zip(found.weights, scaled(found.weights.values()).numbers, strict=True))
            )
        if moon := thrown_moon(position, throw):
            return moon
        keeps = position.turn.keeps(position.state, throw)
        if len(keeps) == 1 or all(position.after(keep).outcome == BUST for keep in keeps):
            return always(keeps[0])  # which goes without saying
        raise InputError(f"{self.path} has no row for {self._describe(position, throw)}")

    def _choice(
        self, position: Position, serving: tuple[Where, ...], throw: Faces
    ) -> Choice | None:
        first = None
        for where in serving:
            if not ((choice := self._choices[where].get(throw)) and choice.weights):
                continue
            if first is None:
                first_where, first = where, choice
            elif _says_more(where, first_where) and _shares(choice) != _shares(first):
                one, other = sorted([first.line, choice.line])
                raise InputError(
                    f"{self.path}: line {one} and line {other} both fit "
                    f"{self._describe(position, throw)}, but keep different dice"
                )
        return first

    def _describe(self, position: Position, throw: Faces) -> str:
        """A position and a throw, in the columns that the file has."""
        parts = []
        for column, (name, value) in enumerate(self._place_for(position)._asdict().items()):
            if not all(shape[column] for shape in self._shapes) or (name == "skipped" and value):
                shown_as = bracketed(value) if isinstance(value, tuple) else value
                parts.append(f"{name} {'(empty)' if value is None else shown_as}")
        shown = sorted(position._replace(rules=self.rules).as_read(throw))
        return ", ".join([*parts, f"dice {spaced(shown)}"])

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
        """The rows that fit, the most particular first. An export's 2 holders stand for more."""
        place, found = self._place_for(position), list[Where]()
        counted_by = position.game.stored_as(position.standing).held_by
        places = [place]
        if counted_by < place.held_by > 2:
            places.append(place._replace(held_by=counted_by))
        for shape in self._shapes:
            for each in places:
                where = Where._make(
                    [ANY if free else v for v, free in zip(each, shape, strict=True)]
                )
                if where in self._choices and where not in found:
                    found.append(where)
        return tuple(found)

    def _note_rows_that_never_fit(self) -> None:
        reason, never = lru_cache(None)(why_it_never_fits), []
        for where, choices in self._choices.items():
            why = {left: reason(where, left, self.rules) for left in set(map(len, choices))}
            never += [(c.line, why[len(throw)]) for throw, c in choices.items() if why[len(throw)]]
        if never:
            (line, cause), others = min(never), len(never) - 1
            more = f"; nor can {counted(others, 'other row')}" if others else ""
            progress.notice(f"{self.path}: line {line} can never fit, as {cause}{more}")


def _says_more(where: Where, other: Where) -> bool:
    """Whether it fills in a column that the other leaves empty."""
    return any(theirs == ANY != own for own, theirs in zip(where, other, strict=True))


def _shares(choice: Choice) -> dict[Keep, Fraction]:
    total = sum(choice.weights.values())
    return {keep: Fraction(weight) / total for keep, weight in choice.weights.items()}


def _place(position: Position) -> Where:
    """A policy has no rows for a match, so there it plays as if it were alone."""
    game, standing, state = position.game, position.standing, position.state
    players, seat = (1, 1) if is_match(game) else (game.players, standing.seat)
    facing, aside = (standing.beat, standing.held_by), ANY if state.aside is None else state.aside
    score = game.turn.score_at(state)
    return Where(players, game.number or 0, seat, *facing, score, int(state.skipped), aside)
