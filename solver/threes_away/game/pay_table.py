"""Goals that the user makes: the lowest or highest score, a pay table, or any function."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from threes_away import progress
from threes_away.errors import InputError, InputTypeError, option, quoted
from threes_away.game.exact import parse_fraction
from threes_away.game.game import Game
from threes_away.game.goal import AVERAGE, Average, Beat, SoloGoal
from threes_away.game.rules import Rules
from threes_away.game.scores import MOON, Outcome
from threes_away.game.turn import Turn

GivenNumber = Fraction | float | str
PayoffGiven = str | Mapping[Any, GivenNumber] | Callable[[int], GivenNumber]

MOST_PAYOFF = 10**100
_SCORES = re.compile(r"(-?[0-9]{1,10})(?:\s*(?:-|–|\.\.)\s*(-?[0-9]{1,10})|(\+))?")


class Lowest(Average):
    """The lowest expected score, whichever score wins."""

    name, same_rules_as, is_stored = "lowest", AVERAGE.name, False

    def sign(self, turn: Turn) -> int:
        return -1

    def depends_on(self, rules: Rules, name: str) -> bool:
        return rules.wins == self.name if name == "wins" else super().depends_on(rules, name)


class Highest(Lowest):
    """The highest expected score, whichever score wins."""

    name = "highest"

    def sign(self, turn: Turn) -> int:
        return 1


@dataclass(frozen=True)
class PayTable(SoloGoal):
    """The highest expected pay."""

    pays: tuple[
        Fraction | None, ...
    ]  # by the turn's scores; None if it cannot be made and has no pay
    moon_pays: Fraction | None
    source: str

    name, value_name, is_stored = "payoff", "Pay", False

    @property
    def same_rules_as(self) -> str:
        return AVERAGE.name if self.moon_pays is None else Beat.name

    def depends_on(self, rules: Rules, name: str) -> bool:
        return name != "wins" and super().depends_on(rules, name)

    def describe(self, game: Game, beat: int | None = None) -> str:
        return f"the highest average pay, from {self.source}"

    def payoff(self, outcome: Outcome, beat: int | None, turn: Turn) -> Fraction | int:
        if not isinstance(outcome, int):
            return self.moon_pays or 0
        return self.pays[turn.scores.index(outcome)] or 0


def goal_for(payoff: PayoffGiven, turn: Turn) -> SoloGoal:
    """The goal that a payoff names."""
    if callable(payoff):
        return _from_function(payoff, turn)
    if isinstance(payoff, defaultdict) and payoff.default_factory:
        return _from_entries(payoff.items(), turn, _amount("the default", payoff.default_factory()))
    if hasattr(payoff, "items"):  # a mapping, or a pandas Series
        return _from_entries(payoff.items(), turn)
    if not isinstance(payoff, str):
        raise InputTypeError(
            "the payoff must be 'lowest', 'highest', a mapping from scores to their pay, "
            f"or a function of the score, not {quoted(payoff)}"
        )
    if (name := payoff.strip().lower()) in (Lowest.name, Highest.name):
        return Lowest() if name == Lowest.name else Highest()
    entries = [entry.partition("=") for entry in re.split(r"[,;\n]", payoff) if entry.strip()]
    if not entries or not all(equals for _, equals, _ in entries):
        raise InputError(
            f"cannot read the payoff {quoted(payoff)}: write lowest, highest, "
            "or scores and their pay, as in 0=20,1-2=5"
        )
    return _from_entries([(scores, pay) for scores, _, pay in entries], turn)


def _from_function(function: Callable[[int], GivenNumber], turn: Turn) -> PayTable:
    possible = set(turn.possible_scores())

    def pay(score: int) -> Fraction | None:
        try:
            return _amount(f"the pay for {score}", function(score))
        except Exception:
            if score in possible:
                raise
            return None  # a function need not serve a score that cannot be made

    name = getattr(function, "__name__", "")
    source = f"the function {name}" if name.isidentifier() else "a function"
    return PayTable(tuple(map(pay, turn.scores)), None, source)


def _from_entries(
    entries: Iterable[tuple[Any, GivenNumber]], turn: Turn, otherwise: Fraction | None = None
) -> PayTable:
    pays: dict[Outcome, Fraction] = {}
    possible, told = {*turn.possible_scores(), MOON}, []
    for key, amount in entries:
        label, outcomes = _outcomes_named(key, turn)
        pay = _amount(f"the pay for {label}", amount)
        if twice := [outcome for outcome in outcomes if outcome in pays]:
            raise InputError(f"the payoff names {twice[0]} twice")
        if possible.isdisjoint(outcomes):
            progress.notice(f"no turn can score {label}, so its pay is not used")
        pays |= dict.fromkeys(outcomes, pay)
        told.append(f"{label}={pay}")
    source = ", ".join([*told[:12], "..."] if told[12:] else told) or "an empty table"
    source += f", and else {otherwise}" if otherwise else ""
    listed = tuple(pays.get(score, otherwise or Fraction(0)) for score in turn.scores)
    if MOON in pays and turn.rules.moon == "none":
        rule = option("moon", "build")
        raise InputError(f"the payoff names the moon, which needs {rule} and the usual die")
    return PayTable(listed, pays.get(MOON), source)


def _outcomes_named(key: Any, turn: Turn) -> tuple[str, list[Outcome]]:
    """A pay table's key as text, and its outcomes: 4, 1-2, 7+, a range, or the moon."""
    if isinstance(key, range) and key:
        label = f"{key[0]}-{key[-1]}" + (f" by {key.step}s" if key.step != 1 else "")
        return label, [score for score in turn.scores if score in key]
    if (label := str(key).strip().lower().removesuffix(".0")) == MOON:
        return label, [MOON]
    if not (found := _SCORES.fullmatch(label)) or int(found[2] or found[1]) < int(found[1]):
        raise InputError(f"cannot read {quoted(key)} as scores: write 4, 1-2, 7+ or moon")
    last = turn.scores[-1] if found[3] else int(found[2] or found[1])
    return label, [score for score in turn.scores if int(found[1]) <= score <= last]


def _amount(name: str, given: Any) -> Fraction:
    amount = parse_fraction(name, given.item() if hasattr(given, "item") else given)  # from numpy
    if abs(amount) > MOST_PAYOFF:
        raise InputError(f"{name} is past the limit of 1e100")
    return amount
