"""The exact binomial test. scipy.stats has it too, but takes a second to import."""

from bisect import bisect

from scipy import special

_AS_LIKELY = 1e-7  # log-likelihoods that differ by less than this count as equal


def p_value(hits: int, games: int, chance: float) -> float:
    """Return the two-sided p-value for `hits` successes in `games` trials of the given chance.

    This is the total chance of all the counts that are no more likely than `hits`.
    """

    def log_likelihood(count: int) -> float:
        orders = -special.gammaln(count + 1) - special.gammaln(games - count + 1)
        return float(
            orders + special.xlogy(count, chance) + special.xlog1py(games - count, -chance)
        )

    threshold, likeliest = log_likelihood(hits) + _AS_LIKELY, min(games, int((games + 1) * chance))
    low_counts = bisect(range(likeliest + 1), threshold, key=log_likelihood)
    high_counts = bisect(range(games, likeliest, -1), threshold, key=log_likelihood)
    if low_counts > likeliest:
        return 1.0
    return _fewer_misses(low_counts, games, 1 - chance) + _fewer_misses(high_counts, games, chance)


def interval(hits: int, games: int, alpha: float) -> tuple[float, float]:
    """Return the Clopper-Pearson confidence interval for a chance, given `hits` in `games` trials.

    The interval misses the true chance with probability at most `alpha`.
    """

    def least_chance(count: int) -> float:
        return float(special.betaincinv(count, games - count + 1, alpha / 2)) if count else 0.0

    return least_chance(hits), 1 - least_chance(games - hits)


def _fewer_misses(misses: int, games: int, chance: float) -> float:
    """Return the chance of fewer than `misses` failures in `games` trials with success `chance`."""
    return float(special.betainc(games - misses + 1, misses, chance)) if misses else 0.0
