"""Format numbers, tables and paragraphs as text for a terminal."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

from threes_away.render import terminal

_SMALL_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def styled(text: str, style: str) -> str:
    """Wrap text in the escape codes for a style such as "bold", if the terminal shows colour."""
    if not terminal.wants_colour():
        return text
    codes = {"bold": "1", "good": "1;32", "bad": "1;31"}
    codes |= {"stop": "30;46", "more": "30;43", "throw": "2", "blank": "0"}
    return f"\x1b[{codes[style]}m{text}\x1b[0m"


def count_word(number: int) -> str:
    """Spell out a number under 10, as in "two", with "no" for 0. Larger numbers stay as digits."""
    return _SMALL_NUMBERS[number] if number < len(_SMALL_NUMBERS) else str(number)


def percent(chance: float | Fraction, places: int = 1) -> str:
    """Format a chance as a percentage, never rounding it to 0% or 100% unless it is exactly that.

    For example, 0.0001 becomes "<0.1%" and 0.9999 becomes ">99.9%".
    """
    least = 10.0**-places
    if 0 < 100 * chance < least / 2:
        return f"<{least:.{places}f}%"
    if 0 < 100 * (1 - chance) < least / 2:
        return f">{100 - least:.{places}f}%"
    return f"{float(chance):.{places}%}"


def exactness(exact: Fraction | None, error_bound: float) -> str:
    """Return the note to print after a value: " (exactly 1/3)" or " (to within 1.3e-09)".

    Return "" if there is no `exact` fraction and the error bound is no more than float rounding.
    """
    if exact is not None:
        return f" (exactly {fraction(exact)})"
    return f" (to within {rounded_up(error_bound)})" if error_bound > 2.0**-53 else ""


def rounded_up(bound: float) -> str:
    """Format an error bound to two digits, never rounding down: 1.23e-9 becomes "1.3e-09"."""
    return f"{bound * 1.05:.1e}"


def labelled(lines: Iterable[tuple[str, str]]) -> str:
    """Format (label, text) pairs as "Label:  text" lines, with the texts lined up."""
    lines = list(lines)
    indent = max(len(label) for label, _ in lines) + 3
    return "\n".join(wrapped(f"{label}:".ljust(indent) + text, indent) for label, text in lines)


def wrapped(line: str, indent: int | None = None, most: int = terminal.NO_LIMIT) -> str:
    """Wrap a line at spaces to fit the terminal, and to at most `most` characters.

    The lines after the first are indented by `indent`. If that is None, they match the first line.
    """
    most = min(most, terminal.width())
    if terminal.length(line) <= most:
        return line
    indent = len(line) - len(line.lstrip()) if indent is None else indent
    first, *others = line[indent:].split(" ")
    lines = [line[:indent] + first]
    for word in others:
        if terminal.length(f"{lines[-1]} {word}") <= most:
            lines[-1] += f" {word}"
        elif word:
            lines.append(" " * min(indent, most // 3) + word)
    return "\n".join(each.rstrip() for each in lines)


def columns(rows: Sequence[Sequence[str]], left: int = 1, last_left: bool = False) -> str:
    """Format rows of cells as a table with aligned columns.

    The first `left` columns are aligned left, and so is the last if `last_left`. The others are
    aligned right. A table that is too wide for the terminal is split into several, which each
    repeat the first column.
    """
    widths = [max(map(terminal.length, column)) for column in zip(*rows, strict=True)]
    lefts = {*range(left), len(widths) - 1 if last_left else -1}
    parts, most = [[0]] if widths else [], terminal.width()
    for index in (index for index in range(1, len(widths)) if widths[index]):
        if len(parts[-1]) > 1 and sum(widths[i] + 2 for i in parts[-1]) + widths[index] > most:
            parts.append([0])
        parts[-1].append(index)

    def padded(row: Sequence[str], index: int) -> str:
        padding = " " * (widths[index] - terminal.length(row[index]))
        return row[index] + padding if index in lefts else padding + row[index]

    return "\n\n".join(
        "\n".join("  ".join(padded(row, index) for index in part).rstrip() for row in rows)
        for part in parts
    )


def merge_last_rows(rows: list[list[str]]) -> list[list[str]]:
    """Shorten a table by merging its last rows into one, if their second cells are all equal.

    The first cell of each row is a number, and the merged row shows the range of those numbers. For
    example, last rows ["7", "0%"], ["8", "0%"] and ["9", "0%"] become ["7 to 9", "0%"].
    """
    first = len(rows) - 1
    while first and rows[first - 1][1] == rows[-1][1]:
        first -= 1
    number, *cells = rows[first]
    return (
        rows if first == len(rows) - 1 else [*rows[:first], [f"{number} to {rows[-1][0]}", *cells]]
    )


def fraction(value: Fraction) -> str:
    """Format a fraction as in "1/3", however many digits it has.

    Python's `str` refuses very long integers, so those are formatted through `Decimal`.
    """
    if max(abs(value.numerator), value.denominator).bit_length() < 2000:
        return str(value)
    top, bottom = (f"{Decimal(part):f}" for part in value.as_integer_ratio())
    return top if bottom == "1" else f"{top}/{bottom}"


def signed(antes: Fraction | float) -> str:
    """Format a gain or loss with its sign: "+3" if it is whole, and otherwise as in "-0.50"."""
    return f"{int(antes):+}" if antes == int(antes) else f"{float(antes):+.2f}"


def bar(share: float) -> str:
    """Draw one bar of a text bar chart. `share` is its length, from 0 to 1.

    A full bar is 36 characters long, or shorter on a narrow terminal.
    """
    whole, eighths = divmod(round(share * min(36, max(4, terminal.width() - 26)) * 8), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()


def paragraphs(*parts: str) -> str:
    """Join the non-empty parts with blank lines, and wrap each line to fit the terminal."""
    return "\n\n".join("\n".join(map(wrapped, part.split("\n"))) for part in parts if part)
