"""Users' functions as strategies.

A bot is a function of the throw that gives the dice to keep. Any further parameters that it has
are filled by name, from `FACTS`.
"""

import inspect
import os
import runpy
import sys
from collections.abc import Callable, Hashable
from contextlib import redirect_stdout
from functools import lru_cache
from typing import Any

from threes_away.coach.strategies import thrown_moon
from threes_away.errors import InputError, quoted
from threes_away.model.die import Faces
from threes_away.model.exact import Weights
from threes_away.model.notation import Dice, read_dice, spaced
from threes_away.model.problem import Position
from threes_away.model.strategy import Strategy, always
from threes_away.model.turn import Keep, Turn

BotFunction = Callable[..., Any]
FACTS = ("score", "beat", "held_by", "players", "seat", "round", "rules")


class Bot(Strategy):
    """Asks a function, and checks its answers."""

    def __init__(self, function: BotFunction) -> None:
        super().__init__()
        self._function, self._wanted = function, _facts_wanted(function)
        self._facts = lru_cache(maxsize=64)(self._facts_at)

    def view(self, position: Position) -> Hashable:
        return tuple(self._facts(position).values())

    def keeps(self, position: Position, throw: Faces) -> Weights[Keep]:
        if moon := thrown_moon(position, throw):
            return moon
        facts = self._facts(position)
        try:
            with redirect_stdout(sys.stderr):  # a bot's own printing must not spoil the answer
                answer = self._function(throw, **facts)
            dice = getattr(answer, "keep", answer)
            return _checked(position.turn, throw, dice if isinstance(dice, Hashable) else (*dice,))
        except InputError as error:
            problem = f"makes an illegal keep ({error})"
        except (Exception, SystemExit) as error:
            problem = f"fails ({type(error).__name__}: {error})"
        known = "".join(f", {name}={value}" for name, value in facts.items() if name != "rules")
        raise InputError(f"the strategy {problem} at dice {spaced(throw)}{known}")

    def _facts_at(self, position: Position) -> dict[str, Any]:
        round, (seat, beat, held_by) = position.round, position.situation
        facts = {"score": position.state.points, "beat": beat, "rules": position.rules}
        if round.players > 1:
            facts |= {"players": round.players, "seat": seat, "held_by": held_by or None}
            facts["round"] = round.number
        return {name: facts.get(name) for name in self._wanted}


def load_function(name: str) -> BotFunction:
    """The function that `file.py:function` names. This runs the file, as Python would."""
    path, _, function = name.rpartition(":")
    if not os.path.isfile(path):
        raise InputError(f"there is no file {path}")
    sys.path.insert(0, os.path.dirname(os.path.abspath(path)))  # for the modules beside it
    try:
        with redirect_stdout(sys.stderr):
            names = runpy.run_path(path, run_name="threes_strategy")
    except (Exception, SystemExit) as error:
        raise InputError(f"{path} fails to load: {type(error).__name__}: {error}") from None
    found: BotFunction | None = names.get(function)
    if not callable(found):
        raise InputError(f"{path} has no function {quoted(function)}")
    return found


@lru_cache(maxsize=8192)
def _checked(turn: Turn, throw: Faces, dice: Dice) -> Weights[Keep]:
    return always(turn.keep(throw, read_dice(dice, turn.die)))


def _facts_wanted(function: BotFunction) -> tuple[str, ...]:
    parameters = list(inspect.signature(function).parameters.values())
    if not parameters:
        raise InputError("the strategy must take the dice as its first argument")
    for each in parameters[1:]:
        if each.kind == each.VAR_KEYWORD:
            return FACTS
        needed = each.default is each.empty and each.kind != each.VAR_POSITIONAL
        if needed and each.name not in FACTS:
            raise InputError(
                f"the strategy asks for {quoted(each.name)}; after the dice it may ask for "
                + ", ".join(FACTS)
            )
    return tuple(each.name for each in parameters[1:] if each.name in FACTS)
