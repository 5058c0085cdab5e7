"""Dice as people type them."""

import re
from collections.abc import Iterable

from threes_away.errors import InputError, InputTypeError, quoted, whole_number
from threes_away.game.die import Die, Faces
from threes_away.game.rules import MOST_DICE

Dice = str | Iterable[int]

SKIP = "skip"  # a keep of no dice
PICTURES = "⚀⚁⚂⚃⚄⚅"
_PICTURES_AS_DIGITS = {ord(picture): f" {face} " for face, picture in enumerate(PICTURES, 1)}
# These are compiled on first use, since plain digits do not need them and start-up time counts.
_SEPARATORS = r"[\s,;\[\](){}'\"`\ufe0e\ufe0f]+"  # phones put the last two after a symbol
_DASH = r"(?<=[0-9])[-–]|(?<=\s)[-–](?=\s)"  # which separates dice; -1 is no die
# Code that only lists its arguments, unlike range(1, 6).
_WRAPPER = r"(?i)(?<![\w.])((np|numpy)\.)?(c|array|list|listof|tuple|tensor|vec!|u?int\d*)(?=[(\[])"


def read_dice(dice: Dice, die: Die) -> Faces:
    """The faces in any notation, in the order given. A 0 stands for the face that counts 0."""
    zero_face, highest = die.zero_face or 0, len(die.points)
    lowest = 0 if zero_face else 1
    if isinstance(dice, str):
        faces = _numbers(dice, lowest, highest)
    elif (axes := getattr(dice, "ndim", 1)) != 1:
        raise InputTypeError(f"give one throw at a time, not an array of {axes} dimensions")
    elif isinstance(dice, Iterable):
        faces = [whole_number("a die", face, lowest, highest) for face in dice]
    else:
        raise InputTypeError(f"give dice as text or as a list of faces, not {quoted(dice)}")
    if len(faces) > MOST_DICE:
        raise InputError(f"that is {len(faces):,} dice, and the limit is {MOST_DICE}")
    return tuple([face or zero_face for face in faces])


def _numbers(text: str, lowest: int, highest: int) -> list[int]:
    if text == SKIP:
        return []
    if highest <= 9 and not text.strip("0123456789"[lowest : highest + 1]):
        return list(map(int, text))  # as programs write it, thousands of times a second
    text = re.sub(_WRAPPER, " ", text.translate(_PICTURES_AS_DIGITS))
    text, dashes = re.subn(_DASH, " ", text)
    words, faces = re.sub(_SEPARATORS, " ", text).split(), []
    for word in words:
        # Digits run together unless they may be one number: 10 2, or the date 03-05-24.
        a_number = len(words) > 1 and (dashes or (len(word) == 2 and word[1] == "0" != word[0]))
        parts = [word] if highest > 9 or a_number else list(word)
        readable = word.isascii() and word.isdigit() and len(parts[0]) <= len(str(highest))
        numbers = list(map(int, parts)) if readable else []
        if not numbers or min(numbers) < lowest or max(numbers) > highest:
            example = "3 3 1 4 6 or 33146" if highest <= 9 else "3 3 1 4 6"
            raise InputError(
                f"cannot read {quoted(word)} as dice: write faces from 1 to {highest}, "
                f"as in {example}"
            )
        faces += numbers
    return faces


def spaced(faces: Iterable[int]) -> str:
    """Dice for people: 3 3 1."""
    return " ".join(map(str, faces))


def run_together(faces: Iterable[int], die: Die) -> str:
    """Dice as one word: 331, or if a face can have two digits 3-3-12."""
    return ("" if len(die.points) <= 9 else "-").join(map(str, faces))


def keep_shown(faces: Faces) -> str:
    """A keep for people."""
    return spaced(faces) or SKIP


def bracketed(faces: Iterable[int]) -> str:
    """Dice that a spreadsheet cannot take for a date or a number: [3][3][1]."""
    return "".join(f"[{face}]" for face in faces) or "[]"
