"""Numbers, goals, rules and positions in plain words."""

import os
import re
import sys
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

from threes_away.game.position import Setting
from threes_away.game.pot import Situation, limit_of, pot_in
from threes_away.game.rules import OPTIONS, Goal, Rules, changes

_SMALL_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
GOALS = {
    "average": "the lowest average score",
    "win": "the best chance of taking the pot, through any replays",
    "money": "the most antes from now on, against players who want the same",
}
VALUE_NAMES = {"average": "Average", "beat": "Value", "win": "Pot chance", "money": "Antes"}


def styled(text: str, style: str) -> str:
    """Bold or colour, on a terminal that wants it."""
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return text
    codes = {"bold": "1", "good": "1;32", "bad": "1;31", "dim": "2"}
    return f"\x1b[{codes[style]}m{text}\x1b[0m"


def unstyled(text: str) -> str:
    """Text for a file, whatever the terminal wanted."""
    return re.sub(r"\x1b\[[0-9;]*m", "", text)


def count_word(number: int) -> str:
    """A small number as a word."""
    return _SMALL_NUMBERS[number] if number < len(_SMALL_NUMBERS) else str(number)


def counted(number: int, noun: str) -> str:
    """1 die, 2 dice, 3 games."""
    plural = "dice" if noun == "die" else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"


def percent(chance: float | Fraction, places: int = 1) -> str:
    """A chance that is never rounded to look impossible or certain."""
    least = 10.0**-places
    if 0 < 100 * chance < least / 2:
        return f"<{least:.{places}f}%"
    if 0 < 100 * (1 - chance) < least / 2:
        return f">{100 - least:.{places}f}%"
    return f"{float(chance):.{places}%}"


def value_text(goal: Goal, value: float) -> str:
    """A value in its goal's unit."""
    return percent(value, 2) if goal in ("beat", "win") else f"{value:.4f}"


def loss_text(goal: Goal, loss: float) -> str:
    """A difference of values in its goal's unit."""
    return f"{100 * loss:.2f} pts" if goal in ("beat", "win") else f"{loss:.4f}"


def rules_text(rules: Rules, goal: Goal | None = None) -> str:
    """The rules in force. Those that are standard and cannot bear on the goal are left out."""
    parts = [counted(rules.dice, "die"), f"{rules.zero_face}s count 0"]
    for name, option in OPTIONS.items():
        bears = goal is None or goal in option.goals
        if isinstance(option.values, dict) and (bears or name in changes(rules)):
            aside = "" if bears or not option.goals else " (no bearing on this goal)"
            parts += [words + aside] if (words := option.values[getattr(rules, name)]) else []
    return "; ".join(parts)


def goal_text(setting: Setting) -> str:
    """What best means here."""
    game = setting.game
    if game.goal == "beat":
        return f"the best chance to beat {setting.beat}, with a tie worth {game.tie_value}"
    return GOALS[game.goal]


def situation_text(situation: Situation, players: int) -> str:
    """seat 2 of 4, 5 to beat (tied)."""
    seat, beat, held_by = situation
    holders = "" if held_by < 2 else " (tied)" if held_by == 2 else f" (held by {held_by})"
    return f"seat {seat} of {players}, " + (
        "no score to beat" if beat is None else f"{beat} to beat{holders}"
    )


def stage_notes(setting: Setting) -> list[str]:
    """What sets this round apart from an ordinary first one."""
    game, notes = setting.game, []
    if game.stage.round:
        notes.append(f"round {game.stage.round} with a cap of {limit_of(game, None)}")
    if game.stage.at_table > game.stage.players:
        notes.append(f"a play-off with {game.stage.at_table} at the table")
    if game.goal == "money":
        notes.append(f"a pot of {pot_in(game, setting.situation):,}")
    return notes


def setting_lines(setting: Setting) -> list[tuple[str, str]]:
    """The goal, the place in the game and the rules."""
    lines = [("Goal", goal_text(setting))]
    if (players := setting.game.stage.players) > 1:
        where = [situation_text(setting.situation, players), *stage_notes(setting)]
        lines.append(("Game", ", ".join(where)))
    return [*lines, ("Rules", rules_text(setting.rules, setting.game.goal))]


def exactness(exact: Fraction | None, error_bound: float) -> str:
    """What follows a value: its fraction, or its error bound if it has more than float rounding."""
    if exact is not None:
        return f" (exactly {fraction(exact)})"
    return f" (to within {rounded_up(error_bound)})" if error_bound > 2.0**-53 else ""


def rounded_up(bound: float) -> str:
    """A bound to two digits, still a bound."""
    return f"{bound * 1.05:.1e}"


def labelled(lines: Iterable[tuple[str, str]]) -> str:
    """Lines of a label and its text."""
    return columns([[f"{label}:", text] for label, text in lines], left=2)


def columns(rows: Sequence[Sequence[str]], left: int = 1, last_left: bool = False) -> str:
    """A table whose first `left` columns align left, and the others right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lefts = {*range(left), len(widths) - 1 if last_left else -1}
    return "\n".join(
        "  ".join(
            cell.ljust(widths[i]) if i in lefts else cell.rjust(widths[i])
            for i, cell in enumerate(row)
        ).rstrip()
        for row in rows
    )


def fraction(value: Fraction) -> str:
    """A fraction of any length. Python refuses to print very long integers, but not decimals."""
    above, below = (f"{Decimal(part):f}" for part in value.as_integer_ratio())
    return above if below == "1" else f"{above}/{below}"


def bar(share: float, width: int = 36) -> str:
    """A bar of a share of the width, to an eighth of a character."""
    whole, eighths = divmod(round(share * width * 8), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()


def paragraphs(*parts: str) -> str:
    """The parts that are not empty, a blank line between them."""
    return "\n\n".join(part for part in parts if part)
