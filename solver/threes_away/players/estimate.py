"""Estimates for a bot that hides its chance.

Each sample asks the bot afresh in every position, and is then worked out exactly. So only the bot's
own chance is left as noise, and the spread of the samples measures it.
"""

from collections.abc import Iterator, Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from threes_away import progress
from threes_away.game.strategy import Strategy
from threes_away.players.bots import Bot, SampledBot

SAMPLES = 8
CONFIDENCE = 0.999
STUDENT_T = 5.408  # for that confidence, with SAMPLES - 1 degrees of freedom


class Estimate(NamedTuple):
    """A mean, and how far the true value may be from it."""

    value: float
    margin: float

    @property
    def interval(self) -> tuple[float, float]:
        """The least and the most."""
        return self.value - self.margin, self.value + self.margin


def sampled_tables(strategies: Sequence[Strategy]) -> Iterator[list[Strategy]]:
    """The strategies, with each bot sampled afresh each time."""
    for _ in progress.track(range(SAMPLES), "Sampling"):
        yield [_sample(each) if isinstance(each, Bot) else each for each in strategies]


def _sample(bot: Bot) -> SampledBot:
    """A bot that looks at less has fewer questions, so each is asked more often."""
    looks_at = set(bot.wanted) - {"rules", "tie_value", "skipped"}
    return SampledBot(bot.function, 1 if looks_at - {"score"} else 4 if looks_at else 32)


def estimate(values: Sequence[float]) -> Estimate:
    """The estimate that a value from each sample gives."""
    return Estimate(fmean(values), STUDENT_T * stdev(values) / sqrt(len(values)))
