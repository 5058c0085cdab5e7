"""Read the files in web/, and join their JavaScript modules into one script."""

import json
import posixpath
import re
from collections.abc import Iterable
from importlib.resources import files
from typing import Any

_IMPORT = re.compile(r'^import \{[^}]*\} from "([^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def web_file(name: str) -> str:
    """Return the text of a file in the package's web/ folder, such as "screens/main.js"."""
    return files("threes_away").joinpath("web", *name.split("/")).read_text(encoding="utf-8")


def linked(entries: Iterable[str], data: dict[str, Any]) -> str:
    """Join the JavaScript modules in `entries`, and all that they import, into one script.

    Each module comes after its imports. `data` is written at the top as the constant `DATA`, in
    place of data.js. The modules share one scope, so no two may define the same name. Only the
    modules in `entries` keep their exports.
    """
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    parts = {"data.js": f"const DATA = {text};\n"}

    def add(name: str, exports: bool, importers: tuple[str, ...] = ()) -> None:
        if name in importers:
            cycle = ", ".join(importers)
            raise ValueError(f"bug in threes-away: these modules import each other: {cycle}")
        source = web_file(name)
        for relative in _IMPORT.findall(source):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
            if imported not in parts:
                add(imported, exports=False, importers=(*importers, name))
        source = _IMPORT.sub("", source)
        parts[name] = source if exports else _EXPORT.sub("", source)

    for entry in entries:
        add(entry, exports=True)
    return "\n".join(parts.values())
