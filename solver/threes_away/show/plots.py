"""Plots. Colours are from the Okabe-Ito palette, which suits colour-blind readers."""

from io import BytesIO
from itertools import takewhile
from textwrap import fill

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter

from threes_away.coach.odds import Odds, Seats
from threes_away.files import write_whole
from threes_away.game.dice import Faces, spaced
from threes_away.game.position import Setting
from threes_away.game.rules import points_of
from threes_away.game.turn import (
    live_points,
    lowest_first,
    possible_points,
    state_count,
    throws_of,
    turn_ways,
)
from threes_away.lookup.advice import result_of
from threes_away.lookup.table import Table, TurnTable
from threes_away.show import words

BLUE, ORANGE, GREY = "#0072B2", "#E69F00", "#555555"
MAP_THROWS, MAP_POINTS, MAP_PANELS = 21, 10, 4
_STOP, _MORE, _LEAST, _BUST = range(4)
_KINDS = {
    BLUE: "all: stop here",
    ORANGE: "*: more than the zeros\nor the lowest die",
    "#dddddd": "just the zeros,\nor the lowest die",
    "#ffffff": "×: bust",
}


def save(figure: Figure, path: str) -> None:
    """Write a PNG or an SVG, as the name says."""
    buffer, kind = BytesIO(), path[-3:].lower()
    with matplotlib.rc_context({"svg.hashsalt": "threes"}):  # the same plot gives the same bytes
        figure.savefig(buffer, format=kind, dpi=130, metadata={"Date": None})
    write_whole(path, [buffer.getvalue()])


def scores(setting: Setting, odds: Odds) -> Figure:
    """The chance of each score."""
    figure = _figure("The chance of each score under best play", words.setting_lines(setting))
    axes = _axes(figure, "Final score", "Chance", percent=True)
    shown = {score: float(p) for score, p in odds.scores.items() if p > 1e-5}
    axes.bar(list(shown), list(shown.values()), color=BLUE)
    last = max(shown, default=-1)
    ticks = {score: str(score) for score in range(0, last + 1, 1 + last // 26)}
    for place, name in enumerate((name for name in odds.chances if isinstance(name, str)), 1):
        ticks[x := last + place * (2 + last // 12)] = str(name)
        axes.bar(x, float(odds.chances[name]), color=ORANGE, hatch="//", edgecolor="white")
    axes.set_xticks(list(ticks), list(ticks.values()))
    return figure


def targets(setting: Setting, table: Table) -> Figure:
    """The chance to beat and to tie each score."""
    about = [
        ("Goal", f"the best chance against that score, with a tie worth {table.game.tie_value}"),
        ("Rules", words.rules_text(setting.rules, "beat")),
    ]
    figure = _figure("The chance against each score to beat", about)
    axes = _axes(figure, "Score to beat", "Chance", percent=True)
    start, total = state_count(setting.rules) - 1, turn_ways(setting.rules.dice)
    chances = [[ways / total for ways in table.turn(each).ways(start)] for each in table.situations]
    beats, ties = np.array(chances).T
    shown = range(min(len(beats), int((beats + ties < 0.998).sum()) + 1))
    axes.bar(shown, beats[shown], color=BLUE, label="beat it")
    axes.bar(
        shown, ties[shown], 0.8, beats[shown], color=ORANGE, hatch="//", ec="white", label="tie"
    )
    axes.set_xlim(-0.7, len(shown) - 0.3)
    axes.legend(frameon=False, loc="upper left")
    return figure


def seats(setting: Setting, worth: Seats) -> Figure:
    """Each seat's worth, and each score's worth to the first player."""
    goal, players = setting.game.goal, len(worth.values)
    about = [("Goal", words.goal_text(setting)), ("Rules", words.rules_text(setting.rules, goal))]
    title = ", ".join([f"The pot game for {players} players", *words.stage_notes(setting)])
    figure, chance = _figure(title, about, width=10), goal == "win"
    left = _axes(figure, "Seat", "Chance of the pot" if chance else "Net antes", chance, (1, 2, 1))
    bars = left.bar(range(1, players + 1), worth.values, color=BLUE)
    left.axhline(1 / players if chance else 0, color=ORANGE, linestyle="--", label="an even share")
    if players <= 8:
        labels = [f"{value:.1%}" if chance else f"{value:+.3f}" for value in worth.values]
        left.bar_label(
            bars,
            labels,
            label_type="center" if chance else "edge",
            size=9,
            padding=0 if chance else 3,
            color="white" if chance else "black",
        )
    left.margins(y=0.15)
    left.legend(frameon=False, loc="upper left")
    label = "First player's chance of the pot" if chance else "First player's antes from then on"
    right = _axes(figure, "First player's score", label, chance, (1, 2, 2))
    shown = sorted(possible_points(setting.rules, setting.rules.dice))[:17]
    right.plot(shown, [worth.first_stands_on[score] for score in shown], "o-", color=BLUE)
    return figure


def policy(setting: Setting, turn: TurnTable) -> Figure:
    """How many dice to keep, for the throws near the line between stopping and throwing on."""
    rules = turn.rules
    lefts = range(min(rules.dice, MAP_PANELS + 1), min(rules.dice, 2) - 1, -1)
    asides = [live_points(rules, setting.limit, left)[:MAP_POINTS] for left in lefts]
    figure = _figure("How many dice to keep", words.setting_lines(setting), width=12, height=7.5)
    ratios = [len(points) + 1 for points in asides]
    panels = figure.subplots(1, len(lefts), width_ratios=ratios, squeeze=False)[0]
    for axes, left, points in zip(panels, lefts, asides, strict=True):
        throws = sorted(throws_of(left), key=lambda t: sum(points_of(rules, face) for face in t))
        cells = [[_cell(setting, turn, throw, aside) for aside in points] for throw in throws]
        easy = len(list(takewhile(lambda row: all(kind == _STOP for kind, _ in row), cells)))
        first = max(0, min(easy - 3, len(throws) - MAP_THROWS))
        throws, cells = throws[first : first + MAP_THROWS], cells[first : first + MAP_THROWS]
        kinds = [[kind for kind, _ in row] for row in cells]
        axes.pcolormesh(kinds, cmap=ListedColormap(list(_KINDS)), vmin=0, vmax=3, ec="white")
        for row, column in np.ndindex(len(throws), len(points)):
            kind, text = cells[row][column]
            ink = "white" if kind == _STOP else "black"
            axes.text(column + 0.5, row + 0.5, text, ha="center", va="center", color=ink, size=8)
        axes.set_xticks(np.arange(len(points)) + 0.5, map(str, points))
        axes.set_yticks(
            np.arange(len(throws)) + 0.5, [spaced(lowest_first(rules, t)) for t in throws]
        )
        axes.set(title=words.counted(left, "die"), xlabel="Points aside", ylim=(len(throws), 0))
    panels[0].set_ylabel("Throw")
    keys = [
        Patch(facecolor=colour, edgecolor=GREY, label=label) for colour, label in _KINDS.items()
    ]
    panels[-1].legend(handles=keys, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return figure


def _cell(setting: Setting, turn: TurnTable, throw: Faces, aside: int) -> tuple[int, str]:
    """A cell's kind and its text."""
    keep = turn.best(throw, aside)
    result = result_of(setting, len(throw), aside, keep)
    if result != "throw":
        return (_BUST, "×") if result == "bust" else (_STOP, "all")
    more = len(keep.faces) > max(1, keep.faces.count(turn.rules.zero_face))
    return (_MORE, f"{len(keep.faces)}*") if more else (_LEAST, str(len(keep.faces)))


def _figure(
    title: str, about: list[tuple[str, str]], width: float = 8, height: float = 4.6
) -> Figure:
    figure = Figure(figsize=(width, height), layout="constrained")
    figure.suptitle(title, weight="bold")
    caption = fill(" ".join(f"{label}: {text}." for label, text in about), int(15 * width))
    figure.supxlabel(caption, size=8, color=GREY)
    return figure


def _axes(
    figure: Figure, x: str, y: str, percent: bool, place: tuple[int, int, int] = (1, 1, 1)
) -> Axes:
    axes: Axes = figure.add_subplot(*place)
    axes.set(xlabel=x, ylabel=y, axisbelow=True)
    axes.grid(axis="y", color="#e4e4e4")
    axes.spines[["top", "right"]].set_visible(False)
    axes.xaxis.set_major_locator(MaxNLocator(20, integer=True, steps=[1, 2, 5, 10]))
    if percent:
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    return axes
