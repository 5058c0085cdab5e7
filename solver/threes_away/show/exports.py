"""A strategy as CSV, JSON or Markdown, a row for each position that play can reach."""

import csv
import json
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import chain
from typing import Any

from threes_away import progress
from threes_away.game.dice import bracketed, spaced
from threes_away.game.pot import Situation, limit_of
from threes_away.game.rules import Rules, as_read
from threes_away.game.turn import dice_to_turn, live_points, state_after, throws_of
from threes_away.lookup.table import Table
from threes_away.model.rules_file import rules_line
from threes_away.show import words

Row = dict[str, Any]


def rows_of(table: Table, rules: Rules, situations: list[Situation]) -> Iterator[Row]:
    """The best move in every position of these situations."""
    game = table.game
    for situation in progress.track(situations, "Writing"):
        turn, where = table.turn(situation), situation._asdict()
        if game.stage.players == 1:
            where = {"beat": situation.beat} if game.goal == "beat" else {}
        for left in range(rules.dice, 0, -1):
            scores = live_points(game.rules, limit_of(game, situation.beat), left)
            for shown in throws_of(left):
                throw = as_read(rules, shown)
                for score in scores:
                    keep = turn.best(throw, score)
                    state = state_after(rules, left, score, keep)
                    row = where | {"score": score, "dice": shown, "keep": keep.faces}
                    if rules.bottoms == "flip":
                        row["turn_over"] = dice_to_turn(throw, keep.faces)
                    row["value"] = turn.value(state)
                    if (exact := turn.exact(state)) is not None:
                        row["exact"] = str(exact)
                    yield row


def about(table: Table, rules: Rules) -> Row:
    """What the rows have in common."""
    game = table.game
    facts: Row = {"goal": game.goal}
    if game.tie_value is not None:
        facts["tie_value"] = str(game.tie_value)
    if game.stage.players > 1:
        facts["players"] = game.stage.players
        if game.goal == "money":
            facts |= {"at_table": game.stage.at_table, "opening_pot": game.stage.pot}
        if game.stage.round:
            facts["round"] = game.stage.round
        facts["error_bound"] = table.summary.error_bound
    return facts | {"rules": rules}


def as_csv(common: Row, rows: Iterable[Row]) -> Iterator[str]:
    """Dice and fractions stand in brackets, which no spreadsheet reads as a date or a number."""

    def cell(name: str, value: Any) -> Any:
        if name in ("exact", "tie_value"):
            return f"[{value}]"
        return bracketed(value) if isinstance(value, tuple) else value

    common = common | {"rules": rules_line(common["rules"])}
    ending = [cell(name, value) for name, value in common.items()]
    buffer = StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    for number, row in enumerate(rows):
        if number == 0:
            writer.writerow([*row, *common])
        writer.writerow([*map(cell, row, row.values()), *ending])
        yield buffer.getvalue()
        buffer.seek(0)
        buffer.truncate()


def as_json(common: Row, rows: Iterable[Row]) -> Iterator[str]:
    """One object, written a position at a time so that a large one never sits in memory."""
    yield json.dumps(common | {"rules": vars(common["rules"])})[:-1] + ', "positions": ['
    for number, row in enumerate(rows):
        yield (",\n" if number else "\n") + json.dumps(row)
    yield "\n]}\n"


def as_markdown(common: Row, rows: Iterable[Row]) -> Iterator[str]:
    """A list of the common facts, then one table."""

    def cell(value: Any) -> str:
        if isinstance(value, tuple):
            return spaced(value)
        return f"{value:.6f}" if isinstance(value, float) else "" if value is None else str(value)

    def line(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |\n"

    yield "# Threes Away: best play\n\n"
    for name, value in (
        common | {"rules": words.rules_text(common["rules"], common["goal"])}
    ).items():
        yield f"- {name.replace('_', ' ').capitalize()}: {value}\n"
    first = next(rows := iter(rows))
    yield "\n" + line(first) + line(["---"] * len(first))
    for row in chain([first], rows):
        yield line(map(cell, row.values()))


FORMATS = {"csv": as_csv, "json": as_json, "markdown": as_markdown}
