"""The web page: the files in web/, with the rules' wording and the guides inside."""

from string import Template
from typing import Any, NamedTuple

from threes_away.advisor.table_source import TableSource
from threes_away.game.goal import WIN
from threes_away.game.match import plan_text
from threes_away.game.position import problem_of
from threes_away.game.pot import pot_game
from threes_away.game.rules import MOST_TABLE_DICE, OPTIONS, PRESETS, STANDARD, RuleOption, Rules
from threes_away.game.supported import is_supported, supported_rules
from threes_away.players.card import CardNumbers
from threes_away.render.document import Document
from threes_away.web.linker import linked, web_file

MOST_PLAYERS = 8


class Page(NamedTuple):
    """What a page holds, whether it is one file or a site."""

    rules: Rules  # that it starts with
    cards: dict[int, CardNumbers]  # by the number of players
    guides: dict[str, Document]

    def html(
        self, links: str = '<link rel="icon" href="data:,">', policy: str = "img-src data:"
    ) -> bytes:
        """The page, with these links in its head and a security policy that allows them."""
        guides = "\n".join(
            f'<template id="guide-{name}">{document.html_body()}</template>'
            for name, document in self.guides.items()
        )
        script = linked(["screens/main.js"], page_data(self.rules, self.cards))
        style = web_file("page.css") + web_file("ledger.css")
        parts = {"script": script, "style": style, "guides": guides}
        return (
            Template(web_file("page.html")).substitute(parts, links=links, policy=policy).encode()
        )


def page_data(rules: Rules, cards: dict[int, CardNumbers]) -> dict[str, Any]:
    """The page's DATA, as web/data.d.ts describes it."""
    options = {name: OPTIONS[name] for name in supported_rules("page")}
    options["dice"] = options["dice"]._replace(values=range(1, MOST_TABLE_DICE + 1))
    return {
        "rules": {name: getattr(rules, name) for name in options},
        "book": {name: getattr(STANDARD, name) for name in options},
        "options": {
            name: {"choices": _choices(option), "goals": option.goals}
            for name, option in options.items()
        },
        "presets": {
            name: PRESETS[name] for name in PRESETS if is_supported(Rules.preset(name), "page")
        },
        "plan": plan_text(rules),
        "book_seats": _book_seats(),
        "cards": cards,
    }


def _book_seats() -> dict[int, list[float]]:
    """Each seat's chance at each size of table, which spares a phone most of the book's solving."""
    values_by_round = (
        TableSource().solution(problem_of(WIN, pot_game(STANDARD, MOST_PLAYERS))).values_by_round
    )
    return {game.players: list(map(float, worth.seats)) for game, worth in values_by_round.items()}


def _choices(option: RuleOption) -> list[tuple[Any, str]]:
    """Each value of a rule, with any wording."""
    values = option.values
    return list(values.items()) if isinstance(values, dict) else [(each, "") for each in values]
