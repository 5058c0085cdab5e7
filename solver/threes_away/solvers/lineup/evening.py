"""An evening of games: the mean by calculation, and the spread by drawing each round's ending."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from threes_away import progress
from threes_away.solvers.lineup.game import Company
from threes_away.solvers.lineup.round import Seating
from threes_away.solvers.turn.throws import Array

MOST_GAMES = 1000
_GAMES_DRAWN, _FEWEST_EVENINGS, _MOST_EVENINGS = 2_000_000, 2_000, 50_000


class Evening(NamedTuple):
    """In antes."""

    mean: Array  # [player]
    results: Array  # [evening, player]
    needed: Array  # [evening, player]: the most that they were ever out of pocket


def evening_of(company: Company, players: int, first: str, games: int, seed: int) -> Evening:
    """`first` is the rule for who throws first in the next game."""
    starters = range(
        1 if first == "same" else min(players, games) if first == "rotate" else players
    )
    prospects = [company.game(starter) for starter in starters]
    starts, mean = np.eye(players)[0], np.zeros(players)  # the chance that each throws first
    for _ in range(games):
        known = starts[: len(prospects)]
        mean += known @ np.array([each.antes for each in prospects], float)
        if first == "winner":
            starts = known @ np.array([each.first for each in prospects], float)
        starts = np.roll(starts, first == "rotate")

    count = min(max(_GAMES_DRAWN // games, _FEWEST_EVENINGS), _MOST_EVENINGS)
    draw, starter = np.random.default_rng(seed), np.zeros(count, int)
    results, needed = np.zeros((count, players)), np.zeros((count, players))
    for _ in progress.track(range(games), "Simulating games"):
        paid, won, winner = _games(company, starter, players, draw)
        needed = np.maximum(needed, paid - results)
        results += won - paid
        starter = winner if first == "winner" else (starter + (first == "rotate")) % players
    return Evening(mean, results.round(9), needed)  # shares of a pot must not leave a trace of debt


def _games(
    company: Company, starter: Array, players: int, draw: np.random.Generator
) -> tuple[Array, Array, Array]:
    """One game in each evening: what each player paid and won, and the first winner."""
    paid, won = np.ones((len(starter), players)), np.zeros((len(starter), players))
    winner = np.zeros(len(starter), int)
    waiting = {company.opening(int(s)): [(starter == s).nonzero()[0]] for s in np.unique(starter)}
    while waiting:
        before, waiting = waiting, defaultdict[Seating, list[Array]](list)
        for seating, parts in before.items():
            ids, endings = draw.permutation(np.concatenate(parts)), company.endings[seating]
            chances = np.array(list(endings.values()), float)
            counts = draw.multinomial(len(ids), chances / chances.sum())
            for ending, these in zip(endings, np.split(ids, counts.cumsum()[:-1]), strict=True):
                if not len(these):
                    continue
                paid[these] += ending.paid
                if ending.sequel:
                    waiting[ending.sequel].append(these)
                else:
                    share = paid[these].sum(axis=1, keepdims=True) / len(ending.winners)
                    won[np.ix_(these, np.array(ending.winners))], winner[these] = (
                        share,
                        ending.winners[0],
                    )
    return paid, won, winner
