"""Fit a card's numbers to the tables.

Every decision that best play meets is weighted by how often it arises, and each keep by what it
loses. The numbers are then changed a few at a time while that lowers the seats' losses.
This is an estimate in floats; the finished card is graded exactly.
"""

from typing import NamedTuple

import numpy as np

from threes_away.coach.card import ANY, NEVER, Card, Extra, Row, bar_of
from threes_away.game.position import Setting
from threes_away.game.pot import Situation
from threes_away.game.rules import points_of, top_score
from threes_away.game.turn import lowest_sides, row_starts, state_count, throws_of
from threes_away.lookup.table import Table
from threes_away.shelf import Shelf
from threes_away.solve.round import arrivals, seat_of, stored_round
from threes_away.solve.throws import Array

MOST_EXTRAS = 3
WORTH_A_LINE = 2e-4  # the least that an extra must save in the seat that it helps most
WORTH_A_NUMBER = 1e-4  # the least that a row must save by differing from the row before
_TOO_RARE = 1e-7
_SWEEPS = 2
_STANDS, _SLACKS, _AIMS = [NEVER, *range(1, 9)], [NEVER, *range(5)], [ANY, *range(12, 1, -1)]


class _Decisions(NamedTuple):
    """One seat's decisions, an entry for each."""

    bar: Array
    may_tie: Array
    aside: Array
    spares: Array
    sums: Array  # [decision, n]: the points of the n lowest spares
    losses: Array  # [decision, n]: the loss of keeping them, times its frequency


def derive_card(setting: Setting, shelf: Shelf) -> Card:
    """The card for the game that `setting` opens."""
    seats = _decisions(shelf.table(setting.game), shelf)[::-1]
    last = Row(ANY, NEVER, NEVER, ANY)  # the last seat stops on any lead
    rows = _fit_rows(seats, [last] + [Row(NEVER, 1, NEVER, ANY)] * (len(seats) - 1), [])
    # An extra suits the early seats only once they have an aim, so try them with one.
    rows[1:] = [row._replace(aim=setting.rules.dice) for row in rows[1:]]
    for _ in range(_SWEEPS):
        extras = _fit_extras(seats, rows, setting.rules.dice)
        rows = _fit_rows(seats, rows, extras)
    return Card(setting.rules, tuple(rows), tuple(sorted(extras)))


def _loss(seat: _Decisions, row: Row, extras: list[Extra]) -> float:
    """`Card.choose` for all of a seat's decisions at once."""
    spare_points = seat.sums[:, -1]
    total, slack = seat.aside + spare_points, spare_points - seat.spares
    leads = (total < seat.bar) & ((total <= row.stand) | (slack <= row.slack))
    ties = (total == seat.bar) & seat.may_tie & (slack <= row.tie_slack)
    more, room = np.zeros_like(total), np.minimum(seat.bar, row.aim) - seat.aside
    for extra in sorted(extras, key=lambda extra: extra.dice):
        fits = (seat.spares == extra.spares) & (seat.sums[:, extra.dice] == extra.points)
        more[fits & (room >= extra.room)] = extra.dice
    return float(seat.losses[np.arange(len(more)), np.where(leads | ties, seat.spares, more)].sum())


def _fit_rows(seats: list[_Decisions], rows: list[Row], extras: list[Extra]) -> list[Row]:
    fitted: list[Row] = []
    for seat, row in zip(seats, rows, strict=True):
        plain = [Row(NEVER, NEVER, NEVER, ANY), *fitted[-1:]]
        if fitted:
            leads = [
                row._replace(stand=stand, slack=slack) for stand in _STANDS for slack in _SLACKS
            ]
            row = _best_row(seat, leads, extras, plain)
        row = _best_row(seat, [row._replace(tie_slack=slack) for slack in _SLACKS], extras, plain)
        fitted.append(_best_row(seat, [row._replace(aim=aim) for aim in _AIMS], extras, plain))
    return fitted


def _best_row(seat: _Decisions, rows: list[Row], extras: list[Extra], plain: list[Row]) -> Row:
    """The row that loses least, counting a little for each number that is new to the learner."""

    def burden(row: Row) -> float:
        new = sum(value not in known for value, *known in zip(row, *plain, strict=True))
        return _loss(seat, row, extras) + WORTH_A_NUMBER * new

    return min(rows, key=burden)


def _fit_extras(seats: list[_Decisions], rows: list[Row], dice: int) -> list[Extra]:
    """Add the line that helps most, while one helps enough."""
    extras: list[Extra] = []
    while len(extras) < MOST_EXTRAS:
        now = np.array([_loss(seat, row, extras) for seat, row in zip(seats, rows, strict=True)])
        savings: dict[Extra, Array] = {}
        for spares in range(2, min(dice, 5)):
            for kept in range(1, spares):
                for points in range(kept, 2 * kept + 1):
                    pattern = Extra(spares, kept, points, 0)
                    savings |= _savings(seats, rows, extras, pattern)
        best = min(savings, key=lambda extra: ((now - savings[extra]) ** 2).sum(), default=None)
        if best is None or savings[best].max() < WORTH_A_LINE:
            break
        extras.append(best)
    return extras


def _savings(
    seats: list[_Decisions], rows: list[Row], extras: list[Extra], pattern: Extra
) -> dict[Extra, Array]:
    """What a pattern saves in each seat, for each room that it might ask for."""
    touched = []
    for seat in seats:
        fits = (seat.spares == pattern.spares) & (seat.sums[:, pattern.dice] == pattern.points)
        touched.append(_Decisions(*(column[fits] for column in seat)))

    def losses(lines: list[Extra]) -> Array:
        return np.array([_loss(seat, row, lines) for seat, row in zip(touched, rows, strict=True)])

    before, lines = losses(extras), (pattern._replace(room=room) for room in range(1, 13))
    return {line: before - losses([*extras, line]) for line in lines}


def _decisions(first: Table, shelf: Shelf) -> list[_Decisions]:
    """Each seat's decisions, over the rounds of a progressive game that are likely enough."""
    found: list[list[_Decisions]] = [[] for _ in range(first.game.stage.players)]
    table, weight = first, 1.0
    while weight > 0.02:
        game, replay = table.game, table.summary.replay
        repeats = weight if game.stage.round else weight / (1 - replay)
        for seat, reach in enumerate(arrivals(stored_round(table), exact=False)[:-1]):
            situations = seat_of(game, seat + 1).situations
            found[seat] += _seat_decisions(table, situations, reach * repeats)
        if not game.stage.round:
            break
        table = shelf.sequel(first, game.stage._replace(round=game.stage.round + 1))
        weight *= replay
    return [_Decisions(*map(np.concatenate, zip(*parts, strict=True))) for parts in found]


def _seat_decisions(table: Table, situations: list[Situation], reach: Array) -> list[_Decisions]:
    """Follow best play among the keeps of the lowest dice, which are all that a card makes."""
    rules, states = table.game.rules, state_count(table.game.rules)
    starts = np.array(row_starts(rules.dice, top_score(rules)))
    likely = (reach > 100 * _TOO_RARE).nonzero()[0]
    turns = [table.turn(situations[i]) for i in likely]
    values = np.array([[turn.value(state) for state in range(states)] for turn in turns])
    bars = np.array([bar_of(rules, *situations[i][1:], table.game.stage.round) for i in likely])
    mass = np.zeros_like(values)
    mass[:, -1] = reach[likely]
    found = []
    for left in range(rules.dice, 0, -1):
        throws = throws_of(left)
        points = np.array([[points_of(rules, f) for f in lowest_sides(rules, t)] for t in throws])
        chances = np.array(list(throws.values())) / 6**left
        frequency = mass[:, starts[left] : starts[left + 1], None] * chances
        turn, aside, throw = (frequency > _TOO_RARE).nonzero()
        frequency, rows = frequency[turn, aside, throw], np.arange(len(turn))[:, None]
        totals = aside[:, None] + points.cumsum(axis=1)[throw]
        targets = starts[left - 1 :: -1][:left] + totals
        worth = values[turn[:, None], targets]
        np.add.at(mass, (turn, targets[rows[:, 0], worth.argmax(axis=1)]), frequency)

        forced = np.maximum(1, (points == 0).sum(axis=1))[throw]
        options = np.minimum(forced[:, None] - 1 + np.arange(rules.dice), left - 1)
        losses = frequency[:, None] * (worth.max(axis=1)[:, None] - worth[rows, options])
        kept = totals[rows, options]
        columns = *bars[turn].T, kept[:, 0], left - forced, kept - kept[:, :1], losses
        matters = np.ptp(losses, axis=1) > _TOO_RARE / 100
        bar, may_tie, *rest = (column[matters] for column in columns)
        found.append(_Decisions(bar, may_tie.astype(bool), *rest))
    return found
