"""Strategies to grade: the common habits, and functions in users' files.

A strategy is a function of the throw that gives the dice to keep. Any further parameters that it
has are filled by name, from `FACTS`.
"""

import inspect
import os
import runpy
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any

from threes_away.errors import InputError, quoted
from threes_away.game.dice import Faces
from threes_away.game.pot import ALONE, OPENING, game_of
from threes_away.game.rules import Rules, points_of
from threes_away.game.turn import lowest_sides
from threes_away.shelf import Shelf

Strategy = Callable[..., Any]
FACTS = ("score", "beat", "held_by", "players", "seat", "round", "rules")
HABITS = {"threes": 0, "ones": 1, "twos": 2}  # the most points that each keeps a die for


def habit(most: int) -> Strategy:
    """Keep every die worth at most this, or else the one lowest."""

    def choose(dice: Faces, rules: Rules) -> Faces:
        faces = lowest_sides(rules, dice)
        return tuple(face for face in faces if points_of(rules, face) <= most) or faces[:1]

    return choose


def lowest_average(rules: Rules, shelf: Shelf) -> Strategy:
    """Best play for the lowest average, blind to the other players."""
    turn = shelf.turn(game_of("average", rules, ALONE), OPENING)
    return lambda dice: turn.best(dice, 0).faces


def load_strategy(name: str) -> Strategy:
    """The function that `file.py:function` names. This runs the file, as Python would."""
    path, _, function = name.rpartition(":")
    if not path:
        built_in = ", ".join([*HABITS, "average", "card"])
        raise InputError(f"{quoted(name)} is no strategy: use {built_in} or file.py:function")
    if not os.path.isfile(path):
        raise InputError(f"there is no file {path}")
    sys.path.insert(0, os.path.dirname(os.path.abspath(path)))  # for the modules beside it
    try:
        with redirect_stdout(sys.stderr):
            names = runpy.run_path(path, run_name="threes_strategy")
    except (Exception, SystemExit) as error:
        raise InputError(f"{path} fails to load: {type(error).__name__}: {error}") from None
    strategy: Strategy | None = names.get(function)
    if not callable(strategy):
        raise InputError(f"{path} has no function {quoted(function)}")
    return strategy


def facts_wanted(strategy: Strategy) -> tuple[str, ...]:
    """The facts that a strategy's parameters ask for."""
    parameters = list(inspect.signature(strategy).parameters.values())
    if not parameters:
        raise InputError("the strategy must take the dice as its first argument")
    for each in parameters[1:]:
        if each.kind == each.VAR_KEYWORD:
            return FACTS
        if (
            each.name not in FACTS
            and each.default is each.empty
            and each.kind != each.VAR_POSITIONAL
        ):
            raise InputError(
                f"the strategy asks for {quoted(each.name)}; after the dice it may ask for "
                + ", ".join(FACTS)
            )
    return tuple(each.name for each in parameters[1:] if each.name in FACTS)
