"""The rules to read a log or a policy file under: its own, and what the user lays over them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from threes_away import progress
from threes_away.errors import spell_name
from threes_away.game.rules import STANDARD, Rules, setting_text, settings_of, with_settings
from threes_away.game.rules_file import parse_rules_line


class RulesGiven(NamedTuple):
    """What a user says of the rules, from the weakest claim to the strongest."""

    usual: Rules = STANDARD  # for a file that names none
    whole: Rules | None = None  # in place of the file's own
    changes: Mapping[str, Any] = {}  # single rules, on top of either

    def merged_with(self, cell: str, kind: str) -> Rules:
        """The rules for a file whose rules cell is this. `kind` is what a notice calls the file."""
        if not cell:
            return with_settings(self.whole or self.usual, self.changes)
        written = parse_rules_line(cell)
        # A file has only the mark of a user's scoring, so the function must be given again.
        is_given = self.whole is not None or "scoring" in self.changes
        own = with_settings(STANDARD, written | {"scoring": None} if is_given else written)
        used = with_settings(self.whole or own, self.changes)
        before = settings_of(own) | {"scoring": written.get("scoring")}
        after = settings_of(used) | {"scoring": setting_text(used.scoring)}
        if changed := [spell_name(name) for name in before if before[name] != after[name]]:
            progress.notice(f"the rules given override the {kind}'s own {', '.join(changed)}")
        return used
