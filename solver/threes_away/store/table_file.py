"""A table on disk: a line with the version and a checksum, a line of JSON, then the records.

docs/formats.md has the details. Nothing in a file is ever run.
"""

import json
from fractions import Fraction
from hashlib import sha256
from math import isfinite
from typing import Any

from threes_away.errors import TableError
from threes_away.game.exact import scaled
from threes_away.game.game import Game, Solo
from threes_away.game.goal import AVERAGE, MONEY, POT_GOALS, Beat, Goal, SoloGoal
from threes_away.game.position import Problem
from threes_away.game.pot import PotGame
from threes_away.game.rules import (
    STANDARD,
    Rules,
    changes,
    setting_text,
    settings_of,
    with_settings,
)
from threes_away.game.solution import RoundValues, Solution, Summary
from threes_away.store.records import Records, layout_of, record_of

MAGIC = b"threes-away-table"
VERSION = 3  # a table is written in the lowest version that can hold it
SUFFIX = ".table"
_IN_FORMAT_1 = {
    "dice",
    "zero_face",
    "bottoms",
    "called_bottoms",
    "moon",
    "progressive",
    "ties",
    "zero_ante",
    "replay_order",
}
_IN_FORMAT_3 = {"points", "weights", "scoring", "wins"}
_LONGEST_IN_A_NAME = 40
_UNSETTLED = ("assumed", "deviating")  # written only where best play does not settle
_MALFORMED = (ValueError, TypeError, LookupError, ArithmeticError, RecursionError)


def table_name(problem: Problem) -> str:
    """The name of a problem's table."""
    goal, game = problem.goal, problem.game
    parts: dict[str, object] = {}
    if isinstance(goal, Beat):
        parts["tie"] = f"{goal.tie_value.numerator}_{goal.tie_value.denominator}"
    if not isinstance(goal, SoloGoal):
        parts["players"] = game.players
    if game.ante:
        parts |= {"table": game.at_table, "pot": game.pot}
    if game.number:
        parts["round"] = game.number
    parts |= {name: _in_a_name(value) for name, value in changes(game.rules).items()}
    return goal.name + "".join(f"-{name}_{value}".lower() for name, value in parts.items())


def _in_a_name(setting: object) -> str:
    text = str(setting_text(setting)).replace(" ", "_")
    return text if len(text) <= _LONGEST_IN_A_NAME else sha256(text.encode()).hexdigest()[:24]


def file_name(problem: Problem) -> str:
    """The name of a table's file."""
    return table_name(problem) + SUFFIX


def encode(solution: Solution) -> bytes:
    """A solution's file."""
    problem, layout = solution.problem, layout_of(solution.problem)
    header = {
        "goal": problem.goal.name,
        "rules": _encode_rules(problem.rules),
        "stage": _stage(problem.game),
        "tie_value": str(problem.goal.tie_value) if isinstance(problem.goal, Beat) else None,
        "layout": layout._asdict() | {"denominator": hex(layout.denominator)},
        "summary": {k: v for k, v in solution.summary._asdict().items() if v is not None},
        "situations": _listed(problem),
        "rounds": [_encode_worth(game, worth) for game, worth in solution.values_by_round.items()],
    }
    records = (record_of(layout, solution.turns[each]) for each in problem.standings)
    content = b"".join([json.dumps(header, separators=(",", ":")).encode(), b"\n", *records])
    return b"%s %d %s\n%s" % (
        MAGIC,
        _version(problem),
        sha256(content).hexdigest().encode(),
        content,
    )


def decode(data: bytes, problem: Problem) -> Solution:
    """The solution in a file, which must be whole and must be this problem's."""
    header, records = _open(data)
    try:
        if _problem_in(header) != problem:
            raise TableError("it holds another game than its name says")
        if not data.startswith(b"%s %d " % (MAGIC, _version(problem))):
            raise TableError("it names another version than its rules call for")
        standings = header["situations"]
        numbers = {name: header["summary"][name] for name in Summary._fields[:-1]}
        summary = Summary(**numbers | header["summary"])
        finite = all(map(isfinite, header["summary"].values()))
        whole = len(records) == len(standings) * layout_of(problem).record_bytes
        if not (whole and standings == _listed(problem) and finite):
            raise TableError("its header does not fit its records")
    except _MALFORMED:
        raise TableError("its header is malformed") from None
    turns = Records(problem, records, summary.error_bound)
    return Solution(problem, turns, summary, lambda: _decode_worths(problem, header))


def problem_in_file(data: bytes) -> Problem:
    """The problem that a file says it solves."""
    try:
        return _problem_in(_open(data)[0])
    except _MALFORMED:
        raise TableError("its header is malformed") from None


def _version(problem: Problem) -> int:
    """Each version has rules that a reader of the one before would misread."""
    rules = problem.rules
    if changes(rules).keys() & _IN_FORMAT_3:
        return 3
    newer = rules.ties not in ("all", "tied") or rules.replay_order == "random"
    return 2 if newer or changes(rules).keys() - _IN_FORMAT_1 else 1


def _open(data: bytes) -> tuple[Any, memoryview]:
    if not data:
        raise TableError("it is empty")
    header_start = data.find(b"\n", 0, 200) + 1
    words = data[:header_start].removesuffix(b"\n").split(b" ")
    if len(words) < 2 or words[0] != MAGIC or not words[1].isdigit():
        raise TableError("it does not begin as a table does")
    if int(words[1]) > VERSION:
        raise TableError(
            f"it has format {int(words[1])}, newer than this program's {VERSION}; "
            "upgrade threes-away to read it"
        )
    view = memoryview(data)
    if words[1] not in (b"1", b"2", b"3") or words[2:] != [
        sha256(view[header_start:]).hexdigest().encode()
    ]:
        raise TableError("its checksum is wrong, so it was cut short or altered")
    header_end = data.find(b"\n", header_start) + 1
    try:
        return json.loads(data[header_start:header_end]), view[header_end:]
    except _MALFORMED:
        raise TableError("its header is malformed") from None


def _problem_in(header: Any) -> Problem:
    """A rule that the header does not name has its default."""
    goals: dict[str, Goal] = {AVERAGE.name: AVERAGE, **POT_GOALS}
    if (tie := header["tie_value"]) is not None:
        goals = {Beat.name: Beat(Fraction(*map(int, str(tie).split("/"))))}
    goal = goals[header["goal"]]
    return Problem(goal, _game_in(header["stage"], _decode_rules(**header["rules"]), goal))


def _encode_rules(rules: Rules) -> dict[str, Any]:
    """A user's scoring is stored as the score of each hand."""
    named = {*_IN_FORMAT_1, *changes(rules)}
    found = {name: value for name, value in settings_of(rules).items() if name in named}
    if callable(own := found.get("scoring")):
        found["scoring"] = {"faces": own.faces, "scores": own.scores}
    return found


def _decode_rules(**settings: Any) -> Rules:
    if isinstance(own := settings.get("scoring"), dict):
        from threes_away.game.scoring import OwnScoring

        settings["scoring"] = OwnScoring.listed(settings["dice"], **own)
    return with_settings(STANDARD, settings)


def _listed(problem: Problem) -> list[list[int | None]]:
    """The standings as the format gives them."""
    return [[each.seat, each.beat, each.held_by] for each in problem.standings]


def _stage(game: Game) -> dict[str, int]:
    """A round as the format gives it."""
    sizes = {"players": game.players, "at_table": game.at_table, "pot": game.pot}
    return sizes | {"round": game.number or 0}


def _game_in(stage: Any, rules: Rules, goal: Goal) -> Game:
    players, at_table, pot = (int(stage[key]) for key in ("players", "at_table", "pot"))
    kind = Solo if isinstance(goal, SoloGoal) else PotGame
    number = int(stage["round"]) or None
    return kind(rules, players, at_table, pot, ante=int(goal == MONEY), number=number)


def _encode_worth(game: Game, worth: RoundValues) -> dict[str, Any]:
    # Hexadecimal, because parsers limit long decimal numbers, and these reach thousands of digits.
    numerators, denominator, _ = scaled([*worth.seats, worth.outsider])
    *seats, outsider = map(hex, numerators)
    return {
        "stage": _stage(game),
        "denominator": hex(denominator),
        "seats": seats,
        "outsider": outsider,
        "error": worth.error,
    } | {
        name: [list(map(hex, value.as_integer_ratio())) for value in values]
        for name in _UNSETTLED
        if (values := getattr(worth, name))
    }


def _decode_worths(problem: Problem, header: Any) -> dict[Game, RoundValues]:
    values_by_round = {}
    try:
        for entry in header["rounds"]:
            game = _game_in(entry["stage"], problem.rules, problem.goal)
            *seats, outsider = (
                Fraction(int(value, 16), int(entry["denominator"], 16))
                for value in (*entry["seats"], entry["outsider"])
            )
            if len(seats) != game.players or not isfinite(entry["error"]):
                raise ValueError
            more = [
                tuple(Fraction(int(a, 16), int(b, 16)) for a, b in entry[name])
                if name in entry
                else ()
                for name in _UNSETTLED
            ]
            if any(len(each) not in (0, game.players) for each in more):
                raise ValueError
            values_by_round[game] = RoundValues(tuple(seats), outsider, entry["error"], *more)
        if problem.goal.name in POT_GOALS and problem.game not in values_by_round:
            raise ValueError
    except _MALFORMED:
        name = file_name(problem)
        raise TableError(f"{name} has a malformed list of rounds; replace it") from None
    return values_by_round


def read_file(path: str) -> bytes:
    """A table's bytes."""
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError as error:
        raise TableError(str(error.strerror).lower()) from None
