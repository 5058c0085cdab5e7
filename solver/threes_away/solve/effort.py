"""Rough running times, so that long work can say so before it starts."""

from threes_away.game.pot import Game, game_at, is_exact, situations_of
from threes_away.game.size import positions_in
from threes_away.game.turn import state_count, turn_ways
from threes_away.solve.equilibrium import exact_stages

_ROUNDS_IN_HORIZON = {"all": 30, "tied": 60}  # of each size; play-offs reach more distinct pots


def solving_seconds(game: Game) -> float:
    """About how long a pot game takes to solve."""
    if is_exact(game):
        return _exact_seconds(game)
    uncapped = game.stage._replace(round=0)
    if game.goal == "win":
        return _exact_seconds(game_at(game, uncapped)) + 30 * _round_seconds(game)
    sizes = range(2, game.stage.players + 1)
    one_of_each = sum(_round_seconds(game_at(game, uncapped._replace(players=n))) for n in sizes)
    return _ROUNDS_IN_HORIZON[game.rules.ties] * one_of_each


def _round_seconds(game: Game) -> float:
    """One pass over a round in floats."""
    return positions_in([game]) * 2.5e-8


def _exact_seconds(game: Game) -> float:
    """Each round's numbers are longer than those of the rounds that it rests on."""
    rules, seconds, bits = game.rules, 0.0, 0
    for stage in exact_stages(game):
        each = game_at(game, stage)
        bits += stage.players * turn_ways(rules.dice).bit_length()
        products = len(situations_of(each)) * state_count(rules) * (rules.dice + stage.players)
        seconds += (1 if stage.round else 3) * (_round_seconds(each) + products * bits * 5e-11)
    return seconds
