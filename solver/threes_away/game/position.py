"""From what a user says about a position to a table and a place in it, or to the reason why not."""

import re
from fractions import Fraction
from typing import NamedTuple

from threes_away.errors import InputError, quoted, whole_number
from threes_away.game.dice import Faces, spaced
from threes_away.game.pot import (
    ALONE,
    OPENING,
    Game,
    Situation,
    Stage,
    game_of,
    limit_of,
    pot_in,
    situation_of,
)
from threes_away.game.rules import GOALS, POT_GOALS, Goal, Rules, points_of, top_score
from threes_away.game.turn import possible_points

MOST_PLAYERS = 20
MOST_POT_DICE = 8
MOST_ROUNDS = 1_000
MOST_POT = 1_000_000

TieValue = Fraction | float | str


class Setting(NamedTuple):
    """Everything about a position but the player's own dice."""

    rules: Rules  # as given; the game has only those that bear on its table
    game: Game
    situation: Situation
    beat: int | None  # the same as the situation's, but that goal `average` may have one too

    @property
    def limit(self) -> int:
        """The highest score that counts."""
        return limit_of(self.game, self.beat)


def setting_of(
    rules: Rules,
    *,
    goal: Goal | None = None,
    beat: int | None = None,
    held_by: int | None = None,
    tie_value: TieValue | None = None,
    players: int | None = None,
    seat: int | None = None,
    round: int | None = None,
    pot: int | None = None,
    at_table: int | None = None,
) -> Setting:
    """The setting that these facts describe. They are the command line's flags."""
    goal = _goal_of(rules, goal, beat, players, pot)
    if beat is not None:
        beat = whole_number("--beat", beat, 0, top_score(rules))
    elif held_by is not None:
        raise InputError("--held-by and --tied need the score that is held: give --beat")
    held_by = whole_number("--held-by", 1 if held_by is None else held_by, 1, MOST_PLAYERS - 1)
    if tie_value is not None and goal != "beat":
        raise InputError(f"--tie-value is for goal beat, and this is goal {goal}")
    round = whole_number("--round", 1 if round is None else round, 1, MOST_ROUNDS)
    if round > 1 and rules.progressive == "none":
        raise InputError("--round is for progressive games: give --progressive step or stretch")

    if players is not None:
        stage = first_stage(rules, players, at_table, round)
        for_money = game_of("money", rules, stage)
        situation = _situation(for_money, seat, beat, held_by)
        if pot is not None:
            least = pot_in(for_money, situation)
            if whole_number("--pot", pot, 0, MOST_POT) < least:
                raise InputError(f"--pot {pot} is smaller than the {least} antes called so far")
            stage = stage._replace(pot=stage.pot + int(pot) - least)
        if goal in POT_GOALS:
            return Setting(rules, game_of(goal, rules, stage), situation, situation.beat)
    elif goal in POT_GOALS or (seat, at_table, pot) != (None, None, None):
        raise InputError(
            "give --players: goals win and money, --seat, --pot and --at-table need it"
        )

    if goal == "average":
        return Setting(rules, game_of(goal, rules, ALONE), OPENING, beat)
    if beat is None:
        raise InputError("goal beat needs the score to beat: give --beat")
    game = game_of(goal, rules, ALONE, _read_tie_value(tie_value))
    return Setting(rules, game, Situation(1, beat, 1), beat)


def first_stage(rules: Rules, players: int, at_table: int | None = None, round: int = 1) -> Stage:
    """A round, or a play-off after it if `at_table` is given, with the least pot it can have."""
    players = whole_number("--players", players, 2, MOST_PLAYERS)
    if at_table is None:
        return Stage(players, players, players * round, 0 if rules.progressive == "none" else round)
    at_table = whole_number("--at-table", at_table, 2, MOST_PLAYERS)
    if at_table < players:
        raise InputError(f"--at-table {at_table} is fewer than the {players} in the play-off")
    called = players if rules.ties == "tied" else at_table * (1 + players * rules.zero_ante)
    return Stage(players, at_table, at_table * round + called, 0)


def _goal_of(
    rules: Rules, goal: Goal | None, beat: int | None, players: int | None, pot: int | None
) -> Goal:
    if goal is None:
        if pot is not None:
            goal = "money"
        elif players is not None:
            goal = "win"
        else:
            goal = "average" if beat is None else "beat"
    if goal not in GOALS:
        raise InputError(f"--goal must be one of {', '.join(GOALS)}, not {quoted(goal)}")
    if goal == "average" and rules.moon != "none":
        raise InputError("the moon has no meaning for goal average: give --beat or --players")
    if goal in POT_GOALS and rules.dice > MOST_POT_DICE:
        raise InputError(f"the limit for goal {goal} is {MOST_POT_DICE} dice, not {rules.dice}")
    return goal


def _situation(game: Game, seat: int | None, beat: int | None, held_by: int) -> Situation:
    players = game.stage.players
    counts = beat is not None and beat <= limit_of(game, None)
    if seat is None and beat is not None and held_by < players - 1:
        raise InputError(f"give --seat: with a score to beat you may be in seat 2 to {players}")
    if seat is None:
        seat = 1 if beat is None else players
    seat = whole_number("--seat", seat, 1, MOST_PLAYERS)
    if seat > players:
        raise InputError(f"there is no seat {seat} among {players} players")
    if counts and seat == 1:
        raise InputError("seat 1 throws first and has no score to beat: drop --beat or set --seat")
    if beat is not None and 1 < seat <= held_by:
        raise InputError(
            f"{held_by} players cannot hold the score when only {seat - 1} went before"
        )
    if counts:
        return situation_of(game.rules, seat, beat, held_by)
    if seat > 1 and not game.stage.round:
        raise InputError(f"seat {seat} has a score to beat: give --beat")
    return Situation(seat, None, 0)


def _read_tie_value(given: TieValue | None) -> Fraction:
    if given is None:
        return Fraction(1, 2)
    text = str(given).strip()
    if len(text) <= 40 and re.fullmatch(r"[0-9]+(/0*[1-9][0-9]*)?|[0-9]*\.[0-9]+", text):
        value = Fraction(text)
        if value <= 1:
            return value
    raise InputError(f"--tie-value must be from 0 to 1, as in 0.5 or 1/3, not {quoted(given)}")


def points_aside(rules: Rules, left: int, kept: Faces | None, score: int | None) -> int:
    """The points set aside, checked against the dice that are left."""
    aside = rules.dice - left
    if left < 1:
        raise InputError("there are no dice to throw: give the dice, as in 3 3 1 4 6")
    if aside < 0 or (kept is not None and len(kept) != aside):
        total = left + len(kept or ())
        raise InputError(
            f"that is {total} dice in all, but the game has {rules.dice} (--dice changes that)"
        )
    if score is not None:
        score = whole_number("--score", score, 0, top_score(rules))
    if kept is not None:
        points = sum(points_of(rules, face) for face in kept)
        if score not in (None, points):
            raise InputError(f"--kept {spaced(kept)} is worth {points}, but --score says {score}")
        return points
    if score is None and aside:
        raise InputError(
            f"only {left} of {rules.dice} dice are thrown: name the rest with --kept or --score"
        )
    if score and not aside:
        raise InputError(f"--score {score} cannot be: all {left} dice are thrown, so none is aside")
    if score and score not in possible_points(rules, aside):
        dice = "one die" if aside == 1 else f"{aside} dice"
        raise InputError(f"{dice} set aside cannot be worth {score} points: check --score")
    return score or 0
