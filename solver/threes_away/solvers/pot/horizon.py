"""Games with no end of different rounds: goal `money`, and the `stretch` schedule.

The rounds that can matter are solved in floats, last first. A round past that horizon is given
even shares, with an error as wide as its value can range. Each round's error is then

    error = rounding + Σ over sequels of chance(sequel) · error(sequel)

docs/mathematics.md derives both terms. They assume that each sequel has a larger pot or a later
cap, and that a round calls no more antes than the book's rules can.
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
from threes_away.solvers.pot.counting import sequels_of, settlements_of
from threes_away.solvers.pot.induction import (
    BestRound,
    Played,
    WorthOf,
    arrivals,
    settlement_chances,
    worth_after,
)
from threes_away.solvers.pot.replays import exact_worths
from threes_away.solvers.turn.known_steps import KnownSteps

TOLERANCE = 1e-10  # for what the horizon adds to the error
MOST_REPLAY = 0.999
_ATTEMPTS = 4
MARGIN = 1 + 1e-6  # covers the rounding of the bound's own arithmetic


def bounded_worths(first: Game, tolerance: float = TOLERANCE) -> dict[Game, RoundValues]:
    """The worth of a round and of all later ones within the horizon."""
    exact = {} if first.ante else exact_worths(replace(first, number=None))
    known = KnownSteps()
    for attempt in range(_ATTEMPTS):
        games = _plan(first, exact, tolerance / 100 ** (attempt + 1), known)
        values_by_round, cut_off = _solve(games, exact, known)
        if cut_off <= tolerance:
            return values_by_round
    raise ThreesError("the values did not settle as the horizon grew, so there is no answer here")


def worth_within(values_by_round: Mapping[Game, RoundValues], game: Game) -> RoundValues:
    """A round's worth: as solved, or else even shares and the width of its range."""
    if (worth := values_by_round.get(game)) is not None:
        return worth
    most_antes = game.ante * 10 * max(6, game.turn.die.ways) ** game.turn.dice
    shares = (game.pot / game.players,) * game.players
    return RoundValues(shares, 0, game.pot + game.at_table * most_antes)


def rounding_error(game: Game, worth_of: WorthOf) -> float:
    """The most that floats can add to the error of any value in this round."""
    turn, sequels = game.turn, list(map(worth_of, sequels_of(game))) or [RoundValues(())]
    largest = max(abs(float(v)) for sequel in sequels for v in (*sequel.seats, sequel.outsider))
    outsider = max(abs(float(sequel.outsider)) for sequel in sequels)
    antes = game.ante * (game.players * (game.at_table + 1) + 1)
    size = max(game.pot, largest) + 2 * outsider + antes
    roundings = game.players * (len(turn.scores) + 7) + 2 * len(turn.levels) * (turn.size + 3) + 8
    return roundings * 2.0**-53 * size * MARGIN


def _solve(
    games: list[Game], exact: dict[Game, RoundValues], known: KnownSteps
) -> tuple[dict[Game, RoundValues], float]:
    """Solve the rounds, last first. Also give the most that the horizon adds to any error."""
    values_by_round = dict(exact)
    worth_of = partial(worth_within, values_by_round)
    cut_off = dict.fromkeys(exact, 0.0)
    for game in progress.track(games[::-1], "Solving rounds"):
        played = BestRound(game, worth_of, exact=False, improve=known).played()
        chances, rounding = settlement_chances(played, exact=False), rounding_error(game, worth_of)
        _check_total(played, chances, worth_of, rounding)
        sequels = [(end.sequel, chance) for end, chance in chances.items() if end.sequel]
        inherited = sum(chance * worth_of(sequel).error for sequel, chance in sequels)
        values_by_round[game] = played.worth._replace(error=rounding + inherited * MARGIN)
        cut_off[game] = sum(p * cut_off.get(each, worth_of(each).error) for each, p in sequels)
    errors = (cut_off.get(each, worth_of(each).error) for each in sequels_of(games[0]))
    return values_by_round, max(errors, default=0.0)


def _check_total(
    played: Played, chances: dict[Settlement, Number], worth_of: WorthOf, rounding: float
) -> None:
    """The players' values must add up to what the round's settlements hand out."""
    game = played.game

    def total(worth: RoundValues) -> float:
        return float(sum(worth.seats) + (game.at_table - game.players) * worth.outsider)

    handed_out = sum(p * total(worth_after(game, end, worth_of)) for end, p in chances.items())
    if abs(total(played.worth) - handed_out) > 2 * game.at_table * rounding:
        raise ThreesError("the seats' values do not add up, so there is no answer here")


def _plan(
    first: Game, exact: dict[Game, RoundValues], negligible: float, known: KnownSteps
) -> list[Game]:
    """The rounds worth solving, in the order of play, by a rough estimate of their chances.

    Every sequel of the first round counts as certain, since some position makes it so.
    """
    guess = partial(worth_within, {})
    trials: dict[tuple[int, int | None], list[float]] = {}
    planned = [first]
    reach = defaultdict(float, dict.fromkeys(sequels_of(first), 1.0))
    while reach:
        game = min(reach, key=_order_of_play)
        chance = reach.pop(game)
        if game in exact or chance * guess(game).error < negligible:
            continue
        if game in planned:
            raise UnsupportedGameError("each sequel has a larger pot or a later cap")
        planned.append(game)
        kind = (game.players, game.cap)
        if kind not in trials:
            trial = BestRound(game, guess, exact=False, improve=known).played()
            trials[kind] = arrivals(trial, exact=False)[-1].tolist()
            _check_that_it_ends(game, trials[kind])
        for settlement, final_chance in zip(settlements_of(game), trials[kind], strict=True):
            if settlement.sequel:
                reach[settlement.sequel] += chance * final_chance
    return planned


def _check_that_it_ends(game: Game, final_chances: list[float]) -> None:
    ends = zip(settlements_of(game), final_chances, strict=True)
    again = sum(p for end, p in ends if end.sequel and end.sequel.players == game.players)
    if game.cap is None and again > MOST_REPLAY:
        raise InputError(f"over {MOST_REPLAY:.1%} of rounds end in a tie, so the pot has no bound")


def _order_of_play(game: Game) -> tuple[int, int]:
    return game.pot, game.number or 0
