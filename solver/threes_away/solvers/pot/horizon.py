"""Solve games with too many different rounds to solve exactly: goal `money` and `stretch` caps.

When the goal is money, each tie makes the pot larger, so there is no last round to work back from.
But a long run of ties is very unlikely. The *horizon* is the set of rounds that are likely enough
to matter. They are solved in floats, last first, with induction.py. In a round past the horizon,
the players are given equal shares of the pot, and an error that covers any possible true value.
Errors are then carried back along with the values:

    error(round) = rounding + Σ over next rounds  chance(next) · error(next)

For example, two players start with a pot of 2, and each tie adds at least 2. The rounds with pots
of 2, 4, ..., 42 are solved. A pot of 44 is guessed to give 22 each, with an error of 155,564 antes.
Only about one round in ten is tied, so each step back divides that error by about 10. In the first
round it is about 1.5e-12, and most of that is rounding.

The result is a dict from each round, as a `Game`, to its `RoundValues`: a value for each seat, one
for a player who is not in the round, and the error.

docs/mathematics.md derives the bounds. They assume that each next round has a larger pot or a later
cap, and that no round collects more antes than it could under the standard rules.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from threes_away import progress
from threes_away.errors import InputError, ThreesError, UnsupportedGameError
from threes_away.game.exact import Number
from threes_away.game.game import Game, Settlement
from threes_away.game.solution import RoundValues
from threes_away.solvers.equations import totals_error
from threes_away.solvers.pot.counting import sequels_of, settlements_of
from threes_away.solvers.pot.induction import (
    BestRound,
    PlayedRound,
    ValuesOf,
    reach_chances,
    settlement_chances,
    values_after,
)
from threes_away.solvers.pot.replays import exact_values_by_round
from threes_away.solvers.turn.known_steps import KnownSteps

TOLERANCE = 1e-10  # the most error that the rounds past the horizon may add
MOST_REPLAY = 0.999  # a game that is replayed more often than this is refused
_ATTEMPTS = 4
MARGIN = 1 + 1e-6  # error bounds are multiplied by this, since they are rounded too


def bounded_values(first: Game, tolerance: float = TOLERANCE) -> dict[Game, RoundValues]:
    """Return the seats' values, with error bounds, in `first` and each later round that matters.

    Very unlikely rounds are left out. More rounds are included until those left out add at most
    `tolerance` to the error. Raise ThreesError if that has not happened after four attempts.
    """
    exact = {} if first.ante else exact_values_by_round(replace(first, number=None))
    step_cache = KnownSteps()
    for attempt in range(_ATTEMPTS):
        games = _plan(first, exact, tolerance / 100 ** (attempt + 1), step_cache)
        values_by_round, cut_off = _solve(games, exact, step_cache)
        if cut_off <= tolerance:
            return values_by_round
    raise ThreesError(
        "this game cannot be solved accurately, because too many replays can follow one another. "
        "Try rules under which a round is replayed less often"
    )


def values_or_guess(values_by_round: Mapping[Game, RoundValues], game: Game) -> RoundValues:
    """Return a round's values if it was solved, or else equal shares of the pot as a guess.

    The guess comes with an error bound that is wide enough to cover any possible true value.
    """
    if (values := values_by_round.get(game)) is not None:
        return values
    most_antes = game.ante * 10 * max(6, game.turn.die.ways) ** game.turn.dice
    shares = (game.pot / game.players,) * game.players
    return RoundValues(shares, 0, game.pot + game.at_table * most_antes)


def rounding_error(game: Game, values_of: ValuesOf) -> float:
    """Return an upper bound on the floating-point error in any value computed for one round.

    docs/mathematics.md derives the formula, under "Rounding".
    """
    turn, sequels = game.turn, list(map(values_of, sequels_of(game))) or [RoundValues(())]
    largest = max(abs(float(v)) for sequel in sequels for v in (*sequel.seats, sequel.outsider))
    outsider = max(abs(float(sequel.outsider)) for sequel in sequels)
    antes = game.ante * (game.players * (game.at_table + 1) + 1)
    size = max(game.pot, largest) + 2 * outsider + antes
    roundings = game.players * (len(turn.scores) + 7) + 2 * len(turn.levels) * (turn.size + 3) + 8
    return roundings * 2.0**-53 * size * MARGIN


def _solve(
    games: list[Game], exact: dict[Game, RoundValues], step_cache: KnownSteps
) -> tuple[dict[Game, RoundValues], float]:
    """Solve the rounds in `games`, last first. Return (each round's values, the cut-off error).

    `exact` has the values of the rounds that are already solved in fractions. Any later round that
    is in neither `games` nor `exact` has its values guessed. The cut-off error is the most by which
    those guesses can change a value in the first round.

    `step_cache` stores best moves, so that similar rounds can reuse them.
    """
    values_by_round = dict(exact)
    values_of = partial(values_or_guess, values_by_round)
    cut_off = dict.fromkeys(exact, 0.0)
    for game in progress.track(games[::-1], "Solving rounds"):
        played = BestRound(game, values_of, exact=False, find_step=step_cache).played()
        chances, rounding = settlement_chances(played, exact=False), rounding_error(game, values_of)
        _check_total(played, chances, values_of, rounding)
        sequels = [(end.sequel, chance) for end, chance in chances.items() if end.sequel]
        inherited = sum(chance * values_of(sequel).error for sequel, chance in sequels)
        values_by_round[game] = played.values._replace(error=rounding + inherited * MARGIN)
        cut_off[game] = sum(p * cut_off.get(each, values_of(each).error) for each, p in sequels)
    errors = (cut_off.get(each, values_of(each).error) for each in sequels_of(games[0]))
    return values_by_round, max(errors, default=0.0)


def _check_total(
    played: PlayedRound, chances: dict[Settlement, Number], values_of: ValuesOf, rounding: float
) -> None:
    """Raise an error unless the players' values add up to the round's expected total payout."""
    game = played.game

    def total(values: RoundValues) -> float:
        return float(sum(values.seats) + (game.at_table - game.players) * values.outsider)

    handed_out = sum(p * total(values_after(game, end, values_of)) for end, p in chances.items())
    if abs(total(played.values) - handed_out) > 2 * game.at_table * rounding:
        raise totals_error("the players' expected winnings")


def _plan(
    first: Game, exact: dict[Game, RoundValues], negligible: float, step_cache: KnownSteps
) -> list[Game]:
    """Return `first` and the later rounds that are likely enough to solve, in the order of play.

    A round that is not solved has its values guessed. The harm in that is estimated as the chance
    of reaching the round, times the largest possible error of the guess. The round is left out if
    the harm is below `negligible`. It is also left out if `exact` already has its values.

    Each round that can directly follow `first` is treated as having a chance of 1, because a user
    may ask about a position in which that round is certain.
    """
    guess = partial(values_or_guess, {})
    # The chance of each ending is estimated once for each number of players and cap.
    trials: dict[tuple[int, int | None], list[float]] = {}
    planned = [first]
    reach = defaultdict(float, dict.fromkeys(sequels_of(first), 1.0))
    while reach:
        game = min(reach, key=_order_of_play)
        chance = reach.pop(game)
        if game in exact or chance * guess(game).error < negligible:
            continue
        if game in planned:
            raise UnsupportedGameError(
                "each replay has a larger pot or a later cap than the round before"
            )
        planned.append(game)
        kind = (game.players, game.cap)
        if kind not in trials:
            trial = BestRound(game, guess, exact=False, find_step=step_cache).played()
            trials[kind] = reach_chances(trial, exact=False)[-1].tolist()
            _check_that_it_ends(game, trials[kind])
        for settlement, final_chance in zip(settlements_of(game), trials[kind], strict=True):
            if settlement.sequel:
                reach[settlement.sequel] += chance * final_chance
    return planned


def _check_that_it_ends(game: Game, final_chances: list[float]) -> None:
    """Raise InputError if a round with no cap is replayed more than 99.9% of the time."""
    ends = zip(settlements_of(game), final_chances, strict=True)
    again = sum(p for end, p in ends if end.sequel and end.sequel.players == game.players)
    if game.cap is None and again > MOST_REPLAY:
        raise InputError(
            f"over {MOST_REPLAY:.1%} of rounds end in a tie, so the pot grows too large to solve "
            "for money: use dice or rules that give fewer ties"
        )


def _order_of_play(game: Game) -> tuple[int, int]:
    return game.pot, game.number or 0
