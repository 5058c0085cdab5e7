"""review()"""

import os
from collections.abc import Mapping
from itertools import chain, islice
from typing import Any

from threes_away import progress
from threes_away.api.arguments import pot_goal, public
from threes_away.coach.log import read_log
from threes_away.coach.review import Replay
from threes_away.coach.shelf import Path, Shelf
from threes_away.errors import InputError, whole_option
from threes_away.files import path_of
from threes_away.model.facts import position_of
from threes_away.model.rules import GoalName, Rules
from threes_away.model.rules_file import parse_rules_line
from threes_away.show.review import Review


@public
def review(
    file: Path,
    *,
    worst: int = 10,
    players: int | None = None,
    goal: GoalName | None = None,
    rules: Rules | None = None,
    override: Mapping[str, Any] | None = None,
    tables: Path | None = None,
) -> Review:
    """Judge every keep in a log, under `rules` or else its own, with single rules to `override`.

    >>> round(review("evening.csv").players["Ann"].loss, 4)
    0.2341
    """
    aim, worst = pot_goal(goal), whole_option("worst", worst, 1, 10_000)
    shelf, rows = Shelf(tables), read_log(path := path_of("the log", file))
    progress.warn_if_long("Reviewing", os.path.getsize(path) * 2e-6)
    try:
        first = list(islice(rows, 1))
        rules = rules or parse_rules_line(first[0].threes_rules if first else "")
        rules = Rules(**vars(rules) | dict(override or {}))
        position_of(rules, players=2 if players is None else players)  # checks the limits
        replay = Replay(rules, aim, shelf, players)
        replay.read(chain(first, rows))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return Review(
        goal=aim.name,
        rules=rules,
        games=replay.games,
        unfinished=replay.unfinished,
        players={record.name: record for record in replay.records.values()},
        decisions=replay.decisions,
        _goal=aim,
        _worst=worst,
    )
