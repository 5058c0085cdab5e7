"""threes advise --stdin: a line of JSON for each line of JSON."""

import json
import sys
from functools import lru_cache
from typing import Any

from threes_away.advisor.advisor import Advisor
from threes_away.errors import InputError, ThreesError, naming
from threes_away.game.rules import Rules, with_settings


def answer_lines(rules: Rules, tables: str | None, defaults: dict[str, Any]) -> None:
    """Answer until the input ends. A bad line gets an error, and the next is still read."""

    @lru_cache(maxsize=8)
    def advisor(changes: str) -> Advisor:
        fields = json.loads(changes)
        base = Rules.preset(fields.pop("preset")) if "preset" in fields else rules
        return Advisor(with_settings(base, fields), tables=tables)

    advisor("{}")  # so that a bad flag fails at once
    with naming("keywords"):
        for line in sys.stdin:
            try:
                keywords = defaults | _object_in(line)
                changes = keywords.pop("rules", None) or {}
                if "dice" not in keywords or not isinstance(changes, dict):
                    raise InputError('write {"dice": "33146"}, with any "rules" as an object')
                advice = advisor(json.dumps(changes) if changes else "{}").advise(**keywords)
                sys.stdout.writelines(advice.json_chunks())
            except ThreesError as error:
                print(json.dumps({"error": str(error)}))
            sys.stdout.flush()


def _object_in(line: str) -> dict[str, Any]:
    try:
        asked = _DECODER.decode(line.removeprefix("\ufeff").strip())
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid JSON: {error}") from None
    if not isinstance(asked, dict):
        raise InputError('each line must be an object, such as {"dice": "33146", "beat": 5}')
    for name in ("dice", "kept"):
        if type(asked.get(name)) is int:  # as 33146 is, without its quotes
            asked[name] = str(asked[name])
    return asked


def _number_in(text: str) -> float:
    """Many languages write every number as a float, so 5.0 is 5."""
    return int(number) if (number := float(text)).is_integer() else number


_DECODER = json.JSONDecoder(parse_float=_number_in)
