"""Where best play ends up: the distribution of scores, and the worth of seats."""

from fractions import Fraction
from typing import NamedTuple

from threes_away.game.position import Setting
from threes_away.game.pot import OPENING, is_exact
from threes_away.game.rules import top_score
from threes_away.game.turn import moon_state, state_of, turn_ways
from threes_away.lookup.table import Summary, TurnTable
from threes_away.shelf import Shelf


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


def odds_of(setting: Setting, turn: TurnTable, left: int, points: int) -> Odds:
    """The odds with these dice left and these points aside."""
    import numpy as np

    from threes_away.solve.turn import outcomes, policy_of

    rules, state = setting.game.rules, state_of(setting.rules, left, points)
    policy = policy_of(rules, np.array([turn.ranks]), linear=setting.game.goal == "average")
    *scores, moon = outcomes(policy, state)[0].tolist()
    ways: dict[int | str, int] = {s: n for s, n in enumerate(scores[: setting.limit + 1]) if n}
    if setting.beat is not None or setting.game.stage.round:
        ways["bust"] = sum(scores[setting.limit + 1 :])
    if rules.moon != "none":
        ways["moon"] = moon
    chances = {outcome: Fraction(n, turn_ways(rules.dice)) for outcome, n in ways.items()}
    return Odds(turn.value(state), turn.exact(state), turn.error_bound, chances)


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
