"""The rules in force. Flags, the rules file, table names and wording all derive from `OPTIONS`."""

from dataclasses import dataclass
from math import isqrt
from typing import Any, Literal, NamedTuple

from threes_away.errors import InputError, quoted, whole_number

Goal = Literal["average", "beat", "win", "money"]
GOALS: tuple[Goal, ...] = ("average", "beat", "win", "money")
POT_GOALS: tuple[Goal, ...] = ("win", "money")
FACES = range(1, 7)
MOST_DICE = 20


class Option(NamedTuple):
    """One field of `Rules`."""

    help: str
    values: range | dict[Any, str]  # a range of numbers, or each choice with its wording
    goals: tuple[Goal, ...]  # the goals whose tables it changes


OPTIONS = {
    "dice": Option("the number of dice", range(1, MOST_DICE + 1), GOALS),
    "zero_face": Option("the face that counts 0", FACES, GOALS),
    "bottoms": Option(
        "flip: a die may be turned over as it is set aside",
        {"none": "", "flip": "dice may be turned over"},
        GOALS,
    ),
    "called_bottoms": Option(
        "bottoms was called before the throw, so each die counts as its underside",
        {False: "", True: "bottoms called (the call gains nothing)"},
        (),
    ),
    "moon": Option(
        "all 6s take the pot: on the first throw, or built over any throws",
        {
            "none": "",
            "throw": "all 6s on the first throw take the pot",
            "build": "all 6s over any throws take the pot",
        },
        ("beat", *POT_GOALS),
    ),
    "progressive": Option(
        "only a score up to the round's cap counts",
        {"none": "", "step": "caps 0, 1, 2, ...", "stretch": "caps 1, 2, 2, 3, 3, 3, ..."},
        POT_GOALS,
    ),
    "ties": Option(
        "who plays again after a tie",
        {"all": "one tie all tie", "tied": "only the tied play off"},
        POT_GOALS,
    ),
    "zero_ante": Option(
        "whether a score of 0 calls an ante",
        {True: "a zero calls an ante", False: "no zero ante"},
        ("money",),
    ),
    "replay_order": Option(
        "the seat order of a new round or a play-off",
        {"same": "", "reverse": "replays in reverse order"},
        POT_GOALS,
    ),
}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A set of rules. The defaults are the book's game."""

    dice: int = 5
    zero_face: int = 3
    bottoms: Literal["none", "flip"] = "none"
    called_bottoms: bool = False
    moon: Literal["none", "throw", "build"] = "none"
    progressive: Literal["none", "step", "stretch"] = "none"
    ties: Literal["all", "tied"] = "all"
    zero_ante: bool = True
    replay_order: Literal["same", "reverse"] = "same"

    def __post_init__(self) -> None:
        for name, option in OPTIONS.items():
            value, label = getattr(self, name), name.replace("_", "-")
            if isinstance(option.values, range):
                number = whole_number(label, value, option.values[0], option.values[-1])
                object.__setattr__(self, name, number)
            elif not any(type(value) is type(v) and value == v for v in option.values):
                choices = " or ".join(str(choice).lower() for choice in option.values)
                raise InputError(f"{label} must be {choices}, not {quoted(value)}")
        if self.moon != "none" and self.zero_face == 6:
            raise InputError("the moon cannot go with --zero-face 6, where all 6s score 0")
        if self.moon != "none" and self.bottoms == "flip":
            raise InputError("the moon cannot go with --bottoms flip; drop one of them")


STANDARD = Rules()


def changes(rules: Rules) -> dict[str, Any]:
    """The fields that differ from the book's game."""
    return {name: value for name, value in vars(rules).items() if value != getattr(STANDARD, name)}


def bearing_on(goal: Goal, rules: Rules) -> Rules:
    """`rules` with all that cannot change this goal's table put back to standard."""
    return Rules(**{name: v for name, v in changes(rules).items() if goal in OPTIONS[name].goals})


def points_of(rules: Rules, face: int) -> int:
    """What a die counts when it lies with this face up."""
    return 0 if face == rules.zero_face else face


def sides_of(rules: Rules, face: int) -> tuple[int, ...]:
    """The faces that a thrown die may show once it is set aside."""
    return (face, 7 - face) if rules.bottoms == "flip" else (face,)


def as_read(rules: Rules, faces: tuple[int, ...]) -> tuple[int, ...]:
    """The faces that count in a throw: its undersides, if bottoms was called."""
    return tuple(7 - face for face in faces) if rules.called_bottoms else faces


def top_score(rules: Rules) -> int:
    """No score is higher than this."""
    return 6 * rules.dice


def cap_of(rules: Rules, round_number: int) -> int:
    """The highest score that counts in this round."""
    if rules.progressive == "step":
        return round_number - 1
    if rules.progressive == "stretch":
        return (1 + isqrt(8 * round_number - 7)) // 2
    return top_score(rules)
