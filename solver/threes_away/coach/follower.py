"""Where a strategy's turns go, counted exactly, and what its mistakes cost."""

import sys
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from contextlib import redirect_stdout
from functools import lru_cache
from typing import Any, NamedTuple

from threes_away.coach.strategies import Strategy, facts_wanted
from threes_away.errors import InputError
from threes_away.game.dice import Dice, Faces, read_dice, spaced
from threes_away.game.position import Setting
from threes_away.game.rules import Rules
from threes_away.game.turn import (
    Keep,
    is_bust,
    keep_of,
    moon_state,
    state_after,
    state_of,
    throws_of,
    turn_ways,
)
from threes_away.lookup.table import TurnTable

Facts = tuple[tuple[str, Any], ...]


class Mistake(NamedTuple):
    """One wrong choice, over all the throws that offer it. `dice` is the likeliest of them."""

    setting: Setting
    score: int
    dice: Faces
    kept: Faces
    best: Faces
    frequency: float  # in each turn
    loss: float

    @property
    def cost(self) -> float:
        """Frequency × loss."""
        return self.frequency * self.loss


class _Visit(NamedTuple):
    left: int
    points: int
    ways: int
    facts: Facts


class Follower:
    """Plays a strategy in every position, asking it once for all that look alike to it."""

    def __init__(self, strategy: Strategy, rules: Rules) -> None:
        self._strategy, self._rules, self._wanted = strategy, rules, facts_wanted(strategy)
        self._answers = lru_cache(maxsize=256)(self._ask)
        self._checked = lru_cache(maxsize=8192)(self._check)

    def ways(self, setting: Setting) -> list[int]:
        """The ways to each final score and to the moon. A bust counts as one above the limit."""
        ways = [0] * (moon_state(self._rules) + 1)
        for _ in self._walk(setting, ways):
            pass
        return ways

    def mistakes(self, setting: Setting, turn: TurnTable, reach: float) -> list[Mistake]:
        """The mistakes against `turn`, in a setting that arises with chance `reach`."""
        rules, total = self._rules, turn_ways(self._rules.dice)
        too_rare = 1e-7 if rules.dice <= 8 else 1e-4
        alike = defaultdict(list)
        for left, points, ways, facts in self._walk(setting, [0] * (moon_state(rules) + 1)):
            keeps = self._answers(left, facts)[0]
            for (throw, count), keep in zip(throws_of(left).items(), keeps, strict=True):
                if (frequency := reach * (ways / total) * count / 6**left) < too_rare:
                    continue
                best = turn.best(throw, points)
                made, right = (state_after(rules, left, points, each) for each in (keep, best))
                if loss := abs(turn.value(right) - turn.value(made)):
                    mistake = Mistake(
                        setting, points, throw, keep.faces, best.faces, frequency, loss
                    )
                    alike[left, points, made, right].append(mistake)
        return [
            max(group, key=lambda m: m.frequency)._replace(
                frequency=sum(m.frequency for m in group)
            )
            for group in alike.values()
        ]

    def _walk(self, setting: Setting, finals: list[int]) -> Iterator[_Visit]:
        """Visit each state that the strategy reaches, and add its endings to `finals`."""
        rules, stage = self._rules, setting.game.stage
        known = {"beat": setting.beat, "held_by": None, "players": None, "seat": None}
        if stage.players > 1:
            held_by = setting.situation.held_by or None
            known |= {"players": stage.players, "seat": setting.situation.seat, "held_by": held_by}
        everything = {**known, "round": stage.round or None, "rules": rules}
        reach = Counter({state_of(rules, rules.dice, 0): turn_ways(rules.dice)})
        for left in range(rules.dice, 0, -1):
            for points in range(6 * (rules.dice - left) + 1):
                if not (ways := reach[state_of(rules, left, points)]):
                    continue
                if is_bust(rules, setting.limit, left, points):
                    finals[setting.limit + 1] += ways
                    continue
                facts = tuple((name, everything.get(name, points)) for name in self._wanted)
                yield _Visit(left, points, ways, facts)
                for keep, count in self._answers(left, facts)[1].items():
                    reach[state_after(rules, left, points, keep)] += ways // 6**left * count
        for state in range(len(finals)):
            finals[state] += reach[state]

    def _ask(self, left: int, facts: Facts) -> tuple[list[Keep], Counter[Keep]]:
        """The keep for each throw, and the ways to make each keep."""
        keeps, used, arguments = [], Counter[Keep](), dict(facts)
        with redirect_stdout(sys.stderr):  # a bot's own printing must not spoil the answer
            for throw, ways in throws_of(left).items():
                keeps.append(self._keep(throw, arguments))
                used[keeps[-1]] += ways
        return keeps, used

    def _check(self, throw: Faces, dice: Dice) -> Keep:
        return keep_of(self._rules, throw, read_dice(dice, self._rules.zero_face))

    def _keep(self, throw: Faces, facts: dict[str, Any]) -> Keep:
        rules = self._rules
        if rules.moon != "none" and throw == (6,) * rules.dice:
            return keep_of(rules, throw, throw)
        try:
            answer = self._strategy(throw, **facts)
            dice = getattr(answer, "keep", answer)
            return self._checked(throw, dice if isinstance(dice, Hashable) else tuple(dice))
        except InputError as error:
            problem = f"makes an illegal keep ({error})"
        except (Exception, SystemExit) as error:
            problem = f"fails ({type(error).__name__}: {error})"
        known = "".join(f", {name}={value}" for name, value in facts.items() if name != "rules")
        raise InputError(f"the strategy {problem} at dice {spaced(throw)}{known}")
