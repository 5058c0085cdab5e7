"""Find out whether advice against a score to beat changes with the number of players.

Goal `beat` gives a tie a fixed value, usually half a win. In the standard game everyone replays a
tie, so it is worth only about a quarter to the last of four players. With 3 3 3 aside and 2 2
thrown against a 4, stopping on the tie is best for two players, but keeping one 2 is best for more.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from threes_away.advisor.ranking import Move, Ranking
from threes_away.advisor.table_source import TableSource
from threes_away.game.die import Faces
from threes_away.game.goal import WIN, Beat
from threes_away.game.position import Position, problem_of, solo_problem
from threes_away.game.pot import pot_game, tie_value_for_last_seat
from threes_away.store.folder import shipped_problems

PLAYER_COUNTS = range(2, 9)
_ROUNDING = 1e-12


class BetterKeeps(NamedTuple):
    """The last seat's best move, for each number of players at which it beats the advised move.

    `is_estimate` is true if the moves were estimated, and not read from the pot game's tables.
    """

    by_players: dict[int, Move]
    is_estimate: bool


def better_keeps(
    advice: Ranking, position: Position, throw: Faces, source: TableSource
) -> BetterKeeps:
    """Compare advice for goal `beat` with the last seat's best move in games of 2 to 8 players.

    This never solves a game, because advice must stay quick. It reads the pot game's tables if they
    ship with the package, and otherwise makes an estimate from the advice's own table.
    """
    two_players = problem_of(WIN, pot_game(position.rules, 2))
    if source.folder.is_shipped and two_players in shipped_problems():
        return BetterKeeps(dict(_from_tables(advice, position, throw, source)), is_estimate=False)
    return BetterKeeps(dict(_estimated(advice, position)), is_estimate=True)


def _from_tables(
    advice: Ranking, position: Position, throw: Faces, source: TableSource
) -> Iterator[tuple[int, Move]]:
    """Yield (players, move) wherever the pot game's table has a better move than the advised one.

    More players only lower the value of a tie. So once the best move is also the best when a tie
    has no value, it stays the best, and the tables for more players need not be opened.
    """

    def ranking_at(other: Position) -> Ranking:
        return Ranking(other, source.solved(other), throw)

    no_tie = ranking_at(position._replace(problem=solo_problem(Beat(Fraction(0)), position.rules)))
    is_final = False
    for players in PLAYER_COUNTS:
        if not is_final:
            problem = problem_of(WIN, pot_game(position.rules, players))
            last_seat = problem.game.standing_of(players, position.beat, 1)
            ranking = ranking_at(position._replace(problem=problem, standing=last_seat))
            is_final = not no_tie.move(ranking.keep).loss
        if ranking.move(advice.keep).loss > _ROUNDING:
            yield players, ranking.best


def _estimated(advice: Ranking, position: Position) -> Iterator[tuple[int, Move]]:
    """Yield (players, move) wherever another move is estimated to be better than the advised one.

    Each move is valued as its chance to win, plus its chance to tie times the value of a tie with
    that many players. Those chances assume that the rest of the turn is played for the advice's own
    tie value, so the estimate can be wrong when two moves are close.
    """
    assert position.beat is not None
    for players in PLAYER_COUNTS:
        tie_value = float(tie_value_for_last_seat(position.rules, players, position.beat))
        values = [(move.beats or 0) + tie_value * (move.ties or 0) for move in advice.moves]
        if max(values) > values[0] + _ROUNDING:
            yield players, advice.moves[values.index(max(values))]
