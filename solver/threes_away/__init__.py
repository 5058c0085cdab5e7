"""Exact best play for the dice game Threes Away.

The names in `__all__` are the public API. Every submodule is private and may change. A name's
module is loaded when it is first used, so that advice from a table never waits for numpy.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "1.1.0"
__all__ = [
    "Advice",
    "Advisor",
    "Card",
    "Chart",
    "Die",
    "Explanation",
    "Export",
    "Grade",
    "InputError",
    "Lineup",
    "Move",
    "Odds",
    "Plot",
    "Result",
    "Review",
    "Rules",
    "Scores",
    "Seats",
    "Sitting",
    "Solved",
    "TableError",
    "ThreesError",
    "Verification",
    "Written",
    "__version__",
    "advise",
    "card",
    "chart",
    "explain",
    "export",
    "grade",
    "lineup",
    "odds",
    "page",
    "play",
    "plot",
    "read_rules",
    "review",
    "seats",
    "solve",
    "verify",
]

if TYPE_CHECKING:
    from threes_away.advisor.advice import Advice
    from threes_away.advisor.ranking import Move
    from threes_away.api.advise import Advisor, advise
    from threes_away.api.card import card
    from threes_away.api.chart import chart
    from threes_away.api.explain import explain
    from threes_away.api.export import export
    from threes_away.api.grade import grade
    from threes_away.api.lineup import lineup
    from threes_away.api.odds import odds
    from threes_away.api.page import page
    from threes_away.api.play import play
    from threes_away.api.plot import plot
    from threes_away.api.review import review
    from threes_away.api.seats import seats
    from threes_away.api.solve import solve
    from threes_away.api.verify import verify
    from threes_away.errors import InputError, TableError, ThreesError
    from threes_away.game.die import Die
    from threes_away.game.rules import Rules
    from threes_away.game.rules_file import read_rules
    from threes_away.game.scores import Scores
    from threes_away.show.card import Card
    from threes_away.show.chart import Chart
    from threes_away.show.explain import Explanation
    from threes_away.show.exports import Export
    from threes_away.show.grade import Grade
    from threes_away.show.lineup import Lineup
    from threes_away.show.odds import Odds
    from threes_away.show.plots import Plot
    from threes_away.show.result import Result, Written
    from threes_away.show.review import Review
    from threes_away.show.seats import Seats
    from threes_away.show.sitting import Sitting
    from threes_away.show.solve import Solved
    from threes_away.show.verify import Verification
else:
    _MODULES = {
        "Advisor": "api.advise",
        "advise": "api.advise",
        "card": "api.card",
        "explain": "api.explain",
        "export": "api.export",
        "grade": "api.grade",
        "odds": "api.odds",
        "page": "api.page",
        "play": "api.play",
        "plot": "api.plot",
        "review": "api.review",
        "seats": "api.seats",
        "solve": "api.solve",
        "Die": "game.die",
        "Solved": "show.solve",
        "chart": "api.chart",
        "Chart": "show.chart",
        "lineup": "api.lineup",
        "Lineup": "show.lineup",
        "verify": "api.verify",
        "InputError": "errors",
        "TableError": "errors",
        "ThreesError": "errors",
        "Move": "advisor.ranking",
        "Rules": "game.rules",
        "read_rules": "game.rules_file",
        "Scores": "game.scores",
        "Advice": "advisor.advice",
        "Card": "show.card",
        "Explanation": "show.explain",
        "Export": "show.exports",
        "Grade": "show.grade",
        "Odds": "show.odds",
        "Plot": "show.plots",
        "Result": "show.result",
        "Written": "show.result",
        "Review": "show.review",
        "Seats": "show.seats",
        "Sitting": "show.sitting",
        "Verification": "show.verify",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'threes_away' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"threes_away.{_MODULES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
