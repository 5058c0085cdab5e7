"""Numbers and tables as text."""

import os
import re
import sys
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

_SMALL_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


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


def signed(antes: Fraction | float) -> str:
    """A balance: +3, or -0.50 if a pot was shared."""
    return f"{int(antes):+}" if antes == int(antes) else f"{float(antes):+.2f}"


def bar(share: float, width: int = 36) -> str:
    """A bar of a share of the width, to an eighth of a character."""
    whole, eighths = divmod(round(share * width * 8), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()


def paragraphs(*parts: str) -> str:
    """The parts that are not empty, a blank line between them."""
    return "\n\n".join(part for part in parts if part)
