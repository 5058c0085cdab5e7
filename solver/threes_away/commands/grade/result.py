"""A strategy's grades."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from threes_away.errors import counted, printable
from threes_away.game.game import seat_text
from threes_away.game.goal import AVERAGE, WIN, Goal
from threes_away.game.notation import keep_shown
from threes_away.game.position import Position, Problem
from threes_away.game.rules import Rules
from threes_away.game.scores import Scores
from threes_away.players.grading import SeatGrades
from threes_away.players.mistakes import Mistake, SeatMistake, costliest
from threes_away.render import formatting
from threes_away.render.descriptions import (
    Lines,
    aside_text,
    goal_text,
    loss_text,
    rules_text,
    value_text,
)
from threes_away.render.result import Result, Row
from threes_away.render.score_table import scores_in_brief

MISTAKES_SHOWN, SHOWN_FOR_A_SEAT = 5, 2
Interval = tuple[float, float]


@dataclass(frozen=True, kw_only=True)
class GoalGrade:
    """The grade for one turn's goal."""

    value: float
    exact: Fraction | None = None
    error_bound: float | None = None
    interval: Interval | None = None
    best: float
    mistakes: list[Mistake]
    _position: Position = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class BeatGrade(GoalGrade):
    """The grade against one score."""

    score: int


@dataclass(frozen=True, repr=False, kw_only=True)
class AtTheTable:
    """A strategy's chance of the pot in each seat, against perfect players."""

    players: int | None = None
    seats: list[float] | None = None
    seats_exact: list[Fraction] | None = None
    seat_intervals: list[Interval] | None = None
    error_bound: float | None = None
    best_seats: list[float] | None = None
    costs: list[float] | None = None
    seat_mistakes: list[SeatMistake] | None = None  # the costliest of all seats
    mistakes_by_seat: list[list[SeatMistake]] | None = None

    def seat_rows(self) -> list[Row]:
        """A row for each seat."""
        seats = zip(self.seats or [], self.best_seats or [], self.costs or [], strict=True)
        return [
            {"seat": seat, "value": value, "best": best, "cost": cost}
            for seat, (value, best, cost) in enumerate(seats, 1)
        ]

    def seat_cells(self, name: str) -> list[list[str]]:
        """The seats' rows as text, under a header."""
        cells = [["Seat", name, "Best play", "Cost"]]
        for row in self.seat_rows():
            chances = value_text(WIN, row["value"]), value_text(WIN, row["best"])
            cells.append([str(row["seat"]), *chances, loss_text(WIN, row["cost"])])
        if self.seat_intervals:
            spans = ["Interval", *(_span(WIN, each) for each in self.seat_intervals)]
            cells = [[*row, span] for row, span in zip(cells, spans, strict=True)]
        return cells


def table_fields(grades: SeatGrades) -> dict[str, Any]:
    """The fields of `AtTheTable`."""
    return {
        "players": len(grades.values),
        "seats": list(map(float, grades.values)),
        "seats_exact": None if grades.error_bound else grades.values,
        "error_bound": grades.error_bound or None,
        "best_seats": list(map(float, grades.best)),
        "costs": grades.costs,
        "seat_mistakes": costliest(each for seat in grades.mistakes for each in seat),
        "mistakes_by_seat": grades.mistakes,
    }


@dataclass(frozen=True, repr=False, kw_only=True)
class Grade(AtTheTable, Result):
    """A strategy's average score, its chance against one score, and its chance of the pot."""

    strategy: str
    average: float | None = None  # unless another goal is asked, or a policy has no rows for it
    exact: Fraction | None = None
    scores: Scores | None = None  # the chance of each score, unless the grade is an estimate
    interval: Interval | None = None  # for a bot that hides its chance
    confidence: float | None = None  # of each interval
    best_average: float | None = None
    mistakes: list[Mistake] | None = None
    beat: BeatGrade | None = None
    payoff: GoalGrade | None = None
    rules: Rules
    _problem: Problem  # of the seats

    def _asked_for(self) -> dict[str, GoalGrade]:
        """Those of `beat` and `payoff` that it has."""
        both = {"beat": self.beat, "payoff": self.payoff}
        return {name: each for name, each in both.items() if each}

    def about(self) -> Lines:
        about = [
            ("Strategy", printable(self.strategy)),
            ("Rules", rules_text(self.rules, self._problem.goal)),
        ]
        if self.confidence:
            sure = f"each interval is {self.confidence:.1%} sure"
            about.append(("Estimate", f"the strategy hides its chance, so it was sampled; {sure}"))
        return about

    def _problem_answered(self) -> Problem:
        return self._problem

    def rows(self) -> list[Row]:
        alone = []
        if self.average is not None and self.best_average is not None:
            alone.append(("average", self.average, self.best_average))
        alone += [(name, each.value, each.best) for name, each in self._asked_for().items()]
        rows: list[Row] = [
            {"goal": goal, "seat": None, "value": value, "best": best, "cost": abs(best - value)}
            for goal, value, best in alone
        ]
        rows += [{"goal": self._problem.goal.name, **row} for row in self.seat_rows()]
        if self.confidence:
            asked = [each.interval for each in self._asked_for().values()]
            spans = filter(None, [self.interval, *asked, *(self.seat_intervals or [])])
            for row, span in zip(rows, spans, strict=True):
                row["low"], row["high"] = span
        return rows

    def text(self) -> str:
        parts = [formatting.labelled(self.about())]
        if self.average is not None and self.best_average is not None:
            parts += [
                self._line("Average score", AVERAGE, self.average, self, self.best_average),
                scores_in_brief(self.scores) if self.scores else "",
                self._mistakes_text(AVERAGE, (self.mistakes or [])[:MISTAKES_SHOWN]),
            ]
        for name, each in self._asked_for().items():
            goal, label = each._position.goal, f"Against {each._position.beat}, throwing last"
            label = label if name == "beat" else f"For {goal_text(each._position)}"
            parts += [
                self._line(label, goal, each.value, each, each.best),
                self._mistakes_text(goal, each.mistakes[:MISTAKES_SHOWN]),
            ]
        if self.players:
            within = formatting.exactness(None, 0 if self.confidence else self.error_bound or 0)
            by_seat = self.mistakes_by_seat or []
            prize = "Chance of the pot" if self._problem.goal == WIN else "Share of the match"
            title = f"{prize} among {self.players}, against perfect players{within}:"
            parts += [
                formatting.styled(title, "bold"),
                formatting.columns(self.seat_cells("Strategy"), left=0),
                self._mistakes_text(WIN, [m for seat in by_seat for m in seat[:SHOWN_FOR_A_SEAT]]),
            ]
        return formatting.paragraphs(*parts)

    def _line(
        self, label: str, goal: Goal, value: float, graded: "Grade | GoalGrade", best: float
    ) -> str:
        line = formatting.styled(f"{label}: {value_text(goal, value)}", "bold")
        precision = formatting.exactness(graded.exact, graded.error_bound or 0)
        if graded.interval:
            precision = f" (estimated: {_span(goal, graded.interval)})"
        return f"{line}{precision}; the best possible is {value_text(goal, best)}."

    def _mistakes_text(self, goal: Goal, mistakes: Sequence[Mistake]) -> str:
        rows = [["Costliest mistakes", "Throws like", "Keeps", "Best", "How often", "Loss", "Cost"]]
        for mistake in mistakes:
            dice = map(keep_shown, (mistake.dice, mistake.kept, mistake.best))
            numbers = (loss_text(goal, each) for each in (mistake.loss, mistake.cost))
            often = formatting.percent(mistake.frequency, 2)
            rows.append([mistake_place(mistake, self.players or 1), *dice, often, *numbers])
        return formatting.columns(rows, left=4) if mistakes else ""


def _span(goal: Goal, interval: Interval) -> str:
    return " to ".join(value_text(goal, end) for end in interval)


def mistake_place(mistake: Mistake, players: int) -> str:
    """seat 2 of 4, 5 to beat, 1 point aside."""
    points = counted(mistake.score or 0, "point")
    aside = f"{points if mistake.aside is None else aside_text(None, mistake.aside)} aside"
    if not isinstance(mistake, SeatMistake):
        return aside
    place = seat_text(mistake.seat, players, mistake.beat, mistake.held_by)
    return f"{place}, {aside}"
