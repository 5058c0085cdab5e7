"""The proof of a match, with its rules stated afresh.

The proof works out its own worth of every lead or total that can arise, last turn first, and proves
the solver's play and values in each turn against that.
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

# The solver's turn, by how many came before it and the running number: for two players the mover's
# total less the other's, and for more the planner's own total.
SolvedAt = Callable[[int, int], SolvedTurn]
Track = Callable[[range], Iterator[int]]


class MatchProof(NamedTuple):
    """The first seat's share, how many turns were proved, and the most that deviating gains."""

    value: Fraction
    turns: int
    gain: Fraction


def added(game: Statement) -> list[int]:
    """What each outcome adds to a total, negated if the highest wins. A moon is minus its pips."""
    moon = 0 if game.rules.moon == "none" else -6 * game.dice
    return [moon if score is None else -game.sign * score for score in game.outcomes]


def prove_match(
    rules: Rules, rounds: int, players: int, solved_at: SolvedAt, track: Track
) -> MatchProof:
    """Prove the equilibrium of two players, or the first seat's plan among more."""
    game = statement_of(rules)
    points, is_duel = added(game), players == 2
    steps, numbers = rounds * (2 if is_duel else 1), [{0}]
    for _ in range(steps):
        reached = {number + more for number in numbers[-1] for more in points}
        numbers.append({-number for number in reached} if is_duel else reached)
    if is_duel:
        worth = {n: Fraction(1 if n < 0 else 0 if n > 0 else Fraction(1, 2)) for n in numbers[-1]}
    else:
        worth = _final_shares(game, rounds, players, numbers[-1])
    proved, gain = 0, Fraction(0)
    for step in track(range(steps - 1, -1, -1)):
        later, worth = worth, {}
        for number in sorted(numbers[step]):
            payoff = [1 - later[-number - p] if is_duel else later[number + p] for p in points]
            if len(set(payoff)) == 1:  # so no play can matter
                worth[number] = payoff[0]
                continue
            try:
                turn = prove_turn(game, solved_at(step, number), Payoff.of(payoff), [], 0.0)
            except ProofError as error:
                raise ProofError(
                    f"the match fails at turn {step + 1}, on {number:+}: {error}"
                ) from None
            worth[number], proved, gain = turn.value, proved + 1, max(gain, turn.gain)
    return MatchProof(worth[0], proved, gain)


def _final_shares(
    game: Statement, rounds: int, players: int, totals: set[int]
) -> dict[int, Fraction]:
    """The share that each total gets, when each of the others plays for the best average."""
    points, other = added(game), {0: Fraction(1)}
    chances = [Fraction(ways, total_ways(game)) for ways in best_ways(game, [-p for p in points])]
    for _ in range(rounds):
        before, other = other, {}
        for (total, p), (more, q) in product(before.items(), zip(points, chances, strict=True)):
            other[total + more] = other.get(total + more, Fraction(0)) + p * q
    shares, rivals = {}, players - 1
    for total in totals:
        above = sum((p for theirs, p in other.items() if theirs > total), Fraction(0))
        level = other.get(total, Fraction(0))
        terms = (
            comb(rivals, k) * level**k * above ** (rivals - k) / (k + 1) for k in range(players)
        )
        shares[total] = sum(terms, Fraction(0))
    return shares
