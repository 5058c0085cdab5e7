"""advise() and Advisor"""

from functools import lru_cache
from typing import Any, Unpack, cast

from threes_away.advisor.advice import Advice
from threes_away.advisor.dice_aside import with_throw
from threes_away.advisor.question import Facts, position_of
from threes_away.advisor.table_source import Path, Shelf
from threes_away.api.arguments import check_rules, public, solved_at
from threes_away.game.notation import Dice
from threes_away.game.position import Position
from threes_away.game.rules import STANDARD, Rules


class Advisor:
    """Answers for one set of rules, from tables that stay open.

    With `tables`, it reads that folder and nothing else, and never solves.

    >>> Advisor(Rules(zero_face=1)).advise("33146").keep
    (1,)
    """

    @public
    def __init__(self, rules: Rules = STANDARD, *, tables: Path | None = None) -> None:
        check_rules(rules)
        self._rules, self._shelf = rules, Shelf(tables)
        self._positions = lru_cache(maxsize=1024, typed=True)(self._position)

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
        try:
            start = self._positions(**cast(dict[str, Any], facts))
        except TypeError:  # such as a list, which no cache can hold and the checks will name
            start = self._position(**facts)
        position, throw = with_throw(start, dice, kept, score, skipped)
        return Advice(position, solved_at(position, self._shelf, exact), throw)

    def _position(self, **facts: Any) -> Position:
        return position_of(self._rules, **facts)


_open_advisor = lru_cache(maxsize=8)(Advisor)


@public
def advise(
    dice: Dice,
    *,
    kept: Dice | None = None,
    score: int | None = None,
    skipped: bool = False,
    exact: bool = False,
    rules: Rules = STANDARD,
    tables: Path | None = None,
    **facts: Unpack[Facts],
) -> Advice:
    """The best keep from `dice`. Tables stay open between calls, unless a folder is named.

    >>> advise("33146", beat=5).keep
    (3, 3)
    """
    advisor = _open_advisor(rules) if tables is None else Advisor(rules, tables=tables)
    return advisor.advise(dice, kept=kept, score=score, skipped=skipped, exact=exact, **facts)
