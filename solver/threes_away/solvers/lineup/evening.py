"""An evening of games: the mean by calculation, and the spread by drawing each settlement."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from threes_away import progress
from threes_away.game.playthrough import next_starter
from threes_away.solvers.lineup.game import LineupSolver
from threes_away.solvers.lineup.settlements import Seating
from threes_away.solvers.turn.throws import Array

MOST_GAMES = 1000
_GAMES_DRAWN, _FEWEST_EVENINGS, _MOST_EVENINGS = 2_000_000, 2_000, 50_000


class Evening(NamedTuple):
    """What an evening brings each player, in antes."""

    mean: Array  # [player]
    results: Array  # [evening, player]
    needed: Array  # [evening, player]: the most that they were ever out of pocket


def evening_of(solver: LineupSolver, games: int, seed: int) -> Evening:
    """An evening that player 0 begins."""
    size = solver.game.players
    following = np.array(  # [who threw first, who won]: who throws first next
        [[next_starter(solver.rules, size, s, w) for w in range(size)] for s in range(size)]
    )
    mean = _mean(solver, following, games)
    count = min(max(_GAMES_DRAWN // games, _FEWEST_EVENINGS), _MOST_EVENINGS)
    draw, starter = np.random.default_rng(seed), np.zeros(count, int)
    results, needed = np.zeros((count, size)), np.zeros((count, size))
    for _ in progress.track(range(games), "Simulating games"):
        paid, collected, winner = _one_game_each(solver, starter, draw)
        needed = np.maximum(needed, paid - results)
        results += collected - paid
        starter = following[starter, winner]
    return Evening(mean, results.round(9), needed)  # shares of a pot must not leave a trace of debt


def _mean(solver: LineupSolver, following: Array, games: int) -> Array:
    size = solver.game.players
    starts, mean, prospects = np.eye(size)[0], np.zeros(size), {}  # the chance that each is first
    for _ in range(games):
        before, starts = starts, np.zeros(size)
        for starter in before.nonzero()[0].tolist():
            if starter not in prospects:
                prospects[starter] = solver.whole_game(starter)
            mean += before[starter] * prospects[starter].antes.astype(float)
            np.add.at(
                starts, following[starter], before[starter] * prospects[starter].first.astype(float)
            )
    return mean


def _one_game_each(
    solver: LineupSolver, starter: Array, draw: np.random.Generator
) -> tuple[Array, Array, Array]:
    """One game in each evening: what each player paid and collected, and the first winner."""
    game, count = solver.game, len(starter)
    paid, collected = (
        np.full((count, game.players), game.ante, float),
        np.zeros((count, game.players)),
    )
    pot, winner = np.full(count, game.pot, float), np.zeros(count, int)
    waiting = {solver.opening(int(s)): [(starter == s).nonzero()[0]] for s in np.unique(starter)}
    while waiting:
        before, waiting = waiting, defaultdict[Seating, list[Array]](list)
        for seating, parts in before.items():
            evenings, settlements = (
                draw.permutation(np.concatenate(parts)),
                solver.settlements[seating],
            )
            chances = np.array(list(settlements.values()), float)
            counts = draw.multinomial(len(evenings), chances / chances.sum())
            for settlement, these in zip(
                settlements, np.split(evenings, counts.cumsum()[:-1]), strict=True
            ):
                if not len(these):
                    continue
                money = np.array([settlement.paid, settlement.collected, settlement.take], float)
                pays, collects, takes = money[:, : game.players]
                paid[these] += pays
                collected[these] += collects + pot[these, None] * takes
                pot[these] += settlement.added
                if settlement.sequel:
                    waiting[settlement.sequel].append(these)
                else:
                    winner[these] = settlement.first_winner
    return paid, collected, winner
