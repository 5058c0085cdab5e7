"""The advisor as one web page: the files in web/, with the tables packed inside."""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterator
from fractions import Fraction
from importlib.resources import files
from typing import Any

import numpy as np

from threes_away import progress
from threes_away.coach.card_search import derive_card
from threes_away.errors import InputError
from threes_away.game.position import MOST_POT_DICE, setting_of
from threes_away.game.pot import ALONE, game_of
from threes_away.game.rules import Rules, cap_of, top_score
from threes_away.game.size import positions_in
from threes_away.game.turn import row_starts
from threes_away.lookup.table import Table
from threes_away.shelf import Shelf
from threes_away.show import words
from threes_away.show.card import card_sections

MOST_BYTES = 3_000_000
MOST_PLAYERS = 8
ROUNDS = 15  # of a progressive game
_SCRIPTS = ("lookup", "parts", "position", "advisor", "practice", "main")


def build_page(rules: Rules, most_players: int, shelf: Shelf) -> bytes:
    """The page. Its values are 64-bit floats, or 32-bit ones if it would be too large."""
    players = list(range(2, most_players + 1)) if rules.dice <= MOST_POT_DICE else []
    rounds = range(1, ROUNDS + 1) if rules.progressive != "none" and players else range(0)
    work = positions_in(setting_of(rules, players=count).game for count in players)
    progress.warn_if_long("Building the page", work * (1 + len(rounds)) * 8e-7)
    starts = row_starts(rules.dice, top_score(rules))
    index: dict[str, Any] = {}
    values: list[Any] = []
    ranks: list[Any] = []
    for name, table in _tables(rules, players, rounds, shelf):
        keys = [f"{seat}/{'' if b is None else b}/{held}" for seat, b, held in table.situations]
        index[name] = {"first": len(values), "situations": keys}
        for turn in map(table.turn, table.situations):
            values.append(np.array([turn.value(state) for state in range(starts[-1])]))
            ranks.append(np.array(turn.ranks, "<u2"))
    cards = (
        derive_card(setting_of(rules, players=n), shelf) for n in progress.track(players, "Cards")
    )
    data = {
        "rules": vars(rules),
        "rules_text": words.rules_text(rules, "win" if players else "beat"),
        "goals": {**words.GOALS, "beat": "the best chance against one score"},
        "players": players,
        "caps": [min(cap_of(rules, number), top_score(rules)) for number in rounds],
        "row_starts": starts,
        "tables": index,
        "cards": {len(card.rows): card_sections(card) for card in cards},
    }
    for size in (8, 4):
        packed = zlib.compress(np.array(values, f"<f{size}").tobytes() + np.array(ranks).tobytes())
        page = _assemble(data | {"value_bytes": size, "records": b64encode(packed).decode()})
        if len(page) <= MOST_BYTES:
            return page
    raise InputError(
        f"these rules need {len(page) / 1e6:.1f} MB for {most_players} players, over the "
        f"page's {MOST_BYTES / 1e6:g} MB; name fewer with --players"
    )


def _tables(
    rules: Rules, players: list[int], rounds: range, shelf: Shelf
) -> Iterator[tuple[str, Table]]:
    if rules.moon == "none":
        yield "average", shelf.table(game_of("average", rules, ALONE))
    yield "beat", shelf.table(game_of("beat", rules, ALONE, Fraction(1, 2)))
    for count in progress.track(players, "Tables"):
        yield f"{count}/0", shelf.table(setting_of(rules, players=count, at_table=count).game)
        for number in rounds:
            if cap_of(rules, number) < top_score(rules):
                game = setting_of(rules, players=count, round=number).game
                yield f"{count}/{number}", shelf.table(game)


def _assemble(data: dict[str, Any]) -> bytes:
    def part(name: str) -> str:
        return (files("threes_away.show") / "web" / name).read_text(encoding="utf-8")

    script = "\n".join(part(f"{name}.js") for name in _SCRIPTS)
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    page = part("page.html").replace("/*STYLE*/", part("page.css")).replace("/*SCRIPT*/", script)
    return page.replace("/*DATA*/", text).encode()
