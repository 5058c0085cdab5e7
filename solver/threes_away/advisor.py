"""The advisor that programs call."""

import os
from functools import lru_cache
from typing import Any, TypedDict, Unpack

from threes_away.errors import InputError, quoted
from threes_away.game.dice import Dice, read_dice
from threes_away.game.position import Setting, TieValue, points_aside, setting_of
from threes_away.game.rules import STANDARD, Goal, Rules
from threes_away.lookup.advice import Advice
from threes_away.lookup.table import TurnTable
from threes_away.shelf import Shelf


class Facts(TypedDict, total=False):
    """What is known of the game around a turn. Each is the flag of the same name."""

    goal: Goal | None
    beat: int | None
    held_by: int | None
    tie_value: TieValue | None
    players: int | None
    seat: int | None
    round: int | None
    pot: int | None
    at_table: int | None


class Advisor:
    """Answers for one set of rules, from tables that stay open.

    With `tables`, it reads that folder and nothing else, and never solves.
    """

    def __init__(
        self, rules: Rules = STANDARD, *, tables: str | os.PathLike[str] | None = None
    ) -> None:
        if not isinstance(rules, Rules):
            raise InputError(f"rules must be a Rules, not {quoted(rules)}")
        self._rules, self._shelf = rules, Shelf(tables)
        self._settings = lru_cache(maxsize=1024, typed=True)(self._setting)
        self._turns = lru_cache(maxsize=512)(self._shelf.turn)

    def advise(
        self,
        dice: Dice,
        *,
        kept: Dice | None = None,
        score: int | None = None,
        exact: bool = False,
        **facts: Unpack[Facts],
    ) -> Advice:
        """The best keep from `dice`, with `kept` or their `score` already set aside."""
        rules = self._rules
        setting = self._settings(**facts)
        throw = read_dice(dice, rules.zero_face)
        aside = None if kept is None else read_dice(kept, rules.zero_face)
        points = points_aside(rules, len(throw), aside, score)
        turn: TurnTable = self._turns(setting.game, setting.situation, exact)
        return Advice(setting, turn, throw, points)

    def _setting(self, **facts: Any) -> Setting:
        return setting_of(self._rules, **facts)


_open_advisor = lru_cache(maxsize=8)(Advisor)


def advise(
    dice: Dice,
    *,
    kept: Dice | None = None,
    score: int | None = None,
    exact: bool = False,
    rules: Rules = STANDARD,
    **facts: Unpack[Facts],
) -> Advice:
    """The best keep from `dice`. Tables stay open between calls.

    >>> advise("33146", beat=5).keep
    (3, 3)
    """
    return _open_advisor(rules).advise(dice, kept=kept, score=score, exact=exact, **facts)
