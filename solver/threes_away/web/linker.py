"""The files in web/, and linking their ES modules into one script."""

import json
import posixpath
import re
from collections.abc import Iterable
from importlib.resources import files
from typing import Any

_IMPORT = re.compile(r'^import \{[^}]*\} from "([^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def web_file(name: str) -> str:
    """One of the files in web/."""
    return files("threes_away").joinpath("web", *name.split("/")).read_text(encoding="utf-8")


def linked(entries: Iterable[str], data: dict[str, Any]) -> str:
    """These modules after all that they import, with `data` as the DATA of data.js.

    They then share one scope, so no two may define the same name. Only the entries still export.
    """
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    parts = {"data.js": f"const DATA = {text};\n"}

    def add(name: str, exports: bool, importers: tuple[str, ...] = ()) -> None:
        if name in importers:
            raise ValueError(f"these modules import each other: {', '.join(importers)}")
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
