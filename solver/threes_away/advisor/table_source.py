"""Where solutions come from: the tables that ship, the user's cache, or the solver."""

from functools import lru_cache, partial

from threes_away import progress
from threes_away.errors import InputError, option
from threes_away.files import FilePath, checked_path
from threes_away.game.game import Game, Standing
from threes_away.game.position import Position, Problem
from threes_away.game.rules import check_table_dice
from threes_away.game.solution import Solution, SolvedTurn
from threes_away.game.strategy import BestPlay
from threes_away.store import cache
from threes_away.store.folder import Folder, shipped_problems
from threes_away.store.table_file import decode, encode


class TableSource:
    """Hands out solutions and keeps the latest few open. Given a folder, it reads nothing else.

    The solvers are imported only when there is something to solve.
    """

    def __init__(self, tables: FilePath | None = None) -> None:
        self.folder = Folder(None if tables is None else checked_path(option("tables"), tables))
        self.solution = lru_cache(maxsize=16)(self._open)  # from a problem to its solution
        self._cached_turn = lru_cache(maxsize=2048)(self._turn)

    def solved(self, position: Position, exact: bool = False) -> SolvedTurn:
        """Best play in a position. With `exact`, its values are fractions wherever they can be."""
        if exact:
            self.note_if_inexact(position.problem)
        return self._cached_turn(position.problem, position.standing, bool(exact))

    def note_if_inexact(self, problem: Problem) -> None:
        """Tell a user who asked for fractions if a problem's solution has none."""
        if not self.solution(problem).is_exact:
            progress.notice("this game has no exact fractions; the values come with an error bound")

    def best_play(self, starting_with: Problem | None = None) -> BestPlay:
        """The strategy `perfect`. Given a first round, it plays later ones as that one expects."""
        if starting_with is None:
            return BestPlay(self._cached_turn)
        later = lru_cache(maxsize=16)(partial(self.sequel, self.solution(starting_with)))
        return BestPlay(lambda problem, standing: later(problem.game).turn(standing))

    def sequel(self, first: Solution, game: Game) -> Solution:
        """The solution of a later round, as `first` takes it to be played."""
        problem = first.problem.at(game)
        if problem == first.problem:
            return first
        if problem.is_exact or problem.game not in first.values_by_round:
            return self.solution(problem)
        from threes_away.solvers.pot.table import solve_round

        return solve_round(problem, first.values_by_round)

    def _turn(self, problem: Problem, standing: Standing, exact: bool = False) -> SolvedTurn:
        if (listed := problem.goal.solved_as(problem.game, standing)) != standing:
            return self._cached_turn(problem, listed, exact)
        solution = self.solution(problem)
        solved = solution.turn(standing)
        if exact and solution.is_exact and not solved.values.exact:
            from threes_away.solvers.dispatch import in_fractions

            return in_fractions(solution, standing)
        return solved

    def _open(self, problem: Problem) -> Solution:
        solution = self._read_or_solve(problem)
        if (gain := solution.summary.gain) is not None:
            progress.notice(
                f"best play for {problem.game.players} players does not settle under these rules. "
                "This is the play tried that is hardest to exploit: no seat adds more than "
                f"{gain * 1.05:.1e} to its chance by deviating"
            )
        return solution

    def _read_or_solve(self, problem: Problem) -> Solution:
        check_table_dice(problem.rules)
        has_tables = problem.has_a_table
        if not (has_tables or self.folder.is_shipped):
            raise InputError(f"a {problem.goal.name} has no stored tables: drop {option('tables')}")
        if not self.folder.is_shipped or problem in shipped_problems():
            return self.folder.solution(problem)
        if has_tables and (solution := cache.load(problem)):
            return solution
        from threes_away.solvers.dispatch import solve

        if not has_tables:
            return solve(problem)
        data = encode(solve(problem))
        cache.save(problem, data)
        return decode(data, problem)  # which takes less memory
