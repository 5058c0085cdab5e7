"""The few things that serve only some rules. Each is refused from here."""

from threes_away.errors import InputError, option
from threes_away.game.rules import OPTIONS, Rules, changes

_FOR_ANY_RULES = (
    "advise, odds, seats, solve, explain, grade, lineup, play, review, verify and the CSV and "
    "JSON exports can"
)
_ANY_STRATEGY = "average, perfect, a bot of your own and a policy file can"
_SCORED_OTHERWISE = ("scoring", "wins")
_OR_ANOTHER_DIE = (*_SCORED_OTHERWISE, "points", "weights")

# Each thing, with the rules that it cannot serve, and what can.
_LIMITS = {
    "card": (_OR_ANOTHER_DIE, _FOR_ANY_RULES),
    "page": (_OR_ANOTHER_DIE, _FOR_ANY_RULES),
    "module": (_OR_ANOTHER_DIE, _FOR_ANY_RULES),
    "chart": (_SCORED_OTHERWISE, _FOR_ANY_RULES),
    "strategy card": (_OR_ANOTHER_DIE, _ANY_STRATEGY),
    **{
        f"strategy {habit}": (_SCORED_OTHERWISE, _ANY_STRATEGY)
        for habit in ("threes", "ones", "twos", "book", "hasty")
    },
}


def is_supported(rules: Rules, thing: str) -> bool:
    """Whether a command, a format or a strategy can serve these rules."""
    return thing not in _LIMITS or changes(rules).keys().isdisjoint(_LIMITS[thing][0])


def supported_rules(thing: str) -> list[str]:
    """The names of the rules that a thing can follow."""
    return [name for name in OPTIONS if name not in _LIMITS[thing][0]]


def check_supported(rules: Rules, thing: str) -> None:
    """Refuse a thing that cannot serve these rules, and name what can."""
    if not is_supported(rules, thing):
        names, instead = _LIMITS[thing]
        name = next(each for each in names if each in changes(rules))
        rule = option(name, rules.wins if name == "wins" else None)
        raise InputError(f"the {thing} cannot serve a game with {rule}, but {instead}")
