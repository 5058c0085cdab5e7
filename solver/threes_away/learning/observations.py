"""An observation: the throw, and then the facts that a bot is told, with 0 for none."""

from itertools import count

from threes_away.game.die import Faces
from threes_away.game.match import is_match
from threes_away.game.position import Position
from threes_away.game.pot import pot_game


def observed(position: Position, throw: Faces) -> list[int]:
    """The entries, in the order of docs/learning.md."""
    state, standing = position.state, position.standing
    game, dice = position.game, position.turn.dice
    return [
        *_padded(throw, dice),
        position.turn.score_at(state) or 0,
        state.skipped,
        standing.beat or 0,
        standing.held_by,
        game.players,
        standing.seat,
        standing.round if is_match(game) else game.number or 0,
        *(() if state.aside is None else _padded(state.aside, dice)),
        *standing.totals,
    ]


def bounds(first: Position) -> list[tuple[int, int]]:
    """The least and the most of each entry, in the game that opens so."""
    turn, game = first.turn, first.game
    faces = [(0, len(turn.die.points))] * turn.dice
    score, player = (min(0, turn.scores[0]), max(0, turn.scores[-1])), (0, game.players)
    totals = []
    if is_match(game):
        rounds, added = game.rounds, [0, *map(game.points_for, turn.outcomes)]
        totals = [(rounds * min(added), rounds * max(added))] * game.players
    else:
        rounds = next(n for n in count() if not pot_game(game.rules, 2, n + 1).number)
    kept = [] if turn.start.aside is None else faces
    return [*faces, score, (0, 1), score, player, player, player, (0, rounds), *kept, *totals]


def _padded(faces: Faces, dice: int) -> Faces:
    return faces + (0,) * (dice - len(faces))
