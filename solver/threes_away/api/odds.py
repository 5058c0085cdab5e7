"""odds()"""

from typing import Unpack

from threes_away.advisor.dice_aside import state_of
from threes_away.advisor.question import Facts, position_of
from threes_away.advisor.table_source import Path, Shelf
from threes_away.api.arguments import picture_path, public, solved_at
from threes_away.errors import InputError, option, whole_option
from threes_away.game.notation import Dice, read_dice
from threes_away.game.rules import STANDARD, Rules
from threes_away.game.turn import State, Turn
from threes_away.show.odds import Odds
from threes_away.solvers.turn.turns import quick_endings


@public
def odds(
    *,
    kept: Dice | None = None,
    score: int | None = None,
    left: int | None = None,
    skipped: bool = False,
    exact: bool = False,
    plot: Path | None = None,
    rules: Rules = STANDARD,
    tables: Path | None = None,
    **facts: Unpack[Facts],
) -> Odds:
    """The chance of each score under best play, before the next throw.

    >>> odds().scores.mean
    Fraction(504205555, 80621568)
    >>> odds(kept="3 3 1", beat=4).exact
    Fraction(19, 48)
    """
    picture, position = picture_path("plot", plot), position_of(rules, **facts)
    position, shelf = position.at(_state(position.turn, kept, score, left, skipped)), Shelf(tables)
    solved = solved_at(position, shelf, exact)
    scores, fraction = quick_endings(shelf.best_play(), position), solved.exact(position.state)
    if picture:
        from threes_away.show import plots

        plots.save(plots.scores(position, scores), picture)
    return Odds(
        goal=position.goal.name,
        value=solved.value(position.state),
        exact=fraction,
        error_bound=solved.error_bound if fraction is None else None,
        scores=scores,
        mean=None if scores.mean is None else float(scores.mean),
        rules=position.rules,
        _position=position,
        _in_fractions=bool(exact),
    )


def _state(
    turn: Turn, kept: Dice | None, score: int | None, left: int | None, skipped: bool
) -> State:
    aside = None if kept is None else read_dice(kept, turn.die)
    if left is not None:
        left = whole_option("left", left, 1, turn.dice)
    elif score and aside is None:
        raise InputError(
            f"{option('score')} does not say how many dice are left: "
            f"add {option('left')}, or use {option('kept')}"
        )
    elif (left := turn.dice - len(aside or ())) < 1:
        raise InputError(f"{option('kept')} leaves none of the {turn.dice} dice to throw")
    return state_of(turn, left, aside, score, skipped)
