"""plot()"""

from typing import Literal, Unpack, get_args

from threes_away.advisor.question import Facts, position_of
from threes_away.advisor.table_source import Path, Shelf
from threes_away.api.arguments import picture_path, pot_game, public
from threes_away.api.chart import EXAMPLE_BEAT, chart_at
from threes_away.api.seats import seats_at
from threes_away.errors import InputError, quoted
from threes_away.game.rules import STANDARD, Rules
from threes_away.progress import note_unused
from threes_away.show import plots
from threes_away.show.printing import figure_of
from threes_away.solvers.turn.turns import quick_endings

Kind = Literal["scores", "targets", "seats", "policy"]
KINDS = get_args(Kind)


@public
def plot(
    kind: Kind,
    *,
    out: Path | None = None,
    rules: Rules = STANDARD,
    tables: Path | None = None,
    **facts: Unpack[Facts],
) -> plots.Plot:
    """Draw the scores, the targets, the seats or the policy. `out` is a .png or an .svg.

    >>> plot("scores", beat=5, out="scores.svg")
    Wrote scores.svg
    """
    if kind not in KINDS:
        raise InputError(f"{quoted(kind)} is no kind of plot: use {', '.join(KINDS)}")
    path, shelf = picture_path("out", out), Shelf(tables)
    if kind == "seats":
        position = pot_game(rules, facts)
        note_unused(facts, ["seat", "beat", "held_by", "tied"], "this plot shows every seat")
        figure = plots.seats(position, seats_at(position, shelf))
    elif kind == "targets":
        position = position_of(rules, beat=0, tie_value=facts.get("tie_value"))
        idle = [name for name, value in facts.items() if name != "tie_value" and value != "beat"]
        note_unused(facts, idle, "this plot shows goal beat against every score")
        figure = plots.targets(position, shelf.solution(position.problem))
    elif kind == "policy":
        if facts.get("goal") == "beat" and facts.get("beat") is None:
            facts["beat"] = EXAMPLE_BEAT
        position = position_of(rules, **facts)
        figure = figure_of(chart_at(position, [position.situation], shelf)._document)
    else:
        position = position_of(rules, **facts)
        figure = plots.scores(position, quick_endings(shelf.best_play(), position))
    if path:
        plots.save(figure, path)
    return plots.Plot(
        written=[path] if path else [], rules=rules, _goal=position.goal, _figure=figure
    )
