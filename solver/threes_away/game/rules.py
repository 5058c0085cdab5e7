"""The rules in force."""

from math import isqrt

from threes_away.model.rules import GOALS as GOALS
from threes_away.model.rules import MOST_DICE as MOST_DICE
from threes_away.model.rules import OPTIONS as OPTIONS
from threes_away.model.rules import POT_GOALS as POT_GOALS
from threes_away.model.rules import STANDARD as STANDARD
from threes_away.model.rules import GoalName
from threes_away.model.rules import Rules as Rules
from threes_away.model.rules import bearing_on as bearing_on
from threes_away.model.rules import changes as changes

Goal = GoalName
FACES = range(1, 7)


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
