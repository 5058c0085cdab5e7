"""The review of a log."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from threes_away.coach.log import plain_name
from threes_away.coach.review import Decision, Record
from threes_away.model.goal import Goal, PotGoal
from threes_away.model.notation import spaced
from threes_away.model.rules import Rules
from threes_away.show import words
from threes_away.show.result import Result, Row, jsonable, row_of
from threes_away.show.wording import Lines, loss_text, rules_text, situation_text


@dataclass(frozen=True, repr=False, kw_only=True)
class Review(Result):
    """Each player's skill and luck, and every throw judged, the worst first."""

    goal: str
    rules: Rules
    games: int
    unfinished: list[str]
    players: dict[str, Record]
    decisions: list[Decision]
    _goal: PotGoal
    _worst: int

    def about(self) -> Lines:
        about = [
            ("Loss", f"what the keeps gave away against best play, in {self._goal.unit}"),
            ("Luck", "what the player's own throws gave or took, in the same unit"),
            ("Rules", rules_text(self.rules)),
        ]
        if self.unfinished:
            about.append(("Unfinished", "game " + ", ".join(self.unfinished[:10])))
        return about

    def rows(self) -> list[Row]:
        return [row_of(vars(record)) for record in self.players.values()]

    def text(self) -> str:
        goal = self._goal
        rows = [["Player", "Loss", "Mistakes", "Decisions", "Loss each", "Luck", "Pots", "Antes"]]
        for record in sorted(self.players.values(), key=lambda record: record.loss):
            luck = ("+" if record.luck > 0 else "") + loss_text(goal, record.luck)
            counts = str(record.mistakes), str(record.decisions), mean_loss_text(goal, record)
            loss = loss_text(goal, record.loss)
            rows.append([record.name, loss, *counts, luck, str(record.pots), f"{record.antes:+}"])
        mistakes = mistakes_text(goal, self.decisions, self._worst)
        throws = words.counted(len(self.decisions), "throw")
        return words.paragraphs(
            words.styled(f"{words.counted(self.games, 'game')}, {throws}.", "bold"),
            words.columns(rows),
            words.labelled(self.about()),
            words.styled("The worst decisions." if mistakes else "Nobody made a mistake.", "bold"),
            mistakes,
        )

    def json_chunks(self) -> Iterator[str]:
        """A decision at a time, since a log can have millions."""
        yield json.dumps(replace(self, decisions=[]).to_json()).removesuffix("]}")
        for number, decision in enumerate(self.decisions):
            yield (", " if number else "") + json.dumps(jsonable(decision))
        yield "]}\n"


def mean_loss_text(goal: Goal, record: Record) -> str:
    """The loss for each decision."""
    return loss_text(goal, record.loss / max(record.decisions, 1))


def mistakes_text(goal: Goal, decisions: Iterable[Decision], most: int) -> str:
    """The worst decisions, or nothing if there is no mistake."""
    worst = sorted((each for each in decisions if each.loss > 0), key=lambda e: -e.loss)[:most]
    rows = [["Line", "Player", "Position", "Aside", "Throw", "Kept", "Best", "Loss"]]
    for each in worst:
        position = each.verdict.position
        where = situation_text(position.situation, position.round.players)
        place = [str(each.line), each.player, f"game {plain_name(each.game)}, {where}"]
        keeps = map(spaced, (each.dice, each.kept, each.best))
        rows.append([*place, str(each.score), *keeps, loss_text(goal, each.loss)])
    return words.columns(rows, left=7) if worst else ""
