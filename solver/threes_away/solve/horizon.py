"""Games with no end of different rounds: goal `money`, and the `stretch` schedule.

The rounds that can matter are solved in floats, last first. A round past that horizon is given
even shares, with an error as wide as its value can range. Each round's error is then

    error = rounding + Σ over sequels of chance(sequel) · error(sequel)

docs/mathematics.md derives both terms.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import partial

from threes_away import progress
from threes_away.errors import ThreesError
from threes_away.game.pot import Game, Stage, ending_of, game_at, is_exact, limit_of, sequels_of
from threes_away.game.rules import top_score
from threes_away.game.turn import state_count
from threes_away.lookup.table import Worth
from threes_away.solve.equilibrium import exact_worths
from threes_away.solve.round import (
    WorthOf,
    arrivals,
    best_mover,
    ending_chances,
    play_round,
    seat_of,
)

TOLERANCE = 1e-10  # for what the horizon adds to the error
_ATTEMPTS = 4
MARGIN = 1 + 1e-6  # covers the rounding of the bound's own arithmetic


def bounded_worths(game: Game, tolerance: float = TOLERANCE) -> dict[Stage, Worth]:
    """The worth of the game's round and of all later ones within the horizon."""
    exact = (
        {} if game.goal == "money" else exact_worths(game_at(game, game.stage._replace(round=0)))
    )
    for attempt in range(_ATTEMPTS):
        stages = _plan(game, tolerance / 100 ** (attempt + 1))
        worths, cut_off = _solve(game, stages, exact)
        if cut_off <= tolerance:
            return worths
    raise ThreesError("the values did not settle as the horizon grew, so there is no answer here")


def worth_within(game: Game, worths: Mapping[Stage, Worth], stage: Stage) -> Worth:
    """A round's worth: as solved, or else even shares and the width of its range."""
    if stage in worths:
        return worths[stage]
    most_antes = 10 * 6**game.rules.dice if game.goal == "money" else 0
    shares = (stage.pot / stage.players,) * stage.players
    return Worth(shares, 0, stage.pot + stage.at_table * most_antes)


def rounding_error(game: Game, worth_of: WorthOf) -> float:
    """The most that floats can add to the error of any value in this round."""
    (players, at_table, pot, _), rules = game.stage, game.rules
    sequels = [worth_of(stage) for stage in sequels_of(game)]
    largest = max(abs(float(v)) for sequel in sequels for v in (*sequel.seats, sequel.outsider))
    antes = players * (at_table + 1) + 1 if game.goal == "money" else 0
    size = max(pot, largest) + 2 * max(abs(float(each.outsider)) for each in sequels) + antes
    roundings = players * (top_score(rules) + 8) + 2 * rules.dice * (state_count(rules) + 3) + 8
    return roundings * 2.0**-53 * size * MARGIN


def _solve(
    game: Game, stages: list[Stage], exact: dict[Stage, Worth]
) -> tuple[dict[Stage, Worth], float]:
    """Solve the stages, last first. Also give the most that the horizon adds to any error."""
    worths = dict(exact)
    worth_of = partial(worth_within, game, worths)
    cut_off = dict.fromkeys(exact, 0.0)
    for stage in progress.track(stages[::-1], "Solving rounds"):
        later = game_at(game, stage)
        played = play_round(later, worth_of, best_mover(game.rules), exact=False)
        endings = ending_chances(played, exact=False)
        sequels = [(end.sequel, chance) for end, chance in endings.items() if end.sequel]
        inherited = sum(chance * worth_of(sequel).error for sequel, chance in sequels)
        error = rounding_error(later, worth_of) + inherited * MARGIN
        worths[stage] = played.worth._replace(error=error)
        cut_off[stage] = sum(
            p * cut_off.get(sequel, worth_of(sequel).error) for sequel, p in sequels
        )
    return worths, max(cut_off.get(each, worth_of(each).error) for each in sequels_of(game))


def _plan(game: Game, negligible: float) -> list[Stage]:
    """The rounds worth solving, in the order of play, by a rough estimate of their chances.

    Every sequel of the first round counts as certain, since some position makes it so.
    """
    guess = partial(worth_within, game, {})
    trials: dict[tuple[int, int], list[float]] = {}
    planned = [game.stage]
    reach = defaultdict(float, dict.fromkeys(sequels_of(game), 1.0))
    while reach:
        stage = min(reach, key=lambda each: (each.pot, each.round))
        chance, later = reach.pop(stage), game_at(game, stage)
        if is_exact(later) or chance * guess(stage).error < negligible:
            continue
        planned.append(stage)
        kind = (stage.players, limit_of(later, None))
        if kind not in trials:
            trial = play_round(later, guess, best_mover(game.rules), exact=False)
            trials[kind] = arrivals(trial, exact=False)[-1].tolist()
        finals = seat_of(later, stage.players + 1).situations
        for final, final_chance in zip(finals, trials[kind], strict=True):
            if sequel := ending_of(later, final).sequel:
                reach[sequel] += chance * final_chance
    return planned
