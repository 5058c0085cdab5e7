"""Look up the best keep in a Threes Away strategy table, with only the standard library.

    python3 advisor.py win-players_4.table 3 3 1 4 6 --seat 2 --beat 5
    Table("win-players_4.table").moves([1, 4, 6], score=0, seat=2, beat=5)[0].keep

A table does not list throws. It ranks *states*: the dice left to throw and the points set aside.
From 3 3 1 4 6, keeping 3 3 leads to the state (3 dice, 0 points), and keeping 3 3 1 leads to
(2 dice, 1 point). The best keep is the one that leads to the state with the lowest rank.

The ranks depend on the *situation*: your seat, the score to beat, and how many players hold that
score. A table file has one record for each situation. Its numbers are little-endian.

    line 1    "threes-away-table", the format version, and the SHA-256 of the rest of the file
    line 2    a JSON header: the goal, the rules, the situations in order, and the sizes in bytes
    a record  every state's rank (2 bytes), every state's value, then two arrays not used here

Rename this file before you edit it: `threes export --format tables` replaces advisor.py.
"""

import argparse
import hashlib
import json
import os
import struct
import warnings
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

Faces = tuple[int, ...]
MOON = (0, -1, False)  # the state after all 6s, under a rule that rewards them
GOALS = {
    "average": "the best average score",
    "beat": "the best chance, if you throw last and a tie counts as {tie_value} of a win",
    "win": "the best chance of the pot among {stage[players]} players",
    "money": "the most antes among {stage[players]} players",
}


class Move(NamedTuple):
    keep: Faces  # as the dice lie once set aside, fewest points first; empty for a skip
    value: Fraction | float  # an average score, a chance or antes, depending on the table's goal


class _Turn:
    """The rules of one turn: which keeps are legal, and which state each keep leads to."""

    def __init__(self, rules: dict[str, Any]) -> None:
        if rules.get("scoring"):
            raise ValueError("this table was made with --scoring, so use `threes advise` for it")
        self.rules, self.dice, self.may_skip = rules, rules["dice"], rules.get("skip", False)
        usual = [0 if face == rules["zero_face"] else face for face in range(1, 7)]
        self.points = dict(enumerate(rules.get("points", usual), start=1))  # by face
        self.totals = [{0}]  # totals[n] holds every score that n dice can have
        for _ in range(self.dice):
            self.totals.append({a + b for a in self.totals[-1] for b in self.points.values()})
        # A state is (dice left, points aside, whether the last keep was a skip). A record lists
        # them in this order, and leaves room for 6 points a die even if the 6 counts 0.
        most = max(*self.points.values(), len(self.points))
        self.top_score = most * self.dice
        states = [(0, score, False) for score in range(self.top_score + 1)] + [MOON]
        for left in range(1, self.dice + 1):
            for skipped in [True, False] if self.may_skip and left > 1 else [False]:
                states += [(left, score, skipped) for score in range(most * (self.dice - left) + 1)]
        self.index = {state: index for index, state in enumerate(states)}

    def check(self, throw: Faces, score: int | None, skipped: bool) -> None:
        """Raise ValueError unless a player can have this throw with `score` points set aside."""
        aside = self.dice - len(throw)
        if not throw or aside < 0 or any(face not in self.points for face in throw):
            raise ValueError(f"give 1 to {self.dice} dice, each from 1 to {len(self.points)}")
        if aside and score is None:
            raise ValueError(f"only {len(throw)} of {self.dice} dice are thrown: give the score")
        if (score or 0) not in self.totals[aside]:
            raise ValueError(f"with {aside} of the dice set aside, the score cannot be {score}")
        if skipped and not (self.may_skip and len(throw) > 1):
            raise ValueError("a skip needs a table made with --skip, and at least two dice")

    def keeps(self, throw: Faces, score: int, skipped: bool) -> Iterator[tuple[Faces, int]]:
        """Yield each legal keep, lowest dice first, with the index of the state it leads to."""
        keeps: set[tuple[tuple[int, int], ...]] = {()}  # a die is (points, face), so that it sorts
        for face in throw:
            must_keep = self.rules.get("keep_zeros") and self.points[face] == 0
            may_flip = self.rules["bottoms"] == "flip" and not must_keep
            sides = [face, len(self.points) + 1 - face] if may_flip else [face]
            longer = {tuple(sorted([*keep, (self.points[s], s)])) for keep in keeps for s in sides}
            keeps = longer if must_keep else keeps | longer
        fewest = 2 if skipped else 0 if self.may_skip and len(throw) > 1 else 1
        is_first_throw = len(throw) == self.dice and not skipped
        may_moon = self.rules["moon"] in (("throw", "build") if is_first_throw else ("build",))
        for keep in sorted(keep for keep in keeps if len(keep) >= fewest):
            total = score + sum(points for points, _ in keep)
            is_moon = may_moon and total == self.top_score
            state = MOON if is_moon else (len(throw) - len(keep), total, not keep)
            yield tuple(face for _, face in keep), self.index[state]


class Table:
    """Best play for one goal under one set of rules. A damaged file raises ValueError."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        with open(path, "rb") as file:
            first_line, content = file.readline().split(), file.read()
        if len(first_line) != 3 or first_line[0] != b"threes-away-table":
            raise ValueError(f"{path} is not a Threes Away table file")
        if first_line[1] not in (b"1", b"2", b"3"):
            raise ValueError(f"{path} has an unknown format version: get a newer advisor.py")
        if first_line[2] != hashlib.sha256(content).hexdigest().encode():
            raise ValueError(f"{path} is damaged (its checksum is wrong): export it again")
        second_line, _, data = content.partition(b"\n")
        try:
            self._header = header = json.loads(second_line)
            self._turn, layout = _Turn(header["rules"]), header["layout"]
            self._width, self._denominator = layout["value_bytes"], int(layout["denominator"], 16)
            size = layout["states"] * (2 + self._width + 2 * layout["ways_bytes"])
            records = struct.unpack(f"{size}s" * len(header["situations"]), data)
            self._records = dict(zip(map(tuple, header["situations"]), records, strict=True))
        except (json.JSONDecodeError, LookupError, TypeError, struct.error):
            raise ValueError(f"{path} is damaged (its header is wrong): export it again") from None

    def moves(
        self,
        dice: Iterable[int],
        *,
        score: int | None = None,
        seat: int | None = None,
        beat: int | None = None,
        held_by: int = 1,
        skipped: bool = False,
    ) -> list[Move]:
        """Return every legal keep, best first. Raise ValueError for an impossible position.

        `score` is the points already set aside, and `skipped` says that the last keep was a skip.
        `beat` is the best score so far, which `held_by` players share. Seats count from 1.
        """
        throw, record = tuple(dice), self._find_record(seat, beat, held_by)
        self._turn.check(throw, score, skipped)
        ranks = struct.unpack_from(f"<{len(self._turn.index)}H", record)
        keeps = sorted(self._turn.keeps(throw, score or 0, skipped), key=lambda k: ranks[k[1]])
        return [Move(keep, self._value(record, index)) for keep, index in keeps]

    def _value(self, record: bytes, index: int) -> Fraction | float:
        """Return a state's value. It is stored as a numerator, or as a float."""
        start = 2 * len(self._turn.index) + index * self._width
        stored = record[start : start + self._width]
        if self._denominator:
            return Fraction(int.from_bytes(stored, "little"), self._denominator)
        return float(struct.unpack("<d", stored)[0])

    def _find_record(self, seat: int | None, beat: int | None, held_by: int) -> bytes:
        """Return the record that covers a situation."""
        goal, players = self._header["goal"], self._header["stage"]["players"]
        if goal in ("average", "beat"):  # these have no seats, and "average" has no score to beat
            if seat is not None or held_by > 1 or (goal == "average" and beat is not None):
                warnings.warn(f"a table for goal {goal} ignores the other players", stacklevel=3)
            seat, beat, held_by = 1, beat if goal == "beat" else None, 1
        elif seat is None and (beat is None or held_by == players - 1):  # only one seat fits
            seat = 1 if beat is None else players
        if beat in range(self._turn.top_score + 1) and (players, beat, 1) not in self._records:
            beat, held_by = None, 1  # the score is above a progressive round's cap, so it is void
        situation = (seat, None, 0) if beat is None and held_by < 2 else (seat, beat, held_by)
        if situation not in self._records and 2 < held_by < (seat or 0):
            situation = (seat, beat, 2)  # a table stops at two holders if more change nothing
        if situation in self._records:
            return bytes(self._records[situation])
        if seat is None or beat is None:
            raise ValueError(f"this table needs {'a score to beat' if seat else 'your seat'} too")
        raise ValueError(f"this table has no seat {seat} with {beat} to beat, held by {held_by}")


def main() -> None:
    """Print the best keep, and then every keep with its value."""
    parser = argparse.ArgumentParser(description="Rank the keeps from a throw.")
    parser.add_argument("table", help="a .table file")
    parser.add_argument("dice", nargs="+", help="the throw, as in 3 3 1 4 6")
    parser.add_argument("--score", type=int, help="the points already set aside")
    parser.add_argument("--seat", type=int, help="your place in the order of play, from 1")
    parser.add_argument("--beat", type=int, help="the best score so far")
    parser.add_argument("--held-by", type=int, default=1, help="how many players hold that score")
    parser.add_argument("--skipped", action="store_true", help="the last keep was a skip")
    question = vars(parser.parse_args())
    warnings.formatwarning = lambda message, *_, **__: f"{parser.prog}: {message}\n"
    try:
        table, words = Table(question.pop("table")), question.pop("dice")
        faces = "".join(words) if len(table._turn.points) <= 9 else words  # 33146 is five dice
        moves = table.moves([int(face) if face.isdecimal() else 0 for face in faces], **question)
    except (OSError, ValueError) as error:
        parser.exit(2, f"{parser.prog}: {error}\n")
    keeps = [" ".join(map(str, move.keep)) or "no dice" for move in moves]
    goal = GOALS[table._header["goal"]].format(**table._header)
    print(f"Keep {keeps[0]} for {goal}.\n\n   Value  Keep")
    for keep, move in zip(keeps, moves, strict=True):
        print(f"{float(move.value):8.4f}  {keep}")


if __name__ == "__main__":
    main()
