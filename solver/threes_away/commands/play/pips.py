"""Dice faces drawn in text."""

from threes_away.game.die import Faces
from threes_away.render import terminal

_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}


def drawn(faces: Faces) -> str:
    """The dice side by side, each with its number under it."""
    dice = list(map(_one_die, faces))
    fit = (terminal.width() + 1) // 10
    rows = (zip(*dice[first : first + fit], strict=True) for first in range(0, len(dice), fit))
    return "\n".join(" ".join(line) for row in rows for line in row)


def _one_die(face: int) -> list[str]:
    rows = _PIPS.get(face, ("", str(face), ""))
    return ["┌───────┐", *(f"│ {row:^5} │" for row in rows), f"└{face:─^7}┘"]
