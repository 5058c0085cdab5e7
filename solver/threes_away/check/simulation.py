"""Whole games with real dice, many at a time.

Caps, antes, replays and play-offs are played out here, and owe nothing to the solver's model of
the game. Only the keeps come from a strategy.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, islice

import numpy as np

from threes_away import progress
from threes_away.check.proof import Stage
from threes_away.check.statement import Statement, statement_of
from threes_away.check.thrower import MOON, NO_TURN, Array, Roll, Thrower, uniform
from threes_away.game.game import Standing
from threes_away.game.position import Problem
from threes_away.game.pot import PotGame
from threes_away.game.rules import Rules
from threes_away.game.strategy import Strategy

BATCH = 100_000  # games at a time, so that memory does not grow with their number


@dataclass
class Counts:
    """Counts over all games."""

    outcomes: Array  # [seat, outcome] in the first round
    events: dict[str, int]
    money: Array  # [sum or sum of squares, player]
    shares: Array  # the same of each player's share of the pot


def fair_dice(seed: int | Sequence[int]) -> Roll:
    """Seeded fair dice."""
    generator = np.random.default_rng(seed)
    return lambda shape, sides: generator.integers(
        0, sides, shape, np.min_scalar_type(max(sides, 256))
    )


def simulate_turns(
    strategy: Strategy, problem: Problem, standings: list[Standing], games: int, roll: Roll
) -> Counts:
    """Play single turns, taking the standings in rotation."""
    scores = statement_of(problem.rules).best_first
    top, player = len(scores) - 1, Thrower(strategy, problem.rules, problem)
    counts = _no_counts(1, top)
    limits = np.array([top if each.beat is None else scores.index(each.beat) for each in standings])
    for start in progress.track(range(0, games, BATCH), "Simulating"):
        which = np.arange(start, min(start + BATCH, games)) % len(standings)
        limit = limits[which]
        outcome = player.take_turns(standings, which, limit, roll)
        counts.outcomes[0] += np.bincount(outcome, minlength=top + NO_TURN + 1)
        counts.events["beats the score"] += int(((outcome < limit) | (outcome == top + MOON)).sum())
        counts.events["ties the score"] += int((outcome == limit).sum())
    return counts


def simulate_games(
    strategies: Sequence[Strategy],
    problem: Problem,
    games: int,
    roll: Roll,
    rules: Rules | None = None,
) -> Counts:
    """Play from the problem's round until someone takes the pot, with a strategy for each seat.

    The antes follow `rules`, or else the problem's own.
    """
    rules, game = rules or problem.rules, problem.game
    first = Stage(
        game.players, game.at_table, game.pot if game.ante else game.players, game.number or 0
    )
    kinds = list(dict.fromkeys(strategies))
    kind_of = np.array([kinds.index(each) for each in strategies])
    players_for = lru_cache(maxsize=16)(lambda each: [Thrower(k, rules, each) for k in kinds])
    stated = statement_of(problem.rules)
    counts = _no_counts(first.players, len(stated.scores) - 1)
    for start in progress.track(range(0, games, BATCH), "Simulating"):
        count = min(BATCH, games - start)
        money = np.zeros((count, first.at_table))
        seating = np.tile(np.arange(first.players, dtype=np.int8), (count, 1))
        waiting = defaultdict(list, {first: [(np.arange(count), seating)]})
        while waiting:
            stage = min(waiting, key=lambda each: each.pot)  # pots only grow
            ids, seating = map(np.concatenate, zip(*waiting.pop(stage), strict=True))
            faced = problem.at(PotGame(rules, *stage[:3], ante=1, number=stage.round or None))
            who = kind_of[seating.T] if kinds[1:] else seating.T  # with one kind, only its shape
            outcomes = _play_round(players_for(faced), stage, who, roll)
            sequels = _settle(rules, stated, stage, outcomes, ids, seating, money, counts, roll)
            for sequel, group in sequels:
                waiting[sequel].append(group)
            if stage == first:
                for seat, column in enumerate(outcomes):
                    counts.outcomes[seat] += np.bincount(column, minlength=counts.outcomes.shape[1])
                counts.events["another round is played"] += sum(len(g[0]) for _, g in sequels)
        net = money[:, : first.players]
        counts.money += net.sum(axis=0), (net * net).sum(axis=0)
    return counts


def _no_counts(players: int, top: int) -> Counts:
    outcomes = np.zeros((players, top + NO_TURN + 1), np.int64)
    return Counts(outcomes, defaultdict(int), np.zeros((2, players)), np.zeros((2, players)))


def _play_round(players: list[Thrower], stage: Stage, who: Array, roll: Roll) -> Array:
    """Each turn's outcome, as [seat, game]. `who` has the index of the player that takes it."""
    game, count = players[0].problem.game, who.shape[1]
    rules = game.rules
    stated = statement_of(rules)
    scores, top = stated.best_first, len(stated.scores) - 1
    is_capped = stage.round and rules.progressive != "none"
    cap = min(top, _cap(rules.progressive, stage.round)) if is_capped else top
    outcomes = np.full((stage.players, count), top + NO_TURN, np.int16)
    lowest, held_by = np.full(count, cap, np.int16), np.zeros(count, np.int16)
    live, counts_to_two = np.arange(count), rules.ties in ("all", "earliest")  # as a table does
    counts_to_two &= not any(player.strategy.counts_holders for player in players)
    for seat in range(stage.players):
        is_zero = (lowest == 0) & stated.is_zero(scores[0])
        shared = np.where(~is_zero & counts_to_two, np.minimum(held_by, 2), held_by)
        codes = lowest * 32 + shared
        met = np.bincount(codes, minlength=1) > 0
        faced = [
            game.standing_of(seat + 1, scores[code // 32] if code % 32 else None, code % 32)
            for code in met.nonzero()[0].tolist()
        ]
        which, outcome = (met.cumsum() - 1).take(codes), np.empty_like(lowest)
        for index, player in enumerate(players):
            own = (who[seat, live] == index).nonzero()[0] if players[1:] else slice(None)
            outcome[own] = player.take_turns(faced, which[own], lowest[own], roll)
        outcomes[seat][live] = outcome
        held_by = held_by * (outcome >= lowest) + (outcome <= lowest)
        lowest = np.minimum(lowest, outcome)
        if rules.moon != "none":
            going = outcome != top + MOON
            lowest, held_by, live = lowest[going], held_by[going], live[going]
    return outcomes


def _settle(
    rules: Rules,
    stated: Statement,
    stage: Stage,
    outcomes: Array,
    ids: Array,
    seating: Array,
    money: Array,
    counts: Counts,
    roll: Roll,
) -> list[tuple[Stage, tuple[Array, Array]]]:
    """Take the antes and pay the winners. Give the games that go on, with their new seating."""
    at_table = stage.at_table
    top, best_is_zero = len(stated.scores) - 1, stated.is_zero(stated.best_first[0])
    zeros = (outcomes == 0).sum(axis=0) * (rules.zero_ante and best_is_zero)
    money[ids[zeros > 0]] -= zeros[zeros > 0, None]
    pot = stage.pot + at_table * zeros

    lowest, moons = outcomes.min(axis=0), outcomes == top + MOON
    holders = np.where(moons.any(axis=0), moons, (outcomes == lowest) & (outcomes <= top))
    if rules.ties == "earliest":
        holders &= holders.cumsum(axis=0) == 1
    held_by = holders.sum(axis=0, dtype=np.int8)
    is_over = held_by >= 1 if rules.ties == "split" else held_by == 1
    for seat, holds in enumerate(holders):
        won = (holds & is_over).nonzero()[0]
        winners, shares = seating[:, seat].take(won).astype(np.intp), 1 / held_by.take(won)
        money.reshape(-1)[ids.take(won) * at_table + winners] += pot.take(won) * shares
        for sums, terms in zip(counts.shares, (shares, shares * shares), strict=True):
            sums += np.bincount(winners, terms, len(sums))

    going_on, sequels = (~is_over).nonzero()[0], []
    lowest, held_by, pot = lowest[going_on], held_by[going_on], pot[going_on]
    only_the_tied = ((lowest == 0) & best_is_zero) | (rules.ties == "tied")
    sizes = np.where(only_the_tied, held_by, 0)  # 0: everyone replays
    for size, pot_now in sorted(set(zip(sizes.tolist(), pot.tolist(), strict=True))):
        rows = going_on[(sizes == size) & (pot == pot_now)]
        order = seating[rows][holders[:, rows].T].reshape(-1, size) if size else seating[rows]
        if size and rules.ties == "tied":
            money[ids[rows, None], order] -= 1
            pot_now += size
        else:
            money[ids[rows]] -= 1
            pot_now += at_table
        number = stage.round + 1 if stage.round and not size else 0
        order = order[:, ::-1] if rules.replay_order == "reverse" else order
        if rules.replay_order == "random":
            order = np.take_along_axis(
                order, uniform(roll, order.size).reshape(order.shape).argsort(), 1
            )
        sequels.append((Stage(order.shape[1], at_table, pot_now, number), (ids[rows], order)))
    return sequels


def _cap(schedule: str, round: int) -> int:
    """Under `step` the caps are 0, 1, 2, ..., and under `stretch` each cap c lasts c rounds."""
    caps = count() if schedule == "step" else (c for c in count(1) for _ in range(c))
    return next(islice(caps, round - 1, None))
