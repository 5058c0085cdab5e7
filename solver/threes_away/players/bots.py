"""Users' functions as strategies.

A bot is a function of the throw that gives the dice to keep, True or False for each die, or
`{keep: weight}`. Any further parameters that it has are filled by name, from `FACTS`.
"""

import inspect
import random
import sys
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from itertools import compress
from math import gcd, lcm
from numbers import Integral
from typing import Any

import numpy as np

from threes_away import progress
from threes_away.advisor.question import beat_goal
from threes_away.errors import InputError, counted, quoted
from threes_away.game.die import Faces
from threes_away.game.exact import Weights, parse_fraction, scaled
from threes_away.game.goal import Beat
from threes_away.game.match import is_match
from threes_away.game.notation import Dice, read_dice, spaced
from threes_away.game.position import Position, Problem
from threes_away.game.rules import Rules, as_counted
from threes_away.game.strategy import Answers, Strategy, always
from threes_away.game.turn import Keep, State, Turn
from threes_away.players.habits import thrown_moon
from threes_away.user_code import UserFunction, what, where

FACTS = ("score", "beat", "held_by", "players", "seat", "round", "rules", "kept")
SOMETIMES = ("tie_value", "skipped", "totals")  # passed only in the games that have them
# Unlike denominators multiply, so past this size weights are rounded to a common grid.
MOST_DENOMINATOR, GRID, ROUNDING_BOUND = 2**128, 2**80, 1e-12
_SPARE_QUESTIONS = 60_000  # for asking again, most of them early on
_YES_OR_NO = frozenset([bool, np.bool_])  # never 1 and 0, which are faces


class HiddenChanceError(Exception):
    """A bot gave two answers to one question."""


@contextmanager
def refusing_hidden_chance(consequence: str) -> Iterator[None]:
    """For work that has no estimate to fall back on."""
    try:
        yield
    except HiddenChanceError as found:
        raise InputError(
            f"a strategy gave {found}, so {consequence}: have it return {{keep: weight}}"
        ) from None


class Bot(Strategy):
    """Asks a function and checks its answers. It asks again too, to notice hidden chance."""

    may_mix = True

    def __init__(self, function: UserFunction) -> None:
        super().__init__()
        named, takes_all = _facts_named(function)
        self.function, self.wanted = function, FACTS + SOMETIMES if takes_all else named
        self.follows_the_dice = "kept" in named  # which takes far more questions
        self.watches_the_match = not {"totals", "round", "seat"}.isdisjoint(self.wanted)
        self.counts_holders = "held_by" in self.wanted
        self.rounded = False  # whether any weights had to be
        self._facts = lru_cache(maxsize=64)(self._facts_at)
        self._denominator, self._spare, self._order = 1, _SPARE_QUESTIONS, random.Random(0)

    def view(self, position: Position) -> Hashable:
        return tuple(self._facts(position).items())

    def keeps(self, position: Position, throw: Faces) -> Weights[Keep]:
        if moon := thrown_moon(position, throw):
            return moon
        output, sys.stdout = sys.stdout, sys.stderr  # its printing must not spoil the answer
        answered = False
        try:
            answer = self.function(throw, **self._facts(position))
            answered = True
            return self._read(position, throw, answer)
        except KeyboardInterrupt as stop:
            progress.notice(f"stopped{self._where(stop)}{self._asked(position, throw)}")
            raise
        except (Exception, SystemExit) as error:
            problem = f"fails{self._where(error)} ({what(error)})"
            if answered and isinstance(error, InputError):
                problem = f"makes an illegal keep ({error})"
            raise InputError(f"the strategy {problem}{self._asked(position, throw)}") from None
        finally:
            sys.stdout = output

    def ask_all(self, position: Position) -> Answers:
        before = _shared_random_state()
        answers = super().ask_all(position)
        asked = list(zip(answers.throws, answers.each, strict=True))
        count = max(len(asked) // 4, min(8 * len(asked), self._spare // 10))
        self._spare = max(0, self._spare - count)
        if _shared_random_state() != before:
            count = max(8 * count, 4 * len(asked))
        for throw, keeps in self._order.choices(asked, k=count):
            if self.keeps(position, throw).ways != keeps.ways:
                raise HiddenChanceError(f"two answers{self._asked(position, throw)}")
        return answers

    def _read(self, position: Position, throw: Faces, answer: Any) -> Weights[Keep]:
        if isinstance(answer, Counter) and all(isinstance(key, Integral) for key in answer):
            answer = list(answer.elements())  # the dice, counted
        if not (isinstance(answer, Mapping) and answer):
            return always(_keep_in(position, throw, answer))
        weights = list(answer.values())
        if set(map(type, weights)) != {int}:
            weights = scaled(parse_fraction("a weight", each) for each in weights).numbers
        if min(weights) < 0 or not any(weights):
            raise InputError("no weight may be below 0, and at least one must be above")
        ways: dict[Keep, int] = {}
        common = gcd(*weights)
        for dice, weight in zip(answer, weights, strict=True):
            if weight:
                keep = _keep_in(position, throw, dice)
                ways[keep] = ways.get(keep, 0) + weight // common
        return Weights(self._within_size(ways))

    def _within_size(self, ways: dict[Keep, int]) -> dict[Keep, int]:
        total = sum(ways.values())
        if (denominator := lcm(self._denominator, total)) <= MOST_DENOMINATOR:
            self._denominator = denominator
            return ways
        self.rounded = True
        rounded = Counter({keep: count * GRID // total for keep, count in ways.items()})
        rounded[max(ways, key=ways.__getitem__)] += GRID - rounded.total()
        return +rounded

    def _facts_at(self, position: Position) -> dict[str, Any]:
        """What the bot is told: enough to put the same question to `advise`."""
        game, standing, state = position.game, position.standing, position.state
        rules = _rules_told(position.rules, position.problem)
        facts: dict[str, Any] = dict.fromkeys(FACTS)
        facts |= {"score": game.turn.score_at(state), "kept": state.aside}
        facts |= {"beat": standing.beat, "rules": rules}
        if state.aside is None:
            del facts["kept"]
        if game.players > 1:
            facts |= {"players": game.players, "seat": standing.seat, "round": game.number}
            facts["held_by"] = standing.held_by or None
        if is_match(game):
            facts |= {"round": standing.round, "totals": standing.totals}
        if isinstance(position.goal, Beat) and {position.goal, beat_goal(rules)} != {Beat()}:
            facts["tie_value"] = position.goal.tie_value
        if rules.skip:
            facts["skipped"] = state.skipped
        return {name: facts[name] for name in self.wanted if name in facts}

    def _where(self, error: BaseException) -> str:
        code = getattr(self.function, "__code__", None)
        return where(error, code and code.co_filename)

    def _asked(self, position: Position, throw: Faces) -> str:
        facts = self._facts(position).items()
        return f" at dice {spaced(throw)}" + "".join(f", {k}={v}" for k, v in facts if k != "rules")


class SampledBot(Bot):
    """One sample of a bot that hides its chance: each question is asked `times` times."""

    def __init__(self, function: UserFunction, times: int) -> None:
        super().__init__(function)
        self._times = times

    def keeps(self, position: Position, throw: Faces) -> Weights[Keep]:
        ask = super().keeps
        return Weights.mixed([(1, ask(position, throw)) for _ in range(self._times)])

    def ask_all(self, position: Position) -> Answers:
        return Strategy.ask_all(self, position)


@lru_cache(maxsize=64)
def _rules_told(rules: Rules, problem: Problem) -> Rules:
    """The throw is already as it counts, only a match has rounds, and a play-off has no cap."""
    caps = problem.rules if problem.game.players > 1 else rules
    return replace(as_counted(rules), rounds=problem.rules.rounds, progressive=caps.progressive)


def _keep_in(position: Position, throw: Faces, answer: Any) -> Keep:
    dice = getattr(answer, "keep", answer)
    if isinstance(dice, Integral | np.bool_):  # one die
        dice = (dice,)
    if isinstance(dice, Iterable) and not isinstance(dice, str):
        dice = tuple(dice)
        if not _YES_OR_NO.isdisjoint(map(type, dice)):  # before the cache, to which True is 1
            dice = _marked(throw, dice)
    return _checked(position.turn, position.state.skipped, throw, dice)


def _marked(throw: Faces, marks: tuple[Any, ...]) -> Faces:
    if len(marks) != len(throw) or not _YES_OR_NO.issuperset(map(type, marks)):
        raise InputError(f"give True or False for each of {counted(len(throw), 'die')}, or faces")
    return tuple(compress(throw, marks))


@lru_cache(maxsize=8192)
def _checked(turn: Turn, skipped: bool, throw: Faces, dice: Dice) -> Keep:
    try:
        return turn.keep(State(len(throw), 0, skipped=skipped), throw, read_dice(dice, turn.die))
    except InputError as error:
        if isinstance(dice, tuple) and len(dice) == len(throw) and set(dice) <= {0, 1}:
            raise InputError(f"{error}; 1 and 0 are faces, and True and False mark dice") from None
        raise


def _shared_random_state() -> object:
    """What changes when anyone draws from Python's or numpy's shared generator."""
    if numpy := sys.modules.get("numpy.random"):
        _, key, place, *_ = numpy.get_state()
        return random.getstate(), key.tobytes(), place
    return random.getstate()


def _facts_named(function: UserFunction) -> tuple[tuple[str, ...], bool]:
    """The facts that a function asks for by name, and whether it takes any others too."""
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except (ValueError, TypeError):  # a built-in, such as min
        return (), False
    if not parameters:
        raise InputError("the strategy must take the dice as its first argument")
    named = tuple(each.name for each in parameters[1:] if each.name in FACTS + SOMETIMES)
    for each in parameters[1:]:
        if each.kind == each.VAR_KEYWORD:
            return named, True
        needed = each.default is each.empty and each.kind != each.VAR_POSITIONAL
        if needed and each.name in SOMETIMES:
            raise InputError(f"{each.name} is passed only in games that have it: give it a default")
        if each.default is None and each.name not in FACTS + SOMETIMES:
            known = ", ".join(FACTS)
            progress.notice(f"the strategy's {each.name} is never filled; it may ask for {known}")
        if needed and each.name not in FACTS:
            raise InputError(
                f"the strategy asks for {quoted(each.name)}; after the dice it may ask for "
                + ", ".join(FACTS)
            )
    return named, False
