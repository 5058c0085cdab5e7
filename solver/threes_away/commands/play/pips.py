"""Draw dice as text, for the terminal."""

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


def draw_dice(faces: Faces) -> str:
    """Return a text drawing of the dice side by side, wrapped to the terminal's width."""
    dice = list(map(_one_die, faces))
    per_row = (terminal.width() + 1) // 10
    rows = (
        zip(*dice[first : first + per_row], strict=True) for first in range(0, len(dice), per_row)
    )
    return "\n".join(" ".join(line) for row in rows for line in row)


def _one_die(face: int) -> list[str]:
    rows = _PIPS.get(face, ("", str(face), ""))
    return ["┌───────┐", *(f"│ {row:^5} │" for row in rows), f"└{face:─^7}┘"]
