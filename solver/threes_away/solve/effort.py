"""Rough running times, so that long work can say so before it starts."""

from threes_away.game.pot import Game, situations_of
from threes_away.game.turn import positions_in_turn, state_count, turn_ways


def round_seconds(game: Game) -> float:
    """About how long one pass over a round takes in floats."""
    return len(situations_of(game)) * positions_in_turn(game.rules) * 3e-8


def exact_seconds(games: list[Game]) -> float:
    """About how long these rounds take in fractions, when each rests on those before it."""
    seconds, bits = 0.0, 0
    for game in games:
        rules = game.rules
        bits += game.stage.players * turn_ways(rules.dice).bit_length()
        products = len(situations_of(game)) * state_count(rules) * (rules.dice + game.stage.players)
        seconds += (1 if game.stage.round else 3) * (round_seconds(game) + products * bits * 6e-11)
    return seconds
