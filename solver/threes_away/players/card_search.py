"""Choose the numbers on a card so that it loses as little as possible against best play.

1. Follow best play through the solved game, and list the decisions that each seat meets. For each
   decision, record the loss from keeping 0, 1, 2, ... spares, times the chance of meeting it.
2. Estimate a card's loss in a seat by adding up the entries that the card picks. For example, a
   keep that loses 0.05 in a decision met in 1% of games adds 0.0005.
3. Improve one or two of the card's numbers at a time, by trying each candidate value. Alternate
   between the seats' rows and the special cases (`Extra`).

The search uses floats, and ignores rare decisions. grading.py grades the finished card exactly.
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
    CardLimits,
    CardStrategy,
    Extra,
    SeatRule,
    Spares,
    bar_of,
    spares_kept,
    throws_of,
)
from threes_away.solvers.pot.counting import counted_round
from threes_away.solvers.pot.induction import played_by, reach_chances
from threes_away.solvers.turn.throws import Array

MOST_EXTRAS = 3
MIN_EXTRA_SAVING = 2e-4  # the least that an extra must save in the seat that it helps most
NEW_NUMBER_PENALTY = 1e-4  # the least that a number must save to differ from the previous row's
_TOO_RARE = 1e-7
_SWEEPS = 2
_STANDS, _SLACKS, _AIMS = [NEVER, *range(1, 9)], [NEVER, *range(5)], [ANY, *range(12, 1, -1)]


class _Decisions(NamedTuple):
    """The decisions that one seat meets under best play, as arrays with one entry per decision.

    A decision is a position together with a throw, from which the player must choose a keep.
    """

    bar: Array  # a total under this leads
    may_tie: Array  # whether a total equal to `bar` is a useful tie
    aside: Array  # the points aside after the card's step 1
    spares: Array  # how many spares there are
    sums: Array  # [decision, n]: the points of the n lowest spares
    losses: Array  # [decision, n]: the loss from keeping n spares, times the decision's frequency


def derive_card(position: Position, source: TableSource) -> CardStrategy:
    """Search for a card that loses little in every seat of the game that starts at `position`."""
    seats = _decisions(source.solution(position.problem), source)[::-1]
    last = SeatRule(ANY, NEVER, NEVER, ANY)  # the last seat stops on any lead
    rows = _fit_rows(seats, [last] + [SeatRule(NEVER, 1, NEVER, ANY)] * (len(seats) - 1), [])
    # An extra helps the early seats only if their `aim` is limited, so start with a limit.
    rows[1:] = [row._replace(aim=position.rules.dice) for row in rows[1:]]
    for _ in range(_SWEEPS):
        extras = _fit_extras(seats, rows, position.rules.dice)
        rows = _fit_rows(seats, rows, extras)
    return CardStrategy(position.rules, tuple(rows), tuple(sorted(extras)))


def _loss(seat: _Decisions, row: SeatRule, extras: list[Extra]) -> float:
    """Estimate how much chance of the pot one seat loses by following a card and not best play.

    `seat` lists the decisions that the seat meets. `row` is the card's limits for that seat, and
    `extras` is the card's special cases for keeping some of the spares.
    """
    limits = CardLimits(seat.bar, seat.may_tie, *row)
    kept = spares_kept(limits, extras, Spares(seat.aside, seat.spares, seat.sums))
    return float(seat.losses[np.arange(len(kept)), kept].sum())


def _fit_rows(seats: list[_Decisions], rows: list[SeatRule], extras: list[Extra]) -> list[SeatRule]:
    """Return the card's rows, each with its numbers tuned to lower its seat's estimated loss.

    `seats` has the decisions that each seat meets, and `rows` has each seat's row so far. These
    lists and the result run from the last seat to the first. The card's special cases, `extras`,
    are held fixed.
    """
    fitted: list[SeatRule] = []
    for seat, row in zip(seats, rows, strict=True):
        familiar = [SeatRule(NEVER, NEVER, NEVER, ANY), *fitted[-1:]]
        if fitted:
            leads = [
                row._replace(stand=stand, slack=slack) for stand in _STANDS for slack in _SLACKS
            ]
            row = _best_row(seat, leads, extras, familiar)
        row = _best_row(
            seat, [row._replace(tie_slack=slack) for slack in _SLACKS], extras, familiar
        )
        fitted.append(_best_row(seat, [row._replace(aim=aim) for aim in _AIMS], extras, familiar))
    return fitted


def _best_row(
    seat: _Decisions, rows: list[SeatRule], extras: list[Extra], familiar: list[SeatRule]
) -> SeatRule:
    """Pick a seat's row for the card: the candidate in `rows` with the lowest estimated loss.

    A card is easier to learn if its rows share numbers. So each number in a candidate is compared
    with the same field of the `familiar` rows, such as the row of the neighbouring seat. If it
    matches none of them, a small penalty is added to the candidate's loss.
    """

    def penalised_loss(row: SeatRule) -> float:
        new = sum(value not in known for value, *known in zip(row, *familiar, strict=True))
        return _loss(seat, row, extras) + NEW_NUMBER_PENALTY * new

    return min(rows, key=penalised_loss)


def _fit_extras(seats: list[_Decisions], rows: list[SeatRule], dice: int) -> list[Extra]:
    """Choose the card's special cases, in which it keeps some spares and throws the rest.

    The cases are added one at a time, up to `MOST_EXTRAS`. Each step picks the case that gives the
    smallest sum of the seats' squared losses. The search stops early if that case would not cut any
    seat's loss by at least `MIN_EXTRA_SAVING`.
    """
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
        if best is None or savings[best].max() < MIN_EXTRA_SAVING:
            break
        extras.append(best)
    return extras


def _savings(
    seats: list[_Decisions], rows: list[SeatRule], extras: list[Extra], pattern: Extra
) -> dict[Extra, Array]:
    """Return how much each seat's loss would fall if one more special case were added to the card.

    `rows` and `extras` are the card so far. `pattern` is the new case, apart from its `room`, the
    least room at which the case applies. Every `room` from 1 to `MOST_ROOM` is tried. The result
    maps each of those cases to an array with the saving in each seat.
    """
    affected = []
    for seat in seats:
        fits = (seat.spares == pattern.spares) & (seat.sums[:, pattern.dice] == pattern.points)
        affected.append(_Decisions(*(column[fits] for column in seat)))

    def losses(cases: list[Extra]) -> Array:
        return np.array([_loss(seat, row, cases) for seat, row in zip(affected, rows, strict=True)])

    before = losses(extras)
    cases = (pattern._replace(room=room) for room in range(1, MOST_ROOM + 1))
    return {case: before - losses([*extras, case]) for case in cases}


def _decisions(first: Solution, source: TableSource) -> list[_Decisions]:
    """Return the decisions that each seat meets under best play, starting with the first seat.

    In a progressive game, this includes each later round that has over a 2% chance of being played.
    """
    found: list[list[_Decisions]] = [[] for _ in first.problem.game.seats]
    solution, weight = first, 1.0
    while weight > 0.02:
        game, replay = solution.problem.game, solution.summary.replay
        repeats = weight if game.number else weight / (1 - replay)
        for seat, reach in enumerate(reach_chances(played_by(solution), exact=False)[:-1]):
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
    """List the decisions that one seat meets in one round, with the loss of each possible keep.

    A decision is a position together with a throw. `reach[i]` is how often the seat faces
    `standings[i]`. The only keeps considered are the lowest die, the lowest two dice and so on,
    because a card makes no others.

    The result has one `_Decisions` for each number of dice left to throw.
    """
    turn, likely = solution.problem.turn, (reach > 100 * _TOO_RARE).nonzero()[0]
    values = np.array([solution.turn(standings[i]).floats() for i in likely])
    bars = np.array([bar_of(solution.problem.game, standings[i]) for i in likely])
    visits = np.zeros_like(values)  # [standing, state]: how often play reaches it
    visits[:, turn.index(turn.start)] = reach[likely]
    found = []
    for level in (level for level in reversed(turn.levels) if not level.skipped):
        throws = throws_of(turn, level.left)
        chances = throws.ways / throws.ways.sum()
        frequency = visits[:, level.indices.start : level.indices.stop, None] * chances
        standing, aside, throw = (frequency > _TOO_RARE).nonzero()
        frequency, decisions = frequency[standing, aside, throw], np.arange(len(throw))

        targets = aside[:, None] + throws.steps[throw]  # [decision, n]: keeping the n + 1 lowest
        keep_values = values[standing[:, None], targets]
        np.add.at(visits, (standing, targets[decisions, keep_values.argmax(axis=1)]), frequency)

        # [decision, n]: keeping the forced dice and n spares, or all if there are fewer
        spares = Spares(*(column[throw] for column in throws.spares))
        sizes = level.left - np.maximum(spares.number[:, None] - range(turn.dice), 0)
        losses = frequency[:, None] * (
            keep_values.max(1)[:, None] - keep_values[decisions[:, None], sizes - 1]
        )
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
