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
    """The moves that are better than the advised move in pot games of various sizes.

    `by_players` maps a number of players to the best move for the last seat. For example,
    `{3: move}` means that the last of three players should make `move` instead. A number is left
    out if the advised move is already best in a game of that size.

    `is_estimate` is true if the moves were estimated, and false if they came from the pot game's
    tables.
    """

    by_players: dict[int, Move]
    is_estimate: bool


def better_keeps(
    advice: Ranking, position: Position, throw: Faces, source: TableSource
) -> BetterKeeps:
    """Find the pot games of 2 to 8 players in which the last seat should not follow `advice`.

    `advice` ranks the keeps from `throw` for goal `beat`, which gives a tie a fixed value. In a pot
    game the value of a tie depends on the number of players, so another move may be better. The
    result has the better move for each such number of players.

    This never solves a pot game, because advice must stay quick. It reads the pot game's tables if
    they ship with the package. Otherwise it estimates from the chances that `advice` already has.
    """
    two_players = problem_of(WIN, pot_game(position.rules, 2))
    if source.folder.is_shipped and two_players in shipped_problems():
        return BetterKeeps(dict(_from_tables(advice, position, throw, source)), is_estimate=False)
    return BetterKeeps(dict(_estimated(advice, position)), is_estimate=True)


def _from_tables(
    advice: Ranking, position: Position, throw: Faces, source: TableSource
) -> Iterator[tuple[int, Move]]:
    """Yield (players, move) for each size of pot game where the last seat can improve on `advice`.

    `move` is the best move in the shipped table for that many players, from 2 to 8.

    Some tables need not be opened. The value of a tie only falls as players are added. So if a
    table's best move would also be best with a tie worth 0, that move is best in all larger games.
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
    """Yield (players, move) for each size of pot game where `move` seems better than `advice`.

    This estimates the last seat's best move for 2 to 8 players, without the pot game's tables. A
    move's value is taken to be P(win) + P(tie) × (the value of a tie with that many players).

    Both chances come from `advice`, which plays the rest of the turn for one fixed value of a tie.
    So the estimate can be wrong when two moves are close.
    """
    assert position.beat is not None
    for players in PLAYER_COUNTS:
        tie_value = float(tie_value_for_last_seat(position.rules, players, position.beat))
        values = [(move.beats or 0) + tie_value * (move.ties or 0) for move in advice.moves]
        if max(values) > values[0] + _ROUNDING:
            yield players, advice.moves[values.index(max(values))]
