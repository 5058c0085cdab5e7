"""Rough running times, so that long work can say so before it starts."""

from dataclasses import replace

from threes_away.game.position import Problem
from threes_away.game.size import throws_in
from threes_away.solvers.pot.replays import rounds_from


def solving_seconds(problem: Problem) -> float:
    """About how long a pot game takes to solve."""
    if problem.is_exact:
        return _exact_seconds(problem)
    uncapped = replace(problem.round, number=None)
    if not uncapped.ante:
        return _exact_seconds(problem.at(uncapped)) + 30 * _round_seconds(problem)
    sizes = range(2, uncapped.players + 1)
    one_of_each = sum(_round_seconds(problem.at(replace(uncapped, players=n))) for n in sizes)
    return (60 if problem.rules.ties == "tied" else 30) * one_of_each  # play-offs reach more pots


def _round_seconds(problem: Problem) -> float:
    """One pass over a round in floats."""
    return throws_in([problem]) * 2.5e-8


def _exact_seconds(problem: Problem) -> float:
    """Each round's numbers are longer than those of the rounds that it rests on."""
    turn, seconds, bits = problem.turn, 0.0, 0
    for round in rounds_from(problem.round):
        each = problem.at(round)
        bits += round.players * turn.ways.bit_length()
        products = len(each.situations) * turn.size * (turn.dice + round.players)
        seconds += (1 if round.number else 3) * (_round_seconds(each) + products * bits * 5e-11)
    return seconds
