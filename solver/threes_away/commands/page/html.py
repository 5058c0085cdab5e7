"""The web page: the files in web/, with the tables and the guides packed inside."""

import zlib
from base64 import b64encode
from collections.abc import Iterator
from string import Template
from typing import Any, NamedTuple

from threes_away import progress
from threes_away.advisor.question import beat_goal, read_question
from threes_away.advisor.table_source import TableSource
from threes_away.errors import InputError, option
from threes_away.game.goal import AVERAGE, WIN
from threes_away.game.match import match_of, plan_text
from threes_away.game.position import Problem, problem_of, solo_problem
from threes_away.game.pot import PotGame
from threes_away.game.rules import Rules, changes
from threes_away.game.rules_file import rules_line
from threes_away.game.size import throws_in
from threes_away.render.descriptions import rules_text
from threes_away.render.document import Document
from threes_away.solvers.match.chains import duel_of
from threes_away.web.bundle import Bundle
from threes_away.web.linker import linked, web_file

MOST_BYTES = 3_000_000
MOST_PLAYERS = 8
CAPPED_ROUNDS = 15  # of a progressive game, that have tables


class Page(NamedTuple):
    """What a page holds, whether it is one file or a site."""

    script: str
    guides: dict[str, Document]

    def html(
        self, links: str = '<link rel="icon" href="data:,">', policy: str = "img-src data:"
    ) -> bytes:
        """The page, with these links in its head and a security policy that allows them."""
        guides = (
            f'<template id="guide-{name}">{document.html_body()}</template>'
            for name, document in self.guides.items()
        )
        parts = {"script": self.script, "style": web_file("page.css"), "guides": "\n".join(guides)}
        return (
            Template(web_file("page.html")).substitute(parts, links=links, policy=policy).encode()
        )


def page_data(rules: Rules, players: range, source: TableSource) -> tuple[dict[str, Any], Bundle]:
    """The page's DATA, but for its records, and the tables that those come from."""
    pot_players = range(0) if rules.rounds else players
    rounds = (
        range(1, CAPPED_ROUNDS + 1) if rules.progressive != "none" and pot_players else range(0)
    )
    work = throws_in(read_question(rules, goal="win", players=n).problem for n in pot_players)
    progress.warn_if_long("Building the page", work * (1 + len(rounds)) * 8e-7)
    bundle = Bundle(rules, map(source.solution, _problems(rules, pot_players, rounds)))
    return bundle.data | {
        "rules_text": rules_text(rules),
        "rules_line": rules_line(rules),
        "changed_rules": changes(rules),
        "players": list(players),
        "capped_rounds": len(rounds),
        "average_turn": _average_turn(rules) if rules.rounds and players else [],
        "plan": plan_text(rules),
    }, bundle


def build_page(data: dict[str, Any], bundle: Bundle, guides: dict[str, Document]) -> Page:
    """The page. Its values are 64-bit floats, or 32-bit ones if it would be too large."""
    for size in (8, 4):
        records = b64encode(zlib.compress(bundle.records(size))).decode()
        script = linked(["screens/main.js"], data | {"value_bytes": size, "records": records})
        if len(Page(script, guides).html()) <= MOST_BYTES:
            break
    # Only the tables count here, so that a longer script never refuses rules that once fitted.
    if len(records) > MOST_BYTES:
        raise InputError(
            f"these rules need {len(records) / 1e6:.1f} MB for so many players, over the "
            f"page's {MOST_BYTES / 1e6:g} MB; name fewer with {option('players')}"
        )
    return Page(script, guides)


def _average_turn(rules: Rules) -> list[tuple[int, float]]:
    """The chance of each number of points that a plan expects another player's turn to add."""
    added = duel_of(match_of(rules, 2)).average_turn()
    return [(points, float(added[points])) for points in sorted(added)]


def _problems(rules: Rules, players: range, rounds: range) -> Iterator[Problem]:
    yield solo_problem(AVERAGE, rules)
    yield solo_problem(beat_goal(rules), rules)
    for count in progress.track(players, "Tables"):
        yield problem_of(WIN, PotGame(rules, count, count, count))  # with no cap, as in a play-off
        for number in rounds:
            problem = read_question(rules, goal="win", players=count, round=number).problem
            if problem.game.cap is not None:
                yield problem
