"""What a user may say about the game around a turn. Each fact is the flag of the same name."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any, TypedDict, cast

from threes_away.game.rules import GoalName, Rules

MOST_PLAYERS = 20
MOST_POT_DICE = 8
MOST_ROUNDS = 1_000
MOST_POT = 1_000_000

TieValue = Fraction | float | str


class RoundFacts(TypedDict, total=False):
    """What is known of a round."""

    goal: GoalName | None
    players: int | None
    round: int | None
    pot: int | None
    at_table: int | None
    rounds: int | None
    totals: str | Iterable[int] | None


class GameFacts(RoundFacts, total=False):
    """What decides which solution is meant, and for goal `beat` one score in it."""

    beat: int | None
    tie_value: TieValue | None


class Facts(GameFacts, total=False):
    """What is known of the game around a turn."""

    seat: int | None
    held_by: int | None
    tied: bool | None


def given(facts: Mapping[str, Any]) -> Facts:
    """The facts that are not None."""
    return cast(Facts, {name: value for name, value in facts.items() if value is not None})


def with_rounds(rules: Rules, rounds: int | None) -> Rules:
    """The rules with any `rounds`, which is a rule that may also be given as a keyword."""
    return rules if rounds is None else replace(rules, rounds=rounds)
