"""Dice as people type them."""

import re
from collections.abc import Iterable

from threes_away.errors import InputError, quoted, whole_number
from threes_away.game.rules import MOST_DICE

Faces = tuple[int, ...]
Dice = str | Iterable[int]

PICTURES = "⚀⚁⚂⚃⚄⚅"
_PICTURES_AS_DIGITS = {ord(picture): f" {face} " for face, picture in enumerate(PICTURES, 1)}
# Phones put U+FE0E or U+FE0F after a symbol. A dash separates dice, but -1 is no die.
_SEPARATORS = re.compile(r"[\s,;\[\](){}\ufe0e\ufe0f]+|(?<=[0-9])[-–]|(?<=\s)[-–](?=\s)")


def read_dice(dice: Dice, zero_face: int) -> Faces:
    """The faces in any notation, in the order given. A 0 stands for the face that counts 0."""
    if isinstance(dice, str):
        faces = _digits(dice)
    elif isinstance(dice, Iterable):
        faces = [whole_number("a die", face, 0, 6) for face in dice]
    else:
        raise InputError(f"give dice as text or as a list of faces, not {quoted(dice)}")
    if len(faces) > MOST_DICE:
        raise InputError(f"that is {len(faces):,} dice, and the limit is {MOST_DICE}")
    return tuple([face or zero_face for face in faces])


def _digits(text: str) -> list[int]:
    words = _SEPARATORS.sub(" ", text.translate(_PICTURES_AS_DIGITS)).split()
    for word in words:
        # Digits run together only when they are the whole throw: "10 2" is not 1, 0 and 2.
        if word.strip("0123456") or (len(word) > 1 and len(words) > 1):
            raise InputError(
                f"cannot read {quoted(word)} as dice: write faces from 1 to 6, "
                "as in 3 3 1 4 6 or 33146"
            )
    return [int(digit) for digit in "".join(words)]


def spaced(faces: Iterable[int]) -> str:
    """Dice for people: 3 3 1."""
    return " ".join(map(str, faces))


def bracketed(faces: Iterable[int]) -> str:
    """Dice that a spreadsheet cannot take for a date or a number: [3][3][1]."""
    return "".join(f"[{face}]" for face in faces)
