"""The errors that this package raises on purpose. Each message names the cause."""


class ThreesError(Exception):
    """Base of them all. Raised itself when a solution does not settle or a check fails."""


class InputError(ThreesError, ValueError):
    """Dice, rules, a position or a file that cannot be right."""


class TableError(ThreesError):
    """A table that is missing, damaged or of a newer format."""


def quoted(value: object) -> str:
    """A user's value for an error message: short, and with no control characters."""
    if isinstance(value, int) and abs(value) > 10**30:
        return "a number that long"
    text = repr(value)
    return text if len(text) <= 40 else f"{text[:36]}..."


def whole_number(name: str, value: object, least: int, most: int) -> int:
    """`value`, if it is an integer within the limits."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise InputError(f"{name} must be a whole number, not {quoted(value)}")
    number: int = value.__index__()
    if not least <= number <= most:
        raise InputError(f"{name} must be from {least:,} to {most:,}, not {quoted(number)}")
    return number
