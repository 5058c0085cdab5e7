"""A whole turn in one cell: a number, a bust or a moon."""

import re
from functools import lru_cache

from threes_away.errors import InputError, counted, quoted
from threes_away.game.game import Game, Standing
from threes_away.game.rules import is_for_a_match
from threes_away.game.scores import BUST, MOON, Outcome
from threes_away.game.turn import Turn

NO_SCORE = ("x", "×", "-", "--", "–", "—", "−")  # a bust, or a turn that never came
_WORDS: dict[str, Outcome] = {
    MOON: MOON,
    **dict.fromkeys([BUST, "busted", "b", "out", *NO_SCORE], BUST),
}
# A spreadsheet may add decimals, and a scorer may star the winner.
_NUMBER = re.compile(r"([-−]?\d{1,11})(?:[.,]0{1,2})? ?(?:\*|no moon)?", re.IGNORECASE)


@lru_cache(maxsize=1024)
def outcome_named(cell: str) -> Outcome | None:
    """What a cell says, whatever the rules, if it is a final score at all."""
    if number := _NUMBER.fullmatch(cell):
        return int(number[1].replace("−", "-"))
    return _WORDS.get(cell.lower())


@lru_cache(maxsize=1024)
def outcome_written(cell: str, turn: Turn, names_moons: bool = False) -> Outcome:
    """What a cell says, unless no turn can end so. A program always `names_moons` as such."""
    outcome, possible = outcome_named(cell), turn.possible_outcomes()
    if outcome is None:
        raise InputError(f"cannot read {quoted(cell)} as a final score: write a number or bust")
    if outcome == MOON and MOON not in possible:
        raise InputError("these rules have no moon")
    if isinstance(outcome, int) and outcome not in turn.possible_scores():
        raise InputError(f"{counted(turn.dice, 'die')} cannot score {outcome}")
    if outcome == turn.worst and MOON in possible:
        if outcome not in possible:
            return MOON
        if not (names_moons or cell.lower().endswith("no moon")):
            raise InputError(f"{outcome} may be a moon or not: write moon, or {outcome} no moon")
    return outcome


def as_it_counts(outcome: Outcome, game: Game, standing: Standing) -> Outcome:
    """The outcome of the turn at this standing, where a score that is beaten is a bust."""
    if (limit := game.limit(standing)) is not None:
        return BUST if isinstance(outcome, int) and game.turn.beats(limit, outcome) else outcome
    if outcome == BUST:
        whose = "every turn of a match" if is_for_a_match(game.rules) else "whoever throws first"
        raise InputError(f"nobody goes bust with no score to beat: {whose} needs a score")
    return outcome
