"""The odds of a turn."""

from dataclasses import dataclass
from fractions import Fraction

from threes_away.game.goal import AVERAGE
from threes_away.game.position import Position
from threes_away.game.rules import Rules
from threes_away.game.scores import Scores
from threes_away.show import words
from threes_away.show.result import Result, Row
from threes_away.show.wording import Lines, position_lines, value_text


@dataclass(frozen=True, repr=False, kw_only=True)
class Odds(Result):
    """A position's value, and the chance of each way for best play to end."""

    goal: str
    value: float
    exact: Fraction | None = None
    error_bound: float | None = None
    scores: Scores
    mean: float | None  # of the scores that count
    rules: Rules
    _position: Position
    _in_fractions: bool  # whether the text shows them

    def about(self) -> Lines:
        goal = self._position.goal
        exactness = words.exactness(self.exact, self.error_bound or 0)
        more = [(goal.value_name, value_text(goal, self.value) + exactness)]
        if self.mean is not None and (goal != AVERAGE or self._position.beat is not None):
            all_count = self.scores.at_most(self._position.limit) == 1
            among = "" if all_count else " among the scores that count"
            more.append(("Mean score", f"{self.mean:.4f}{among}"))
        return position_lines(self._position, *more)

    def rows(self) -> list[Row]:
        return score_rows(self.scores)

    def text(self) -> str:
        state = self._position.state
        title = f"Best play with {words.counted(state.left, 'die')} to throw"
        title += " after a skip" * state.skipped
        title += f" and a score of {state.points} so far." if state.points else "."
        return words.paragraphs(
            words.styled(title, "bold"),
            words.labelled(self.about()),
            scores_text(self.scores, self._in_fractions),
        )


def score_rows(scores: Scores) -> list[Row]:
    """A row for each outcome."""
    return [
        {
            "score": outcome,
            "chance": float(chance),
            "at_most": float(scores.at_most(outcome)) if isinstance(outcome, int) else None,
            "exact": words.fraction(chance),
        }
        for outcome, chance in scores.items()
    ]


def scores_text(scores: Scores, in_fractions: bool = False) -> str:
    """Each outcome's chance, with a bar or its fraction."""
    rows, likeliest = (
        [["Score", "Chance", "At most", "Exactly" * in_fractions]],
        max(scores.values()),
    )
    for outcome, chance in scores.items():
        total = words.percent(scores.at_most(outcome), 2) if isinstance(outcome, int) else ""
        bar = words.fraction(chance) if in_fractions else words.bar(float(chance / likeliest))
        rows.append([str(outcome), words.percent(chance, 2), total, bar])
    return words.columns(rows, left=0, last_left=True)
