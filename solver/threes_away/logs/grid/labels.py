"""Holding a grid's labels to what the rules make of its rows."""

import re

from threes_away.errors import InputError, option, quoted
from threes_away.logs.grid.rows import GridRow

_REPLAY = re.compile(r"\b(re-?play|play[- ]?off|tie([- ]?break(er)?)?|again|cont(inued)?)\b|^\"$")
_NUMBERED = re.compile(r"(?:game|round|hand|match|[gr])? ?#?(\d{1,9})\.? ?[a-z]?")


class Labels:
    """Takes each row in turn.

    A round column may count within each game, count all rows, or name the games. It must keep to
    one of these ways.
    """

    def __init__(self, is_match: bool) -> None:
        self._is_match, self._game, self._are_numbered = is_match, "", False
        self._ways = {"within a game", "all rows", "games"}
        self._last_number: int | None = None  # in the round column
        self._rows_since = 0  # that number

    def check(self, row: GridRow, round: int, above: GridRow | None) -> None:
        """Refuse a row whose labels deny that it is this round of a game."""
        for label, agrees in ((row.game, self._game_agrees), (row.round, self._round_agrees)):
            if self._are_numbered and _is_just_words(label.casefold()):
                raise InputError(
                    f"{quoted(label)} is not a number, as the labels above are: "
                    "number the row, or if it is no round, head it Total"
                )
            if not agrees(label.casefold(), round):
                raise InputError(self._disagreement(label, round, above))
        labels = [label.casefold() for label in (row.game, row.round) if label]
        self._are_numbered |= bool(labels) and all(map(_number_in, labels))

    def _game_agrees(self, label: str, round: int) -> bool:
        game = _number_in(label) or label
        if round == 1:
            before, self._game = self._game, game
            return not label or (game != before and not _only_says_replay(label))
        self._game = self._game or ("" if _only_says_replay(label) else game)
        return game in ("", self._game) or _only_says_replay(label)

    def _round_agrees(self, label: str, round: int) -> bool:
        self._rows_since += 1
        if not (digits := _number_in(label)) or _REPLAY.search(label):
            return round > 1 or not _only_says_replay(label)
        number, last, is_new = int(digits), self._last_number, round == 1
        if number != round:
            self._ways.discard("within a game")
        if last is not None:
            starts_again = is_new and number == 1 < last
            if not (last < number <= last + self._rows_since or starts_again):
                self._ways.discard("all rows")
            if (number == last) == is_new:
                self._ways.discard("games")
        self._last_number, self._rows_since = number, 0
        return bool(self._ways)

    def _disagreement(self, label: str, round: int, above: GridRow | None) -> str:
        rule = option("rounds" if self._is_match else "ties")
        if round == 1:
            why = f"the one before ended on line {above.line}" if above else "it is the first"
            meant = f"begins a new game, since {why}"
        elif self._is_match:
            meant = f"is round {round} of the same match"
        else:
            meant = f"is a replay, since nobody won on line {above and above.line}"
        return (
            f"by the rules this row {meant}, but it is labelled {quoted(label)}; "
            f"check the label, the scores and {rule}"
        )


def _number_in(label: str) -> str:
    """The 2 of "2", "game 2", "2b" or "2 (replay)"."""
    numbered = _NUMBERED.fullmatch(_REPLAY.sub("", label).strip(" -()"))
    return str(int(numbered[1])) if numbered else ""


def _is_just_words(label: str) -> bool:
    return any(map(str.isalpha, label)) and not (re.search(r"\d", label) or _REPLAY.search(label))


def _only_says_replay(label: str) -> bool:
    """Unlike "2 (tie)", which may mark the round that was tied."""
    return bool(_REPLAY.search(label)) and not label[0].isdecimal()
