"""What the public functions share in reading their arguments."""

import sys
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from inspect import CO_VARARGS, Parameter, signature
from typing import Any, ParamSpec, TypeVar, cast, get_args

from threes_away import progress
from threes_away.advisor.question import Facts, position_of
from threes_away.advisor.table_source import Path, TableSource
from threes_away.errors import InputError, InputTypeError, option, quoted, unknown_keyword
from threes_away.files import check_writable, path_of
from threes_away.game.goal import POT_GOALS, WIN, PotGoal
from threes_away.game.match import Match
from threes_away.game.position import Position, Problem
from threes_away.game.rules import OPTIONS, STANDARD, Rules
from threes_away.game.solution import Solution, SolvedTurn

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")
Known = Mapping[str, Any]  # any of `Facts`

MOST_SEED = 2**64 - 1
USUAL_PLAYERS = 4
_YES_OR_NO = frozenset(["tied", "exact", "skipped"])


def public(function: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    """Refuse an unknown keyword, or rules of the wrong type, with an error that says what to do."""
    known: list[str] = []
    code = function.__code__
    most_positional = sys.maxsize if code.co_flags & CO_VARARGS else code.co_argcount
    for each in signature(function).parameters.values():
        if each.kind == Parameter.VAR_KEYWORD:  # an unpacked TypedDict
            known += get_args(each.annotation)[0].__annotations__
        elif each.kind != Parameter.VAR_POSITIONAL and each.name != "self":
            known.append(each.name)
    allowed, owner = frozenset(known), function.__qualname__.removesuffix(".__init__") + "()"
    rules_are_optional = (function.__kwdefaults__ or {}).get("rules", STANDARD) is None

    @wraps(function)
    def checked(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Answer:
        for name in keywords.keys() - allowed:
            if name in OPTIONS:
                meant = f"rules=Rules({name}={quoted(keywords[name])})"
                raise InputTypeError(f"{name} is a rule: write {meant}")
            raise unknown_keyword(owner, name, known)
        for name in _YES_OR_NO.intersection(keywords):
            if keywords[name] not in (None, True, False):
                raise InputTypeError(f"{name}= must be True or False, not {quoted(keywords[name])}")
        if len(arguments) > most_positional:
            raise InputTypeError(f"{owner} takes its options by keyword: {', '.join(known)}")
        if "rules" in keywords and not (rules_are_optional and keywords["rules"] is None):
            check_rules(keywords["rules"])
        return function(*arguments, **keywords)

    return checked


def check_rules(rules: object) -> None:
    """Refuse what is not a `Rules`, and say how to make one of it."""
    if isinstance(rules, Rules):
        return
    meant = "Rules(...)"
    if isinstance(rules, dict):
        meant = f"Rules({', '.join(f'{name}={quoted(value)}' for name, value in rules.items())})"
    elif isinstance(rules, str) or hasattr(rules, "__fspath__"):
        meant = f"read_rules({quoted(str(rules))})"
    raise InputTypeError(
        f"rules must be a Rules, not a {type(rules).__name__}: write rules={meant}"
    )


def given(facts: Known) -> Facts:
    """The facts that are not None."""
    return cast(Facts, {name: value for name, value in facts.items() if value is not None})


def solved_at(position: Position, source: TableSource, exact: bool) -> SolvedTurn:
    """Best play in a position, with a word if fractions were asked for and there are none."""
    if exact:
        check_exactness(source.solution(position.problem))
    return source.solved(position, bool(exact))


def check_exactness(solution: Solution) -> None:
    """Say so if a solution has no fractions."""
    if not solution.is_exact:
        progress.notice("this game has no exact fractions; the values come with an error bound")


def whole_game(rules: Rules, facts: Known) -> Position:
    """The opening of the game that the facts name, whatever they say of one seat or score."""
    known = given(facts)
    alone = not known.keys() & {"players", "pot", "totals"}
    goal = known.get("goal", "beat" if alone and known.keys() & {"beat", "tie_value"} else None)
    beat = known.get("beat", 0) if goal == "beat" else None
    whole: Facts = {**known, "goal": goal, "beat": beat}
    whole.update({"seat": None, "held_by": None, "tied": None})
    return position_of(rules, **whole)


def problems_named(rules: Rules, facts: Known, source: TableSource) -> list[Problem]:
    """The one problem that the rules and facts name, or if they name none, all on the source."""
    if given(facts) or rules != STANDARD:
        return [whole_game(rules, facts).problem]
    return source.folder.problems()


def pot_game(rules: Rules, facts: Known) -> Position:
    """The opening of a round of the pot game, or of a match."""
    if facts.get("players") is None and facts.get("totals") is None:
        raise InputError(f"give {option('players')}: {'2' if rules.rounds else 'from 2 to 20'}")
    if facts.get("goal") != "match":
        pot_goal(facts.get("goal"))
    return whole_game(rules, facts)


def pot_goal(name: str | None) -> PotGoal:
    """The goal, for a function that is about the pot."""
    if name not in (None, *POT_GOALS):
        choices = " or ".join(option("goal", each) for each in POT_GOALS)
        raise InputError(f"goal {quoted(name)} is not about the pot: use {choices}")
    return WIN if name is None else POT_GOALS[name]


def no_match(problems: Iterable[Problem], what: str) -> None:
    """Refuse a match, for a function that cannot serve one."""
    if any(isinstance(problem.goal, Match) for problem in problems):
        raise InputError(
            f"{what} cannot serve a match: `threes advise`, `threes chart` and the CSV export "
            f"can. For the pot game, give {option('goal', 'win')}"
        )


def output_path(name: str, path: Path, *endings: str) -> str:
    """A path that can be written, with one of any `endings`, checked before any work is done."""
    text = path_of(option(name), path)
    if endings and not text.lower().endswith(endings):
        *others, last = endings
        raise InputError(f"{option(name)} must end in {', '.join(others)} or {last}")
    check_writable(text)
    return text


def picture_path(name: str, path: Path | None) -> str | None:
    """The path of a plot, if one is wanted."""
    return None if path is None else output_path(name, path, ".png", ".svg")
