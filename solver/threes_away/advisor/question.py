"""From what a user says about a position to the position, or to the reason why there is none."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import TypedDict, Unpack

from threes_away import progress
from threes_away.errors import InputError, option, quoted, whole_option
from threes_away.game.exact import fraction_of
from threes_away.game.goal import AVERAGE, POT_GOALS, Beat
from threes_away.game.match import match_position
from threes_away.game.position import Position, opening, problem_of, solo_problem
from threes_away.game.pot import Round, first_play_off, first_round
from threes_away.game.rules import GOALS, GoalName, Rules, check_table_dice
from threes_away.game.situation import OPENING, Situation, counted
from threes_away.game.turn import turn_of
from threes_away.progress import note_unused

MOST_PLAYERS = 20
MOST_POT_DICE = 8
MOST_ROUNDS = 1_000
MOST_POT = 1_000_000

TieValue = Fraction | float | str


class RoundFacts(TypedDict, total=False):
    """What is known of a round. Each is the flag of the same name."""

    goal: GoalName | None
    players: int | None
    round: int | None
    pot: int | None
    at_table: int | None
    rounds: int | None
    totals: str | Iterable[int] | None


class GameFacts(RoundFacts, total=False):
    """What names a table, and for goal `beat` one score in it."""

    beat: int | None
    tie_value: TieValue | None


class Facts(GameFacts, total=False):
    """What is known of the game around a turn."""

    seat: int | None
    held_by: int | None
    tied: bool | None


def position_of(rules: Rules, **facts: Unpack[Facts]) -> Position:
    """The position that these facts describe, as the turn begins. Idle facts get a notice."""
    rules = with_rounds(rules, facts.get("rounds"))
    position = _position(rules, facts)
    _note_idle_facts(rules, position.goal.name, facts)
    return position


def with_rounds(rules: Rules, rounds: int | None) -> Rules:
    """`rounds` is a rule that may also be given as a keyword."""
    return rules if rounds is None else replace(rules, rounds=rounds)


def _position(rules: Rules, facts: Facts) -> Position:
    check_table_dice(rules)
    if _goal_of(rules, facts) == "match":
        from threes_away.advisor.match_question import read_match

        return match_position(rules, read_match(rules, facts))
    goal, beat, held_by = _goal_of(rules, facts), facts.get("beat"), holders_in(facts)
    if beat is not None:
        beat = whole_option("beat", beat, 0, turn_of(rules).top)
    elif held_by is not None:
        raise InputError(
            f"{option('held_by')} and {option('tied')} need the score that is held: "
            f"give {option('beat')}"
        )
    if facts.get("tie_value") is not None and goal != "beat":
        raise InputError(f"{option('tie_value')} is for goal beat, and this is goal {goal}")

    if round := _round_of(rules, facts):
        situation = _situation(round, facts.get("seat"), beat, held_by or 1)
        round = _with_pot(round, situation, facts.get("pot"))
        if goal in POT_GOALS:
            return opening(rules, problem_of(POT_GOALS[goal], round), situation)
    elif goal in POT_GOALS or (facts.get("goal") is None and _names_a_table(facts)):
        raise InputError(
            f"give {option('players')}: goals win and money, {option('seat')}, {option('pot')} "
            f"and {option('at_table')} need it"
        )

    situation = OPENING if beat is None else Situation(1, beat, 1)
    if goal == "average":
        return opening(rules, solo_problem(AVERAGE, rules), situation)
    if beat is None:
        raise InputError(f"goal beat needs the score to beat: give {option('beat')}")
    return opening(rules, solo_problem(_beat_goal(facts.get("tie_value")), rules), situation)


def holders_in(facts: Facts) -> int | None:
    """How many are said to hold the score to beat."""
    held_by = facts.get("held_by")
    if held_by is None:
        return 2 if facts.get("tied") else None
    held_by = whole_option("held_by", held_by, 1, MOST_PLAYERS - 1)
    if facts.get("tied") and held_by < 2:
        raise InputError(f"{option('tied', True)} is at odds with {option('held_by', held_by)}")
    return held_by


def _names_a_match(facts: Facts) -> bool:
    return any(facts.get(name) is not None for name in ("players", "seat", "round", "rounds"))


def _names_a_table(facts: Facts) -> bool:
    return facts.get("seat") is not None or facts.get("at_table") is not None


def _note_idle_facts(rules: Rules, goal: str, facts: Facts) -> None:
    if goal == "match":
        of_a_pot = ["beat", "held_by", "tied", "tie_value", "pot", "at_table"]
        note_unused(facts, of_a_pot, f"a match has only its {option('totals')}")
        return
    note_unused(facts, ["totals", "rounds"], f"this is goal {goal}, and not a match")
    if goal == "beat" and rules.ties == "earliest" and facts.get("tie_value") is None:
        progress.notice(
            f"goal beat counts a tie as 1/2, but with {option('ties', rules.ties)} it loses: "
            f"give {option('tie_value', 0)}"
        )
    if goal not in POT_GOALS:
        of_a_table = ["players", "seat", "held_by", "tied", "round", "pot", "at_table"]
        note_unused(facts, of_a_table, f"goal {goal} takes no account of the other players")
    elif goal == "win":
        note_unused(facts, ["pot"], "the size of the pot does not change the chance of taking it")
        if rules.progressive == "none":
            note_unused(facts, ["at_table"], "for goal win a play-off is like any other round")
    if facts.get("at_table") is not None and (goal == "win" or facts.get("pot") is not None):
        note_unused(facts, ["round"], "a play-off has no cap")


def _goal_of(rules: Rules, facts: Facts) -> GoalName:
    goal = facts.get("goal")
    if goal is None:
        if facts.get("pot") is not None and facts.get("totals") is None:
            goal = "money"
        elif facts.get("totals") is not None or (rules.rounds and _names_a_match(facts)):
            goal = "match"
        elif facts.get("players") is not None:
            goal = "win"
        else:
            goal = "average" if facts.get("beat") is None else "beat"
    if goal not in GOALS:
        raise InputError(f"{option('goal')} must be one of {', '.join(GOALS)}, not {quoted(goal)}")
    if goal in (*POT_GOALS, "match") and rules.dice > MOST_POT_DICE:
        raise InputError(f"the limit for goal {goal} is {MOST_POT_DICE} dice, not {rules.dice}")
    return goal


def _round_of(rules: Rules, facts: Facts) -> Round | None:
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
        return first_round(rules, players, number)
    at_table = whole_option("at_table", facts["at_table"], 2, MOST_PLAYERS)
    if at_table < players:
        raise InputError(
            f"{option('at_table', at_table)} is fewer than the {players} in the play-off"
        )
    return first_play_off(rules, players, at_table, number)


def _situation(round: Round, seat: int | None, beat: int | None, held_by: int) -> Situation:
    players = round.players
    counts = beat is not None and (round.cap is None or beat <= round.cap)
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
        return counted(round, seat, beat, held_by)
    if seat > 1 and round.cap is None:
        raise InputError(f"seat {seat} has a score to beat: give {option('beat')}")
    note_unused({"beat": beat}, ["beat"], f"{beat} is above the cap, so it is no score")
    return Situation(seat, None, 0)


def _with_pot(round: Round, situation: Situation, pot: int | None) -> Round:
    """The round whose pot has grown to `pot` by this situation."""
    if pot is None:
        return round
    pot, least = whole_option("pot", pot, 0, MOST_POT), round.pot_at(situation.standing)
    if pot < least:
        raise InputError(f"{option('pot', pot)} is smaller than the {least} antes called so far")
    return replace(round, pot=round.pot + pot - least)


def _beat_goal(given: TieValue | None) -> Beat:
    if given is None:
        return Beat()
    with suppress(InputError):
        value = fraction_of("", given)
        if 0 <= value <= 1 and value.denominator <= 10**40 and not isinstance(given, bool):
            return Beat(value)
    raise InputError(
        f"{option('tie_value')} must be from 0 to 1, as in 0.5 or 1/3, not {quoted(given)}"
    )
