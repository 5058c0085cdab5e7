"""Dice faces drawn in text."""

from threes_away.model.die import Faces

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
    dice = [
        ["┌───────┐", *(f"│ {row} │" for row in _PIPS[face]), f"└───{face}───┘"] for face in faces
    ]
    return "\n".join(" ".join(line) for line in zip(*dice, strict=True))
