"""From a game to its table."""

from fractions import Fraction
from functools import partial

import numpy as np

from threes_away import progress
from threes_away.game.pot import (
    Game,
    Situation,
    Stage,
    is_exact,
    limit_of,
    sequels_of,
    situations_of,
)
from threes_away.game.rules import top_score
from threes_away.lookup.table import Summary, Table, Worth, layout_of
from threes_away.solve.effort import solving_seconds
from threes_away.solve.equilibrium import exact_worths
from threes_away.solve.horizon import MARGIN, bounded_worths, rounding_error, worth_within
from threes_away.solve.round import Round, Watcher, best_mover, ending_chances, play_round
from threes_away.solve.solo import beat_payoffs, every_target, lowest_average
from threes_away.solve.throws import Array
from threes_away.solve.turn import (
    Policy,
    Turns,
    counting_type,
    evaluate,
    in_batches,
    ranks_of,
    solve_turns,
)


def solve_table(game: Game) -> Table:
    """Solve a game."""
    if game.goal == "average":
        values = lowest_average(game.rules).values
        record = _pack(game, ranks_of(values)[0], -values[0])
        return Table(game, situations_of(game), record, Summary())
    if game.tie_value is not None:
        records = b"".join(_beat_records(game, game.tie_value))
        return Table(game, situations_of(game), records, Summary())
    progress.warn_if_long("Solving", solving_seconds(game))
    return round_table(game, exact_worths(game) if is_exact(game) else bounded_worths(game))


def round_table(game: Game, worths: dict[Stage, Worth]) -> Table:
    """The table of one round, given what the rounds after it are worth."""
    records: dict[Situation, bytes] = {}

    def record(situations: list[Situation], turns: Turns, scale: int) -> None:
        planes = (
            ranks_of(turns.values),
            turns.values / scale,
            *_ways(game, situations, turns.policy),
        )
        records.update(zip(situations, map(partial(_pack, game), *planes), strict=True))

    endings = ending_chances(_replay(game, worths, record), is_exact(game))
    replay = float(sum(p for end, p in endings.items() if end.sequel and not end.play_off))
    play_off = float(sum(p for end, p in endings.items() if end.play_off))
    if is_exact(game):
        summary = Summary(replay, play_off, 0.0, 2.0**-53)
    else:
        worth_of = partial(worth_within, game, worths)
        rounding = rounding_error(game, worth_of)
        inherited = max(worth_of(stage).error for stage in sequels_of(game))
        summary = Summary(replay, play_off, rounding, (rounding + inherited) * MARGIN)
    situations = situations_of(game)
    return Table(game, situations, b"".join(map(records.pop, situations)), summary, lambda: worths)


def exact_values(table: Table, situation: Situation) -> list[Fraction]:
    """The fractions that one situation's floats were rounded from."""
    found: list[Fraction] = []

    def catch(situations: list[Situation], turns: Turns, scale: int) -> None:
        if situation in situations:
            found.extend(Fraction(v, scale) for v in turns.values[situations.index(situation)])

    _replay(table.game, table.worths, catch)
    return found


def _replay(game: Game, worths: dict[Stage, Worth], watch: Watcher) -> Round:
    worth_of = partial(worth_within, game, worths)
    return play_round(game, worth_of, best_mover(game.rules, watch), is_exact(game))


def _beat_records(game: Game, tie_value: Fraction) -> list[bytes]:
    rules, situations, top = game.rules, situations_of(game), top_score(game.rules)
    if rules.moon == "none":
        turns, states = every_target(rules, tie_value)
        planes = ranks_of(turns.values), turns.values, *_ways(game, situations[-1:], turns.policy)
        return [_pack(game, *(plane[0, row] for plane in planes)) for row in states]
    records: list[bytes] = []
    payoffs = beat_payoffs(top, list(range(top + 1)), tie_value)
    for batch in progress.track(list(in_batches(rules, payoffs)), "Solving"):
        turns = solve_turns(rules, payoffs[batch])
        planes = ranks_of(turns.values), turns.values, *_ways(game, situations[batch], turns.policy)
        records += map(partial(_pack, game), *planes)
    return records


def _ways(game: Game, situations: list[Situation], policy: Policy) -> list[Array]:
    """From each state, the ways to take the lead and the ways to tie."""
    scores = np.arange(policy.top + 2)
    ties = scores == np.array([[-1 if s.beat is None else s.beat] for s in situations])
    leads = (scores <= np.array([[limit_of(game, s.beat)] for s in situations])) & ~ties
    leads[:, -1] = True  # the moon
    counts = (marks.astype(int).astype(counting_type(game.rules)) for marks in (leads, ties))
    return [evaluate(policy, each) for each in counts]


def _pack(game: Game, ranks: Array, values: Array, *ways: Array) -> bytes:
    """One record."""
    layout = layout_of(game)
    packed = [ranks.astype("<u2").tobytes()]
    if layout.denominator:
        packed += [value.to_bytes(layout.value_bytes, "little") for value in values.tolist()]
    else:
        packed.append(values.astype("<f8").tobytes())
    packed += [n.to_bytes(layout.ways_bytes, "little") for plane in ways for n in plane.tolist()]
    return b"".join(packed)
