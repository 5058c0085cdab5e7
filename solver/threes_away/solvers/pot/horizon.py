"""Games with no end of different rounds: goal `money`, and the `stretch` schedule.

The rounds that can matter are solved in floats, last first. A round past that horizon is given
even shares, with an error as wide as its value can range. Each round's error is then

    error = rounding + Σ over sequels of chance(sequel) · error(sequel)

docs/mathematics.md derives both terms.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from threes_away import progress
from threes_away.errors import ThreesError
from threes_away.game.pot import Round
from threes_away.game.situation import sequels_of, settlements_of
from threes_away.game.solution import Worth
from threes_away.game.turn import turn_of
from threes_away.solvers.pot.induction import BestRound, WorthOf, arrivals, settlement_chances
from threes_away.solvers.pot.replays import exact_worths

TOLERANCE = 1e-10  # for what the horizon adds to the error
_ATTEMPTS = 4
MARGIN = 1 + 1e-6  # covers the rounding of the bound's own arithmetic


def bounded_worths(first: Round, tolerance: float = TOLERANCE) -> dict[Round, Worth]:
    """The worth of a round and of all later ones within the horizon."""
    exact = {} if first.ante else exact_worths(replace(first, number=None))
    for attempt in range(_ATTEMPTS):
        rounds = _plan(first, exact, tolerance / 100 ** (attempt + 1))
        worths, cut_off = _solve(rounds, exact)
        if cut_off <= tolerance:
            return worths
    raise ThreesError("the values did not settle as the horizon grew, so there is no answer here")


def worth_within(worths: Mapping[Round, Worth], round: Round) -> Worth:
    """A round's worth: as solved, or else even shares and the width of its range."""
    if (worth := worths.get(round)) is not None:
        return worth
    turn = turn_of(round.rules)
    most_antes = round.ante * 10 * turn.die.ways**turn.dice
    shares = (round.pot / round.players,) * round.players
    return Worth(shares, 0, round.pot + round.at_table * most_antes)


def rounding_error(round: Round, worth_of: WorthOf) -> float:
    """The most that floats can add to the error of any value in this round."""
    turn, sequels = turn_of(round.rules), list(map(worth_of, sequels_of(round))) or [Worth(())]
    largest = max(abs(float(v)) for sequel in sequels for v in (*sequel.seats, sequel.outsider))
    outsider = max(abs(float(sequel.outsider)) for sequel in sequels)
    antes = round.ante * (round.players * (round.at_table + 1) + 1)
    size = max(round.pot, largest) + 2 * outsider + antes
    roundings = round.players * (turn.top + 8) + 2 * len(turn.levels) * (turn.size + 3) + 8
    return roundings * 2.0**-53 * size * MARGIN


def _solve(rounds: list[Round], exact: dict[Round, Worth]) -> tuple[dict[Round, Worth], float]:
    """Solve the rounds, last first. Also give the most that the horizon adds to any error."""
    worths = dict(exact)
    worth_of = partial(worth_within, worths)
    cut_off = dict.fromkeys(exact, 0.0)
    for round in progress.track(rounds[::-1], "Solving rounds"):
        played = BestRound(round, worth_of, exact=False).played()
        chances = settlement_chances(played, exact=False)
        sequels = [(each.sequel, chance) for each, chance in chances.items() if each.sequel]
        inherited = sum(chance * worth_of(sequel).error for sequel, chance in sequels)
        error = rounding_error(round, worth_of) + inherited * MARGIN
        worths[round] = played.worth._replace(error=error)
        cut_off[round] = sum(p * cut_off.get(each, worth_of(each).error) for each, p in sequels)
    errors = (cut_off.get(each, worth_of(each).error) for each in sequels_of(rounds[0]))
    return worths, max(errors, default=0.0)


def _plan(first: Round, exact: dict[Round, Worth], negligible: float) -> list[Round]:
    """The rounds worth solving, in the order of play, by a rough estimate of their chances.

    Every sequel of the first round counts as certain, since some position makes it so.
    """
    guess = partial(worth_within, {})
    trials: dict[tuple[int, int | None], list[float]] = {}
    planned = [first]
    reach = defaultdict(float, dict.fromkeys(sequels_of(first), 1.0))
    while reach:
        round = min(reach, key=lambda each: (each.pot, each.number or 0))
        chance = reach.pop(round)
        if round in exact or chance * guess(round).error < negligible:
            continue
        planned.append(round)
        kind = (round.players, round.cap)
        if kind not in trials:
            trial = BestRound(round, guess, exact=False).played()
            trials[kind] = arrivals(trial, exact=False)[-1].tolist()
        for settlement, final_chance in zip(settlements_of(round), trials[kind], strict=True):
            if settlement.sequel:
                reach[settlement.sequel] += chance * final_chance
    return planned
