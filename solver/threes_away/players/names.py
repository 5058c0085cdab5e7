"""From what a user calls a strategy or a player to the strategy."""

import os
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from threes_away import progress
from threes_away.advisor.question import read_question
from threes_away.advisor.table_source import TableSource
from threes_away.errors import InputError, InputTypeError, option, quoted
from threes_away.files import FilePath
from threes_away.game.rules import STANDARD, Rules
from threes_away.game.strategy import Strategy
from threes_away.logs.file_rules import RulesGiven
from threes_away.logs.headings import plain_name
from threes_away.players.bots import Bot
from threes_away.players.built_in import built_in
from threes_away.players.policy_file import ENDINGS, PolicyFile
from threes_away.players.slip import SLIP
from threes_away.user_code import UserFunction, load_function

Given = FilePath | UserFunction
Players = Sequence[Given | tuple[str, Given]] | Mapping[str, Given]
BEST, MOST_IN_A_LINEUP = "best", 8


class Player(NamedTuple):
    """Someone at the table. For `best`, the strategy is only a stand-in."""

    name: str
    label: str
    strategy: Strategy


def is_a_policy_file(given: object) -> bool:
    """Whether this names a strategy that is written as a table."""
    return isinstance(given, str | os.PathLike) and os.fsdecode(given).lower().endswith(ENDINGS)


def label_of(given: Given) -> str:
    """What to call a strategy."""
    return getattr(given, "__name__", "a function") if callable(given) else os.fspath(given)


def strategy_for(given: object, rules: Rules, players: int, source: TableSource) -> Strategy:
    """A function, a file, or a built-in strategy's name."""
    if callable(given):
        return Bot(given)
    if not isinstance(given, str | os.PathLike):
        raise InputTypeError(f"the strategy must be a name or a function, not {quoted(given)}")
    name = os.fsdecode(given)
    if is_a_policy_file(name):
        given_rules = RulesGiven(whole=None if rules == STANDARD else rules)
        if (policy := PolicyFile(name, given_rules)).rules != rules:
            raise InputError(f"{name} is for other rules than these: give its rule flags")
        return policy
    if (":" in name or name.endswith(".py")) and not name.startswith(SLIP):
        return Bot(load_function(name))
    return built_in(name, rules, players, source, otherwise=", file.py:function or a .csv")


def parse_players(
    given: Players, rules: Rules, source: TableSource, others: int = 0
) -> list[Player]:
    """The players, as `strategy` or `Name=strategy`, at a table that has `others` besides."""
    if isinstance(given, str) or not isinstance(given, Sequence | Mapping):
        raise InputTypeError(
            f"give the players as a list, as in ['perfect', 'ones'], not {quoted(given)}"
        )
    pairs = list(given.items()) if isinstance(given, Mapping) else list(map(_with_name, given))
    size = len(pairs) + others
    if not 2 <= size <= MOST_IN_A_LINEUP:
        raise InputError(f"a line-up has from 2 to {MOST_IN_A_LINEUP} players, not {size}")
    problem = read_question(rules, players=size).problem  # which refuses what is past the limits
    if [each for _, each in pairs].count(BEST) > 1:
        raise InputError(f"only one player can be {BEST}, since it must know all the others")

    @cache
    def built(each: str) -> Strategy:
        if each in ("perfect", BEST):
            return source.best_play(starting_with=problem)
        return strategy_for(each, rules, size, source)

    strategies = [
        built(e) if isinstance(e, str) else strategy_for(e, rules, size, source) for _, e in pairs
    ]
    labels, players = [label_of(each) for _, each in pairs], list[Player]()
    for seat, (name, _) in enumerate(pairs):
        numbered = f"{labels[seat]} {seat + 1}" if labels.count(labels[seat]) > 1 else labels[seat]
        name = plain_name(str(name or "")) or plain_name(numbered)
        if name.casefold() in (each.name.casefold() for each in players):
            raise InputError(f"two players are named {name}: give each their own name")
        players.append(Player(name, labels[seat], strategies[seat]))
    return players


def parse_opponents(
    given: Players, players: int | None, rules: Rules, source: TableSource
) -> list[Player]:
    """The others at a table where one seat has no known strategy."""
    seated = parse_players(given, rules, source, others=1)
    if players not in (None, len(seated) + 1):
        raise InputError(f"you and these opponents are {len(seated) + 1}: drop {option('players')}")
    if any(each.label == BEST for each in seated):
        progress.notice(f"{BEST} cannot know your habits, so it plays as perfect")
    return seated


def _with_name(each: Given | tuple[str, Given]) -> tuple[str, Given]:
    if isinstance(each, tuple) and len(each) == 2:
        return each
    if isinstance(each, str) and not os.path.isfile(each.rpartition(":")[0] or each):
        name, _, strategy = each.rpartition("=")
        return name, strategy
    return "", each
