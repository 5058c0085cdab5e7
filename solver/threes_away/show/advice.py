"""Advice as text and as JSON."""

from fractions import Fraction
from typing import Any

from threes_away.game.dice import spaced
from threes_away.game.position import Setting
from threes_away.game.turn import is_bust
from threes_away.lookup.advice import Advice, Move
from threes_away.show import words


def action_text(setting: Setting, advice: Advice) -> str:
    """What to do, in a sentence."""
    best, limit = advice.best, setting.limit
    if is_bust(advice.rules, limit, len(advice.dice), advice.score):
        return f"You are bust: {advice.score} is already above {limit}."
    if all(move.result == "bust" for move in advice.moves):
        return f"You are bust: every keep takes you above {limit}."
    turn = f"Turn over {spaced(best.turn_over)}. " if best.turn_over else ""
    if best.result == "moon":
        return f"Keep {spaced(best.keep)}: the moon takes the pot."
    rest = len(advice.dice) - len(best.keep)
    if best.result == "bust":
        return f"{turn}Keep {spaced(best.keep)} and go bust: no other keep does better."
    if rest == 0:
        return f"{turn}Stop here: keep {spaced(best.keep)} for a score of {best.score}."
    others = "die" if rest == 1 else words.count_word(rest)
    return f"{turn}Keep {spaced(best.keep)} and throw the other {others}."


def keep_text(move: Move) -> str:
    """A keep, with the dice to turn over."""
    return spaced(move.keep) + (f" (turn {spaced(move.turn_over)})" if move.turn_over else "")


def advice_text(setting: Setting, advice: Advice, shown: int | None, more_hint: str = "") -> str:
    """The action, the goal and the chances, then the first `shown` keeps."""
    best, goal = advice.best, advice.goal
    value = words.value_text(goal, best.value) + words.exactness(best.exact, advice.error_bound)
    *about, rules = words.setting_lines(setting)
    about.append((words.VALUE_NAMES[goal], value))
    if best.beats is not None and best.ties is not None:
        lose = words.percent(max(0.0, round(1 - best.beats - best.ties, 15)))
        beats, ties = words.percent(best.beats), words.percent(best.ties)
        if setting.beat is not None:
            label = "Chances" if goal == "beat" else "This turn"  # a lost turn may yet be replayed
            about.append((label, f"beat {beats}, tie {ties}, lose {lose}"))
        elif setting.game.stage.round:
            about.append(("This turn", f"make the cap {beats}, miss it {lose}"))
    if advice.rules.called_bottoms:
        about.insert(0, ("Bottoms", f"the throw reads as {spaced(advice.dice)}"))

    rows = [["Keep", words.VALUE_NAMES[goal], "Cost", ""]]
    for move in advice.moves[:shown]:
        cost = "best" if move == best else words.loss_text(goal, move.loss)
        then = "" if move.result == "throw" else move.result
        rows.append([keep_text(move), words.value_text(goal, move.value), cost, then])
    hidden = len(advice.moves) + 1 - len(rows)
    more = f"\n... and {hidden} more{more_hint}" if hidden else ""
    over = all(move.result == "bust" for move in advice.moves)
    return words.paragraphs(
        words.styled(action_text(setting, advice), "bad" if over else "good"),
        words.labelled([*about, rules]),
        "" if over else words.columns(rows, last_left=True) + more,
    )


def precision_json(exact: Fraction | None, error_bound: float) -> dict[str, Any]:
    """The keys that go with a value: its fraction, or else its error bound."""
    return {"error_bound": error_bound} if exact is None else {"exact": str(exact)}


def move_json(move: Move, error_bound: float) -> dict[str, Any]:
    """A move's fields."""
    fields = {k: v for k, v in move._asdict().items() if k != "exact" and v is not None}
    return fields | precision_json(move.exact, error_bound)


def advice_json(setting: Setting, advice: Advice) -> dict[str, Any]:
    """Every move, best first."""
    return {
        "goal": advice.goal,
        "moves": [move_json(move, advice.error_bound) for move in advice.moves],
        "action": action_text(setting, advice),
        **({"error_bound": advice.error_bound} if advice.best.exact is None else {}),
    }
