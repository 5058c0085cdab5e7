"""page()"""

import os
from dataclasses import replace

from threes_away import progress
from threes_away.advisor.question import MOST_POT_DICE, position_of
from threes_away.advisor.table_source import Path, Shelf
from threes_away.api.arguments import output_path, public
from threes_away.api.card import card_for
from threes_away.api.chart import EXAMPLE_BEAT, chart_at
from threes_away.errors import InputError, option, whole_option
from threes_away.files import make_folder, path_of, read_bytes, write_whole
from threes_away.game.goal import Beat
from threes_away.game.match import Match
from threes_away.game.rules import STANDARD, Rules
from threes_away.game.turn import turn_of
from threes_away.show.document import Document
from threes_away.show.lesson import lesson
from threes_away.show.page import MOST_BYTES, MOST_PLAYERS, build_page, page_data
from threes_away.show.result import Written
from threes_away.show.site import FILE_NAMES, MARK, site_files
from threes_away.show.wording import idle_rules, note_idle
from threes_away.solvers.match.chains import average_turn


@public
def page(
    out: Path | None = None,
    *,
    site: Path | None = None,
    players: int = MOST_PLAYERS,
    rules: Rules = STANDARD,
    tables: Path | None = None,
) -> Written:
    """Write the web page for up to `players`: as one file `out`, or as a folder `site` to host.

    >>> page("threes.html", players=2).written
    ['threes.html']
    """
    if out is None and site is None:
        raise InputError(f"give {option('out')} for one file, or {option('site')} for a folder")
    path = None if out is None else output_path("out", out)
    if path and os.path.splitext(path)[1].lower() not in ("", ".html", ".htm"):
        progress.notice(f"{path} is written as HTML, whatever its name ends in")
    folder = None if site is None else _site_folder(site)
    sizes = range(2, whole_option("players", players, 2, MOST_PLAYERS) + 1)
    if rules.dice > MOST_POT_DICE:
        progress.notice(f"the page has no whole games, whose limit is {MOST_POT_DICE} dice")
        sizes = range(0)
    elif rules.rounds:
        idle = idle_rules(replace(rules, first=STANDARD.first), Match(rules.rounds, (0, 0)))
        note_idle(rules, idle, "a match has no pot")
    shelf = Shelf(tables)
    one_turn = average_turn(turn_of(rules)) if rules.rounds and sizes else {}
    built = build_page(*page_data(rules, sizes, one_turn, shelf), _guides(rules, sizes, shelf))
    files = {} if path is None else {path: built.html()}
    if folder is not None:
        make_folder(folder)
        files |= {os.path.join(folder, name): data for name, data in site_files(built).items()}
    for name, data in files.items():
        write_whole(name, [data])
    return Written(written=list(files), rules=rules, _goal=None if sizes else Beat())


def _site_folder(site: Path) -> str:
    """The folder, unless writing there would replace someone's own site."""
    folder = path_of(option("site"), site)
    if not folder or os.path.isfile(folder):
        raise InputError(f"{option('site')} must name a folder")
    index = os.path.join(folder, "index.html")
    is_ours = os.path.isfile(index) and MARK in read_bytes(index, 10 * MOST_BYTES)
    for name in FILE_NAMES:
        if not is_ours and os.path.exists(os.path.join(folder, name)):
            raise InputError(f"{folder} has its own {name}; name another folder")
    return folder


def _guides(rules: Rules, sizes: range, shelf: Shelf) -> dict[str, Document]:
    """The rules, the charts for one turn, and a card for each size of pot game."""
    guides, one_turn = {"rules": lesson(rules)}, replace(rules, rounds=None)
    charted = {"average": position_of(one_turn, goal="average")}
    if not rules.rounds:
        charted["chart"] = position_of(rules, goal="beat", beat=min(EXAMPLE_BEAT, 6 * rules.dice))
        for count in progress.track(sizes, "Cards"):
            guides[f"card-{count}"] = card_for(rules, count, shelf)._document
    for name, position in charted.items():
        guides[name] = chart_at(position, [position.situation], shelf)._document
    return guides
