"""The exact worth of a strategy: alone, and in each seat against players who follow the tables.

The graded player keeps to the strategy through every replay and play-off. So a round is worth to
them what `play_round` finds when their own turn takes the strategy's chances, the others' turns
take the table's, and later rounds are worth what the strategy makes of them.
"""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np

from threes_away import progress
from threes_away.coach.follower import Follower, Mistake
from threes_away.game.position import Setting
from threes_away.game.pot import (
    ALONE,
    OPENING,
    Situation,
    Stage,
    game_at,
    game_of,
    is_exact,
)
from threes_away.game.rules import Rules
from threes_away.game.size import positions_in
from threes_away.game.turn import state_count, turn_ways
from threes_away.lookup.table import Table, Worth
from threes_away.shelf import Shelf
from threes_away.solve.equilibrium import last_first, solve_replays
from threes_away.solve.round import Mover, arrivals, play_round, seat_of, stored_round
from threes_away.solve.throws import Array

MOST_MISTAKES = 10


class Grade(NamedTuple):
    """A strategy's values beside the best, one for each seat, and its costliest mistakes."""

    setting: Setting
    values: list[Fraction]
    best: list[Fraction]
    error_bound: float
    mistakes: list[Mistake]

    @property
    def costs(self) -> list[float]:
        """The distance from the best, for each seat."""
        return [
            float(abs(best - value)) for value, best in zip(self.values, self.best, strict=True)
        ]


def average_setting(rules: Rules) -> Setting:
    """The setting for a plain average, in which a moon is only a high score."""
    game = game_of("average", rules, ALONE)
    return Setting(game.rules, game, OPENING, None)


def grade_alone(follower: Follower, setting: Setting, shelf: Shelf) -> Grade:
    """The grade for goal `average` or `beat`."""
    turn, ways = shelf.turn(setting.game, setting.situation), follower.ways(setting)
    payoffs = [turn.exact(state) or Fraction(0) for state in range(len(ways))]
    value = sum((n * payoff for n, payoff in zip(ways, payoffs, strict=True)), Fraction(0))
    best = turn.exact(state_count(setting.rules) - 1) or Fraction(0)
    mistakes = _costliest(follower.mistakes(setting, turn, 1.0))
    return Grade(setting, [value / turn_ways(setting.rules.dice)], [best], 0.0, mistakes)


def grade_seats(follower: Follower, setting: Setting, shelf: Shelf) -> Grade:
    """The grade for goal `win`."""
    first = shelf.table(setting.game)
    rounds = (game_at(first.game, stage) for stage in first.worths)
    progress.warn_if_long("Grading", positions_in(rounds) * 2e-6)
    # Past a horizon the strategy's chance lies between 0 and 1, so both are carried through.
    beyond = [0] if is_exact(first.game) else [0, 1]
    worths: dict[int, dict[Stage, Worth]] = {each: {} for each in beyond}
    for stage in progress.track(last_first(first.worths), "Grading"):
        table = shelf.sequel(first, stage)
        mover = _mover(follower, setting.rules, table)
        for unknown, known in worths.items():
            known[stage] = _worth(table, mover, known, unknown)
    low, high = (worths[each][first.game.stage].seats for each in (beyond[0], beyond[-1]))
    width = max(float(most - least) for least, most in zip(low, high, strict=True))
    bound = 0.0 if is_exact(first.game) else width + first.summary.error_bound
    best = [Fraction(value) for value in first.worths[first.game.stage].seats]
    return Grade(
        setting,
        [Fraction(value) for value in low],
        best,
        bound,
        _mistakes(follower, setting, first),
    )


def _setting_at(rules: Rules, table: Table, situation: Situation) -> Setting:
    return Setting(rules, table.game, situation, situation.beat)


def _mover(follower: Follower, rules: Rules, table: Table) -> Mover:
    expected = stored_round(table).ways

    @cache
    def own_ways(seat: int) -> Array:
        situations = seat_of(table.game, seat).situations
        return np.array([follower.ways(_setting_at(rules, table, s)) for s in situations], object)

    def move(situations: list[Situation], payoffs: Array, _scale: int) -> tuple[Array, Array]:
        seat = situations[0].seat
        return (own_ways(seat) * payoffs).sum(axis=1), expected[seat - 1]

    return move


def _worth(table: Table, mover: Mover, known: dict[Stage, Worth], unknown: int) -> Worth:
    def seats_if(replay: int) -> tuple[Fraction | float, ...]:
        def worth_of(stage: Stage) -> Worth:
            stand_in = replay if stage == table.game.stage else unknown
            return known.get(stage) or Worth((stand_in,) * stage.players)

        return play_round(table.game, worth_of, mover, exact=True).worth.seats

    at_once = seats_if(replay=0)
    if table.game.stage.round:  # a round with a cap never comes again
        return Worth(at_once)
    again = [more - less for more, less in zip(seats_if(replay=1), at_once, strict=True)]
    return Worth(solve_replays(table.game.rules, at_once, again))


def _mistakes(follower: Follower, setting: Setting, table: Table) -> list[Mistake]:
    """The costliest in the first round. A frequency is for a player in that seat."""
    found: list[Mistake] = []
    for number, chances in enumerate(arrivals(stored_round(table), exact=False)[:-1], 1):
        for situation, reach in zip(seat_of(table.game, number).situations, chances, strict=True):
            if reach > 1e-4:
                where = _setting_at(setting.rules, table, situation)
                found += follower.mistakes(where, table.turn(situation), float(reach))
        found = _costliest(found)
    return found


def _costliest(mistakes: list[Mistake]) -> list[Mistake]:
    return sorted(mistakes, key=lambda mistake: -mistake.cost)[:MOST_MISTAKES]
