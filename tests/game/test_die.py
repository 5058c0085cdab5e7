from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from threes_away import InputError
from threes_away.game.die import Die
from threes_away.game.exact import Weights, parse_fraction
from threes_away.game.scores import Scores


def test_throws_match_a_count_of_ordered_throws():
    counted = Counter(tuple(sorted(throw)) for throw in product([1, 3, 3, 4], repeat=3))
    assert Die([5, 6, 7, 8], [2, 0, 4, 2]).throws(3).ways == counted


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([[]], "from 1 to 20 faces"),
        ([range(21)], "from 1 to 20 faces"),
        ([[1, -1]], "from 0 to 100"),
        ([[1, 2.5]], "whole number"),
        ([6], "must be a list"),
        ([{1: 2}], "must be a list"),
        ([[1, 2], [1]], "1 weights for 2 faces"),
        ([[1, 2], [0, 0]], "at least one"),
        ([[1, 2], [3, -1]], "below 0"),
        ([[1, 2], [1, float("nan")]], "must be a number"),
        ([[1, 2], [1, 10**9]], "round them"),
    ],
)
def test_an_invalid_die_is_refused(arguments, cause):
    with pytest.raises(InputError, match=cause):
        Die(*arguments)


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        (1 / 3, "1/3"),
        (1 - 2 / 3, "1/3"),
        (0.1, "1/10"),
        (0.333, "333/1000"),
        (0.123456789, "123456789/1000000000"),
        (1e-9, "1/1000000000"),
        (np.float64(2 / 7), "2/7"),
        (np.int64(4), "4"),
        (Decimal("0.25"), "1/4"),
        (" -2/6 ", "-1/3"),
    ],
)
def test_a_number_is_read_as_it_was_meant(given, meant):
    assert parse_fraction("x", given) == Fraction(meant)


def test_mixing_weights_with_different_totals():
    mixed = Weights.mixed([(1, Weights({"a": 1, "b": 2})), (3, Weights({"a": 1, "c": 1}))])
    assert mixed == {"a": Fraction(11, 24), "b": Fraction(1, 6), "c": Fraction(3, 8)}
    assert "d" not in mixed


def test_the_moments_are_over_the_scores_that_count():
    scores = Scores({"bust": 4, 4: 1, 0: 3, 2: 0})
    assert (list(scores), scores.mean, scores.variance) == ([0, 4, "bust"], 1, 3)
    assert Scores({"bust": 1}).variance is None
