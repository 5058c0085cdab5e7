"""Solve goal `win` in exact fractions, through any number of replays and play-offs.

Play-offs among fewer players, and rounds with later caps, are solved first. That leaves one
difficulty: a tie can repeat the same round, so best play depends on the round's own values. For
fixed play, the seats' values R satisfy

    R[seat] = a[seat] + q · R[the seat's position in the replay]

where q is the chance of a replay, and a is the chance to win without one. With one die and two
players, a = 15/36 and q = 6/36, so R = 1/2.

The solver uses policy iteration. It guesses R, finds best play for that guess, and solves the
equations to get the next guess. It stops when best play gives back exactly the guess. If the
guesses go round in a cycle instead, it picks the play in the cycle that is hardest to exploit.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from threes_away import progress
from threes_away.errors import UnsupportedGameError
from threes_away.game.game import Game
from threes_away.game.solution import RoundValues
from threes_away.solvers.equations import totals_error
from threes_away.solvers.pot.counting import places_in_replay, sequels_of
from threes_away.solvers.pot.deviation import best_replies, with_replays
from threes_away.solvers.pot.induction import (
    BestRound,
    PlayedRound,
    ValuesOf,
    nearly_best,
    settlement_chances,
)

MOST_ITERATIONS = 40


def games_from(first: Game) -> list[Game]:
    """Return `first` and every round that can follow it, with later rounds before earlier ones."""
    found, pending = {first}, [first]
    while pending:
        sequels = set(sequels_of(game := pending.pop())) - {game}
        if any(_distance_from_the_end(each) >= _distance_from_the_end(game) for each in sequels):
            raise UnsupportedGameError(
                "the round after a tie is the same round again, or has a later cap or fewer players"
            )
        pending += sequels - found
        found |= sequels
    return last_first(found)


def last_first(games: Iterable[Game]) -> list[Game]:
    """Sort rounds into the order for solving: later rounds before the rounds that lead to them."""
    return sorted(games, key=_distance_from_the_end)


def _distance_from_the_end(game: Game) -> tuple[bool, int, int]:
    return bool(game.number), -(game.number or 0), game.players


def exact_values_by_round(first: Game) -> dict[Game, RoundValues]:
    """Return the seats' exact chances to win in `first` and in every round that can follow it."""
    return {
        game: exact_values(game) for game in progress.track(games_from(first), "Solving rounds")
    }


@lru_cache(maxsize=128)
def exact_values(game: Game) -> RoundValues:
    """Return each seat's exact chance to win from the start of a round, under best play.

    Under a few rules, the search finds no equilibrium. The chances are then for the closest
    strategy that it tried: the one from which a seat can gain least by switching to its best reply.

    If this round or any later one has no known equilibrium, the result's `deviating` field gives
    each seat's chance to win with its best reply.
    """
    candidates = _equilibrium_or_cycle(game)
    if any(sum(values.seats) != 1 for _, values in candidates):
        raise totals_error("the players' chances to win")
    sequels = [exact_values(each) for each in sequels_of(game) if each != game]
    if not any(values.deviating or values.assumed for values in (*sequels, candidates[0][1])):
        return candidates[0][1]

    def deviating(sequel: Game) -> RoundValues:
        return RoundValues(exact_values(sequel).deviating or exact_values(sequel).seats)

    with_replies = (
        values._replace(deviating=best_replies(played, values, deviating))
        for played, values in candidates
    )
    return min(with_replies, key=lambda values: values.gain or 0)


def _equilibrium_or_cycle(game: Game) -> list[tuple[PlayedRound, RoundValues]]:
    """Search for an equilibrium of one round. Return a list of (play, the seats' values under it).

    The search guesses the values of a replay, finds best play for that guess, and uses that play's
    values as the next guess. If a guess leads back to itself, the play is an equilibrium, and is
    the only item in the list.

    If the guesses repeat in a longer cycle, the list has each play in the cycle. If the search runs
    out of iterations first, the list has every play tried.
    """
    guess = RoundValues((Fraction(1, game.players),) * game.players)
    if game not in sequels_of(game):
        played = _best_play(game, guess, exact=True)
        return [(played, played.values)]
    # Two cheap iterations in floats nearly always find the play, and one exact one confirms it.
    guess = _true_values(_best_play(game, guess, exact=False), guess, exact=False)
    likely = nearly_best(game, _values_given(game, guess))
    guess = _true_values(likely, guess, exact=True)
    guesses: list[RoundValues] = []
    tried = []
    while guess not in guesses and len(guesses) < MOST_ITERATIONS:
        played = _best_play(game, guess, exact=True)
        if played.values.seats == guess.seats:
            return [(played, guess)]
        guesses.append(guess)
        assumed, guess = tuple(Fraction(v) for v in guess.seats), _true_values(played, guess, True)
        tried.append((played, guess._replace(assumed=assumed)))
    return tried[guesses.index(guess) :] if guess in guesses else tried


def _best_play(game: Game, guess: RoundValues, exact: bool) -> PlayedRound:
    """Return best play in a round, assuming that a replay of it has the values `guess`."""
    return BestRound(game, _values_given(game, guess), exact).played()


def _values_given(game: Game, guess: RoundValues) -> ValuesOf:
    return lambda sequel: guess if sequel == game else exact_values(sequel)


def _true_values(played: PlayedRound, guess: RoundValues, exact: bool) -> RoundValues:
    """Return the seats' values if the round and all its replays are played as in `played`.

    `played.values` was computed with `guess` as the values of a replay. This takes the guess back
    out, and solves for the values that the replays really have.
    """
    game, chances = played.game, settlement_chances(played, exact)
    again = sum(chance for end, chance in chances.items() if end.sequel == game)
    at_once = [
        now - again * sum(guess.seats[place] for place in places) / len(places)
        for now, places in zip(played.values.seats, places_in_replay(game), strict=True)
    ]
    return with_replays(game, at_once, [again] * game.players)
