"""Prove a game's tables, and set its simulation beside what was proved."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import NamedTuple

from threes_away import progress
from threes_away.check.proof import Proof, Situation, prove
from threes_away.check.simulation import simulate_games, simulate_turns
from threes_away.check.statement import statement_of
from threes_away.check.statistics import LEAST_GAMES_FOR_A_MEAN, Chance, Comparison, Mean, Spread
from threes_away.check.thrower import BUST, MOON, NO_TURN, Roll
from threes_away.check.turn_proof import ProofError, total_ways
from threes_away.game.game import Game
from threes_away.game.goal import AVERAGE, WIN
from threes_away.game.position import Problem
from threes_away.game.rules import Rules
from threes_away.game.size import listing_seconds, throws_in
from threes_away.game.solution import RoundValues, Solution
from threes_away.game.strategy import BestPlay, Strategy
from threes_away.store.table_file import file_name

SolutionAt = Callable[[Game], Solution]


class Verified(NamedTuple):
    """The proof of a game's first round, and the largest gains in any of its rounds."""

    proof: Proof
    rounds: int
    later_gain: Fraction


def prove_game(
    first: Solution, solution_at: SolutionAt, proved: dict[tuple[Problem, RoundValues], Fraction]
) -> Verified:
    """Prove a table and every round that it rests on. `proved` spares rounds proved before."""
    proof = _named_proof(first)
    later = {round: w for round, w in first.values_by_round.items() if round != first.problem.game}
    if first.values_by_round:
        proved[first.problem, first.values] = max(proof.gains)
    gains = [Fraction(0)]
    for round in progress.track(list(later), "Proving later rounds"):
        key = first.problem.at(round), later[round]
        if key not in proved:
            table = solution_at(round)
            if any(
                first.values_by_round.get(each) != worth
                for each, worth in table.values_by_round.items()
            ):
                names = f"{file_name(first.problem)} and {file_name(table.problem)}"
                raise ProofError(f"{names} disagree on what a later round is worth")
            proved[key] = max(_named_proof(table).gains)
        gains.append(proved[key])
    return Verified(proof, 1 + len(later), max(gains))


def _named_proof(table: Solution) -> Proof:
    try:
        return prove(table)
    except ProofError as error:
        raise ProofError(f"the proof of {file_name(table.problem)} fails at {error}") from None


def seconds_to_verify(first: Solution, games: int) -> float:
    """A rough estimate of the whole job."""
    problem, players, turn = first.problem, first.problem.game.players, first.problem.turn
    rounds = list(map(problem.at, first.values_by_round)) or [problem]
    proving = throws_in(rounds) * (2e-6 if turn.dice <= 8 else 1e-5)
    proving *= 1 + players**2 / 150  # more players make longer fractions
    return proving + games * players * turn.dice * 5e-8 + listing_seconds(turn, 3 * games)


def compare(
    first: Solution,
    solution_at: SolutionAt,
    proof: Proof,
    games: int,
    roll: Roll,
    beat: int | None = None,
) -> list[Comparison]:
    """Simulate, and pair each count with its exact value. `beat` picks one target of goal beat."""
    problem, opened = first.problem, lru_cache(maxsize=16)(solution_at)
    strategy = BestPlay(lambda each, place: opened(each.game).turn(place))
    if problem.game.players == 1:
        return _compare_turns(strategy, problem, proof, games, roll, beat)
    tally = simulate_games([strategy] * problem.game.players, problem, games, roll)
    again = first.summary.replay + first.summary.play_off
    found: list[Comparison] = []
    for seat, worth in enumerate(map(float, first.values.seats)):
        name = f"seat {seat + 1}"
        faced = {s: chance for s, chance in proof.reach.items() if s.seat == seat + 1}
        counts = tally.outcomes[seat].tolist()
        found.append(Spread(f"{name}'s scores", _outcome_chances(problem, proof, faced), counts))
        event, (pots, squares) = f"{name} takes the pot", tally.shares[:, seat].tolist()
        if problem.goal == WIN and problem.rules.ties != "split":
            found.append(Chance(event, worth, round(pots), games))
        elif problem.goal == WIN and games >= LEAST_GAMES_FOR_A_MEAN:
            found.append(Mean(f"{name}'s share of the pot", worth, pots, squares, games))
        elif games >= LEAST_GAMES_FOR_A_MEAN:
            total, squares = tally.money[:, seat].tolist()
            found.append(Mean(f"{name}'s antes", worth, total, squares, games))
    event = "another round is played"
    return [*found, Chance(event, again, tally.events[event], games)]


def _compare_turns(
    strategy: Strategy, problem: Problem, proof: Proof, games: int, roll: Roll, beat: int | None
) -> list[Comparison]:
    standings = [each for each in problem.standings if each.beat == beat] or problem.standings
    places = [Situation(each.seat, each.beat, each.held_by) for each in standings]
    tally, count = simulate_turns(strategy, problem, standings, games, roll), len(places)
    shares = {s: Fraction(len(range(i, games, count)), games) for i, s in enumerate(places)}
    counts = tally.outcomes[0].tolist()
    found: list[Comparison] = [Spread("scores", _outcome_chances(problem, proof, shares), counts)]
    game = statement_of(problem.rules)
    if problem.goal == AVERAGE:
        if games >= LEAST_GAMES_FOR_A_MEAN:
            seen = list(zip(game.best_first, counts, strict=False))
            total, squares = (sum(n * score**power for score, n in seen) for power in (1, 2))
            mean = game.sign * float(proof.turns[places[0]].value)
            found.append(Mean("mean score", mean, total, squares, games))
        return found
    beats = ties = Fraction(0)
    for place, share in shares.items():
        target = _limit(problem, place)
        for score, ways in zip(game.outcomes, proof.turns[place].ways, strict=True):
            chance = share * Fraction(ways, total_ways(game))
            beats += chance * (score is None or game.beats(score, target))
            ties += chance * (score == target)
    events = {"beats the score": beats, "ties the score": ties}
    return found + [Chance(name, float(p), tally.events[name], games) for name, p in events.items()]


def _limit(problem: Problem, place: Situation) -> int:
    return problem.limit(problem.game.standing_of(*place))


def _outcome_chances(
    problem: Problem, proof: Proof, faced: dict[Situation, Fraction]
) -> list[float]:
    """The chances of a turn's outcomes, numbered as the simulator does."""
    game = statement_of(problem.rules)
    top = len(game.scores) - 1
    found, scale = [0] * (top + NO_TURN + 1), lcm(*(each.denominator for each in faced.values()))
    for place, chance in faced.items():
        limit, share = _limit(problem, place), int(chance * scale)
        for score, ways in zip(game.outcomes, proof.turns[place].ways, strict=True):
            if score is None:
                found[top + MOON] += share * ways
            elif game.beats(limit, score):
                found[top + BUST] += share * ways
            else:
                found[game.best_first.index(score)] += share * ways
    total = scale * total_ways(game)
    found[top + NO_TURN] = total - sum(found)
    return [ways / total for ways in found]


def compare_lineup(
    strategies: Sequence[Strategy],
    rules: Rules,
    problem: Problem,
    calculated: Sequence[tuple[str, float, float]],
    games: int,
    roll: Roll,
) -> list[Comparison]:
    """Play a line-up, and pair it with each player's name, chance and net antes."""
    tally, found = simulate_games(strategies, problem, games, roll, rules), list[Comparison]()
    for seat, (name, chance, antes) in enumerate(calculated):
        (pots, squares), (money, money_squares) = tally.shares[:, seat], tally.money[:, seat]
        if problem.rules.ties != "split":
            found.append(
                Chance(f"{name} takes the pot", min(1, max(0, chance)), round(pots), games)
            )
        elif games >= LEAST_GAMES_FOR_A_MEAN:
            found.append(Mean(f"{name}'s share of the pot", chance, float(pots), squares, games))
        if games >= LEAST_GAMES_FOR_A_MEAN:  # the simulator's money has the opening ante paid
            found.append(Mean(f"{name}'s antes", antes + 1, float(money), money_squares, games))
    return found
