"""Exact best play for the dice game Threes Away.

The names in `__all__` are the public API. Every submodule is private and may change.
"""

from threes_away.advisor import Advisor, advise
from threes_away.errors import InputError, TableError, ThreesError
from threes_away.game.rules import Rules
from threes_away.lookup.advice import Advice, Move

__version__ = "1.0.0"
__all__ = [
    "Advice",
    "Advisor",
    "InputError",
    "Move",
    "Rules",
    "TableError",
    "ThreesError",
    "__version__",
    "advise",
]
