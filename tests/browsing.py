"""Using the page as a player does, and running its game modules in Node."""

import json
import os
import re
import shutil
import subprocess
from base64 import b64encode

import pytest

from threes_away.advisor.table_source import TableSource
from threes_away.commands.page.html import page_data
from threes_away.web.linker import linked

IS_NEEDED = bool(os.environ.get("THREES_NEED_BROWSER"))  # so that a missing tool is a failure
needs_node = pytest.mark.skipif(not (shutil.which("node") or IS_NEEDED), reason="needs Node")
PHONE = {"width": 360, "height": 640}
SEEDED = "let seed = 7; Math.random = () => (seed = seed * 48271 % 2147483647) / 2**31"


def press(page, *ids):
    """Press buttons as a keyboard does, so that none is taken for half of a double tap."""
    for each in ids:
        assert page.evaluate(
            "id => { const b = document.getElementById(id); b.focus(); return !b.disabled "
            "&& (b.click(), true) }",
            each,
        ), f"{each} is disabled"


def tap_in(page, dice):
    press(page, *(f"add-{die}" for die in dice))


def dice_shown(page):
    return [int(re.search(r"showing (\d)", label)[1]) for label in _labels(page)]


def pick(page, keep):
    """Tap dice until just these are kept."""
    wanted = list(keep)
    for place, die in enumerate(dice_shown(page)):
        is_kept = page.get_attribute(f"#die-{place}", "aria-pressed") == "true"
        if is_kept != (die in wanted):
            press(page, f"die-{place}")
        if die in wanted:
            wanted.remove(die)


def seat(page, names, mine=0):
    """Start an evening at the table."""
    press(page, "tab-table")
    while (rows := page.locator(".seat").count()) != len(names):
        press(page, "add-player" if rows < len(names) else f"remove-{rows - 1}")
    for place, name in enumerate(names):
        page.fill(f"#name-{place}", name)
    press(page, f"mine-{mine}", "accept")


def saved_log(page, path):
    with page.expect_download() as download:
        press(page, "save-log")
    download.value.save_as(path)
    return path


def in_node(folder, rules, modules, function, cases, players=0):
    """A JavaScript function's answer to each case, with the page's tables for up to `players`."""
    data = {"rules": vars(rules), "tie_value": "1/2", "row_starts": [0]}
    if players:
        data, bundle = page_data(rules, range(2, players + 1), TableSource())
        data |= {"value_bytes": 8, "records": b64encode(bundle.records(8)).decode()}
    (script := folder / "cases.mjs").write_text(
        linked(["game/lookup.js", *modules], data)
        + f"{SEEDED}; if (DATA.records) useRecords(packedRecords().buffer);"
        + f"console.log(JSON.stringify({json.dumps(cases)}.map({function})));",
        encoding="utf-8",
    )
    return json.loads(subprocess.check_output(["node", script]))


def _labels(page):
    return page.eval_on_selector_all("#tray button.die", "all => all.map(die => die.ariaLabel)")
