"""Prove a game's tables, and set its simulation beside what was proved."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from threes_away import progress
from threes_away.check.player import BUST, MOON, NO_TURN, Roll
from threes_away.check.proof import Proof, prove
from threes_away.check.simulation import simulate_games, simulate_turns
from threes_away.check.statistics import LEAST_GAMES_FOR_A_MEAN, Chance, Comparison, Mean, Spread
from threes_away.check.turn_proof import ProofError
from threes_away.game.pot import Game, Situation, Stage, game_at, limit_of
from threes_away.game.size import listing_seconds, positions_in
from threes_away.lookup.table import Table, Worth
from threes_away.lookup.table_file import file_name

TableAt = Callable[[Stage], Table]


class Verified(NamedTuple):
    """The proof of a game's first round, and the largest gains in any of its rounds."""

    proof: Proof
    rounds: int
    later_gain: Fraction


def prove_game(
    first: Table, table_at: TableAt, proved: dict[tuple[Game, Worth], Fraction]
) -> Verified:
    """Prove a table and every round that it rests on. `proved` spares rounds proved before."""
    proof = _named_proof(first)
    later = {stage: w for stage, w in first.worths.items() if stage != first.game.stage}
    if first.worths:
        proved[first.game, first.worths[first.game.stage]] = max(proof.gains)
    gains = [Fraction(0)]
    for stage in progress.track(list(later), "Proving later rounds"):
        key = game_at(first.game, stage), later[stage]
        if key not in proved:
            table = table_at(stage)
            if any(first.worths.get(each) != worth for each, worth in table.worths.items()):
                names = f"{file_name(first.game)} and {file_name(table.game)}"
                raise ProofError(f"{names} disagree on what a later round is worth")
            proved[key] = max(_named_proof(table).gains)
        gains.append(proved[key])
    return Verified(proof, 1 + len(later), max(gains))


def _named_proof(table: Table) -> Proof:
    try:
        return prove(table)
    except ProofError as error:
        raise ProofError(f"the proof of {file_name(table.game)} fails at {error}") from None


def seconds_to_verify(first: Table, games: int) -> float:
    """A rough estimate of the whole job."""
    game = first.game
    rounds = [game_at(game, stage) for stage in first.worths] or [game]
    throws = games * game.stage.players * game.rules.dice
    proving = positions_in(rounds) * (2e-6 if game.rules.dice <= 8 else 1e-5)
    proving *= 1 + game.stage.players**2 / 150  # more players make longer fractions
    return proving + throws * 5e-8 + listing_seconds(game.rules, 3 * games)


def compare(
    first: Table, table_at: TableAt, proof: Proof, games: int, roll: Roll, beat: int | None = None
) -> list[Comparison]:
    """Simulate, and pair each count with its exact value. `beat` picks one target of goal beat."""
    if first.game.stage.players == 1:
        return _compare_turns(first, proof, games, roll, beat)
    game, tally = first.game, simulate_games(first, table_at, games, roll)
    again = first.summary.replay + first.summary.play_off
    found: list[Comparison] = []
    for seat, worth in enumerate(map(float, first.worths[game.stage].seats)):
        name = f"seat {seat + 1}"
        faced = {s: chance for s, chance in proof.reach.items() if s.seat == seat + 1}
        counts = tally.outcomes[seat].tolist()
        found.append(Spread(f"{name}'s scores", _outcome_chances(game, proof, faced), counts))
        if game.goal == "win":
            event = f"{name} takes the pot"
            found.append(Chance(event, worth, tally.events[event], games))
        elif games >= LEAST_GAMES_FOR_A_MEAN:
            total, squares = tally.money[:, seat].tolist()
            found.append(Mean(f"{name}'s antes", worth, total, squares, games))
    event = "another round is played"
    return [*found, Chance(event, again, tally.events[event], games)]


def _compare_turns(
    table: Table, proof: Proof, games: int, roll: Roll, beat: int | None
) -> list[Comparison]:
    situations = [each for each in table.situations if each.beat == beat] or list(table.situations)
    tally, count = simulate_turns(table, situations, games, roll), len(situations)
    shares = {s: Fraction(len(range(i, games, count)), games) for i, s in enumerate(situations)}
    counts = tally.outcomes[0].tolist()
    found: list[Comparison] = [
        Spread("scores", _outcome_chances(table.game, proof, shares), counts)
    ]
    if table.game.goal == "average":
        if games >= LEAST_GAMES_FOR_A_MEAN:
            total, squares = (sum(n * s**power for s, n in enumerate(counts)) for power in (1, 2))
            mean = -float(proof.turns[situations[0]].value)
            found.append(Mean("mean score", mean, total, squares, games))
        return found
    beats = ties = Fraction(0)
    for situation, share in shares.items():
        chances, target = proof.turns[situation].chances, limit_of(table.game, situation.beat)
        beats += share * (sum(chances[:target]) + chances[-1])
        ties += share * chances[target]
    events = {"beats the score": beats, "ties the score": ties}
    return found + [Chance(name, float(p), tally.events[name], games) for name, p in events.items()]


def _outcome_chances(game: Game, proof: Proof, faced: dict[Situation, Fraction]) -> list[float]:
    """The chances of a turn's outcomes, numbered as the simulator does."""
    top = 6 * game.rules.dice
    found = [Fraction(0)] * (top + NO_TURN + 1)
    for situation, share in faced.items():
        limit = limit_of(game, situation.beat)
        for outcome, chance in enumerate(proof.turns[situation].chances):
            found[outcome if outcome <= limit or outcome == top + MOON else top + BUST] += (
                share * chance
            )
    found[top + NO_TURN] = 1 - sum(faced.values(), Fraction(0))
    return list(map(float, found))
