"""The small advisor, in three steps: read the question, find its table, and rank the keeps."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any, Unpack

from threes_away.advisor.advice import Advice
from threes_away.advisor.dice_aside import with_throw
from threes_away.advisor.facts import Facts
from threes_away.advisor.keywords import check_rules, public
from threes_away.advisor.question import read_question
from threes_away.advisor.table_source import TableSource
from threes_away.files import FilePath
from threes_away.game.notation import Dice
from threes_away.game.position import Position
from threes_away.game.rules import STANDARD, Rules

_SIMPLE = frozenset([int, str, bool, float, Fraction, type(None)])


class Advisor:
    """Answers for one set of rules, from tables that stay open.

    With `tables`, it reads that folder and nothing else, and never solves.

    >>> Advisor(Rules(zero_face=1)).advise("33146").keep
    (1,)
    """

    @public
    def __init__(self, rules: Rules = STANDARD, *, tables: FilePath | None = None) -> None:
        check_rules(rules)
        self._rules, self._source = rules, TableSource(tables)
        self._cached_read = lru_cache(maxsize=1024, typed=True)(self._read)

    @public
    def advise(
        self,
        dice: Dice,
        *,
        kept: Dice | None = None,
        score: int | None = None,
        skipped: bool = False,
        exact: bool = False,
        **facts: Unpack[Facts],
    ) -> Advice:
        """The best keep from `dice`, with `kept` or their `score` already set aside."""
        can_be_cached = _SIMPLE.issuperset(map(type, facts.values()))
        read: Callable[..., Position] = self._cached_read if can_be_cached else self._read
        position, throw = with_throw(read(**facts), dice, kept, score, skipped)
        return Advice(position, self._source.solved(position, exact), throw, self._source)

    def _read(self, **facts: Any) -> Position:
        return read_question(self._rules, **facts)
