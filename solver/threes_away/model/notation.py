"""Dice as people type them."""

import re
from collections.abc import Iterable

from threes_away.errors import InputError, InputTypeError, quoted, whole_number
from threes_away.model.die import Die, Faces
from threes_away.model.rules import MOST_DICE

Dice = str | Iterable[int]

PICTURES = "⚀⚁⚂⚃⚄⚅"
_PICTURES_AS_DIGITS = {ord(picture): f" {face} " for face, picture in enumerate(PICTURES, 1)}
# Phones put U+FE0E or U+FE0F after a symbol. A dash separates dice, but -1 is no die.
_SEPARATORS = re.compile(r"[\s,;\[\](){}\ufe0e\ufe0f]+|(?<=[0-9])[-–]|(?<=\s)[-–](?=\s)")


def read_dice(dice: Dice, die: Die) -> Faces:
    """The faces in any notation, in the order given. A 0 stands for the face that counts 0."""
    zero_face, highest = die.zero_face or 0, len(die.points)
    lowest = 0 if zero_face else 1
    if isinstance(dice, str):
        faces = _numbers(dice, lowest, highest)
    elif isinstance(dice, Iterable):
        faces = [whole_number("a die", face, lowest, highest) for face in dice]
    else:
        raise InputTypeError(f"give dice as text or as a list of faces, not {quoted(dice)}")
    if len(faces) > MOST_DICE:
        raise InputError(f"that is {len(faces):,} dice, and the limit is {MOST_DICE}")
    return tuple([face or zero_face for face in faces])


def _numbers(text: str, lowest: int, highest: int) -> list[int]:
    words = _SEPARATORS.sub(" ", text.translate(_PICTURES_AS_DIGITS)).split()
    # Digits run together only when they are the whole throw: "10 2" is not 1, 0 and 2.
    digits = len(str(highest))
    run_together = digits == 1 and len(words) == 1
    faces = []
    for word in words:
        readable = word.isascii() and word.isdigit() and (run_together or len(word) <= digits)
        numbers = list(map(int, word if run_together else [word])) if readable else []
        if not numbers or min(numbers) < lowest or max(numbers) > highest:
            example = "3 3 1 4 6" + " or 33146" * (digits == 1)
            raise InputError(
                f"cannot read {quoted(word)} as dice: write faces from 1 to {highest}, "
                f"as in {example}"
            )
        faces += numbers
    return faces


def spaced(faces: Iterable[int]) -> str:
    """Dice for people: 3 3 1."""
    return " ".join(map(str, faces))


def bracketed(faces: Iterable[int]) -> str:
    """Dice that a spreadsheet cannot take for a date or a number: [3][3][1]."""
    return "".join(f"[{face}]" for face in faces)
