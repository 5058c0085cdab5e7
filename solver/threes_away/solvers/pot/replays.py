"""Goal `win` in exact rationals, through any number of replays and play-offs.

A round with no cap can lead to itself. For fixed play its seats' values R then satisfy

    R[seat] = a[seat] + q · R[the seat's place in the replay]

where q is the chance of the replay. Policy iteration alternates between the best play for a
guess at R and the solution of these equations, and ends when play gives back the guess exactly.
If it goes game in a cycle instead, the play there that is hardest to exploit is taken.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from threes_away import progress
from threes_away.errors import ThreesError, UnsupportedGameError
from threes_away.game.game import Game
from threes_away.game.solution import RoundValues
from threes_away.solvers.pot.counting import places_in_replay, sequels_of
from threes_away.solvers.pot.deviation import best_replies, with_replays
from threes_away.solvers.pot.induction import (
    BestRound,
    Played,
    WorthOf,
    nearly_best,
    settlement_chances,
)

MOST_ITERATIONS = 40


def games_from(first: Game) -> list[Game]:
    """A game and all its sequels, each after those that it rests on."""
    found, pending = {first}, [first]
    while pending:
        sequels = set(sequels_of(game := pending.pop())) - {game}
        if any(_distance_from_the_end(each) >= _distance_from_the_end(game) for each in sequels):
            raise UnsupportedGameError("a sequel is the same round, a later cap or fewer players")
        pending += sequels - found
        found |= sequels
    return last_first(found)


def last_first(games: Iterable[Game]) -> list[Game]:
    """Games for goal `win`, each after those that can follow it."""
    return sorted(games, key=_distance_from_the_end)


def _distance_from_the_end(game: Game) -> tuple[bool, int, int]:
    return bool(game.number), -(game.number or 0), game.players


def exact_worths(first: Game) -> dict[Game, RoundValues]:
    """The worth of each of `games_from`."""
    return {game: exact_worth(game) for game in progress.track(games_from(first), "Solving rounds")}


@lru_cache(maxsize=128)
def exact_worth(game: Game) -> RoundValues:
    """The chances of a round's seats: in equilibrium, or else under the play nearest to one."""
    candidates = _settled_or_cycle(game)
    if any(sum(worth.seats) != 1 for _, worth in candidates):
        raise ThreesError("the seats' chances do not sum to 1, so there is no answer here")
    sequels = [exact_worth(each) for each in sequels_of(game) if each != game]
    if not any(worth.deviating or worth.assumed for worth in (*sequels, candidates[0][1])):
        return candidates[0][1]

    def deviating(sequel: Game) -> RoundValues:
        return RoundValues(exact_worth(sequel).deviating or exact_worth(sequel).seats)

    values_by_round = (w._replace(deviating=best_replies(p, w, deviating)) for p, w in candidates)
    return min(values_by_round, key=lambda worth: worth.gain or 0)


def _settled_or_cycle(game: Game) -> list[tuple[Played, RoundValues]]:
    """The play that is best against itself, or else each play in a cycle, with its true worth."""
    guess = RoundValues((Fraction(1, game.players),) * game.players)
    if game not in sequels_of(game):
        played = _improve(game, guess, exact=True)
        return [(played, played.worth)]
    # Two cheap rounds nearly always find the play, which one exact round then confirms.
    guess = _evaluate(_improve(game, guess, exact=False), guess, exact=False)
    likely = nearly_best(game, _worths_given(game, guess))
    guess = _evaluate(likely, guess, exact=True)
    guesses: list[RoundValues] = []
    tried = []
    while guess not in guesses and len(guesses) < MOST_ITERATIONS:
        played = _improve(game, guess, exact=True)
        if played.worth.seats == guess.seats:
            return [(played, guess)]
        guesses.append(guess)
        assumed, guess = tuple(Fraction(v) for v in guess.seats), _evaluate(played, guess, True)
        tried.append((played, guess._replace(assumed=assumed)))
    return tried[guesses.index(guess) :] if guess in guesses else tried


def _improve(game: Game, guess: RoundValues, exact: bool) -> Played:
    """Best play, if a replay is worth `guess`."""
    return BestRound(game, _worths_given(game, guess), exact).played()


def _worths_given(game: Game, guess: RoundValues) -> WorthOf:
    return lambda sequel: guess if sequel == game else exact_worth(sequel)


def _evaluate(played: Played, guess: RoundValues, exact: bool) -> RoundValues:
    """The true worth of the play that was best for `guess`."""
    game, chances = played.game, settlement_chances(played, exact)
    again = sum(chance for end, chance in chances.items() if end.sequel == game)
    at_once = [
        now - again * sum(guess.seats[place] for place in places) / len(places)
        for now, places in zip(played.worth.seats, places_in_replay(game), strict=True)
    ]
    return with_replays(game, at_once, [again] * game.players)
