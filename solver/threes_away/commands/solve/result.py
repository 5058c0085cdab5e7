"""The solution for any payoff and die."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from threes_away.advisor.advice import Advice
from threes_away.advisor.dice_aside import with_throw
from threes_away.errors import InputError, counted, whole_number
from threes_away.game.die import Die
from threes_away.game.notation import Dice, spaced
from threes_away.game.pay_table import PayTable
from threes_away.game.points_turn import PointsTurn
from threes_away.game.position import Position
from threes_away.game.rules import Rules
from threes_away.game.scores import Scores
from threes_away.game.solution import SolvedTurn
from threes_away.game.turn import State
from threes_away.render import formatting
from threes_away.render.descriptions import Lines, position_lines
from threes_away.render.result import Result, Row, jsonable
from threes_away.render.score_table import score_rows, scores_text

GRID_POINTS, GRID_DICE = 16, 8  # the most of V that the text shows
LONGEST_FRACTION = 200  # in the text, as characters


@dataclass(frozen=True, repr=False, kw_only=True)
class Solved(Result):
    """Best play for one turn: its value, where it ends, the value of every state, and advice."""

    goal: str
    value: float
    exact: Fraction
    scores: Scores | None = None  # these five are left out at a large size
    mean: float | None = None
    variance: float | None = None
    mean_exact: Fraction | None = None
    variance_exact: Fraction | None = None
    pay_variance: float | None = None  # for a pay table
    pay_variance_exact: Fraction | None = None
    by_dice: list[Fraction] | None = None  # for `lowest` and `highest`: with 1, 2, ... dice
    die: Die
    rules: Rules
    _position: Position
    _solved: SolvedTurn

    @cached_property
    def values(self) -> dict[int, dict[Any, Fraction]]:
        """V, by dice left and then by the points aside, or under a scoring the dice, as in "1 4".

        With no scores it is empty.
        """
        turn = self._position.turn
        return {
            level.left: {
                state.points if state.aside is None else spaced(state.aside): self._value(state)
                for state in turn.live_states(level, turn.worst)
            }
            for level in turn.levels
            if self.scores and not level.skipped
        }

    def _value(self, state: State) -> Fraction:
        return self._solved.exact(state) or Fraction(0)

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | ({"values": jsonable(self.values)} if self.values else {})

    def value_at(self, left: int, points: int) -> Fraction:
        """V(dice left, points aside): the value before that throw."""
        turn, goal = self._position.turn, self._position.goal
        if not isinstance(turn, PointsTurn):
            raise InputError("under a scoring the dice themselves matter: look them up in .values")
        left = whole_number("the dice left", left, 0, turn.dice)
        most = turn.most * (turn.dice - left)
        points = whole_number(f"the points aside with {counted(left, 'die')} left", points, 0, most)
        if isinstance(goal, PayTable):
            for score in (points + more for more in turn.possible_points(left)):
                if goal.pays[score] is None:
                    raise InputError(f"that could end on {score}, for which the payoff fails")
        return self._value(State(left, points))

    def advise(
        self,
        dice: Dice,
        *,
        kept: Dice | None = None,
        score: int | None = None,
        skipped: bool = False,
    ) -> Advice:
        """The best keep from `dice`, with `kept` or their `score` already set aside."""
        position, throw = with_throw(self._position, dice, kept, score, skipped)
        return Advice(position, self._solved, throw)

    def about(self) -> Lines:
        more = [(self._position.goal.value_name, _number(self.exact))]
        if self.pay_variance_exact is not None:
            more.append(("Pay variance", _number(self.pay_variance_exact)))
        if not self.scores:
            more.append(("Scores", "left out at this size"))
        elif self.scores.mean is not None and self.scores.variance is not None:
            among = " (moons apart)" if self.scores.get("moon") else ""
            if self.goal == PayTable.name:
                more.append(("Mean score", _number(self.scores.mean) + among))
            label = "Score variance" if self.goal == PayTable.name else "Variance"
            more.append((label, _number(self.scores.variance)))
        return position_lines(self._position, *more)

    def rows(self) -> list[Row]:
        if self.scores:
            return score_rows(self.scores)
        return [{"dice": n, "value": float(each)} for n, each in enumerate(self.by_dice or [], 1)]

    def text(self) -> str:
        scores = scores_text(self.scores, self.rules) if self.scores else ""
        return formatting.paragraphs(formatting.labelled(self.about()), scores, self._values_text())

    def _values_text(self) -> str:
        if self.by_dice:
            rows = [[str(n), f"{float(value):.6f}"] for n, value in enumerate(self.by_dice, 1)]
            rows = formatting.without_repeats(rows)
            title = "What the dice left add, whatever the points aside."
            table = formatting.columns([["Dice", "Average"], *rows], left=0)
            return formatting.paragraphs(formatting.styled(title, "bold"), table)
        if self.rules.scoring:
            return "The JSON has the value of every hand aside."
        lefts = sorted(self.values)[:GRID_DICE]
        asides = sorted({points for left in lefts for points in self.values[left]})
        rows = [["Points aside", *(counted(left, "die") for left in lefts)]]
        for points in asides[:GRID_POINTS]:
            cells = (self.values[left].get(points) for left in lefts)
            rows.append([str(points), *("" if v is None else f"{float(v):.4f}" for v in cells)])
        cut = len(asides) > GRID_POINTS or len(self.values) > GRID_DICE
        return formatting.paragraphs(
            formatting.styled("The value with the dice left, before they are thrown.", "bold"),
            formatting.columns(rows, left=0)
            + ("\n... and more, which the JSON has" if cut else ""),
        )


def _number(value: Fraction) -> str:
    fraction = formatting.fraction(value)
    exactly = f"exactly {fraction}" if len(fraction) <= LONGEST_FRACTION else "exact in the JSON"
    return f"{float(value):.6f} ({exactly})"
