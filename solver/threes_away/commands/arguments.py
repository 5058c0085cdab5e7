"""What the public functions share in reading their arguments."""

from collections.abc import Iterable, Mapping
from typing import Any

from threes_away.advisor.facts import given
from threes_away.advisor.keywords import check_rules
from threes_away.advisor.question import read_game
from threes_away.advisor.table_source import TableSource
from threes_away.errors import InputError, option, quoted
from threes_away.files import FilePath, check_writable, checked_path
from threes_away.game.goal import POT_GOALS
from threes_away.game.position import Position, Problem
from threes_away.game.rules import STANDARD, Rules, is_for_a_match
from threes_away.logs.file_rules import RulesGiven

Known = Mapping[str, Any]  # any of `Facts`

MOST_SEED = 2**64 - 1
USUAL_PLAYERS = 4


def problems_named(rules: Rules, facts: Known, source: TableSource) -> list[Problem]:
    """The one problem that the rules and facts name, or if they name none, all on the source."""
    if given(facts) or rules != STANDARD:
        return [read_game(rules, facts).problem]
    return source.folder.problems()


def whole_table(rules: Rules, facts: Known) -> Position:
    """The opening of a round of the pot game, or of a match."""
    if facts.get("players") is None and facts.get("totals") is None:
        raise InputError(
            f"give {option('players')}: {'2' if is_for_a_match(rules) else 'from 2 to 20'}"
        )
    check_whole_game_goal(facts.get("goal"))
    return read_game(rules, facts)


def check_whole_game_goal(name: str | None) -> None:
    """Refuse a goal that no whole game is played for."""
    if name not in (None, *POT_GOALS, "match"):
        choices = " or ".join(option("goal", each) for each in POT_GOALS)
        raise InputError(f"goal {quoted(name)} is not about the pot: use {choices}")


def require_tables(problems: Iterable[Problem], what: str) -> None:
    """Refuse a game that has no tables, for a function that needs them."""
    for problem in problems:
        if not problem.has_a_table:
            raise InputError(
                f"{what} cannot serve a {problem.goal.name}: the CSV and JSON exports "
                f"can. For the pot game, give {option('goal', 'win')}"
            )


def output_path(name: str, path: FilePath, *endings: str) -> str:
    """A path that can be written, with one of any `endings`, checked before any work is done."""
    text = checked_path(option(name), path)
    if endings and not text.lower().endswith(endings):
        *others, last = endings
        raise InputError(f"{option(name)} must end in {', '.join(others)} or {last}")
    check_writable(text)
    return text


def picture_path(name: str, path: FilePath | None) -> str | None:
    """The path of a plot, if one is wanted."""
    return None if path is None else output_path(name, path, ".png", ".svg")


def rules_given(
    rules: Rules | None, usual_rules: Rules, override: Mapping[str, Any] | None, rounds: int | None
) -> RulesGiven:
    """The keywords that say what rules a file is to be read under."""
    check_rules(usual_rules)
    changes = dict(override or {}) | ({} if rounds is None else {"rounds": rounds})
    return RulesGiven(usual_rules, rules, changes)
