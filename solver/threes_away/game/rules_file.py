"""House rules kept in a TOML file, with the flags' names as keys."""

import json
import os
import re
from typing import Any

from threes_away.errors import InputError, quoted
from threes_away.files import checked_path, read_bytes
from threes_away.game.rules import OPTIONS, STANDARD, Rules, changes, setting_text, with_settings
from threes_away.saved_text import read_as, text_of

MOST_BYTES = 100_000


def read_rules(path: str | os.PathLike[str], *, encoding: str | None = None) -> Rules:
    """The rules in a TOML file, for `rules=`.

    >>> read_rules("house.toml").ties
    'tied'
    """
    path = checked_path("the rules file", path)
    with read_as(encoding):
        text = text_of(path, read_bytes(path, MOST_BYTES))
    try:
        return parse_rules(text)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def format_rules_line(rules: Rules) -> str:
    """The rules for a CSV cell, with no comma or semicolon for a spreadsheet to split at."""
    entries = (changes(rules) or {"dice": rules.dice}).items()
    return " ".join(f"{k}={json.dumps(setting_text(v))}".replace('"', "'") for k, v in entries)


def parse_rules_line(line: str) -> dict[str, Any]:
    """The settings that `rules_line` wrote. Semicolons may stand between them."""
    return _settings_in(re.sub(r"[;,]|\s+(?=[\w-]+\s*=)", "\n", line.lower()))


def parse_rules(text: str) -> Rules:
    """The rules in a TOML text."""
    return with_settings(STANDARD, _settings_in(text))


def _settings_in(text: str) -> dict[str, Any]:
    import tomllib  # which would add a tenth to the time of any advice

    try:
        entries = tomllib.loads("\n".join(text.splitlines()))
    except (ValueError, RecursionError) as error:
        raise InputError(f'not valid TOML: {error}. Write lines such as ties = "tied"') from None
    fields: dict[str, Any] = {}
    for key, value in entries.items():
        name = key.lower().replace("-", "_")
        if name == "no_zero_ante":
            name, value = "zero_ante", not value if isinstance(value, bool) else value
        if name not in (*OPTIONS, "preset"):
            known = ", ".join(OPTIONS).replace("_", "-")
            raise InputError(f"{quoted(key)} is not a rule; the rules are {known}")
        if name in fields:
            raise InputError(f"{quoted(key)} sets a rule that is already set")
        fields[name] = value.lower() if isinstance(value, str) else value
    return changes(Rules.preset(fields.pop("preset", "book"))) | fields
