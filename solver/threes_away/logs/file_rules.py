"""The rules to read a log or a policy file under: its own, and what the user lays over them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from threes_away import progress
from threes_away.errors import spelled
from threes_away.game.rules import STANDARD, Rules
from threes_away.game.rules_file import parse_rules_line


class RulesGiven(NamedTuple):
    """What a user says of the rules, from the weakest claim to the strongest."""

    usual: Rules = STANDARD  # for a file that names none
    whole: Rules | None = None  # in place of the file's own
    changes: Mapping[str, Any] = {}  # single rules, on top of either

    def merged_with(self, cell: str, kind: str) -> Rules:
        """The rules for a file whose rules cell is this. `kind` is what a notice calls the file."""
        own = parse_rules_line(cell) if cell else self.usual
        used = Rules(**vars(self.whole or own) | dict(self.changes))
        if cell and (changed := [spelled(k) for k, v in vars(own).items() if v != vars(used)[k]]):
            progress.notice(f"the rules given override the {kind}'s own {', '.join(changed)}")
        return used
