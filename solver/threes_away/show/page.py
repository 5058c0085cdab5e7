"""The advisor as one web page: the files in web/, with the tables packed inside."""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import astuple
from typing import Any

from threes_away import progress
from threes_away.coach.card_search import derive_card
from threes_away.coach.shelf import Shelf
from threes_away.errors import InputError, option
from threes_away.model.facts import MOST_POT_DICE, position_of
from threes_away.model.goal import AVERAGE, WIN, Beat
from threes_away.model.problem import Problem, problem_of, solo_problem
from threes_away.model.round import Round
from threes_away.model.rules import Rules
from threes_away.model.size import throws_in
from threes_away.show.bundle import Bundle, web_file
from threes_away.show.card import card_steps
from threes_away.show.wording import rules_text

MOST_BYTES = 3_000_000
MOST_PLAYERS = 8
ROUNDS = 15  # of a progressive game
_SCRIPTS = ("data", "lookup", "parts", "position", "advisor", "practice", "main")


def build_page(rules: Rules, most_players: int, shelf: Shelf) -> bytes:
    """The page. Its values are 64-bit floats, or 32-bit ones if it would be too large."""
    players = list(range(2, most_players + 1)) if rules.dice <= MOST_POT_DICE else []
    rounds = range(1, ROUNDS + 1) if rules.progressive != "none" and players else range(0)
    work = throws_in(position_of(rules, goal="win", players=count).problem for count in players)
    progress.warn_if_long("Building the page", work * (1 + len(rounds)) * 8e-7)
    bundle = Bundle(rules, map(shelf.solution, _problems(rules, players, rounds)), len(rounds))
    cards = {}
    for count in progress.track(players, "Cards"):
        position = position_of(rules, goal="win", players=count)
        cards[count] = list(map(astuple, card_steps(derive_card(position, shelf), position)))
    data = bundle.data | {
        "rules_text": rules_text(rules, WIN if players else Beat()),
        "goals": {goal.name: goal.describe() for goal in (AVERAGE, WIN)}
        | {"beat": "the best chance against one score"},
        "players": players,
        "cards": cards,
    }
    for size in (8, 4):
        packed = zlib.compress(bundle.records(size))
        page = _assemble(data | {"value_bytes": size, "records": b64encode(packed).decode()})
        if len(page) <= MOST_BYTES:
            return page
    raise InputError(
        f"these rules need {len(page) / 1e6:.1f} MB for {most_players} players, over the "
        f"page's {MOST_BYTES / 1e6:g} MB; name fewer with {option('players')}"
    )


def _problems(rules: Rules, players: list[int], rounds: range) -> Iterator[Problem]:
    yield solo_problem(AVERAGE, rules)
    yield solo_problem(Beat(), rules)
    for count in progress.track(players, "Tables"):
        yield problem_of(WIN, Round(rules, count, count, count))  # with no cap, as in a play-off
        for number in rounds:
            problem = position_of(rules, goal="win", players=count, round=number).problem
            if problem.round.cap is not None:
                yield problem


def _assemble(data: dict[str, Any]) -> bytes:
    script = "\n".join(web_file(f"{name}.js") for name in _SCRIPTS)
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    page = (
        web_file("page.html")
        .replace("/*STYLE*/", web_file("page.css"))
        .replace("/*SCRIPT*/", script)
    )
    return page.replace("/*DATA*/", text).encode()
