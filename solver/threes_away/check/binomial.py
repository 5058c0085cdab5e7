"""The exact binomial test. scipy.stats has it too, but takes a second to import."""

from bisect import bisect

from scipy import special

_AS_LIKELY = 1e-7  # logarithms of chances that differ by less are taken to be equal


def p_value(hits: int, games: int, chance: float) -> float:
    """The chance of a count that is no likelier than `hits`."""

    def likelihood(count: int) -> float:
        orders = -special.gammaln(count + 1) - special.gammaln(games - count + 1)
        return float(
            orders + special.xlogy(count, chance) + special.xlog1py(games - count, -chance)
        )

    bar, likeliest = likelihood(hits) + _AS_LIKELY, min(games, int((games + 1) * chance))
    low_counts = bisect(range(likeliest + 1), bar, key=likelihood)
    high_counts = bisect(range(games, likeliest, -1), bar, key=likelihood)
    if low_counts > likeliest:
        return 1.0
    return _under(low_counts, games, 1 - chance) + _under(high_counts, games, chance)


def interval(hits: int, games: int, alpha: float) -> tuple[float, float]:
    """Clopper and Pearson's interval, which misses the true chance at most `alpha` of the time."""

    def least_chance(count: int) -> float:
        return float(special.betaincinv(count, games - count + 1, alpha / 2)) if count else 0.0

    return least_chance(hits), 1 - least_chance(games - hits)


def _under(misses: int, games: int, chance: float) -> float:
    """The chance that something with this chance fails fewer than `misses` times."""
    return float(special.betainc(games - misses + 1, misses, chance)) if misses else 0.0
