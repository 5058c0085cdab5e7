"""The pot game: how a score changes a round, and what follows when the round ends.

Goal `win` is played as goal `money` with a pot of 1 and antes of 0.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar

from threes_away.game.rules import Goal, Rules, bearing_on, cap_of, top_score

Item = TypeVar("Item")


class Stage(NamedTuple):
    """A round as it begins."""

    players: int
    at_table: int
    pot: int
    round: int  # 0 if it has no cap


class Situation(NamedTuple):
    """What a player faces as their turn begins. The seat past the last marks the round's end."""

    seat: int
    beat: int | None
    held_by: int


OPENING = Situation(1, None, 0)
ALONE = Stage(1, 1, 1, 0)  # the stage of the goals that know no opponents


class Game(NamedTuple):
    """All that decides one table. `game_of` gives it its one normal form."""

    goal: Goal
    rules: Rules
    stage: Stage = ALONE
    tie_value: Fraction | None = None


class Ending(NamedTuple):
    """What follows a round's last turn."""

    pot: int  # before any new ante
    sequel: Stage | None  # None if the lowest score takes the pot
    play_off: bool = False  # whether only the tied play on
    ante: int = 0  # from everyone at the table
    tied_ante: int = 0  # from the tied alone


def game_of(goal: Goal, rules: Rules, stage: Stage, tie_value: Fraction | None = None) -> Game:
    """The game with all that cannot change its table left out."""
    if goal in ("average", "beat"):
        return Game(goal, bearing_on(goal, rules), ALONE, tie_value)
    stage = _normal_stage(goal, rules, stage)
    if not stage.round:
        rules = Rules(**{**vars(rules), "progressive": "none"})
    return Game(goal, bearing_on(goal, rules), stage)


def _normal_stage(goal: Goal, rules: Rules, stage: Stage) -> Stage:
    players, number = stage.players, stage.round
    if number and cap_of(rules, number) >= top_score(rules):
        number = 0
    return Stage(players, players, 1, number) if goal == "win" else stage._replace(round=number)


def game_at(game: Game, stage: Stage) -> Game:
    """The same game at another stage."""
    return game_of(game.goal, game.rules, stage)


def is_exact(game: Game) -> bool:
    """Whether the game is solved in fractions. The others are cut off at a horizon."""
    return game.goal != "money" and game.rules.progressive != "stretch"


def limit_of(game: Game, beat: int | None) -> int:
    """The highest score that counts: the score to beat, or else the cap."""
    if beat is not None:
        return beat
    return cap_of(game.rules, game.stage.round) if game.stage.round else top_score(game.rules)


def situation_of(rules: Rules, seat: int, beat: int | None, held_by: int) -> Situation:
    """The situation's normal form: when all replay a tie, it is no matter how many share it."""
    return Situation(seat, beat, min(held_by, 2) if beat and rules.ties == "all" else held_by)


def situations_at(game: Game, seat: int) -> list[Situation]:
    """All that this seat can face."""
    unscored = [Situation(seat, None, 0)] if seat == 1 or game.stage.round else []
    scored = {
        situation_of(game.rules, seat, beat, held_by)
        for beat in range(limit_of(game, None) + 1)
        for held_by in range(1, seat)
    }
    return unscored + sorted(scored)


def situations_of(game: Game) -> list[Situation]:
    """All the situations in a game's table, in the table's order."""
    if game.goal == "beat":
        return [Situation(1, beat, 1) for beat in range(top_score(game.rules) + 1)]
    return [each for seat in range(game.stage.players) for each in situations_at(game, seat + 1)]


def situation_after(game: Game, situation: Situation, score: int) -> Situation:
    """What the next seat faces."""
    seat, beat, held_by = situation
    if score > limit_of(game, beat):
        return Situation(seat + 1, beat, held_by)
    return situation_of(game.rules, seat + 1, score, held_by + 1 if score == beat else 1)


def zero_ante(game: Game) -> int:
    """What everyone at the table pays when a player scores 0."""
    return int(game.goal == "money" and game.rules.zero_ante)


def pot_in(game: Game, situation: Situation) -> int:
    """The pot, with the antes for this round's zeros so far."""
    zeros = situation.held_by if situation.beat == 0 else 0
    return game.stage.pot + zeros * zero_ante(game) * game.stage.at_table


def ending_of(game: Game, final: Situation) -> Ending:
    """What follows when a round ends in this situation."""
    pot, ante = pot_in(game, final), int(game.goal == "money")
    if final.held_by == 1:
        return Ending(pot, None)
    players, at_table, _, number = game.stage
    if final.beat is not None and game.rules.ties == "tied":
        stage = Stage(final.held_by, at_table, pot + ante * final.held_by, 0)
        ending = Ending(pot, stage, play_off=True, tied_ante=ante)
    elif final.beat == 0:
        stage = Stage(final.held_by, at_table, pot + ante * at_table, 0)
        ending = Ending(pot, stage, play_off=True, ante=ante)
    else:
        stage = Stage(players, at_table, pot + ante * at_table, number and number + 1)
        ending = Ending(pot, stage, ante=ante)
    return ending._replace(sequel=_normal_stage(game.goal, game.rules, stage))


def sequels_of(game: Game) -> list[Stage]:
    """The rounds that can come straight after this one."""
    finals = situations_at(game, game.stage.players + 1)
    return sorted({stage for final in finals if (stage := ending_of(game, final).sequel)})


def reseated(rules: Rules, players: Sequence[Item]) -> list[Item]:
    """The order of the next round. Doing it twice gives back the first order."""
    return list(players[::-1] if rules.replay_order == "reverse" else players)
