"""The rules in force. Flags, the rules file, table names and wording all derive from `OPTIONS`."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, NamedTuple, Self

from threes_away.errors import (
    InputError,
    InputTypeError,
    option,
    quoted,
    spelled,
    unknown_keyword,
    whole_number,
)

GoalName = Literal["average", "beat", "win", "money", "match"]
GOALS: tuple[GoalName, ...] = ("average", "beat", "win", "money", "match")
_FOR_THE_POT: tuple[GoalName, ...] = ("win", "money")
MOST_DICE = 200  # for the lowest or highest average, which need no table
MOST_TABLE_DICE = 20
MOST_MATCH_ROUNDS = 20


class Option(NamedTuple):
    """One field of `Rules`."""

    help: str
    values: range | dict[Any, str]  # a range of numbers, or each choice with its wording
    goals: tuple[str, ...]  # the goals whose tables it changes


OPTIONS = {
    "dice": Option("the number of dice, up to 20 outside solve", range(1, MOST_DICE + 1), GOALS),
    "zero_face": Option("the face that counts 0", range(1, 7), GOALS),
    "bottoms": Option(
        "flip: a die may be turned over as it is set aside",
        {"none": "", "flip": "dice may be turned over"},
        GOALS,
    ),
    "called_bottoms": Option(
        "bottoms was called before the throw, so each die counts as its underside",
        {False: "", True: "bottoms called (with fair dice the call gains nothing)"},
        (),
    ),
    "moon": Option(
        "all 6s take the pot: on the first throw, or built over any throws",
        {
            "none": "",
            "throw": "all 6s on the first throw take the pot",
            "build": "all 6s over any throws take the pot",
        },
        ("beat", *_FOR_THE_POT, "match"),
    ),
    "progressive": Option(
        "only a score up to the round's cap counts",
        {"none": "", "step": "caps 0, 1, 2, ...", "stretch": "caps 1, 2, 2, 3, 3, 3, ..."},
        _FOR_THE_POT,
    ),
    "ties": Option(
        "after a tie: all replay, the tied play off, they split the pot, or the earliest wins",
        {
            "all": "one tie all tie",
            "tied": "only the tied play off",
            "split": "the tied split the pot",
            "earliest": "the earliest of the tied wins",
        },
        _FOR_THE_POT,
    ),
    "zero_ante": Option(
        "whether a score of 0 calls an ante",
        {True: "a zero calls an ante", False: "no zero ante"},
        ("money",),
    ),
    "replay_order": Option(
        "the seat order of a new round or a play-off",
        {"same": "", "reverse": "replays in reverse order", "random": "replays in random order"},
        _FOR_THE_POT,
    ),
    "keep_zeros": Option(
        "every thrown die that counts 0 must be set aside",
        {False: "", True: "zeros must be kept"},
        GOALS,
    ),
    "skip": Option(
        "a player may set nothing aside, but must then set aside two",
        {False: "", True: "a keep may be skipped"},
        GOALS,
    ),
    "rounds": Option(
        "play a match of this many rounds, for the lowest total, in place of a pot",
        range(1, MOST_MATCH_ROUNDS + 1),
        ("match",),
    ),
    "first": Option(
        "who throws first in the next game: the next player, the winner, or the same one",
        {"rotate": "", "winner": "the winner throws first", "same": "the same player throws first"},
        ("a sitting",),
    ),
}
PRESETS: dict[str, dict[str, Any]] = {
    "book": {},
    "tripps": {
        "ties": "tied",
        "replay_order": "random",
        "zero_ante": False,
        "moon": "build",
        "first": "winner",
    },
    "family": {"rounds": 10},
}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A set of rules. The defaults are the book's game.

    >>> Rules(ties="tied", moon="build").dice
    5
    """

    dice: int = 5
    zero_face: int = 3
    bottoms: Literal["none", "flip"] = "none"
    called_bottoms: bool = False
    moon: Literal["none", "throw", "build"] = "none"
    progressive: Literal["none", "step", "stretch"] = "none"
    ties: Literal["all", "tied", "split", "earliest"] = "all"
    zero_ante: bool = True
    replay_order: Literal["same", "reverse", "random"] = "same"
    keep_zeros: bool = False
    skip: bool = False
    rounds: int | None = None
    first: Literal["rotate", "winner", "same"] = "rotate"

    @classmethod
    def preset(cls, name: str, **changed: Any) -> Self:
        """The rules of "book", "tripps" or "family", with any changes.

        >>> Rules.preset("family", dice=6).rounds
        10
        """
        if not (isinstance(name, str) and name in PRESETS):
            raise InputError(f"the preset must be {' or '.join(PRESETS)}, not {quoted(name)}")
        return cls(**PRESETS[name] | changed)

    def __new__(cls, *_: Any, **fields: Any) -> Self:
        for name in fields.keys() - OPTIONS.keys():
            raise unknown_keyword("Rules()", name, OPTIONS)
        return super().__new__(cls)

    def __post_init__(self) -> None:
        for name, (_, values, _) in OPTIONS.items():
            value = getattr(self, name)
            if name == "rounds" and value is None:
                continue
            if isinstance(values, range):
                number = whole_number(spelled(name), value, values[0], values[-1])
                object.__setattr__(self, name, number)
            elif not any(type(value) is type(v) and value == v for v in values):
                choices = " or ".join(str(choice).lower() for choice in values)
                error = InputError if type(value) in map(type, values) else InputTypeError
                raise error(f"{spelled(name)} must be {choices}, not {quoted(value)}")
        if self.moon != "none" and self.zero_face == 6:
            clash = option("zero_face", 6)
            raise InputError(f"the moon cannot go with {clash}, where all 6s score 0")
        if self.moon != "none" and self.bottoms == "flip":
            clash = option("bottoms", "flip")
            raise InputError(f"the moon cannot go with {clash}; drop one of them")


STANDARD = Rules()


def check_table_dice(rules: Rules) -> None:
    """Refuse more dice than a table can have."""
    if rules.dice > MOST_TABLE_DICE:
        raise InputError(
            f"{option('dice')} must be from 1 to {MOST_TABLE_DICE} here. Up to {MOST_DICE} are for "
            "solve, with the payoff lowest or highest"
        )


def changes(rules: Rules) -> dict[str, Any]:
    """The fields that differ from the book's game."""
    return {name: value for name, value in vars(rules).items() if value != getattr(STANDARD, name)}


@lru_cache(maxsize=256)
def bearing_on(goal: str, rules: Rules) -> Rules:
    """`rules` with all that cannot change this goal's table put back to standard."""
    return Rules(**{name: v for name, v in changes(rules).items() if goal in OPTIONS[name].goals})
