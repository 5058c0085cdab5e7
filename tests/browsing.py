"""Using the page as a player does, and running its game modules in Node."""

import json
import os
import re
import shutil
import subprocess

import pytest

from threes_away.commands.page.html import page_data
from threes_away.game.settings import changes
from threes_away.web.linker import linked

IS_NEEDED = bool(os.environ.get("THREES_NEED_BROWSER"))  # so that a missing tool is a failure
needs_node = pytest.mark.skipif(not (shutil.which("node") or IS_NEEDED), reason="needs Node")
PHONE = {"width": 360, "height": 640}
SEEDED = "let seed = 7; Math.random = () => (seed = seed * 48271 % 2147483647) / 2**31"
SETTLE = """for (let waits = 0; document.getElementById("screen").ariaBusy !== "false"; waits++) {
  if (waits > 5000) throw new Error("the screen is never drawn");
  await new Promise((done) => setTimeout(done));
}"""
_PRESS = f"""async ids => {{
  for (const id of ids) {{
    {SETTLE}
    const pressed = document.getElementById(id);
    if (!pressed || pressed.disabled) return id;
    pressed.focus();
    pressed.click();
    await new Promise((done) => setTimeout(done, pressed.href ? 20 : 0));
  }}
  {SETTLE}
}}"""


def press(page, *ids):
    """Press buttons as a keyboard does, so that none is taken for half of a double tap."""
    stuck = page.evaluate(_PRESS, ids)
    assert stuck is None, f"{stuck} is missing or disabled"


def run_unseen(page, script, argument):
    """Run a script of many taps with the app hidden, since layout would take most of the time."""
    page.evaluate("document.getElementById('app').style.display = 'none'")
    result = page.evaluate(script, argument)
    page.evaluate("document.getElementById('app').style.display = ''")
    return result


def settled(page):
    """Wait for any solving to end."""
    page.evaluate(f"async () => {{ {SETTLE} }}")


def tap_in(page, dice):
    press(page, *(f"add-{die}" for die in dice))


def choose(page, id, value):
    page.select_option(f"#{id}", value)
    settled(page)


def reload(page):
    page.reload()
    settled(page)


def dice_shown(page):
    settled(page)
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
    press(page, f"mine-{'none' if mine is None else mine}", "accept")


def board(page):
    return [" ".join(text.split()) for text in page.locator(".board li").all_inner_texts()]


def link_of(rules):
    return ",".join(f"{name}:{value}".lower() for name, value in changes(rules).items()) or "book"


def stored(entries):
    """A script that puts these entries in storage."""
    texts = {
        key: each if isinstance(each, str) else json.dumps(each) for key, each in entries.items()
    }
    return f"Object.assign(localStorage, {json.dumps(texts)})"


def saved_log(page, path):
    with page.expect_download() as download:
        press(page, "save-log")
    download.value.save_as(path)
    return path


def in_node(folder, rules, modules, function, cases, cards=None):
    """A JavaScript function's answer to each case, with the page's modules under these rules."""
    (script := folder / "cases.mjs").write_text(
        linked(modules, page_data(rules, cards or {}))
        + f"{SEEDED}; console.log(JSON.stringify({json.dumps(cases)}.map({function})));",
        encoding="utf-8",
    )
    return json.loads(subprocess.check_output(["node", script]))


def _labels(page):
    return page.eval_on_selector_all("#tray button.die", "all => all.map(die => die.ariaLabel)")
