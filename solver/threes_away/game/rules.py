"""The rules in force. Flags, the rules file, table names and wording all derive from `OPTIONS`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal, NamedTuple, Self

from threes_away.errors import (
    InputError,
    InputTypeError,
    option,
    quoted,
    spell_name,
    unknown_keyword,
    whole_number,
)
from threes_away.game.die import Die, Faces, usual_die

GoalName = Literal["average", "beat", "win", "money", "match"]
GOALS: tuple[GoalName, ...] = ("average", "beat", "win", "money", "match")
_FOR_THE_POT: tuple[GoalName, ...] = ("win", "money")
MOST_DICE = 200  # for the lowest or highest average, which need no table
MOST_TABLE_DICE = 20
MOST_MATCH_ROUNDS = 20


class RuleOption(NamedTuple):
    """One rule, as a flag or a file names it. `points` and `weights` make up the field `die`."""

    help: str
    values: range | dict[Any, str] | str  # a range, each choice with its wording, or a placeholder
    goals: tuple[str, ...]  # the goals whose tables it changes


OPTIONS = {
    "dice": RuleOption(
        "the number of dice, up to 20 outside solve", range(1, MOST_DICE + 1), GOALS
    ),
    "zero_face": RuleOption("the face that counts 0", range(1, 7), GOALS),
    "points": RuleOption("what each face counts, as in 1,2,0,0,5,6", "LIST", GOALS),
    "weights": RuleOption("how often each face falls, as in 1,1,2,1,1,1", "LIST", GOALS),
    "scoring": RuleOption(
        "score the final dice by midnight, or by file.py:function", "NAME", GOALS
    ),
    "wins": RuleOption(
        "which score takes the pot", {"lowest": "", "highest": "the highest score wins"}, GOALS
    ),
    "bottoms": RuleOption(
        "flip: a die may be turned over as it is set aside",
        {"none": "", "flip": "dice may be turned over"},
        GOALS,
    ),
    "called_bottoms": RuleOption(
        "bottoms was called before the throw, so each die counts as its underside",
        {False: "", True: "bottoms called (with fair dice the call gains nothing)"},
        (),
    ),
    "moon": RuleOption(
        "all 6s take the pot: on the first throw, or built over any throws",
        {
            "none": "",
            "throw": "all 6s on the first throw take the pot",
            "build": "all 6s over any throws take the pot",
        },
        ("beat", *_FOR_THE_POT, "match"),
    ),
    "progressive": RuleOption(
        "only a score up to the round's cap counts",
        {"none": "", "step": "caps 0, 1, 2, ...", "stretch": "caps 1, 2, 2, 3, 3, 3, ..."},
        _FOR_THE_POT,
    ),
    "ties": RuleOption(
        "after a tie: all replay, the tied play off, they split the pot, or the earliest wins",
        {
            "all": "one tie all tie",
            "tied": "only the tied play off",
            "split": "the tied split the pot",
            "earliest": "the earliest of the tied wins",
        },
        _FOR_THE_POT,
    ),
    "zero_ante": RuleOption(
        "whether a score of 0 calls an ante",
        {True: "a zero calls an ante", False: "no zero ante"},
        ("money",),
    ),
    "replay_order": RuleOption(
        "the seat order of a new round or a play-off",
        {"same": "", "reverse": "replays in reverse order", "random": "replays in random order"},
        _FOR_THE_POT,
    ),
    "keep_zeros": RuleOption(
        "every thrown die that counts 0 must be set aside",
        {False: "", True: "zeros must be kept"},
        GOALS,
    ),
    "skip": RuleOption(
        "a player may set nothing aside, but must then set aside two",
        {False: "", True: "a keep may be skipped"},
        GOALS,
    ),
    "rounds": RuleOption(
        "play a match of this many rounds, for the best total, in place of a pot",
        range(1, MOST_MATCH_ROUNDS + 1),
        ("match",),
    ),
    "first": RuleOption(
        "who throws first in the next game: the next player, the winner, or the same one",
        {"rotate": "", "winner": "the winner throws first", "same": "the same player throws first"},
        ("an evening",),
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
    "midnight": {"dice": 6, "scoring": "midnight", "wins": "highest"},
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
    die: Die | None = None  # None is the usual one, with its `zero_face`
    scoring: str | Callable[[Faces], int] | None = None  # None adds up the points
    wins: Literal["lowest", "highest"] = "lowest"

    @classmethod
    def preset(cls, name: str, **changed: Any) -> Self:
        """The rules of "book", "tripps", "family" or "midnight", with any changes.

        >>> Rules.preset("family", dice=6).rounds
        10
        """
        if not (isinstance(name, str) and name in PRESETS):
            raise InputError(f"the preset must be {' or '.join(PRESETS)}, not {quoted(name)}")
        return cls(**PRESETS[name] | changed)

    def __new__(cls, *_: Any, **fields: Any) -> Self:
        for name in fields.keys() - Rules.__annotations__.keys():
            if name in OPTIONS:
                raise InputTypeError(f"{name} belong to the die: write die=Die(points, weights)")
            raise unknown_keyword("Rules()", name, Rules.__annotations__)
        return super().__new__(cls)

    def __post_init__(self) -> None:
        for name, (_, values, _) in OPTIONS.items():
            value = getattr(self, name, None)
            if isinstance(values, str) or (name == "rounds" and value is None):
                continue
            if isinstance(values, range):
                number = whole_number(spell_name(name), value, values[0], values[-1])
                object.__setattr__(self, name, number)
            elif not any(type(value) is type(v) and value == v for v in values):
                choices = " or ".join(str(choice).lower() for choice in values)
                error = InputError if type(value) in map(type, values) else InputTypeError
                raise error(f"{spell_name(name)} must be {choices}, not {quoted(value)}")
        if self.die is not None:
            self._settle_the_die(self.die)
        if self.scoring is not None:
            object.__setattr__(self, "scoring", _scoring_of(self))
        for refusal in conflicting_rules(vars(self), die_thrown(self)).values():
            raise InputError(refusal)

    def _settle_the_die(self, given: object) -> None:
        """A usual die is stated by its zero face, so that rules that play alike are equal."""
        if isinstance(given, dict) and given.keys() == {"points", "weights"}:  # as JSON has it
            given = Die(**given)
        die = checked_die(given)
        face = die.zero_face or 0
        is_free = self.zero_face == face or (self.zero_face == 3 and self.scoring is None)
        is_usual = is_free and face in range(1, 7) and die.points == usual_die(face).points
        if is_usual:
            object.__setattr__(self, "zero_face", face)
        object.__setattr__(self, "die", None if is_usual and die.is_fair else die)


def checked_die(given: object) -> Die:
    """The die, or an error that says how to make one."""
    if isinstance(given, Die):
        return given
    faces = range(1, given + 1) if isinstance(given, int) else given
    raise InputTypeError(f"die must be a Die: write die=Die({quoted(faces)})")


def _scoring_of(rules: Rules) -> str | Callable[[Faces], int]:
    from threes_away.game.scoring import BUILT_IN, OwnScoring, check_hands

    given, faces = rules.scoring, len(die_thrown(rules).points)
    check_hands(rules.dice, faces, "a scoring")
    if callable(given):
        return OwnScoring.of(given, rules.dice, faces)
    if isinstance(given, str) and given in BUILT_IN:
        return given
    raise InputError(
        f"scoring must be {' or '.join(BUILT_IN)}, not {quoted(given)}. A function of your own "
        "is given only by the flag --scoring file.py:function, or in Python as the function itself"
    )


def conflicting_rules(fields: Mapping[str, Any], die: Die) -> dict[str, str]:
    """The rules that the others have left with no meaning, each with its refusal."""
    *lower_faces, last_face = die.points
    scoring = option("scoring") if fields["scoring"] else None
    not_low = scoring or (option("wins", "highest") if fields["wins"] == "highest" else None)
    found = {}
    if fields["moon"] != "none":
        if not_low:
            found["moon"] = f"the moon cannot go with {not_low}"
        elif fields["zero_face"] == 6:
            found["moon"] = (
                f"the moon cannot go with {option('zero_face', 6)}, where all 6s score 0"
            )
        elif fields["bottoms"] == "flip":
            found["moon"] = f"the moon cannot go with {option('bottoms', 'flip')}; drop one of them"
        elif len(lower_faces) != 5 or not max(lower_faces) < last_face == 6:
            found["moon"] = (
                "the moon needs a die of six faces, whose 6 counts 6 and the others less"
            )
    if fields["progressive"] != "none" and not_low:
        found["progressive"] = f"the caps of {option('progressive')} cannot go with {not_low}"
    if fields["keep_zeros"] and (scoring or 0 not in die.points):
        found["keep_zeros"] = f"{option('keep_zeros', True)} needs a face that counts 0"
    if fields["zero_face"] != 3 and (
        scoring or die.points != usual_die(fields["zero_face"]).points
    ):
        found["zero_face"] = f"{option('zero_face')} cannot go with {scoring or option('points')}"
    return found


def die_thrown(rules: Rules) -> Die:
    """The die as it falls."""
    return rules.die or usual_die(rules.zero_face)


def as_counted(rules: Rules) -> Rules:
    """The rules for throws that are given as they count, with any call of bottoms already made."""
    die = rules.die
    if die and rules.called_bottoms:  # each face then counts as often as its opposite falls
        die = Die(die.points, die.weights[::-1])
    return replace(rules, called_bottoms=False, die=die) if rules.called_bottoms else rules


def is_for_a_match(rules: Rules) -> bool:
    """Return whether a game under these rules is a match, unless a pot goal is asked for."""
    return rules.rounds is not None


def fewest_points_win(rules: Rules) -> bool:
    """Whether the game is scored as the book's is, so that a turn can bust and a 0 is special."""
    return rules.scoring is None and rules.wins == "lowest"


STANDARD = Rules()


def check_table_dice(rules: Rules) -> None:
    """Refuse more dice than a table can have."""
    if rules.dice > MOST_TABLE_DICE:
        raise InputError(
            f"{option('dice')} must be from 1 to {MOST_TABLE_DICE} here. Up to {MOST_DICE} are for "
            "solve, with the payoff lowest or highest"
        )


def settings_of(rules: Rules) -> dict[str, Any]:
    """Each of `OPTIONS` with its value."""
    die, usual = die_thrown(rules), usual_die(rules.zero_face)
    of_the_die = {
        "points": None if die.points == usual.points else die.points,
        "weights": None if die.is_fair else die.weights,
    }
    return {name: getattr(rules, name, of_the_die.get(name)) for name in OPTIONS}


USUAL = settings_of(STANDARD)


def changes(rules: Rules) -> dict[str, Any]:
    """The settings that differ from the book's game."""
    return {name: value for name, value in settings_of(rules).items() if value != USUAL[name]}


def with_settings(rules: Rules, changed: Mapping[str, Any]) -> Rules:
    """The rules with some settings, or the whole `die`, changed."""
    fields = settings_of(rules)
    if "points" in changed or "die" in changed:
        fields |= {"points": None, "zero_face": STANDARD.zero_face}
    if "die" in changed:
        fields["weights"] = None
    fields |= changed
    points, weights = (_listed(fields.pop(name)) for name in ("points", "weights"))
    if points is not None or weights is not None:
        zero_face = Rules(zero_face=fields["zero_face"]).zero_face
        fields["die"] = Die(usual_die(zero_face).points if points is None else points, weights)
    return Rules(**fields)


def _listed(given: Any) -> Any:
    """A list, which text gives with commas or spaces between its entries."""
    if not isinstance(given, str):
        return given
    words = given.strip("[]()").replace(",", " ").split()
    return [int(word) if word.isdecimal() and len(word) < 20 else word for word in words]


def setting_text(value: Any) -> Any:
    """A setting as a stored file has it: a list as text, and a user's scoring by its mark."""
    return " ".join(map(str, value)) if isinstance(value, tuple) else getattr(value, "mark", value)


def rules_json(rules: Rules) -> dict[str, Any]:
    """The fields in JSON's types."""
    die = rules.die and {"points": list(rules.die.points), "weights": list(rules.die.weights)}
    return vars(rules) | {"die": die, "scoring": getattr(rules.scoring, "name", rules.scoring)}


@lru_cache(maxsize=256)
def rules_affecting(goal: str, rules: Rules) -> Rules:
    """`rules` with all that cannot change this goal's table put back to standard."""
    kept = {
        name: v for name, v in changes(as_counted(rules)).items() if goal in OPTIONS[name].goals
    }
    if callable(rules.scoring) and "scoring" in kept:
        kept["scoring"] = kept["scoring"].unnamed()
    return with_settings(STANDARD, kept)
