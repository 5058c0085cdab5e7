"""verify()"""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Unpack

from threes_away import progress
from threes_away.api.arguments import MOST_SEED, problems_named, public
from threes_away.check import simulation
from threes_away.check.statistics import FALSE_ALARM
from threes_away.check.verify import Verified, compare, prove_game, seconds_to_verify
from threes_away.coach.shelf import Path, Shelf
from threes_away.errors import option, whole_option
from threes_away.model.facts import GameFacts, note_unused
from threes_away.model.goal import Beat
from threes_away.model.problem import Problem
from threes_away.model.rules import STANDARD, Rules
from threes_away.model.solution import Solution, Worth
from threes_away.show.verify import SimulationTest, TableProof, Verification
from threes_away.store.table_file import table_name

GAMES, GAMES_WITH_MANY_DICE, MOST_GAMES = 500_000, 20_000, 10**9


@public
def verify(
    *,
    games: int | None = None,
    seed: int = 1,
    rules: Rules = STANDARD,
    tables: Path | None = None,
    on_proof: Callable[[TableProof], object] | None = None,
    **facts: Unpack[GameFacts],
) -> Verification:
    """Prove the tables of a game, or with no game named all that ship, then simulate them.

    A table that fails its proof raises a `ThreesError` that names the position. `on_proof` is told
    of each proof as it is done.

    >>> checked = verify(players=2, games=10_000)
    >>> checked.passed, checked.proofs[0].gains
    (True, [0.0, 0.0])
    """
    shelf, usual = Shelf(tables), GAMES if rules.dice <= 10 else GAMES_WITH_MANY_DICE
    games = whole_option("games", usual if games is None else games, 1, MOST_GAMES)
    seed = whole_option("seed", seed, 0, MOST_SEED)
    solutions = list(map(shelf.solution, problems_named(rules, facts, shelf)))
    beat = facts.get("beat") if isinstance(solutions[0].problem.goal, Beat) else None
    if beat is None:
        note_unused(facts, ["beat"], "this game is checked as a whole")
    else:
        progress.notice(f"{option('beat')} narrows only the simulation: every score is proved")
    progress.warn_if_long("Verifying", sum(seconds_to_verify(each, games) for each in solutions))

    proved: dict[tuple[Problem, Worth], Fraction] = {}
    proofs, comparisons = [], []
    for number, solution in enumerate(solutions):
        solution_at = partial(shelf.sequel, solution)
        verified = prove_game(solution, solution_at, proved)
        proofs.append(_table_proof(solution, verified))
        if on_proof:
            on_proof(proofs[-1])
        roll = simulation.fair_dice([seed, number])
        found = compare(solution, solution_at, verified.proof, games, roll, beat)
        comparisons += [(proofs[-1].table, each) for each in found]

    alpha = FALSE_ALARM / len(comparisons)
    tests = [SimulationTest(table=name, **each.test(alpha)._asdict()) for name, each in comparisons]
    passed = all(test.passed for test in tests)
    return Verification(
        passed=passed, seed=seed, games=games, beat=beat, proofs=proofs, tests=tests, rules=rules
    )


def _table_proof(solution: Solution, verified: Verified) -> TableProof:
    problem = solution.problem
    return TableProof(
        table=table_name(problem),
        goal=problem.goal.name,
        rules=problem.rules,
        rounds=verified.rounds,
        gains=list(map(float, verified.proof.gains)),
        later_gain=float(verified.later_gain),
        error_bound=solution.summary.error_bound,
        _goal=problem.goal,
        _in_floats=not problem.is_exact,
        _settles=solution.summary.gain is None,
    )
