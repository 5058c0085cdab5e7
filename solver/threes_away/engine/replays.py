"""Goal `win` in exact rationals, through any number of replays and play-offs.

A round with no cap can lead to itself. For fixed play its seats' values R then satisfy

    R[seat] = a[seat] + q · R[the seat's place in the replay]

where q is the chance of the replay. Policy iteration alternates between the best play for a
guess at R and the solution of these equations, and ends when play gives back the guess exactly.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache

from threes_away import progress
from threes_away.engine.equations import solve_linear
from threes_away.engine.round import BestRound, Played, settlement_chances
from threes_away.errors import ThreesError
from threes_away.model.exact import Number
from threes_away.model.round import Round
from threes_away.model.situation import sequels_of
from threes_away.model.solution import Worth

MOST_ITERATIONS = 40


def rounds_from(round: Round) -> list[Round]:
    """A round and all that it can lead to, each after those that it rests on."""
    found, pending = {round}, [round]
    while pending:
        fresh = set(sequels_of(pending.pop())) - found
        found |= fresh
        pending += fresh
    return last_first(found)


def last_first(rounds: Iterable[Round]) -> list[Round]:
    """Rounds of goal `win`, each after those that can follow it."""
    return sorted(rounds, key=lambda each: (bool(each.number), -(each.number or 0), each.players))


def exact_worths(round: Round) -> dict[Round, Worth]:
    """The worth of each of `rounds_from`."""
    return {r: exact_worth(r) for r in progress.track(rounds_from(round), "Solving rounds")}


@lru_cache(maxsize=128)
def exact_worth(round: Round) -> Worth:
    """The equilibrium chances of a round's seats."""
    guess = Worth((Fraction(1, round.players),) * round.players)
    if round.cap is not None:  # so it never comes again
        return _improve(round, guess, exact=True).worth
    for _ in range(2):  # cheap rounds in floats bring the guess close
        guess = _evaluate(_improve(round, guess, exact=False), guess, exact=False)
    tried: list[Worth] = []
    while guess not in tried and len(tried) < MOST_ITERATIONS:
        played = _improve(round, guess, exact=True)
        if played.worth.seats == guess.seats:
            return guess
        tried.append(guess)
        guess = _evaluate(played, guess, exact=True)
    raise ThreesError(
        f"best play for a round of {round.players} players does not settle under these rules: "
        "each strategy tried makes another better, so there is no answer to give"
    )


def _improve(round: Round, guess: Worth, exact: bool) -> Played:
    """Best play, if a replay is worth `guess`."""
    return BestRound(round, lambda r: guess if r == round else exact_worth(r), exact).played()


def _evaluate(played: Played, guess: Worth, exact: bool) -> Worth:
    """The true worth of the play that was best for `guess`."""
    round, chances = played.round, settlement_chances(played, exact)
    again = sum(chance for each, chance in chances.items() if each.sequel == round)
    at_once = [
        now - again * sum(guess.seats[place] for place in places) / len(places)
        for now, places in zip(played.worth.seats, _replay_places(round), strict=True)
    ]
    return Worth(solve_replays(round, at_once, [again] * round.players))


def solve_replays(
    round: Round, at_once: Sequence[Number], again: Sequence[Number]
) -> tuple[Fraction, ...]:
    """The R with R[seat] = at_once[seat] + again[seat] · R[the seat's place in the replay]."""
    matrix = [[Fraction(row == column) for column in round.seats] for row in round.seats]
    for row, places, chance in zip(matrix, _replay_places(round), again, strict=True):
        for place in places:
            row[place] -= Fraction(chance) / len(places)
    return tuple(solve_linear(matrix, [Fraction(value) for value in at_once]))


def _replay_places(round: Round) -> list[list[int]]:
    return [round.next_places(round.seats, seat) for seat in round.seats]
