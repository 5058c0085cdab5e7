"""Numbers and tables as text."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

from threes_away.render import terminal

_SMALL_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def styled(text: str, style: str) -> str:
    """Bold or colour, on a terminal that wants it."""
    if not terminal.wants_colour():
        return text
    codes = {"bold": "1", "good": "1;32", "bad": "1;31"}
    codes |= {"stop": "30;46", "more": "30;43", "throw": "2", "blank": "0"}
    return f"\x1b[{codes[style]}m{text}\x1b[0m"


def count_word(number: int) -> str:
    """A small number as a word."""
    return _SMALL_NUMBERS[number] if number < len(_SMALL_NUMBERS) else str(number)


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
    lines = list(lines)
    indent = max(len(label) for label, _ in lines) + 3
    return "\n".join(wrapped(f"{label}:".ljust(indent) + text, indent) for label, text in lines)


def wrapped(line: str, indent: int | None = None, most: int = terminal.NO_LIMIT) -> str:
    """A line broken at spaces to fit. What follows is indented, unless told as the line is."""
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
    """A table whose first `left` columns align left, and the others right.

    One that is too wide comes in parts, each with the first column.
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


def without_repeats(rows: list[list[str]]) -> list[list[str]]:
    """Numbered rows, with those at the end that show one value made into one, as "71 to 99"."""
    first = len(rows) - 1
    while first and rows[first - 1][1] == rows[-1][1]:
        first -= 1
    number, *cells = rows[first]
    return (
        rows if first == len(rows) - 1 else [*rows[:first], [f"{number} to {rows[-1][0]}", *cells]]
    )


def fraction(value: Fraction) -> str:
    """A fraction of any length. Python refuses to print very long integers, but not decimals."""
    if max(abs(value.numerator), value.denominator).bit_length() < 2000:
        return str(value)
    above, below = (f"{Decimal(part):f}" for part in value.as_integer_ratio())
    return above if below == "1" else f"{above}/{below}"


def signed(antes: Fraction | float) -> str:
    """A balance: +3, or -0.50 if a pot was shared."""
    return f"{int(antes):+}" if antes == int(antes) else f"{float(antes):+.2f}"


def bar(share: float) -> str:
    """A bar beside a few short columns, to an eighth of a character."""
    whole, eighths = divmod(round(share * min(36, max(4, terminal.width() - 26)) * 8), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()


def paragraphs(*parts: str) -> str:
    """The parts that are not empty, a blank line between them, and no line too long."""
    return "\n\n".join("\n".join(map(wrapped, part.split("\n"))) for part in parts if part)
