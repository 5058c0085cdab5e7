"""Estimate the results of a bot that draws its own random numbers, and so has no exact grade.

One sample records fresh answers from the bot in every position, and calculates the exact result of
playing those answers. No dice are simulated, so samples differ only by the bot's own randomness.
Their mean is the estimate, and their spread gives a confidence interval.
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
STUDENT_T = 5.408  # Student's t for CONFIDENCE, with SAMPLES - 1 degrees of freedom


class Estimate(NamedTuple):
    """The mean of some samples, and the half-width of its 99.9% confidence interval."""

    value: float
    margin: float

    @property
    def interval(self) -> tuple[float, float]:
        """The low and high ends of the confidence interval."""
        return self.value - self.margin, self.value + self.margin


def sampled_lineups(strategies: Sequence[Strategy]) -> Iterator[list[Strategy]]:
    """Yield `SAMPLES` copies of a list of strategies, with a fresh random sample of each bot."""
    for _ in progress.track(range(SAMPLES), "Sampling"):
        yield [_sample(each) if isinstance(each, Bot) else each for each in strategies]


def _sample(bot: Bot) -> SampledBot:
    """Return a fresh sample of a bot that plays at random.

    A bot with fewer parameters has fewer distinct inputs, so it is called more often for each: 32
    times if it takes only the dice, 4 if it also takes `score`, and once if it takes the seat or
    the like.
    """
    looks_at = set(bot.requested_facts) - {"rules", "tie_value", "skipped"}
    return SampledBot(bot.function, 1 if looks_at - {"score"} else 4 if looks_at else 32)


def estimate(values: Sequence[float]) -> Estimate:
    """Return the mean of `values`, one from each sample of a bot, with its margin of error."""
    return Estimate(fmean(values), STUDENT_T * stdev(values) / sqrt(len(values)))
