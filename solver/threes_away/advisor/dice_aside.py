"""From the dice that a user says are thrown and aside to a state of the turn."""

from threes_away.errors import InputError, counted, option, whole_option
from threes_away.game.die import Faces
from threes_away.game.notation import Dice, read_dice, spaced
from threes_away.game.points_turn import PointsTurn
from threes_away.game.position import Position
from threes_away.game.turn import State, Turn


def with_throw(
    position: Position, dice: Dice, kept: Dice | None, score: int | None, skipped: bool
) -> tuple[Position, Faces]:
    """The position with its dice aside, and the throw."""
    turn = position.turn
    throw, aside = read_dice(dice, turn.die), None if kept is None else read_dice(kept, turn.die)
    return position.at(state_of(turn, len(throw), aside, score, skipped)), throw


def state_of(turn: Turn, left: int, kept: Faces | None, score: int | None, skipped: bool) -> State:
    """The state with these dice or points aside, checked against the dice that are left."""
    aside = turn.dice - left
    if left < 1:
        raise InputError("there are no dice to throw: give the dice, as in 3 3 1 4 6")
    if aside < 0 or (kept is not None and len(kept) != aside):
        dice = counted(left + len(kept or ()), "die")
        raise InputError(
            f"that is {dice} in all, but the game has {turn.dice} "
            f"(the rule {option('dice')} changes that)"
        )
    if skipped and not turn.rules.skip:
        raise InputError(f"{option('skipped', True)} needs the rule {option('skip', True)}")
    if skipped and left == 1:
        raise InputError(f"the last die cannot be skipped: drop {option('skipped', True)}")
    if isinstance(turn, PointsTurn):
        return State(left, _points_aside(turn, left, kept, score), False, bool(skipped))
    if score is not None or (kept is None and aside):
        raise InputError(
            f"under a scoring the dice themselves matter: name any aside with {option('kept')}"
            + ("" if score is None else f", and not {option('score')}")
        )
    return State(left, 0, skipped=bool(skipped), aside=tuple(sorted(kept or ())))


def _points_aside(turn: PointsTurn, left: int, kept: Faces | None, score: int | None) -> int:
    aside = turn.dice - left
    if score is not None:
        score = whole_option("score", score, 0, turn.top)
    if kept is not None:
        points = turn.die.total(kept)
        if score not in (None, points):
            raise InputError(
                f"{option('kept', spaced(kept))} is worth {points}, "
                f"but {option('score')} says {score}"
            )
        score = points
    if score is None and aside:
        raise InputError(
            f"only {left} of {turn.dice} dice are thrown: "
            f"name the rest with {option('kept')} or {option('score')}"
        )
    if score and not aside:
        raise InputError(
            f"{option('score', score)} cannot be: every die is thrown, so none is aside"
        )
    if aside and score not in turn.possible_points(aside):
        dice = "one die" if aside == 1 else f"{aside} dice"
        raise InputError(
            f"{dice} set aside cannot be worth {score} points: "
            f"check {option('score' if kept is None else 'kept')}"
        )
    return score or 0
