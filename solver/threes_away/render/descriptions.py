"""Goals, rules and positions in plain words."""

from threes_away.game.die import Die, usual_die
from threes_away.game.goal import WIN, Goal
from threes_away.game.match import Match
from threes_away.game.notation import spaced
from threes_away.game.position import Position
from threes_away.game.rules import OPTIONS, Rules, changes
from threes_away.game.situation import Situation
from threes_away.progress import note_unused
from threes_away.render import formatting

Lines = list[tuple[str, str]]  # each a label and its text


def value_text(goal: Goal, value: float) -> str:
    """A value in its goal's unit."""
    return formatting.percent(value, 2) if goal.is_chance else f"{value:z.4f}"


def loss_text(goal: Goal, loss: float) -> str:
    """A difference of values in its goal's unit."""
    return f"{100 * loss:z.2f} pts" if goal.is_chance else f"{loss:z.4f}"


def rules_text(rules: Rules, goal: Goal | None = None, die: Die | None = None) -> str:
    """The rules in force. Those that are standard and cannot bear on the goal are left out."""
    parts = [formatting.counted(rules.dice, "die"), f"{rules.zero_face}s count 0"]
    if die and die.points != usual_die(rules.zero_face).points:
        parts[1] = f"the faces count {spaced(die.points)}"
    if die and max(die.weights) != min(die.weights):
        parts.append(f"they come up with weights {spaced(die.weights)}")
    for name, option in OPTIONS.items():
        bears = goal is None or goal.heeds_rules_of in option.goals
        if goal is None and rules.rounds:  # a sitting of matches
            bears = not {"match", "a sitting"}.isdisjoint(option.goals)
        if (text := _rule_text(rules, name, goal)) and (bears or name in changes(rules)):
            parts.append(text + ("" if bears or not option.goals else " (no bearing on this goal)"))
    return "; ".join(parts)


def _rule_text(rules: Rules, name: str, goal: Goal | None) -> str:
    values, value = OPTIONS[name].values, getattr(rules, name)
    if name == "rounds" and value:
        return f"a match of {formatting.counted(value, 'round')}"
    is_a_match = isinstance(goal, Match) or (goal is None and rules.rounds)
    if name == "moon" and is_a_match and isinstance(values, dict):
        return values[value].replace("take the pot", f"score {-6 * rules.dice}")
    return values[value] if isinstance(values, dict) else ""


def idle_rules(rules: Rules, goal: Goal) -> list[str]:
    """The changed rules that have no bearing on a goal."""
    goals = {name: OPTIONS[name].goals for name in changes(rules)}
    return [name for name in goals if goals[name] and goal.heeds_rules_of not in goals[name]]


def note_idle(rules: Rules, names: list[str], reason: str) -> None:
    """Say that these rules are not used, each under the flag that set it."""
    flags = [name if getattr(rules, name) else f"no_{name}" for name in names]
    note_unused(dict.fromkeys(flags, True), flags, reason)


def situation_text(situation: Situation, players: int) -> str:
    """seat 2 of 4, 5 to beat (tied)."""
    seat, beat, held_by = situation
    holders = "" if held_by < 2 else " (tied)" if held_by == 2 else f" (held by {held_by})"
    facing = "no score to beat" if beat is None else f"{beat} to beat{holders}"
    return f"seat {seat} of {players}, {facing}"


def round_notes(position: Position) -> list[str]:
    """What sets this round apart from an ordinary first one."""
    round, notes = position.round, []
    if round.cap is not None:
        notes.append(f"round {round.number} with a cap of {round.cap}")
    if round.at_table > round.players:
        notes.append(f"a play-off with {round.at_table} at the table")
    if round.ante:
        notes.append(f"a pot of {round.pot_at(position.situation.standing):,}")
    return notes


def match_lines(goal: Goal) -> Lines:
    """Where a match stands, and what its plan assumes. Other goals have neither."""
    if not isinstance(goal, Match):
        return []
    where = f"round {goal.round} of {goal.rounds}, seat {goal.seat} of {len(goal.totals)}"
    lines = [("Match", f"{where}, totals {', '.join(map(str, goal.totals))}")]
    return lines + ([("Assumes", goal.assumption)] if goal.assumption else [])


def place_text(position: Position) -> str:
    """The seat, and what it faces."""
    lines = match_lines(position.goal)
    return lines[0][1] if lines else situation_text(position.situation, position.round.players)


def goal_text(position: Position) -> str:
    """What best means here."""
    if position.goal == WIN and position.rules.ties == "split":
        return "the best expected share of the pot"
    return position.goal.describe(position.beat)


def position_lines(position: Position, *more: tuple[str, str]) -> Lines:
    """The goal and the place in the game, then any more lines, then the rules."""
    lines = [("Goal", goal_text(position))]
    if (players := position.round.players) > 1:
        where = [situation_text(position.situation, players), *round_notes(position)]
        lines.append(("Game", ", ".join(where)))
    return [
        *lines,
        *match_lines(position.goal),
        *more,
        ("Rules", rules_text(position.rules, position.goal, position.problem.die)),
    ]
