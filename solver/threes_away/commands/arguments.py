"""Argument checks that several of the public functions share."""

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

GivenFacts = Mapping[str, Any]  # keywords that describe the game, such as players; see `Facts`

MOST_SEED = 2**64 - 1
DEFAULT_PLAYERS = 4  # the default for commands that need a number of players


def selected_problems(rules: Rules, facts: GivenFacts, source: TableSource) -> list[Problem]:
    """Return the problems whose tables a command should export or verify.

    `facts` has the user's game options, such as {"players": 4}. If the user gave any of these, or
    any house rules, return only the one problem that they describe. Otherwise return a problem for
    each table file in the folder that `source` reads.
    """
    if given(facts) or rules != STANDARD:
        return [read_game(rules, facts).problem]
    return source.folder.problems()


def read_round_start(rules: Rules, facts: GivenFacts) -> Position:
    """Return the position at the start of the round that the game options in `facts` describe.

    The round belongs to a pot game or a match. Raise InputError if the number of players is
    missing, or if the goal is for a single turn.
    """
    if facts.get("players") is None and facts.get("totals") is None:
        allowed = "which must be 2 for a match" if is_for_a_match(rules) else "from 2 to 20"
        raise InputError(f"give {option('players')}: the number of players, {allowed}")
    check_whole_game_goal(facts.get("goal"))
    return read_game(rules, facts)


def check_whole_game_goal(name: str | None) -> None:
    """Raise InputError unless the goal's name is "win", "money", "match" or None (not given)."""
    if name not in (None, *POT_GOALS, "match"):
        choices = " or ".join(option("goal", each) for each in POT_GOALS)
        raise InputError(f"goal {quoted(name)} cannot be used for a whole game: use {choices}")


def require_tables(problems: Iterable[Problem]) -> None:
    """Raise InputError if any of the problems cannot be stored as a table file, such as a match."""
    for problem in problems:
        if not problem.has_a_table:
            raise InputError(
                f"this format does not support a {problem.goal.name}, but the CSV and JSON exports "
                f"do. To export the pot game instead, give {option('goal', 'win')}"
            )


def output_path(name: str, path: FilePath, *endings: str) -> str:
    """Return an output file's path as a string. Raise InputError if the file cannot be written.

    `name` is the option that gave the path, such as "out", for error messages. `*endings` are the
    allowed extensions, such as ".png" and ".svg". With none, any extension is allowed.

    Commands call this first, so that a bad path fails before slow work.
    """
    text = checked_path(option(name), path)
    if endings and not text.lower().endswith(endings):
        *others, last = endings
        raise InputError(f"{option(name)} must end in {', '.join(others)} or {last}")
    check_writable(text)
    return text


def picture_path(name: str, path: FilePath | None) -> str | None:
    """Check that `path` is a writable .png or .svg file, and return it.

    Return None if `path` is None, which means that no plot is wanted. `name` is the option that
    gave the path, such as "plot", for error messages.
    """
    return None if path is None else output_path(name, path, ".png", ".svg")


def rules_given(
    rules: Rules | None, usual_rules: Rules, override: Mapping[str, Any] | None, rounds: int | None
) -> RulesGiven:
    """Bundle the arguments that decide which rules apply to a log or a policy file.

    Such a file can state its own rules. If it states none, `usual_rules` apply. `rules`, unless
    None, replace the file's rules completely. `override` then changes individual rules, as in
    {"ties": "tied"}, and `rounds` sets the number of rounds in a match.
    """
    check_rules(usual_rules)
    changes = dict(override or {}) | ({} if rounds is None else {"rounds": rounds})
    return RulesGiven(usual_rules, rules, changes)
