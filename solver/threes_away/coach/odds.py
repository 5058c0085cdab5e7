"""Where best play ends up: the distribution of scores, and the worth of seats."""

from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

import numpy as np

from threes_away.game.position import Setting
from threes_away.game.pot import OPENING, is_exact
from threes_away.game.rules import top_score
from threes_away.game.turn import moon_state, turn_ways
from threes_away.lookup.table import Summary, TurnTable
from threes_away.shelf import Shelf
from threes_away.solve.turn import outcomes, policy_of


class Odds(NamedTuple):
    """A position's value, and the chance of each score, of "bust" and of "moon"."""

    value: float
    exact: Fraction | None
    error_bound: float
    chances: dict[int | str, Fraction]

    @property
    def scores(self) -> dict[int, Fraction]:
        """The chances of the scores that count."""
        return {score: p for score, p in self.chances.items() if isinstance(score, int)}

    @property
    def mean(self) -> Fraction | None:
        """The mean of the scores that count."""
        total = sum(self.scores.values(), Fraction(0))
        return sum(score * p for score, p in self.scores.items()) / total if total else None


class Seats(NamedTuple):
    """What a round is worth. For goal `money` the seats are net of their share of the pot."""

    values: list[float]
    exact: list[Fraction] | None
    outsider: float | None
    first_stands_on: list[float]
    summary: Summary


class Term(NamedTuple):
    """One way for a turn to end, in the sum that gives a value."""

    label: str
    chance: Fraction
    worth: Fraction | float


def odds_of(setting: Setting, turn: TurnTable, state: int) -> Odds:
    """The odds from a state of the turn."""
    rules = setting.game.rules
    policy = policy_of(rules, np.array([turn.ranks]), linear=setting.game.goal == "average")
    *scores, moon = outcomes(policy, state)[0].tolist()
    ways: dict[int | str, int] = {s: n for s, n in enumerate(scores[: setting.limit + 1]) if n}
    if setting.beat is not None or setting.game.stage.round:
        ways["bust"] = sum(scores[setting.limit + 1 :])
    if rules.moon != "none":
        ways["moon"] = moon
    chances = {outcome: Fraction(n, turn_ways(rules.dice)) for outcome, n in ways.items()}
    return Odds(turn.value(state), turn.exact(state), turn.error_bound, chances)


def terms_of(setting: Setting, turn: TurnTable, state: int) -> list[Term]:
    """The endings from a state, with neighbouring scores of equal worth taken together."""
    finals = {"bust": setting.limit + 1, "moon": moon_state(setting.rules)}
    endings = []
    for outcome, chance in odds_of(setting, turn, state).chances.items():
        if chance:
            final = finals[outcome] if isinstance(outcome, str) else outcome
            exact = turn.exact(final)
            endings.append((outcome, chance, turn.value(final) if exact is None else exact))
    terms = []
    for (named, worth), run in groupby(endings, key=lambda e: (isinstance(e[0], str), e[2])):
        outcomes_in_run, chances, _ = zip(*run, strict=True)
        first, last = outcomes_in_run[0], outcomes_in_run[-1]
        label = str(first) if first == last else f"{first} {'or' if named else 'to'} {last}"
        terms.append(Term(label, sum(chances, Fraction(0)), worth))
    return terms


def seats_of(setting: Setting, shelf: Shelf, exact: bool = False) -> Seats:
    """The worth of the round that `setting` opens."""
    game = setting.game
    table = shelf.table(game)
    worth, first = table.worths[game.stage], table.turn(OPENING)
    paid = Fraction(game.stage.pot, game.stage.at_table) if game.goal == "money" else 0
    stands = [first.value(score) for score in range(top_score(game.rules) + 1)]
    if game.rules.moon == "build":
        stands[-1] = first.value(moon_state(game.rules))
    return Seats(
        [float(value - paid) for value in worth.seats],
        [Fraction(value) for value in worth.seats] if exact and is_exact(game) else None,
        float(worth.outsider - paid) if game.stage.at_table > game.stage.players else None,
        stands,
        table.summary,
    )
