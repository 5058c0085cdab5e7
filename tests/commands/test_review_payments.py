"""Who pays whom."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from threes_away.commands.review.payments import payments_for, read_stake

THIRD = Fraction(1, 3)


@pytest.mark.parametrize(
    ("balances", "stake", "expected"),
    [
        ([-2, 7, -5], "0.5", "C B 2.5, A B 1.0"),
        ([5, 3, -3, -4, -1], 1, "D A 4.0, C B 3.0, E A 1.0"),  # the equal pair is not split
        ([-1, -1, 1, 1], 1, "A C 1.0, B D 1.0"),
        ([THIRD, THIRD, THIRD, -1], 1, "D A 0.34, D B 0.33, D C 0.33"),
        ([-THIRD, -THIRD, 2 * THIRD], 1, "A C 0.33, B C 0.33"),
        ([THIRD, -THIRD], "0.001", ""),
        ([3, -3], 0.125, "B A 0.375"),
        ([0, 0], 1, ""),
    ],
)
def test_the_payments_for_some_balances(balances, stake, expected):
    paid = payments_for(dict(zip("ABCDE", balances, strict=False)), read_stake(stake))
    assert ", ".join(f"{each.from_} {each.to} {each.amount}" for each in paid) == expected


@given(st.lists(st.fractions(-50, 50, max_denominator=7), min_size=1), st.integers(1, 500))
def test_few_payments_settle_everyone_to_a_hundredth(some, hundredths):
    balances = {str(name): each for name, each in enumerate([*some, -sum(some)])}
    paid, net = payments_for(balances, read_stake(Fraction(hundredths, 100))), Counter()
    for each in paid:
        net[each.to] += round(100 * each.amount)
        net[each.from_] -= round(100 * each.amount)
    assert all(abs(net[name] - each * hundredths) < 1 for name, each in balances.items())
    assert len(paid) < len(balances)
    assert not {each.to for each in paid} & {each.from_ for each in paid}
    assert paid == sorted(paid, key=lambda each: -each.amount)
