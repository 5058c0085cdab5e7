"""Simulate whole pot games by throwing dice, many games at a time in numpy arrays.

Caps, antes, replays and play-offs are implemented again here, so that the results do not depend on
the solver's version of the rules. Only the choice of keeps comes from a strategy. Games that are at
the same kind of round are played together, and thrower.py takes their turns.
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
    """The totals that a simulation collects over all its games."""

    outcomes: Array  # [seat, outcome]: how often each outcome occurred in the first round
    events: dict[str, int]  # how often each named event occurred, such as "ties the score"
    money: Array  # [sum or sum of squares, player]: net antes, not counting the opening ante
    shares: Array  # [sum or sum of squares, player]: the share of the pot won


def fair_dice(seed: int | Sequence[int]) -> Roll:
    """Return a seeded function (shape, sides) that gives random integers from 0 to `sides` - 1."""
    generator = np.random.default_rng(seed)
    return lambda shape, sides: generator.integers(
        0, sides, shape, np.min_scalar_type(max(sides, 256))
    )


def simulate_turns(
    strategy: Strategy, problem: Problem, standings: list[Standing], games: int, roll: Roll
) -> Counts:
    """Simulate `games` single turns, cycling through `standings`, and count how they end."""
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
    """Simulate `games` pot games with a strategy in each seat, and count the results.

    Each game starts at the problem's round and goes on until the pot is taken. The antes follow
    `rules`, or the problem's own rules if that is None.
    """
    rules, game = rules or problem.rules, problem.game
    first = Stage(
        game.players, game.at_table, game.pot if game.ante else game.players, game.number or 0
    )
    distinct = list(dict.fromkeys(strategies))
    strategy_of = np.array([distinct.index(each) for each in strategies])
    players_for = lru_cache(maxsize=16)(lambda each: [Thrower(k, rules, each) for k in distinct])
    statement = statement_of(problem.rules)
    counts = _no_counts(first.players, len(statement.scores) - 1)
    for start in progress.track(range(0, games, BATCH), "Simulating"):
        count = min(BATCH, games - start)
        money = np.zeros((count, first.at_table))
        seating = np.tile(np.arange(first.players, dtype=np.int8), (count, 1))
        waiting = defaultdict(list, {first: [(np.arange(count), seating)]})
        while waiting:
            stage = min(waiting, key=lambda each: each.pot)  # pots only grow, so this is earliest
            ids, seating = map(np.concatenate, zip(*waiting.pop(stage), strict=True))
            faced = problem.at(PotGame(rules, *stage[:3], ante=1, number=stage.round or None))
            # If everyone has the same strategy, only the shape of `who` is used.
            who = strategy_of[seating.T] if distinct[1:] else seating.T
            outcomes = _play_round(players_for(faced), stage, who, roll)
            sequels = _settle(rules, statement, stage, outcomes, ids, seating, money, counts, roll)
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
    """Simulate one round in many games. Return each turn's outcome, indexed [seat, game].

    `who[seat, game]` is the index in `players` of the player who takes that turn.
    """
    game, count = players[0].problem.game, who.shape[1]
    rules = game.rules
    statement = statement_of(rules)
    scores, top = statement.best_first, len(statement.scores) - 1
    is_capped = stage.round and rules.progressive != "none"
    cap = min(top, _cap(rules.progressive, stage.round)) if is_capped else top
    outcomes = np.full((stage.players, count), top + NO_TURN, np.int16)
    lowest, held_by = np.full(count, cap, np.int16), np.zeros(count, np.int16)
    # Under these tie rules a table counts at most two holders, so the strategies see at most two.
    live, counts_to_two = np.arange(count), rules.ties in ("all", "earliest")
    counts_to_two &= not any(player.strategy.counts_holders for player in players)
    for seat in range(stage.players):
        is_zero = (lowest == 0) & statement.is_zero(scores[0])
        shared = np.where(~is_zero & counts_to_two, np.minimum(held_by, 2), held_by)
        # Pack the score to beat and its holders into one code, to find the distinct standings.
        codes = lowest * 32 + shared
        occurs = np.bincount(codes, minlength=1) > 0
        faced = [
            game.standing_of(seat + 1, scores[code // 32] if code % 32 else None, code % 32)
            for code in occurs.nonzero()[0].tolist()
        ]
        which, outcome = (occurs.cumsum() - 1).take(codes), np.empty_like(lowest)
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
    statement: Statement,
    stage: Stage,
    outcomes: Array,
    ids: Array,
    seating: Array,
    money: Array,
    counts: Counts,
    roll: Roll,
) -> list[tuple[Stage, tuple[Array, Array]]]:
    """Settle one simulated round in many games: take the antes and pay the winners.

    `ids` has the games' rows in `money`, and `seating[game, seat]` is the player in each seat.
    `money` and `counts` are updated in place. Return the games that go on, as a list of (next
    round, (their ids, their new seating)).
    """
    at_table = stage.at_table
    top, best_is_zero = len(statement.scores) - 1, statement.is_zero(statement.best_first[0])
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
    sizes = np.where(only_the_tied, held_by, 0)  # a play-off's size, or 0 if everyone replays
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
    """Return the highest score that counts in a round of a progressive game. Rounds start at 1.

    Under `step` the caps are 0, 1, 2, 3, ..., and under `stretch` they are 1, 2, 2, 3, 3, 3, ...
    """
    caps = count() if schedule == "step" else (c for c in count(1) for _ in range(c))
    return next(islice(caps, round - 1, None))
