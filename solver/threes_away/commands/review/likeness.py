"""Find the habit that each player's keeps are most like."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from threes_away.advisor.table_source import TableSource
from threes_away.game.rules import Rules
from threes_away.game.strategy import Strategy
from threes_away.game.supported import is_supported
from threes_away.logs.verdict import Decision, Verdict
from threes_away.players.habits import HABITS, BestAverage, Habit, book, hasty

FEWEST_DECISIONS = 20  # with fewer, several habits usually fit as well


class Likeness(NamedTuple):
    """The built-in habit that is most like a player's logged keeps.

    `agreement` is the fraction of the player's decisions in which the habit makes the same keep.
    """

    habit: str
    agreement: float


def likenesses(decisions: Iterable[Decision], source: TableSource) -> dict[str, Likeness]:
    """Return, by player name, the built-in habit that agrees with most of that player's keeps.

    Players with fewer than `FEWEST_DECISIONS` decisions are left out. If several habits agree
    equally often, the simplest is chosen.
    """

    @cache
    def habits(rules: Rules) -> Mapping[str, Strategy]:
        plain = {name: Habit(most) for name, most in HABITS.items()}
        solved = {"average": BestAverage(rules, source)} if source.folder.is_shipped else {}
        every = {**plain, "book": book(), "hasty": hasty(), **solved}
        return {
            name: each for name, each in every.items() if is_supported(rules, f"strategy {name}")
        }

    def agreeing(verdict: Verdict) -> list[str]:
        position, made, throw = verdict.position, verdict.made, tuple(sorted(verdict.dice))
        alike = [
            name
            for name, habit in habits(position.rules).items()
            if any(keep.faces == made.keep for keep in habit.keeps(position, throw))
        ]
        return alike if made.loss else [*alike, "perfect"]

    known, counts, totals = dict[int, list[str]](), dict[str, Counter[str]](), Counter[str]()
    order = [*HABITS, "book", "hasty", "average", "perfect"]
    for each in (each for each in decisions if each.verdict.had_choice):
        if id(each.verdict) not in known:  # long logs share their verdicts
            known[id(each.verdict)] = agreeing(each.verdict)
        counts.setdefault(each.player, Counter()).update(known[id(each.verdict)])
        totals[each.player] += 1
    closest = {player: max(order, key=count.__getitem__) for player, count in counts.items()}
    return {
        player: Likeness(habit, counts[player][habit] / totals[player])
        for player, habit in closest.items()
        if totals[player] >= FEWEST_DECISIONS and counts[player][habit]
    }


def stand_in(rules: Rules) -> str:
    """Return the strategy to assume for a player whose habit is unknown."""
    return "book" if is_supported(rules, "strategy book") else "average"
