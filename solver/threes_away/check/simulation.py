"""Whole games with real dice, many at a time.

Every keep is asked of the table, once, and remembered. All else (busts, moons, caps, antes,
replays and play-offs) is played out here, and owes nothing to the solver's model of the game.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from threes_away import progress
from threes_away.game.pot import Situation, Stage, game_at
from threes_away.game.rules import FACES, cap_of
from threes_away.game.turn import throws_of
from threes_away.lookup.table import Table, TurnTable

Array = NDArray[Any]
Roll = Callable[[tuple[int, int]], Array]  # faces less one, in an array of this shape
BATCH = 100_000  # games at a time, so that memory does not grow with their number
MOON, BUST, NO_TURN = 1, 2, 3  # outcomes, counted on from the top score
_DIE = 128  # a keep is remembered as _DIE * its dice + its points


@dataclass
class Tally:
    """Counts over all games."""

    games: int
    outcomes: Array  # [seat, outcome] in the first round
    events: dict[str, int]
    money: Array  # [sum or sum of squares, player]


def fair_dice(seed: int | Sequence[int]) -> Roll:
    """Seeded fair dice."""
    generator = np.random.default_rng(seed)
    return lambda shape: generator.integers(0, 6, shape, np.uint16)


def simulate_turns(table: Table, situations: list[Situation], games: int, roll: Roll) -> Tally:
    """Play single turns, taking the situations in rotation."""
    top, player = 6 * table.game.rules.dice, _Player(table)
    tally = _empty_tally(games, 1, top)
    limits = np.array([top if each.beat is None else each.beat for each in situations])
    for start in progress.track(range(0, games, BATCH), "Simulating"):
        which = np.arange(start, min(start + BATCH, games)) % len(situations)
        limit = limits[which]
        outcome = player.take_turns(situations, which, limit, roll)
        tally.outcomes[0] += np.bincount(outcome, minlength=top + NO_TURN + 1)
        tally.events["beats the score"] += int(((outcome < limit) | (outcome == top + MOON)).sum())
        tally.events["ties the score"] += int((outcome == limit).sum())
    return tally


def simulate_games(
    first: Table, table_at: Callable[[Stage], Table], games: int, roll: Roll
) -> Tally:
    """Play from the round in `first` until someone takes the pot."""
    game = first.game
    player_at = lru_cache(maxsize=16)(lambda stage: _Player(table_at(stage)))
    tally = _empty_tally(games, game.stage.players, 6 * game.rules.dice)
    for start in progress.track(range(0, games, BATCH), "Simulating"):
        count = min(BATCH, games - start)
        money = np.zeros((count, game.stage.at_table), np.int64)
        seating = np.tile(np.arange(game.stage.players, dtype=np.int8), (count, 1))
        waiting = defaultdict(list, {game.stage: [(np.arange(count), seating)]})
        while waiting:
            stage = min(waiting, key=lambda each: each.pot)  # pots only grow
            ids, seating = map(np.concatenate, zip(*waiting.pop(stage), strict=True))
            outcomes = _play_round(player_at(game_at(game, stage).stage), stage, len(ids), roll)
            sequels = _settle(first, stage, outcomes, ids, seating, money, tally)
            for sequel, group in sequels:
                waiting[sequel].append(group)
            if stage == game.stage:
                for seat, column in enumerate(outcomes):
                    tally.outcomes[seat] += np.bincount(column, minlength=tally.outcomes.shape[1])
                tally.events["another round is played"] += sum(len(g[0]) for _, g in sequels)
        net = money[:, : game.stage.players].astype(float)
        tally.money += net.sum(axis=0), (net * net).sum(axis=0)
    return tally


def _empty_tally(games: int, players: int, top: int) -> Tally:
    outcomes = np.zeros((players, top + NO_TURN + 1), np.int64)
    return Tally(games, outcomes, defaultdict(int), np.zeros((2, players)))


def _play_round(player: "_Player", stage: Stage, count: int, roll: Roll) -> Array:
    """[seat, game]: each turn's outcome."""
    rules = player.table.game.rules
    top = 6 * rules.dice
    cap = min(top, cap_of(rules, stage.round)) if stage.round else top
    outcomes = np.full((stage.players, count), top + NO_TURN, np.int16)
    lowest, held_by = np.full(count, cap, np.int16), np.zeros(count, np.int16)
    live = np.arange(count)
    for seat in range(stage.players):
        shared = np.where((lowest > 0) & (rules.ties == "all"), np.minimum(held_by, 2), held_by)
        codes = lowest * 32 + shared
        met = np.bincount(codes, minlength=1) > 0
        faced = [
            Situation(seat + 1, code // 32 if code % 32 else None, code % 32)
            for code in met.nonzero()[0].tolist()
        ]
        outcome = player.take_turns(faced, (met.cumsum() - 1).take(codes), lowest, roll)
        outcomes[seat][live] = outcome
        held_by = held_by * (outcome >= lowest) + (outcome <= lowest)
        lowest = np.minimum(lowest, outcome)
        if rules.moon != "none":
            going = outcome != top + MOON
            lowest, held_by, live = lowest[going], held_by[going], live[going]
    return outcomes


def _settle(
    first: Table,
    stage: Stage,
    outcomes: Array,
    ids: Array,
    seating: Array,
    money: Array,
    tally: Tally,
) -> list[tuple[Stage, tuple[Array, Array]]]:
    """Take the antes and pay the winners. Give the games that go on, with their new seating."""
    rules, at_table = first.game.rules, stage.at_table
    top = 6 * rules.dice
    zeros = (outcomes == 0).sum(axis=0) * rules.zero_ante
    money[ids[zeros > 0]] -= zeros[zeros > 0, None]
    pot = stage.pot + at_table * zeros

    lowest, moons = outcomes.min(axis=0), outcomes == top + MOON
    holders = np.where(moons.any(axis=0), moons, (outcomes == lowest) & (outcomes <= top))
    held_by = holders.sum(axis=0, dtype=np.int8)
    won = (held_by == 1).nonzero()[0]
    winners = (holders * seating.T).sum(axis=0, dtype=np.int8)[won]
    money[ids[won], winners] += pot[won]
    for seat, wins in enumerate(np.bincount(winners, minlength=first.game.stage.players)):
        tally.events[f"seat {seat + 1} takes the pot"] += int(wins)

    going_on, sequels = (held_by != 1).nonzero()[0], []
    lowest, held_by, pot = lowest[going_on], held_by[going_on], pot[going_on]
    sizes = np.where((lowest == 0) | (rules.ties == "tied"), held_by, 0)  # 0: everyone replays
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
        sequels.append((Stage(order.shape[1], at_table, pot_now, number), (ids[rows], order)))
    return sequels


@cache
def _throw_numbers(dice: int) -> Array:
    """[throw of one die fewer × 6 + face less one]: the number of the throw with that die added."""
    number = {throw: index for index, throw in enumerate(throws_of(dice))}
    return np.array([number[tuple(sorted((*t, f)))] for t in throws_of(dice - 1) for f in FACES])


class _Player:
    """Someone who plays by one table."""

    def __init__(self, table: Table) -> None:
        self.table, self._dice = table, table.game.rules.dice
        self._rows: dict[Situation, int] = {}
        self._turns: list[TurnTable] = []
        # For each count of dice left, [situation met, points aside, throw]; 0 until it is asked.
        self._keeps = {
            left: np.zeros((0, 6 * (self._dice - left) + 1, len(throws_of(left))), np.int16)
            for left in range(1, self._dice + 1)
        }

    def take_turns(
        self, situations: list[Situation], which: Array, limit: Array, roll: Roll
    ) -> Array:
        """Each game's outcome, when game i faces `situations[which[i]]` and `limit[i]`."""
        rules, top = self.table.game.rules, 6 * self._dice
        rows = np.array([self._rows.setdefault(s, len(self._rows)) for s in situations], int)[which]
        self._turns += map(self.table.turn, list(self._rows)[len(self._turns) :])
        points, lefts = np.zeros(len(which), np.int16), np.full(len(which), self._dice, np.int16)
        moon = np.zeros(len(which), bool)
        for left in range(self._dice, 0, -1):
            games = slice(None) if left == self._dice else (lefts == left).nonzero()[0]
            aside = points[games]
            if not len(aside):
                continue
            first, *others = roll((left, len(aside)))
            throw = first.astype(np.intp)
            for count, die in enumerate(others, 2):
                throw *= 6
                throw += die
                throw = _throw_numbers(count).take(throw)
            keep = self._ask(left, rows[games], aside, throw)
            kept = keep // _DIE
            rest, aside = left - kept, aside + keep - kept * _DIE
            alive = aside <= limit[games]
            if rules.moon == "build":
                alive |= aside == 6 * (self._dice - rest)
            if rules.moon == "build" or (rules.moon == "throw" and left == self._dice):
                moon[games] = aside == top
            points[games], lefts[games] = aside, rest * alive
        return np.where(moon, top + MOON, np.where(points > limit, top + BUST, points))

    def _ask(self, left: int, rows: Array, aside: Array, throw: Array) -> Array:
        known = self._keeps[left]
        if len(known) < len(self._rows):
            more = np.zeros((len(self._rows) - len(known), *known.shape[1:]), np.int16)
            known = self._keeps[left] = np.concatenate([known, more])
        cells = (rows * known.shape[1] + aside) * known.shape[2] + throw
        keeps: Array = known.take(cells)
        if not keeps.all():
            self._learn(known, left, cells[keeps == 0])
            keeps = known.take(cells)
        return keeps

    def _learn(self, known: Array, left: int, cells: Array) -> None:
        new = np.sort(cells)
        new = new[np.diff(new, prepend=-1) > 0]
        new = new[np.argsort(new % known.shape[2])]  # like throws together share their keeps
        throws = list(throws_of(left))
        places = zip(*(axis.tolist() for axis in np.unravel_index(new, known.shape)), strict=True)
        answers = (self._turns[row].best(throws[number], points) for row, points, number in places)
        known.put(new, [_DIE * len(keep.faces) + keep.points for keep in answers])
