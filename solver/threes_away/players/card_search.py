"""Fit a card's numbers to the tables.

Every decision that best play meets is weighted by how often it arises, and each keep by what it
loses. The numbers are then changed a few at a time while that lowers the seats' losses.
This is an estimate in floats; the finished card is graded exactly.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from threes_away.advisor.table_source import TableSource
from threes_away.game.game import Standing
from threes_away.game.position import Position
from threes_away.game.solution import Solution
from threes_away.players.card import (
    ANY,
    MOST_ROOM,
    NEVER,
    CardStrategy,
    Extra,
    Outlook,
    SeatRule,
    Spares,
    bar_of,
    spares_kept,
    throws_of,
)
from threes_away.solvers.pot.counting import counted_round
from threes_away.solvers.pot.induction import arrivals, played_by
from threes_away.solvers.turn.throws import Array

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


def derive_card(position: Position, source: TableSource) -> CardStrategy:
    """The card for the game that `position` opens."""
    seats = _decisions(source.solution(position.problem), source)[::-1]
    last = SeatRule(ANY, NEVER, NEVER, ANY)  # the last seat stops on any lead
    rows = _fit_rows(seats, [last] + [SeatRule(NEVER, 1, NEVER, ANY)] * (len(seats) - 1), [])
    # An extra suits the early seats only once they have an aim, so try them with one.
    rows[1:] = [row._replace(aim=position.rules.dice) for row in rows[1:]]
    for _ in range(_SWEEPS):
        extras = _fit_extras(seats, rows, position.rules.dice)
        rows = _fit_rows(seats, rows, extras)
    return CardStrategy(position.rules, tuple(rows), tuple(sorted(extras)))


def _loss(seat: _Decisions, row: SeatRule, extras: list[Extra]) -> float:
    """The card's keeps for all of a seat's decisions at once."""
    outlook = Outlook(seat.bar, seat.may_tie, *row)
    kept = spares_kept(outlook, extras, Spares(seat.aside, seat.spares, seat.sums))
    return float(seat.losses[np.arange(len(kept)), kept].sum())


def _fit_rows(seats: list[_Decisions], rows: list[SeatRule], extras: list[Extra]) -> list[SeatRule]:
    fitted: list[SeatRule] = []
    for seat, row in zip(seats, rows, strict=True):
        plain = [SeatRule(NEVER, NEVER, NEVER, ANY), *fitted[-1:]]
        if fitted:
            leads = [
                row._replace(stand=stand, slack=slack) for stand in _STANDS for slack in _SLACKS
            ]
            row = _best_row(seat, leads, extras, plain)
        row = _best_row(seat, [row._replace(tie_slack=slack) for slack in _SLACKS], extras, plain)
        fitted.append(_best_row(seat, [row._replace(aim=aim) for aim in _AIMS], extras, plain))
    return fitted


def _best_row(
    seat: _Decisions, rows: list[SeatRule], extras: list[Extra], plain: list[SeatRule]
) -> SeatRule:
    """The row that loses least, counting a little for each number that is new to the learner."""

    def burden(row: SeatRule) -> float:
        new = sum(value not in known for value, *known in zip(row, *plain, strict=True))
        return _loss(seat, row, extras) + WORTH_A_NUMBER * new

    return min(rows, key=burden)


def _fit_extras(seats: list[_Decisions], rows: list[SeatRule], dice: int) -> list[Extra]:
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
    seats: list[_Decisions], rows: list[SeatRule], extras: list[Extra], pattern: Extra
) -> dict[Extra, Array]:
    """What a pattern saves in each seat, for each room that it might ask for."""
    touched = []
    for seat in seats:
        fits = (seat.spares == pattern.spares) & (seat.sums[:, pattern.dice] == pattern.points)
        touched.append(_Decisions(*(column[fits] for column in seat)))

    def losses(lines: list[Extra]) -> Array:
        return np.array([_loss(seat, row, lines) for seat, row in zip(touched, rows, strict=True)])

    before = losses(extras)
    lines = (pattern._replace(room=room) for room in range(1, MOST_ROOM + 1))
    return {line: before - losses([*extras, line]) for line in lines}


def _decisions(first: Solution, source: TableSource) -> list[_Decisions]:
    """Each seat's decisions, over the rounds of a progressive game that are likely enough."""
    found: list[list[_Decisions]] = [[] for _ in first.problem.game.seats]
    solution, weight = first, 1.0
    while weight > 0.02:
        game, replay = solution.problem.game, solution.summary.replay
        repeats = weight if game.number else weight / (1 - replay)
        for seat, reach in enumerate(arrivals(played_by(solution), exact=False)[:-1]):
            standings = counted_round(game).seats[seat].standings
            found[seat] += _seat_decisions(solution, standings, reach * repeats)
        if game.number is None:
            break
        solution = source.sequel(first, replace(game, number=game.number + 1))
        weight *= replay
    return [_Decisions(*map(np.concatenate, zip(*parts, strict=True))) for parts in found]


def _seat_decisions(
    solution: Solution, standings: list[Standing], reach: Array
) -> list[_Decisions]:
    """Follow best play among the keeps of the lowest dice, which are all that a card makes."""
    turn, likely = solution.problem.turn, (reach > 100 * _TOO_RARE).nonzero()[0]
    values = np.array([solution.turn(standings[i]).floats() for i in likely])
    bars = np.array([bar_of(solution.problem.game, standings[i]) for i in likely])
    mass = np.zeros_like(values)  # [standing, state]: how often play is there
    mass[:, turn.index(turn.start)] = reach[likely]
    found = []
    for level in (level for level in reversed(turn.levels) if not level.skipped):
        throws = throws_of(turn, level.left)
        chances = throws.ways / throws.ways.sum()
        frequency = mass[:, level.indices.start : level.indices.stop, None] * chances
        standing, aside, throw = (frequency > _TOO_RARE).nonzero()
        frequency, decisions = frequency[standing, aside, throw], np.arange(len(throw))

        targets = aside[:, None] + throws.steps[throw]  # [decision, n]: keeping the n + 1 lowest
        worth = values[standing[:, None], targets]
        np.add.at(mass, (standing, targets[decisions, worth.argmax(axis=1)]), frequency)

        # [decision, n]: keeping the forced dice and n spares, or all if there are fewer
        spares = Spares(*(column[throw] for column in throws.spares))
        sizes = level.left - np.maximum(spares.number[:, None] - range(turn.dice), 0)
        losses = frequency[:, None] * (worth.max(1)[:, None] - worth[decisions[:, None], sizes - 1])
        every = _Decisions(
            bar=bars[standing, 0],
            may_tie=bars[standing, 1].astype(bool),
            aside=aside + spares.forced,
            spares=spares.number,
            sums=spares.sums,
            losses=losses,
        )
        matters = np.ptp(losses, axis=1) > _TOO_RARE / 100
        found.append(_Decisions(*(column[matters] for column in every)))
    return found
