"""Compare our statistical tests with those of scipy.stats."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from scipy import stats

from threes_away.check import binomial
from threes_away.check.statistics import Histogram, Mean


@given(
    games=st.sampled_from([1, 2, 7, 100, 20_000, 500_000]),
    chance=st.sampled_from([0, 0.5, 1]) | st.floats(1e-6, 1 - 1e-6),
    deviations=st.floats(-8, 8),
)
@example(games=100, chance=0.5, deviations=2)
@example(games=7, chance=0, deviations=3)
@example(games=7, chance=1, deviations=-3)
def test_the_binomial_test(games, chance, deviations):
    spread = max(1, (games * chance * (1 - chance)) ** 0.5)
    hits = min(games, max(0, round(games * chance + deviations * spread)))
    theirs = stats.binomtest(hits, games, chance)
    assert binomial.p_value(hits, games, chance) == pytest.approx(theirs.pvalue, rel=1e-7, abs=0)
    interval = tuple(theirs.proportion_ci(1 - 1e-4))
    assert binomial.interval(hits, games, 1e-4) == pytest.approx(interval, abs=1e-9)


def test_the_chi_square_test():
    finding = Histogram("x", [0.5, 0.3, 0.2], [530, 260, 210]).test(1e-3)
    assert finding.p_value == pytest.approx(stats.chisquare([530, 260, 210], [500, 300, 200])[1])
    shift = finding.detectable**2 * 1000 / 0.25
    assert stats.ncx2.sf(stats.chi2.isf(1e-3, 2), 2, shift) == pytest.approx(0.9, abs=0.01)


def test_the_normal_test():
    """The mean is 0.02 and the variance 1, so its standard error is 0.01."""
    finding = Mean("x", 0, 0.02 * 10_001, 1.0004 * 10_001, 10_001).test(0.05)
    assert finding.p_value == pytest.approx(2 * stats.norm.sf(2))
    assert finding.interval == pytest.approx(stats.norm.interval(0.95, 0.02, 0.01))
