"""From a user's facts to the position that they mean, or to the reason why there is none.

`infer_goal` is the only place that infers which game and goal were meant.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Unpack

from threes_away.advisor.facts import (
    MOST_PLAYERS,
    MOST_POT,
    MOST_POT_DICE,
    MOST_ROUNDS,
    Facts,
    TieValue,
    given,
    with_rounds,
)
from threes_away.errors import InputError, option, quoted, whole_option
from threes_away.game.exact import parse_fraction
from threes_away.game.game import Game, Standing, turn_of
from threes_away.game.goal import AVERAGE, MATCH, POT_GOALS, Beat
from threes_away.game.position import Position, opening, problem_of, solo_problem
from threes_away.game.pot import first_play_off, pot_game, usual_tie_value
from threes_away.game.rules import GOALS, GoalName, Rules, check_table_dice, is_for_a_match
from threes_away.progress import note_unused

if TYPE_CHECKING:
    from threes_away.game.pay_table import PayoffGiven


def infer_goal(rules: Rules, facts: Mapping[str, Any]) -> GoalName:
    """The goal that is named, or else the one that the other facts call for."""
    known = given(facts)
    if "goal" in known:
        if (goal := known["goal"]) not in GOALS:
            choices = ", ".join(GOALS)
            raise InputError(f"{option('goal')} must be one of {choices}, not {quoted(goal)}")
        return goal
    if "totals" in known:
        return "match"
    if "pot" in known:
        return "money"
    if "rounds" in known or (is_for_a_match(rules) and known.keys() & {"players", "seat", "round"}):
        return "match"
    if "players" in known:
        return "win"
    return "beat" if known.keys() & {"beat", "tie_value"} else "average"


def read_question(rules: Rules, **facts: Unpack[Facts]) -> Position:
    """The position that these facts describe, as the turn begins. Idle facts get a notice."""
    goal, rules = infer_goal(rules, facts), with_rounds(rules, facts.get("rounds"))
    _check_size(rules)
    if goal in (*POT_GOALS, "match") and rules.dice > MOST_POT_DICE:
        raise InputError(f"the limit for goal {goal} is {MOST_POT_DICE} dice, not {rules.dice}")
    if goal == "match":
        from threes_away.advisor.match_question import read_match

        match, standing = read_match(rules, facts)
        position = opening(rules, problem_of(MATCH, match), standing)
    else:
        position = _position(rules, goal, facts)
    _note_idle_facts(rules, goal, facts)
    return position


def read_payoff(rules: Rules, payoff: "PayoffGiven", facts: Mapping[str, Any]) -> Position:
    """The opening of one turn that is played for a payoff."""
    from threes_away.game.pay_table import goal_for

    _check_size(rules)
    note_unused(facts, facts, f"{option('payoff')} is for one turn, with no other players")
    return opening(rules, solo_problem(goal_for(payoff, turn_of(rules)), rules))


def _check_size(rules: Rules) -> None:
    check_table_dice(rules)
    if rules.die or rules.scoring:
        from threes_away.game.size import check_table_size

        check_table_size(turn_of(rules))


def read_game(rules: Rules, facts: Mapping[str, Any]) -> Position:
    """The opening of the game that the facts name, whatever they say of one seat or score."""
    whole, goal = given(facts), infer_goal(rules, facts)
    whole.update({"goal": goal, "seat": None, "held_by": None, "tied": None})
    whole["beat"] = whole.get("beat", turn_of(rules).scores[0]) if goal == "beat" else None
    return read_question(rules, **whole)


def read_standings(rules: Rules, facts: Facts) -> tuple[Position, list[Standing]]:
    """Each standing that fits the facts, where a seat or a score that is left out may be any.

    The position is at the first of them.
    """
    known, goal = given({**facts, "held_by": holders_in(facts)}), infer_goal(rules, facts)
    if goal == "match" or ("beat" in known and ("seat" in known or "players" not in known)):
        position = read_question(rules, **facts)
        return position, [position.goal.solved_as(position.game, position.standing)]
    position = read_game(rules, facts)
    game = position.game

    def fits(standing: Standing) -> bool:
        seat, beat = known.get("seat") or standing.seat, known.get("beat", standing.beat)
        held_by = known.get("held_by") or standing.held_by
        can_be = held_by < seat or game.players == 1
        return can_be and standing == game.stored_as(game.standing_of(seat, beat, held_by))

    if "seat" in known and whole_option("seat", known["seat"], 1, MOST_PLAYERS) > game.players:
        raise InputError(f"there is no seat {known['seat']} among {game.players} players")
    standings = list(filter(fits, position.problem.standings))
    if not standings:
        raise InputError(
            f"no position of this game has that {option('seat')}, {option('beat')} "
            f"and {option('held_by')}"
        )
    return position._replace(standing=standings[0]), standings


def holders_in(facts: Facts) -> int | None:
    """How many are said to hold the score to beat."""
    held_by = facts.get("held_by")
    if held_by is None:
        return 2 if facts.get("tied") else None
    if facts.get("beat") is None and not facts.get("tied") and str(held_by) == "0":
        return None  # as an export says that there is no score to beat
    held_by = whole_option("held_by", held_by, 1, MOST_PLAYERS - 1)
    if facts.get("tied") and held_by < 2:
        raise InputError(f"{option('tied', True)} is at odds with {option('held_by', held_by)}")
    return held_by


def _position(rules: Rules, goal: GoalName, facts: Facts) -> Position:
    beat, held_by = facts.get("beat"), holders_in(facts)
    if beat is not None:
        scores = turn_of(rules).scores
        if (beat := whole_option("beat", beat, scores[0], scores[-1])) not in scores:
            raise InputError(f"{option('beat', beat)} cannot be: no hand has that score")
    elif held_by is not None:
        raise InputError(
            f"{option('held_by')} and {option('tied')} need the score that is held: "
            f"give {option('beat')}"
        )
    if facts.get("tie_value") is not None and goal != "beat":
        raise InputError(f"{option('tie_value')} is for goal beat, and this is goal {goal}")

    has_others = facts.get("seat") is not None or facts.get("at_table") is not None
    if game := _pot_game(rules, facts):
        standing = _standing(game, facts.get("seat"), beat, held_by or 1)
        game = _with_pot(game, standing, facts.get("pot"))
        if goal in POT_GOALS:
            return opening(rules, problem_of(POT_GOALS[goal], game), standing)
    elif goal in POT_GOALS or (facts.get("goal") is None and has_others):
        raise InputError(
            f"give {option('players')}: goals win and money, {option('seat')}, {option('pot')} "
            f"and {option('at_table')} need it"
        )

    if goal == "beat" and beat is None:
        raise InputError(f"goal beat needs the score to beat: give {option('beat')}")
    alone = solo_problem(
        AVERAGE if goal == "average" else beat_goal(rules, facts.get("tie_value")), rules
    )
    return opening(rules, alone, None if beat is None else alone.game.standing_of(1, beat, 1))


def _pot_game(rules: Rules, facts: Facts) -> Game | None:
    number = facts.get("round")
    number = 1 if number is None else whole_option("round", number, 1, MOST_ROUNDS)
    if number > 1 and rules.progressive == "none":
        raise InputError(
            f"{option('round')} is for matches and progressive games: "
            f"give {option('rounds')}, or the rule {option('progressive')}"
        )
    if facts.get("players") is None:
        return None
    players = whole_option("players", facts["players"], 2, MOST_PLAYERS)
    if facts.get("at_table") is None:
        return pot_game(rules, players, number)
    at_table = whole_option("at_table", facts["at_table"], 2, MOST_PLAYERS)
    if at_table < players:
        raise InputError(
            f"{option('at_table', at_table)} is fewer than the {players} in the play-off"
        )
    return first_play_off(rules, players, at_table, number)


def _standing(game: Game, seat: int | None, beat: int | None, held_by: int) -> Standing:
    players = game.players
    counts = beat is not None and (game.cap is None or beat <= game.cap)
    if seat is None and beat is not None and held_by < players - 1:
        raise InputError(
            f"give {option('seat')}: with a score to beat you may be in seat 2 to {players}"
        )
    if seat is None:
        seat = 1 if beat is None else players
    seat = whole_option("seat", seat, 1, MOST_PLAYERS)
    if seat > players:
        raise InputError(f"there is no seat {seat} among {players} players")
    if counts and seat == 1:
        raise InputError(
            "seat 1 throws first and has no score to beat: "
            f"drop {option('beat')} or set {option('seat')}"
        )
    if beat is not None and 1 < seat <= held_by:
        raise InputError(
            f"{held_by} players cannot hold the score when only {seat - 1} went before"
        )
    if counts:
        return game.standing_of(seat, beat, held_by)
    if seat > 1 and game.cap is None:
        raise InputError(f"seat {seat} has a score to beat: give {option('beat')}")
    note_unused({"beat": beat}, ["beat"], f"{beat} is above the cap, so it is no score")
    return Standing(seat)


def _with_pot(game: Game, standing: Standing, pot: int | None) -> Game:
    """The game whose pot has grown to `pot` by this standing."""
    if pot is None:
        return game
    pot, least = whole_option("pot", pot, 0, MOST_POT), game.pot_at(standing)
    if pot < least:
        raise InputError(f"{option('pot', pot)} is smaller than the {least} antes called so far")
    return replace(game, pot=game.pot + pot - least)


def beat_goal(rules: Rules, written: TieValue | None = None) -> Beat:
    """Goal `beat`, with the tie value that is given, or else the one that the rules set."""
    if written is None:
        return Beat(usual_tie_value(rules))
    with suppress(InputError):
        value = parse_fraction("", written)
        if 0 <= value <= 1 and value.denominator <= 10**40 and not isinstance(written, bool):
            return Beat(value)
    raise InputError(
        f"{option('tie_value')} must be from 0 to 1, as in 0.5 or 1/3, not {quoted(written)}"
    )


def _note_idle_facts(rules: Rules, goal: str, facts: Facts) -> None:
    if goal == "match":
        of_a_pot = ["beat", "held_by", "tied", "tie_value", "pot", "at_table"]
        note_unused(facts, of_a_pot, f"a match has only its {option('totals')}")
        return
    note_unused(facts, ["totals", "rounds"], f"this is goal {goal}, and not a match")
    if goal not in POT_GOALS:
        of_a_table = ["players", "seat", "held_by", "tied", "round", "pot", "at_table"]
        note_unused(facts, of_a_table, f"goal {goal} takes no account of the other players")
    elif goal == "win":
        note_unused(facts, ["pot"], "the size of the pot does not change the chance of taking it")
        if rules.progressive == "none":
            note_unused(facts, ["at_table"], "for goal win a play-off is like any other round")
    if facts.get("at_table") is not None and (goal == "win" or facts.get("pot") is not None):
        note_unused(facts, ["round"], "a play-off has no cap")
