"""Combine the rules stored in a log or a policy file with the rules that the user gives."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from threes_away import progress
from threes_away.errors import spell_name
from threes_away.game.rules import STANDARD, Rules, setting_text, settings_of, with_settings
from threes_away.game.rules_file import parse_rules_line


class RulesGiven(NamedTuple):
    """The rules that the user gave for reading a log or a policy file, which may state its own.

    There are three kinds: defaults for a file that states none, whole rules that replace the
    file's, and single rules that override either.
    """

    usual: Rules = STANDARD  # used only if the file states no rules
    whole: Rules | None = None  # replaces the file's rules
    changes: Mapping[str, Any] = {}  # single rules, applied last

    def merged_with(self, cell: str, kind: str) -> Rules:
        """Return the rules for a file, given its rules cell. `kind` names the file in a notice."""
        if not cell:
            return with_settings(self.whole or self.usual, self.changes)
        written = parse_rules_line(cell)
        # A file stores only a hash of a user's scoring, so the function must be given again.
        is_given = self.whole is not None or "scoring" in self.changes
        own = with_settings(STANDARD, written | {"scoring": None} if is_given else written)
        used = with_settings(self.whole or own, self.changes)
        before = settings_of(own) | {"scoring": written.get("scoring")}
        after = settings_of(used) | {"scoring": setting_text(used.scoring)}
        if changed := [spell_name(name) for name in before if before[name] != after[name]]:
            progress.notice(
                f"your flags or rules file override these rules that the {kind} states: "
                + ", ".join(changed)
            )
        return used
