"""Judge a keep by comparing it with best play.

Its *luck* is how much the throw changed the player's value, and its *loss* is how much the keep
then gave away.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from threes_away.advisor.ranking import Move, Ranking
from threes_away.advisor.table_source import TableSource
from threes_away.game.die import Faces
from threes_away.game.position import Position
from threes_away.logs.mistake_kinds import KindTally, kind_of


class Verdict(NamedTuple):
    """The move that a player made from a throw, and the best move."""

    position: Position
    dice: Faces
    made: Move
    best: Move
    luck: float
    had_choice: bool

    @property
    def kind(self) -> str | None:
        """The kind of mistake, or None if the keep loses nothing."""
        sizes = len(self.dice), len(self.made.keep), len(self.best.keep)
        return kind_of(*sizes) if self.made.loss > 0 else None


def judge(position: Position, ranking: Ranking, made: Move, source: TableSource) -> Verdict:
    """Compare the move that was `made` with the best one, and work out the luck of the throw."""
    luck = ranking.value - source.solved(position).value(position.state)
    best = made if made.keep == ranking.keep else ranking.best
    return Verdict(position, ranking.dice, made, best, luck, ranking.has_choice)


class Decision(NamedTuple):
    """One judged keep, with where it is in a log: its line, game, round and player.

    A long log has millions of these. So the judgement is a separate `Verdict`, which is shared by
    decisions that have the same position, throw and keep.
    """

    line: int
    game: str
    round: int
    player: str
    play_off: bool
    verdict: Verdict
    file: str | None = None

    def json_fields(self) -> dict[str, Any]:
        """Return the attributes that go into the JSON."""
        place = ("file", "line", "game", "round", "play_off", "player", "seat", "beat", "held_by")
        names = (*place[self.file is None :], "score", "dice", "kept", "best", "loss", "luck")
        found = {name: getattr(self, name) for name in names}
        where_known = {"aside": self.aside, "kind": self.kind}
        return found | {name: each for name, each in where_known.items() if each is not None}

    @property
    def seat(self) -> int:
        return self.verdict.position.standing.seat

    @property
    def beat(self) -> int | None:
        return self.verdict.position.beat

    @property
    def held_by(self) -> int:
        return self.verdict.position.standing.held_by

    @property
    def score(self) -> int | None:
        return self.verdict.position.turn.score_at(self.verdict.position.state)

    @property
    def aside(self) -> Faces | None:
        return self.verdict.position.state.aside

    @property
    def dice(self) -> Faces:
        return self.verdict.dice

    @property
    def kept(self) -> Faces:
        return self.verdict.made.keep

    @property
    def best(self) -> Faces:
        return self.verdict.best.keep

    @property
    def loss(self) -> float:
        return self.verdict.made.loss

    @property
    def luck(self) -> float:
        return self.verdict.luck

    @property
    def kind(self) -> str | None:
        return self.verdict.kind


@dataclass
class Tally:
    """One player's total loss, luck and mistakes over some throws."""

    loss: float = 0.0
    luck: float = 0.0
    decisions: int = 0  # the throws that left a choice
    mistakes: int = 0
    kinds: dict[str, KindTally] = field(default_factory=dict)

    def add(self, verdict: Verdict) -> None:
        """Add one judged throw to the totals."""
        self.loss += verdict.made.loss
        self.luck += verdict.luck
        self.decisions += verdict.had_choice
        if kind := verdict.kind:
            self.mistakes += 1
            alike = self.kinds.setdefault(kind, KindTally())
            alike.count += 1
            alike.loss += verdict.made.loss

    @property
    def loss_each(self) -> float:
        """The player's average loss per decision, counting only throws that left a choice."""
        return self.loss / max(self.decisions, 1)
