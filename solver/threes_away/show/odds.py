"""Odds and seats as text and as JSON."""

from fractions import Fraction
from itertools import accumulate
from typing import Any

from threes_away.coach.odds import Odds, Seats
from threes_away.game.position import Setting
from threes_away.game.turn import possible_points
from threes_away.show import words
from threes_away.show.advice import precision_json


def odds_text(setting: Setting, odds: Odds, left: int, points: int) -> str:
    """Each outcome's chance with a bar, under the value and the mean."""
    goal = setting.game.goal
    *about, rules = words.setting_lines(setting)
    value = words.value_text(goal, odds.value) + words.exactness(odds.exact, odds.error_bound)
    about.append((words.VALUE_NAMES[goal], value))
    if odds.mean is not None and (goal != "average" or setting.beat is not None):
        counting = "" if sum(odds.scores.values()) == 1 else " among the scores that count"
        about.append(("Mean score", f"{float(odds.mean):.4f}{counting}"))
    at_most: dict[int | str, Fraction] = dict(
        zip(odds.scores, accumulate(odds.scores.values()), strict=True)
    )
    rows, likeliest = [["Score", "Chance", "At most", ""]], max(odds.chances.values())
    for outcome, chance in odds.chances.items():
        total = words.percent(at_most[outcome], 2) if outcome in at_most else ""
        bar = words.bar(float(chance / likeliest))
        rows.append([str(outcome), words.percent(chance, 2), total, bar])
    title = f"Best play with {words.counted(left, 'die')} to throw"
    return words.paragraphs(
        words.styled(title + (f" and a score of {points} so far." if points else "."), "bold"),
        words.labelled([*about, rules]),
        words.columns(rows, left=0, last_left=True),
    )


def odds_json(setting: Setting, odds: Odds) -> dict[str, Any]:
    """The value and the exact chances."""
    return {
        "goal": setting.game.goal,
        "value": odds.value,
        **precision_json(odds.exact, odds.error_bound),
        "scores": {str(outcome): str(chance) for outcome, chance in odds.chances.items()},
        "mean": None if odds.mean is None else float(odds.mean),
    }


def seats_text(setting: Setting, seats: Seats) -> str:
    """Each seat's worth, the replays, and the first player's worth on each score."""
    goal, summary = setting.game.goal, seats.summary
    name = words.VALUE_NAMES[goal]
    rows = [["Seat", "Net antes" if goal == "money" else name, "Exactly" if seats.exact else ""]]
    for seat, value in enumerate(seats.values):
        fraction = str(seats.exact[seat]) if seats.exact else ""
        rows.append([str(seat + 1), words.value_text(goal, value), fraction])
    if seats.outsider is not None:
        rows.append(["out", words.value_text(goal, seats.outsider), ""])

    replay, play_off = words.percent(summary.replay, 2), words.percent(summary.play_off, 2)
    about = [
        ("Goal", words.goal_text(setting)),
        ("Replays", f"all play again after {replay} of rounds; a play-off follows {play_off}"),
        ("Rules", words.rules_text(setting.rules, goal)),
    ]
    if summary.rounding:
        about.append(("Error", f"at most {words.rounded_up(summary.error_bound)}"))

    stands = [["Score", name, ""]]
    least, most = min(0, *seats.first_stands_on), max(seats.first_stands_on)
    for score in sorted(possible_points(setting.rules, setting.rules.dice)):
        value = seats.first_stands_on[score]
        bar = words.bar((value - least) / (most - least))
        stands.append([str(score), words.value_text(goal, value), bar])
    alike = 1
    while alike < len(stands) - 1 and stands[-1 - alike][1] == stands[-1][1]:
        alike += 1
    if alike > 1:
        stands[-alike:] = [[f"{stands[-alike][0]}+", *stands[-alike][1:]]]
    title = ", ".join([f"{len(seats.values)} players", *words.stage_notes(setting)])
    return words.paragraphs(
        words.styled(f"What each seat is worth: {title}.", "bold"),
        words.columns(rows, left=0, last_left=True),
        words.labelled(about),
        words.styled("What each final score is worth to the first player.", "bold"),
        words.columns(stands, left=0, last_left=True),
    )


def seats_json(setting: Setting, seats: Seats) -> dict[str, Any]:
    """The seats and the first player's scores."""
    return {
        "goal": setting.game.goal,
        "seats": seats.values,
        **({"exact": list(map(str, seats.exact))} if seats.exact else {}),
        **({} if seats.outsider is None else {"outsider": seats.outsider}),
        "first_stands_on": seats.first_stands_on,
        "replay": seats.summary.replay,
        "play_off": seats.summary.play_off,
        **({} if seats.exact else {"error_bound": seats.summary.error_bound}),
    }
