"""Goal `win` in exact rationals, through any number of replays and play-offs.

A round with no cap can lead to itself. For fixed play its seats' values R then satisfy

    R[seat] = a[seat] + q · R[the seat's place in the replay]

where q is the chance of the replay. Policy iteration alternates between the best play for a
guess at R and the solution of these equations, and ends when play gives back the guess exactly.
If it goes round in a cycle instead, the play there that is hardest to exploit is taken.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from threes_away import progress
from threes_away.game.pot import Round
from threes_away.game.situation import sequels_of
from threes_away.game.solution import Worth
from threes_away.solvers.equations import replay_places, solve_replays
from threes_away.solvers.pot.deviation import best_replies
from threes_away.solvers.pot.induction import (
    BestRound,
    Played,
    WorthOf,
    nearly_best,
    settlement_chances,
)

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
    """The chances of a round's seats: in equilibrium, or else under the play nearest to one."""
    candidates = _settled_or_cycle(round)
    sequels = [exact_worth(each) for each in sequels_of(round) if each != round]
    if not any(worth.deviating or worth.assumed for worth in (*sequels, candidates[0][1])):
        return candidates[0][1]

    def deviating(sequel: Round) -> Worth:
        return Worth(exact_worth(sequel).deviating or exact_worth(sequel).seats)

    worths = (w._replace(deviating=best_replies(p, w, deviating)) for p, w in candidates)
    return min(worths, key=lambda worth: worth.gain or 0)


def _settled_or_cycle(round: Round) -> list[tuple[Played, Worth]]:
    """The play that is best against itself, or else each play in a cycle, with its true worth."""
    guess = Worth((Fraction(1, round.players),) * round.players)
    if round.cap is not None:  # so it never comes again
        played = _improve(round, guess, exact=True)
        return [(played, played.worth)]
    # Two cheap rounds nearly always find the play, which one exact round then confirms.
    guess = _evaluate(_improve(round, guess, exact=False), guess, exact=False)
    likely = nearly_best(round, _worths_given(round, guess))
    guess = _evaluate(likely, guess, exact=True)
    guesses: list[Worth] = []
    tried = []
    while guess not in guesses and len(guesses) < MOST_ITERATIONS:
        played = _improve(round, guess, exact=True)
        if played.worth.seats == guess.seats:
            return [(played, guess)]
        guesses.append(guess)
        assumed, guess = tuple(Fraction(v) for v in guess.seats), _evaluate(played, guess, True)
        tried.append((played, guess._replace(assumed=assumed)))
    return tried[guesses.index(guess) :] if guess in guesses else tried


def _improve(round: Round, guess: Worth, exact: bool) -> Played:
    """Best play, if a replay is worth `guess`."""
    return BestRound(round, _worths_given(round, guess), exact).played()


def _worths_given(round: Round, guess: Worth) -> WorthOf:
    return lambda sequel: guess if sequel == round else exact_worth(sequel)


def _evaluate(played: Played, guess: Worth, exact: bool) -> Worth:
    """The true worth of the play that was best for `guess`."""
    round, chances = played.round, settlement_chances(played, exact)
    again = sum(chance for each, chance in chances.items() if each.sequel == round)
    at_once = [
        now - again * sum(guess.seats[place] for place in places) / len(places)
        for now, places in zip(played.worth.seats, replay_places(round), strict=True)
    ]
    return Worth(solve_replays(round, at_once, [again] * round.players))
