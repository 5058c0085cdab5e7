"""Goal `win` in exact rationals, through any number of replays and play-offs.

A round with no cap can lead to itself. For a fixed policy its seats' values R then satisfy

    R[seat] = a[seat] + q · R[the seat's place in the replay]

where q is the chance of the replay. Policy iteration alternates between the best play for a
guess at R and the solution of these equations, and ends when play gives back the guess exactly.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache

from threes_away import progress
from threes_away.errors import ThreesError
from threes_away.game.pot import Game, Stage, game_at, reseated, sequels_of
from threes_away.game.rules import Rules
from threes_away.lookup.table import Number, Worth
from threes_away.solve.round import Round, best_mover, ending_chances, play_round

MOST_ITERATIONS = 40


def exact_stages(game: Game) -> list[Stage]:
    """The game's round and all that it can lead to, each after those that it rests on."""
    found, pending = {game.stage}, [game.stage]
    while pending:
        fresh = set(sequels_of(game_at(game, pending.pop()))) - found
        found |= fresh
        pending += fresh
    return last_first(found)


def last_first(stages: Iterable[Stage]) -> list[Stage]:
    """Rounds of goal `win`, each after those that can follow it."""
    return sorted(stages, key=lambda stage: (stage.round > 0, -stage.round, stage.players))


def exact_worths(game: Game) -> dict[Stage, Worth]:
    """The worth of each of `exact_stages`."""
    stages = progress.track(exact_stages(game), "Solving rounds")
    return {stage: exact_worth(game_at(game, stage)) for stage in stages}


@lru_cache(maxsize=128)
def exact_worth(game: Game) -> Worth:
    """The equilibrium chances of a round's seats."""
    players = game.stage.players
    guess = Worth((Fraction(1, players),) * players)
    if game.stage.round:
        return _best_round(game, guess, exact=True).worth
    for _ in range(2):  # cheap rounds in floats bring the guess close
        guess = _evaluate(_best_round(game, guess, exact=False), guess, exact=False)
    tried: list[Worth] = []
    while guess not in tried and len(tried) < MOST_ITERATIONS:
        played = _best_round(game, guess, exact=True)
        if played.worth.seats == guess.seats:
            return guess
        tried.append(guess)
        guess = _evaluate(played, guess, exact=True)
    raise ThreesError(
        f"best play for a round of {players} players does not settle under these rules: each "
        "strategy tried makes another better, so there is no answer to give"
    )


def _best_round(game: Game, guess: Worth, exact: bool) -> Round:
    """Improve: best play, if a replay is worth `guess`."""

    def worth_of(stage: Stage) -> Worth:
        return guess if stage == game.stage else exact_worth(game_at(game, stage))

    return play_round(game, worth_of, best_mover(game.rules), exact)


def _evaluate(played: Round, guess: Worth, exact: bool) -> Worth:
    """Evaluate: the true worth of the play that was best for `guess`."""
    game = played.game
    endings = ending_chances(played, exact)
    again = sum(chance for ending, chance in endings.items() if ending.sequel == game.stage)
    replayed = reseated(game.rules, guess.seats)
    at_once = [now - again * later for now, later in zip(played.worth.seats, replayed, strict=True)]
    return Worth(solve_replays(game.rules, at_once, [again] * len(at_once)))


def solve_replays(
    rules: Rules, at_once: Sequence[Number], again: Sequence[Number]
) -> tuple[Fraction, ...]:
    """The R with R[seat] = at_once[seat] + again[seat] · R[the seat's place in the replay]."""
    from sympy import QQ
    from sympy.polys.matrices import DomainMatrix

    size = len(at_once)
    matrix = [[QQ(int(row == column)) for column in range(size)] for row in range(size)]
    for seat, place in enumerate(reseated(rules, range(size))):
        matrix[seat][place] -= QQ(*again[seat].as_integer_ratio())
    known = DomainMatrix([[QQ(*value.as_integer_ratio())] for value in at_once], (size, 1), QQ)
    solution = DomainMatrix(matrix, (size, size), QQ).lu_solve(known)
    return tuple(Fraction(int(x.numerator), int(x.denominator)) for [x] in solution.to_list())
