"""The libraries that a command may need, judged from its words before it starts."""

import os
from itertools import pairwise

# With no other flag, these answer from a shipped table or by plain arithmetic.
_OF_A_POSITION = {"--players", "--seat", "--beat", "--held-by", "--tied", "--json"}
_NEED_NOTHING = {
    "advise": _OF_A_POSITION | {"--kept", "--score", "--all"},
    "export": _OF_A_POSITION | {"--format", "--out"},
    "seats": _OF_A_POSITION | {"--exact"},
    "solve": {"--dice", "--points", "--weights", "--kept", "--score", "--all", "--json"},
}
_MOST_SHIPPED_PLAYERS = 8
_BY_COMMAND = {"explain": "sympy", "verify": "scipy", "plot": "matplotlib"}
_BY_ENDING = {
    "matplotlib": (".pdf", ".png", ".svg"),
    "openpyxl": (".xlsx",),
    "chardet": (".csv", ".tsv", ".txt", ".toml"),
}


def needs(arguments: list[str]) -> set[str]:
    """The libraries, by the names that pip knows. A progress bar is never among them."""
    words = [word for each in arguments for word in each.lower().split("=", 1)]
    command, flags = words[0] if words else "help", {w for w in words if w.startswith("--")}
    if command in ("help", "-h", "--help") or "--version" in flags:
        return set()
    has_rules_file = bool(os.environ.get("THREES_RULES"))
    if command in _NEED_NOTHING and flags <= _NEED_NOTHING[command] | {"--help"}:
        players = [n for flag, n in pairwise(words) if flag == "--players"]
        is_shipped = all(n.isdecimal() and int(n) <= _MOST_SHIPPED_PLAYERS for n in players)
        is_a_module = any(word == "js" or word.endswith((".js", ".mjs")) for word in words)
        if is_shipped and not (is_a_module or has_rules_file):
            return set()
    found = {name for name, ends in _BY_ENDING.items() if any(w.endswith(ends) for w in words)}
    found |= {"numpy", _BY_COMMAND.get(command, "numpy")}
    if has_rules_file or "--rules" in flags or command == "review":
        found.add("chardet")
    return found | {"pillow"} if "--site" in flags else found
