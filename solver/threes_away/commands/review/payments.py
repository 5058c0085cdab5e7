"""Who pays whom, from each player's balance and a stake."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import floor
from typing import NamedTuple

from threes_away.errors import InputError, option, quoted
from threes_away.game.exact import parse_fraction
from threes_away.game.game import Amount

MOST_STAKE, MOST_PLACES = 10**9, 8


@dataclass(frozen=True)
class Payment:
    """Money that changes hands. In JSON, `from_` is "from"."""

    from_: str
    to: str
    amount: float


class Stake(NamedTuple):
    """What one ante is worth, and the decimal places to which it is paid."""

    value: Fraction
    places: int

    def written(self, amount: float | Fraction) -> str:
        """A sum of money, with all its places."""
        return f"{float(amount):,.{self.places}f}"


def read_stake(given: object) -> Stake:
    """A stake, which is paid in hundredths unless it has finer digits."""
    refusal = InputError(
        f"{option('stake')} must be a plain sum of money, as in 2 or 0.25, above 0 and up to "
        f"{MOST_STAKE:,} with at most {MOST_PLACES} decimal places, not {quoted(given)}"
    )
    try:
        value = parse_fraction("", given)
    except InputError as error:
        raise type(error)(refusal) from None
    fitting = [n for n in range(2, MOST_PLACES + 1) if (value * 10**n).denominator == 1]
    if isinstance(given, bool) or not fitting or not 0 < value <= MOST_STAKE:
        raise refusal
    return Stake(value, fitting[0])


def payments_for(balances: Mapping[str, Amount], stake: Stake) -> list[Payment]:
    """Few payments that settle balances which sum to 0. Ties go to the earlier player."""
    scale = 10**stake.places
    coins = _rounded({name: each * stake.value * scale for name, each in balances.items()})
    owes = {name: -each for name, each in coins.items() if each < 0}
    is_due = {name: each for name, each in coins.items() if each > 0}
    made = []
    while any(owes.values()):
        debtor, creditor = _next_pair(owes, is_due)
        paid = min(owes[debtor], is_due[creditor])
        owes[debtor] -= paid
        is_due[creditor] -= paid
        made.append(Payment(debtor, creditor, paid / scale))
    return sorted(made, key=lambda payment: -payment.amount)


def _rounded(exact: dict[str, Fraction]) -> dict[str, int]:
    """Whole numbers that still sum to 0: those with the largest remainders are rounded up."""
    whole = {name: floor(each) for name, each in exact.items()}
    by_remainder = sorted(exact, key=lambda name: whole[name] - exact[name])
    for name in by_remainder[: -sum(whole.values())]:
        whole[name] += 1
    return whole


def _next_pair(owes: dict[str, int], is_due: dict[str, int]) -> tuple[str, str]:
    """A debt that equals a credit comes first, since one payment then settles two players."""
    equal = max(set(owes.values()) & set(is_due.values()), default=0)
    debt, credit = equal or max(owes.values()), equal or max(is_due.values())
    return (
        next(name for name in owes if owes[name] == debt),
        next(name for name in is_due if is_due[name] == credit),
    )
