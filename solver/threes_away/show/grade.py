"""Grades as text and as JSON."""

from typing import Any

from threes_away.coach.follower import Mistake
from threes_away.coach.grade import Grade
from threes_away.game.dice import spaced
from threes_away.game.rules import Rules
from threes_away.show import words

MISTAKES_SHOWN = 5


def seat_rows(grade: Grade, name: str) -> list[list[str]]:
    """A header, then each seat's chance beside the best."""
    rows = [["Seat", name, "Best play", "Cost"]]
    for seat, (value, best, cost) in enumerate(
        zip(grade.values, grade.best, grade.costs, strict=True)
    ):
        chances = words.percent(value, 2), words.percent(best, 2)
        rows.append([str(seat + 1), *chances, words.loss_text("win", cost)])
    return rows


def grade_text(name: str, rules: Rules, grades: list[Grade]) -> str:
    """Each grade with its costliest mistakes."""
    parts = [words.labelled([("Strategy", name), ("Rules", words.rules_text(rules, "win"))])]
    for grade in grades:
        goal, players = grade.setting.game.goal, grade.setting.game.stage.players
        if goal == "win":
            within = words.exactness(None, grade.error_bound)
            title = f"Chance of the pot among {players}, against perfect players{within}:"
            parts += [
                words.styled(title, "bold"),
                words.columns(seat_rows(grade, "Strategy"), left=0),
            ]
        else:
            value, best = (words.value_text(goal, float(v[0])) for v in (grade.values, grade.best))
            label = "Average score" if goal == "average" else f"Against {grade.setting.beat}"
            line = words.styled(f"{label}: {value}", "bold") + words.exactness(grade.values[0], 0)
            parts.append(f"{line}; the best possible is {best}.")
        parts.append(_mistakes_text(grade))
    return words.paragraphs(*parts)


def _mistakes_text(grade: Grade) -> str:
    goal, players = grade.setting.game.goal, grade.setting.game.stage.players
    rows = [["Costliest mistakes", "Throws like", "Keeps", "Best", "How often", "Loss", "Cost"]]
    for mistake in grade.mistakes[:MISTAKES_SHOWN]:
        where = (
            words.situation_text(mistake.setting.situation, players) + ", " if players > 1 else ""
        )
        dice = map(spaced, (mistake.dice, mistake.kept, mistake.best))
        numbers = (words.loss_text(goal, each) for each in (mistake.loss, mistake.cost))
        often = words.percent(mistake.frequency, 2)
        rows.append([f"{where}{mistake.score} aside", *dice, often, *numbers])
    return words.columns(rows, left=4) if grade.mistakes else ""


def mistake_json(mistake: Mistake) -> dict[str, Any]:
    """A mistake with its position."""
    fields = {name: value for name, value in mistake._asdict().items() if name != "setting"}
    where = mistake.setting.situation._asdict() if mistake.setting.game.goal == "win" else {}
    return where | fields | {"cost": mistake.cost}


def grade_json(grade: Grade) -> dict[str, Any]:
    """The keys that one grade adds to the answer."""
    game, mistakes = grade.setting.game, list(map(mistake_json, grade.mistakes))
    values, best = list(map(float, grade.values)), list(map(float, grade.best))
    exact = list(map(str, grade.values))
    if game.goal == "average":
        return {
            "average": values[0],
            "exact": exact[0],
            "best_average": best[0],
            "mistakes": mistakes,
        }
    if game.goal == "beat":
        fields = {"value": values[0], "exact": exact[0], "best": best[0], "mistakes": mistakes}
        return {"beat": {"score": grade.setting.beat, **fields}}
    return {
        "players": game.stage.players,
        "seats": values,
        **({"error_bound": grade.error_bound} if grade.error_bound else {"seats_exact": exact}),
        "best_seats": best,
        "costs": grade.costs,
        "seat_mistakes": mistakes,
    }
