"""What each seat is worth."""

from dataclasses import dataclass
from fractions import Fraction

from threes_away.game.position import Position
from threes_away.game.rules import Rules
from threes_away.show import words
from threes_away.show.result import Result, Row, row_of
from threes_away.show.wording import (
    Lines,
    goal_text,
    match_lines,
    round_notes,
    rules_text,
    value_text,
)


@dataclass(frozen=True, repr=False, kw_only=True)
class Seats(Result):
    """What a round is worth. For goal `money` the seats are net of their share of the pot."""

    goal: str
    seats: list[float]
    exact: list[Fraction] | None = None
    outsider: float | None = None
    first_stands_on: list[float]  # for each final score
    replay: float
    play_off: float
    error_bound: float | None = None
    gain: float | None = None  # the most that a seat gains by deviating, if play does not settle
    rules: Rules
    _position: Position

    def about(self) -> Lines:
        replay, play_off = words.percent(self.replay, 2), words.percent(self.play_off, 2)
        about = [
            ("Goal", goal_text(self._position)),
            ("Replays", f"all play again after {replay} of rounds; a play-off follows {play_off}"),
            ("Rules", rules_text(self.rules, self._position.goal)),
        ]
        about[1:2] = match_lines(self._position.goal) or about[1:2]
        if self.error_bound and not self._position.problem.is_exact:
            about.append(("Error", f"at most {words.rounded_up(self.error_bound)}"))
        if self.gain is not None:
            gain = (
                f"no seat adds more than {words.rounded_up(self.gain)} to its chance by deviating"
            )
            about.append(("Unsettled", f"no equilibrium was found, but {gain}"))
        return about

    def rows(self) -> list[Row]:
        return [
            row_of({"seat": seat + 1, "value": value, "exact": self.exact and self.exact[seat]})
            for seat, value in enumerate(self.seats)
        ]

    def text(self) -> str:
        goal = self._position.goal
        name = goal.value_name if goal.is_chance else "Net antes"
        rows = [["Seat", name, "Exactly" if self.exact else ""]]
        rows += [
            [str(r["seat"]), value_text(goal, r["value"]), r["exact"] or ""] for r in self.rows()
        ]
        if self.outsider is not None:
            rows.append(["out", value_text(goal, self.outsider), ""])
        title = ", ".join([f"{len(self.seats)} players", *round_notes(self._position)])
        return words.paragraphs(
            words.styled(f"What each seat is worth: {title}.", "bold"),
            words.columns(rows, left=0, last_left=True),
            words.labelled(self.about()),
            words.styled("What each final score is worth to the first player.", "bold"),
            self._scores_text(),
        )

    def _scores_text(self) -> str:
        goal, turn = self._position.goal, self._position.turn
        rows = [["Score", goal.value_name, ""]]
        least, most = min(0, *self.first_stands_on), max(self.first_stands_on)
        for score in turn.possible_points(turn.dice):
            value = self.first_stands_on[score]
            bar = words.bar((value - least) / (most - least))
            rows.append([str(score), value_text(goal, value), bar])
        alike = 1
        while alike < len(rows) - 1 and rows[-1 - alike][1] == rows[-1][1]:
            alike += 1
        if alike > 1:
            rows[-alike:] = [[f"{rows[-alike][0]}+", *rows[-alike][1:]]]
        return words.columns(rows, left=0, last_left=True)
