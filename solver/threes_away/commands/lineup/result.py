"""A line-up's game and evening."""

from dataclasses import dataclass
from fractions import Fraction

from threes_away.errors import counted, printable
from threes_away.game.position import Problem
from threes_away.game.rules import Rules
from threes_away.render import formatting
from threes_away.render.descriptions import Lines, rules_text
from threes_away.render.result import Result, Row, row_of


@dataclass(frozen=True, kw_only=True)
class InAGame:
    """One player's chance of the pot, or share of a match, and their net antes."""

    name: str
    strategy: str
    chance: float
    antes: float | None = None
    exact: Fraction | None = None  # the chance
    antes_exact: Fraction | None = None
    interval: tuple[float, float] | None = None  # of the chance, if a bot hides its own
    gain: float | None = None  # for `best`: the chance that it adds to that of `perfect`


@dataclass(frozen=True, kw_only=True)
class InAnEvening:
    """One player's evening, in the stake's unit. All but `mean` are simulated."""

    name: str
    mean: float
    deviation: float
    down: float  # the chance of finishing down
    bankroll: float  # which lasts 19 evenings in 20
    deviation_error: float  # each of these is one standard error
    down_error: float
    bankroll_error: float


@dataclass(frozen=True, repr=False, kw_only=True)
class Lineup(Result):
    """One game in the order given, and with `games` an evening of them."""

    goal: str
    players: list[InAGame]
    error_bound: float | None = None
    confidence: float | None = None  # if a bot hides its chance, so that all is an estimate
    evening: list[InAnEvening] | None = None
    games: int | None = None
    stake: float | None = None
    evenings: int | None = None  # how many were simulated
    seed: int | None = None
    rules: Rules
    _problem: Problem

    @property
    def assumes(self) -> None:
        """A line-up's strategies are all given, so it assumes no plan."""

    def about(self) -> Lines:
        about = [("Rules", rules_text(self.rules))]
        bound = formatting.rounded_up(self.error_bound or 0)
        if self.confidence:
            sure = f"a game's figures are {self.confidence:.1%} sure to be within {bound}"
            about.append(("Estimate", f"a bot hides its chance, so all is an estimate; {sure}"))
        elif self.error_bound:
            about.append(("Error", f"calculated, to within {self.error_bound:g}"))
        for each in (each for each in self.players if each.gain is not None):
            gain = f"{100 * (each.gain or 0):.3f} pts"
            about.append(("Best", f"knowing the others adds {gain} to {each.name}'s perfect play"))
        return about

    def _problem_answered(self) -> Problem | None:
        has_antes = self.players[0].antes is not None  # on which every rule bears
        return None if has_antes else self._problem

    def rows(self) -> list[Row]:
        evenings = [vars(each) for each in self.evening or []] or [{}] * len(self.players)
        rows = (vars(game) | evening for game, evening in zip(self.players, evenings, strict=True))
        return [row_of({name: v for name, v in row.items() if name != "interval"}) for row in rows]

    def text(self) -> str:
        rows = [["Player", "Strategy", self._problem.goal.value_name, "Antes", "Exactly"]]
        for each in self.players:
            antes = "" if each.antes is None else f"{each.antes:+.4f}"
            chance = formatting.percent(each.chance, 2)
            exact = "" if each.exact is None else formatting.fraction(each.exact)
            rows.append([each.name, printable(each.strategy), chance, antes, exact])
        filled = [column for column in zip(*rows, strict=True) if any(column[1:])]
        return formatting.paragraphs(
            formatting.styled("One game, in this order.", "bold"),
            formatting.columns(list(zip(*filled, strict=True)), left=2),
            formatting.labelled(self.about()),
            self._evening_text(),
        )

    def _evening_text(self) -> str:
        if not self.evening:
            return ""
        rows = [["Player", "Expected", "Normal swing", "Finishes down", "Bankroll"]]
        places = 0 if (self.stake or 1) % 1 == 0 else 2
        for each in self.evening:
            swing = f"{each.deviation:.1f}{_error_text(each.deviation_error, 1)}"
            down = formatting.percent(each.down) + _error_text(100 * each.down_error, 1)
            bankroll = f"{each.bankroll:.{places}f}{_error_text(each.bankroll_error, places)}"
            rows.append([each.name, f"{each.mean:+.2f}", swing, down, bankroll])
        games = counted(self.games or 0, "game")
        title = f"An evening of {games}, at {self.stake:g} an ante."
        note = (
            f"The expected result is calculated. The rest are from {self.evenings:,} simulated "
            f"evenings with seed {self.seed}, with any standard error that shows. The swing is one "
            "standard deviation, and the bankroll lasts 19 evenings in 20."
        )
        return formatting.paragraphs(
            formatting.styled(title, "bold"),
            formatting.columns(rows),
            formatting.wrapped(note, most=88),
        )


def _error_text(error: float, places: int) -> str:
    """A standard error, unless it is too small to show."""
    return f" ± {error:.{places}f}" if round(error, places) else ""
