"""The chart as a result, and as a document."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from threes_away.commands.chart.panels import WHOLE, Axis, Panel
from threes_away.game.die import Faces
from threes_away.game.exact import Number
from threes_away.game.game import Standing
from threes_away.game.match import is_match
from threes_away.game.notation import spaced
from threes_away.game.position import Position
from threes_away.game.rules import Rules
from threes_away.render.descriptions import Lines, place_lines, rules_text
from threes_away.render.document import Document
from threes_away.render.result import Result, Row, jsonable


class ChartSituation(NamedTuple):
    """A standing as the chart's JSON has it."""

    seat: int
    beat: int | None
    held_by: int


def situation_of(standing: Standing) -> ChartSituation:
    """A match's seat is in the chart's title, so it has none here."""
    return ChartSituation(1 if standing.totals else standing.seat, standing.beat, standing.held_by)


@dataclass(frozen=True)
class ChartRow:
    """`keep[n]` is how many of these spares to keep at n. The last entry holds from there on."""

    spares: list[Faces]
    keep: list[int]


@dataclass(frozen=True)
class ChartException:
    """A position in which the rows do not hold."""

    seat: int
    beat: int | None
    held_by: int
    score: int
    dice: Faces
    keep: Faces
    skipped: bool


@dataclass(frozen=True)
class ChartPanel:
    """The rows for some standings, each a [seat, beat, held_by]."""

    situations: list[ChartSituation]
    axis: Axis  # what `keep` is indexed by
    rows: list[ChartRow]
    exceptions: list[ChartException]
    skips: list[ChartRow] | None = None  # whole throws in place of spares, and 1 for a skip


class _Rows(list[ChartRow]):
    """A list that can be called, since `rows` is both a JSON key and every result's method."""

    def __init__(self, panels: list[ChartPanel]) -> None:
        super().__init__(panels[0].rows if len(panels) == 1 else [])
        self._panels = panels

    def __call__(self) -> list[Row]:
        return [
            {"panel": number, "spares": spaced(spares), "axis": panel.axis, "at": at, "keep": keep}
            for number, panel in enumerate(self._panels, 1)
            for row in panel.rows
            for spares in row.spares
            for at, keep in enumerate(row.keep)
        ]


@dataclass(frozen=True, repr=False, kw_only=True)
class Chart(Result):
    """All of best play. With one panel, it has that panel's fields as its own."""

    goal: str
    axis: Axis | None = None
    exceptions: list[ChartException] | None = None
    skips: list[ChartRow] | None = None
    panels: list[ChartPanel] | None = None
    values: dict[int, list[Number]]  # by dice left, then along the first panel's axis
    rules: Rules
    _panels: list[ChartPanel]
    _position: Position
    _document: Document

    @property
    def rows(self) -> _Rows:
        """The JSON's `rows`, and when it is called, plain rows as for any other result."""
        return _Rows(self._panels)

    def to_json(self) -> dict[str, object]:
        rows = {} if self.panels else {"rows": jsonable(list(self.rows))}
        return {"goal": self.goal, **rows, **super().to_json()}

    def about(self) -> Lines:
        goal, game = self._position.goal, self._position.game
        return [
            ("Goal", goal.describe(game)),
            *(place_lines(self._position) if is_match(self._position.game) else []),
            ("Rules", rules_text(self.rules, goal)),
        ]

    def text(self) -> str:
        return self._document.text()

    def _repr_html_(self) -> str:
        return self._document.html_body()


def chart_panel(panel: Panel) -> ChartPanel:
    """A panel with like rows together. A cell that cannot be met repeats its neighbour."""
    known = defaultdict[Faces, dict[int, int]](dict)
    for (spares, at), count in panel.kept.items():
        known[spares][at] = count
    alike = defaultdict[tuple[int, ...], list[Faces]](list)
    for spares in sorted(filter(None, known), key=lambda each: (len(each), each)):
        keep = [known[spares][min(known[spares])]]
        for at in range(1, max(known[spares]) + 1):
            keep.append(known[spares].get(at, keep[-1]))
        while keep[1:] and keep[-1] == keep[-2]:
            keep.pop()
        alike[spares[0] == WHOLE, len(spares), *keep].append(spares)
    rows = [ChartRow(sets, keep) for (whole, _, *keep), sets in alike.items() if not whole]
    skips = [
        ChartRow([each[1:] for each in sets], keep)
        for (whole, _, *keep), sets in alike.items()
        if whole and any(keep)
    ]
    exceptions = [
        ChartException(*situation_of(e.standing), e.state.points, e.throw, e.keep, e.state.skipped)
        for e in panel.exceptions
    ]
    return ChartPanel(
        list(map(situation_of, panel.standings)), panel.axis, rows, exceptions, skips or None
    )
