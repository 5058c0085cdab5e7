"""Prove the solver's play in a match, using a separate statement of the match's rules.

Play depends on one running number: for two players the mover's total minus the other's, and for
more the first seat's own total. The proof computes its own value for every number that can arise,
last turn first. Those values are the payoffs against which turn_proof.py checks the solver's turn.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import product
from math import comb
from typing import NamedTuple

from threes_away.check.statement import Statement, statement_of
from threes_away.check.turn_proof import Payoff, ProofError, best_ways, prove_turn, total_ways
from threes_away.game.rules import Rules
from threes_away.game.solution import SolvedTurn

# A function (turns before this one, running number) that returns the solver's play. With more than
# two players, only the first seat's turns are counted.
SolvedAt = Callable[[int, int], SolvedTurn]
Track = Callable[[range], Iterator[int]]


class MatchProof(NamedTuple):
    """The result of proving the solver's play in a match."""

    value: Fraction  # the first seat's expected share of the win
    turns: int  # how many turns were proved
    gain: Fraction  # the most that a player gains by deviating in any turn


def outcome_costs(game: Statement) -> list[int]:
    """Return what each of `game.outcomes` adds to a player's total in a match. Lower is better.

    A score adds its points. If the highest total wins, the points are negated. Under a moon rule, a
    moon adds minus the sum of its dice, which is -30 with five dice.
    """
    moon = 0 if game.rules.moon == "none" else -6 * game.dice
    return [moon if score is None else -game.sign * score for score in game.outcomes]


def prove_match(
    rules: Rules, rounds: int, players: int, solved_at: SolvedAt, track: Track
) -> MatchProof:
    """Prove that the solver's play in a match is best. Raise ProofError if any turn is wrong.

    With two players, both seats are proved. With more, only the first seat is proved, against
    opponents who play each turn for the best average.

    `solved_at(step, number)` returns the solver's play for one turn. With two players, `step`
    counts the earlier turns, and `number` is the mover's total minus the other's. With more, they
    are the first seat's own count of turns and total. `track` wraps the loop to show progress.
    """
    game = statement_of(rules)
    points, is_duel = outcome_costs(game), players == 2
    steps, numbers = rounds * (2 if is_duel else 1), [{0}]
    for _ in range(steps):
        reached = {number + more for number in numbers[-1] for more in points}
        numbers.append({-number for number in reached} if is_duel else reached)
    if is_duel:
        values = {n: Fraction(1 if n < 0 else 0 if n > 0 else Fraction(1, 2)) for n in numbers[-1]}
    else:
        values = _final_shares(game, rounds, players, numbers[-1])
    proved, gain = 0, Fraction(0)
    for step in track(range(steps - 1, -1, -1)):
        later, values = values, {}
        for number in sorted(numbers[step]):
            payoff = [1 - later[-number - p] if is_duel else later[number + p] for p in points]
            if len(set(payoff)) == 1:  # every outcome pays the same, so there is nothing to prove
                values[number] = payoff[0]
                continue
            try:
                turn = prove_turn(game, solved_at(step, number), Payoff.of(payoff), [], 0.0)
            except ProofError as error:
                total = "a difference in totals" if is_duel else "a total"
                raise ProofError(
                    f"best play for this match failed its proof in turn {step + 1}, at {total} of "
                    f"{number}: {error}. This is a bug in threes-away: please report it"
                ) from None
            values[number], proved, gain = turn.value, proved + 1, max(gain, turn.gain)
    return MatchProof(values[0], proved, gain)


def _final_shares(
    game: Statement, rounds: int, players: int, totals: set[int]
) -> dict[int, Fraction]:
    """Return the first seat's expected share of the win for each of its final `totals`.

    Every other player is assumed to play each turn for the best average.
    """
    points, other = outcome_costs(game), {0: Fraction(1)}
    chances = [Fraction(ways, total_ways(game)) for ways in best_ways(game, [-p for p in points])]
    for _ in range(rounds):
        before, other = other, {}
        for (total, p), (more, q) in product(before.items(), zip(points, chances, strict=True)):
            other[total + more] = other.get(total + more, Fraction(0)) + p * q
    shares, rivals = {}, players - 1
    for total in totals:
        above = sum((p for theirs, p in other.items() if theirs > total), Fraction(0))
        equal = other.get(total, Fraction(0))
        terms = (
            comb(rivals, k) * equal**k * above ** (rivals - k) / (k + 1) for k in range(players)
        )
        shares[total] = sum(terms, Fraction(0))
    return shares
