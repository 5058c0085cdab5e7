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
    """Yield `SAMPLES` copies of a list of strategies, with each bot replaced by a `SampledBot`.

    A bot that draws its own random numbers has no exact result. A `SampledBot` records the bot's
    answers and plays those, so its result can be calculated. Each copy records new answers, so the
    spread of the copies' results shows how much the bot's randomness matters.
    """
    for _ in progress.track(range(SAMPLES), "Sampling"):
        yield [_sample(each) if isinstance(each, Bot) else each for each in strategies]


def _sample(bot: Bot) -> SampledBot:
    """Return a new `SampledBot`, which records a random bot's answers and then plays those.

    The bot is called a fixed number of times for each distinct set of arguments. A bot with fewer
    parameters has fewer such sets, so it can be called more often for each:

    - 32 times if it takes only the dice;
    - 4 times if it takes the dice and `score`;
    - once if it takes any other fact, such as `seat` or `beat`.

    The parameters `rules`, `tie_value` and `skipped` do not affect this number.
    """
    looks_at = set(bot.requested_facts) - {"rules", "tie_value", "skipped"}
    return SampledBot(bot.function, 1 if looks_at - {"score"} else 4 if looks_at else 32)


def estimate(values: Sequence[float]) -> Estimate:
    """Return the mean of `values`, with the half-width of its 99.9% confidence interval.

    `values` must have `SAMPLES` items. Each is the same result, calculated from a separate
    recording of a random bot's answers.
    """
    return Estimate(fmean(values), STUDENT_T * stdev(values) / sqrt(len(values)))
