"""A review as text and as JSON."""

import json
from collections.abc import Iterable, Iterator

from threes_away.coach.log import plain_name
from threes_away.coach.review import Decision, Record, Review
from threes_away.game.dice import spaced
from threes_away.game.rules import Goal
from threes_away.show import words

UNITS = {"win": "points of chance of the pot", "money": "antes"}


def mean_loss_text(goal: Goal, record: Record) -> str:
    """The loss for each decision."""
    return words.loss_text(goal, record.loss / max(record.decisions, 1))


def mistakes_text(goal: Goal, decisions: Iterable[Decision], most: int) -> str:
    """The worst decisions, or nothing if there is no mistake."""
    mistakes = (decision for decision in decisions if decision.verdict.made.loss > 0)
    worst = sorted(mistakes, key=lambda decision: -decision.verdict.made.loss)[:most]
    rows = [["Line", "Player", "Position", "Aside", "Throw", "Kept", "Best", "Loss"]]
    for line, game, _, player, (setting, score, dice, made, best, _, _) in worst:
        where = words.situation_text(setting.situation, setting.game.stage.players)
        keeps = map(spaced, (dice, made.keep, best.keep))
        loss = words.loss_text(goal, made.loss)
        rows.append(
            [str(line), player, f"game {plain_name(game)}, {where}", str(score), *keeps, loss]
        )
    return words.columns(rows, left=7) if worst else ""


def review_text(review: Review, most: int) -> str:
    """Each player's skill and luck, then the worst decisions."""
    goal = review.goal
    rows = [["Player", "Loss", "Mistakes", "Decisions", "Loss each", "Luck", "Pots", "Antes"]]
    for record in sorted(review.records.values(), key=lambda record: record.loss):
        luck = ("+" if record.luck > 0 else "") + words.loss_text(goal, record.luck)
        counts = str(record.mistakes), str(record.decisions), mean_loss_text(goal, record)
        loss = words.loss_text(goal, record.loss)
        rows.append([record.name, loss, *counts, luck, str(record.pots), f"{record.antes:+}"])
    about = [
        ("Loss", f"what the keeps gave away against best play, in {UNITS[goal]}"),
        ("Luck", "what the player's own throws gave or took, in the same unit"),
        ("Rules", words.rules_text(review.rules)),
    ]
    if review.unfinished:
        about.append(("Unfinished", "game " + ", ".join(review.unfinished[:10])))
    mistakes = mistakes_text(goal, review.decisions, most)
    title = (
        f"{words.counted(review.games, 'game')}, {words.counted(len(review.decisions), 'throw')}."
    )
    return words.paragraphs(
        words.styled(title, "bold"),
        words.columns(rows),
        words.labelled(about),
        words.styled("The worst decisions." if mistakes else "Nobody made a mistake.", "bold"),
        mistakes,
    )


def review_json(review: Review) -> Iterator[str]:
    """One object, a decision at a time, since a log can have millions."""
    players = {record.name: vars(record) for record in review.records.values()}
    head = {
        "goal": review.goal,
        "rules": vars(review.rules),
        "games": review.games,
        "unfinished": review.unfinished,
        "players": players,
    }
    yield json.dumps(head)[:-1] + ', "decisions": ['
    for number, (*place, (setting, score, dice, made, best, luck, _)) in enumerate(
        review.decisions
    ):
        fields = dict(zip(Decision._fields, place, strict=False)) | setting.situation._asdict()
        fields |= {"score": score, "dice": dice, "kept": made.keep, "best": best.keep}
        yield (", " if number else "") + json.dumps(fields | {"loss": made.loss, "luck": luck})
    yield "]}\n"
