"""Encode a position as the learner's observation: a list of integers, with 0 for "none"."""

from itertools import count

from threes_away.game.die import Faces
from threes_away.game.match import is_match
from threes_away.game.position import Position
from threes_away.game.pot import pot_game


def observation_of(position: Position, throw: Faces) -> list[int]:
    """Return the learner's observation of a throw in a position, as a list of integers.

    The entries are, in order:

        throw     one entry for each die in the game, padded with 0s
        score     the points aside, or 0 under a scoring
        skipped   1 if the last keep was a skip, or else 0
        beat      the score to beat, or 0 if there is none
        held_by   how many players hold the score to beat
        players   how many players are in this round
        seat      the learner's seat
        round     the round's number in a match or under a cap, or else 0

    Under a scoring, the dice aside come next, padded with 0s. In a match, the list ends with each
    seat's total.
    """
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
    """Return the (lowest, highest) value of each entry of the learner's observation.

    `first` is the position in which the game starts.
    """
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
