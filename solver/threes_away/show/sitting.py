"""How a sitting at the terminal went."""

from dataclasses import dataclass
from fractions import Fraction

from threes_away.coach.review import Decision, Record
from threes_away.model.goal import PotGoal
from threes_away.model.rules import Rules
from threes_away.show import words
from threes_away.show.result import Result, Row
from threes_away.show.review import mean_loss_text, mistakes_text
from threes_away.show.wording import Lines, rules_text


@dataclass(frozen=True, repr=False, kw_only=True)
class Sitting(Result):
    """The games that were finished, everyone's balance, and the person's decisions."""

    goal: str
    rules: Rules
    seed: int
    games: int
    balances: dict[str, Fraction | int]
    decisions: list[Decision]
    log: str | None
    _goal: PotGoal
    _record: Record

    def about(self) -> Lines:
        goal, rules = self._goal.describe(), rules_text(self.rules)
        return [("Goal", goal), ("Rules", rules), ("Seed", str(self.seed))]

    def rows(self) -> list[Row]:
        return [{"name": name, "antes": float(antes)} for name, antes in self.balances.items()]

    def text(self) -> str:
        record = self._record
        summary = (
            f"{words.counted(record.decisions, 'decision')}, "
            f"{words.counted(record.mistakes, 'mistake')}. "
            f"Mean loss per decision: {mean_loss_text(self._goal, record)}. "
            f"Balance: {words.signed(self.balances[record.name])}."
        )
        saved = f"The log is in {self.log}; `threes review` reads it." if self.log else ""
        mistakes = mistakes_text(self._goal, self.decisions, 5)
        return words.paragraphs(words.styled(summary, "bold"), mistakes, saved)
